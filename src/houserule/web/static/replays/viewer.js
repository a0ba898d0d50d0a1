// Watching one game. The frame is kept in the address, so a reload comes back to it.

import { closer, crest, showDialog } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully, notify } from "../common/frame.js";
import { get, post } from "../common/server.js";
import { inWords } from "../common/words.js";
import { companyPicker, sitDown } from "../lobby/company.js";
import { Board } from "../table/board.js";
import { Log } from "../table/log.js";
import { Rosters, profileOf } from "../table/rosters.js";
import { reasonOf } from "./reasons.js";
import { Scrubber } from "./scrubber.js";

/** Runs one call at a time. Of those that come meanwhile, only the last is run. */
function latestOnly(deed) {
  let wanted = null, running = null;
  async function run() {
    while (wanted) {
      const given = wanted;
      wanted = null;
      await deed(...given);
    }
  }
  return (...given) => {
    wanted = given;
    return (running ??= run().finally(() => (running = null)));
  };
}

/** `reopen` has the server open the game again, as it must after a restart. */
export function showReplay(main, replay, reopen) {
  const { programme, frames, players, log: entries } = replay;
  const sides = programme.sides.map((side) => side.name);
  const [board, log, rosters] = [new Board(programme), new Log(programme), new Rosters(programme)];
  const [moment, scores, reasons, profile] = [el("h2.moment"), [el("b.score"), el("b.score")], el("div.reasons"), el("div.picked")];
  const veil = el("p.veil", { hidden: true }, "The rules have changed since, so the table cannot be shown here.");
  const takeOver = el("button.primary.take-over", { onclick: carefully(askWho) }, "Take over from here");
  const download = el("a.button.quiet", { href: `/api/replays/${replay.key}/save`, download: true, hidden: !frames.at(-1).table }, "Download");
  const folds = { isOpen: matchMedia("(min-width: 60rem)").matches };
  let key = replay.key, told = 0, drawn = -1, position = null, picked = null;

  const describe = ({ turn, side, phase }) => [turn ? `Turn ${turn}` : "Set-up", sides[side], phase].filter(Boolean).join(" · ");

  async function ask(send, number, what, given) {
    const attempt = () => send(`/api/replays/${key}/${number}/${what}`, given);
    return attempt().catch(async (error) => {
      if (error.status !== 404) throw error;
      const again = await reopen();
      if (again.frames.length !== frames.length) location.reload();
      key = again.key;
      download.href = `/api/replays/${key}/save`;
      return attempt();
    });
  }

  function stop(error) {
    if (error.status === undefined) throw error;
    scrubber.pause();
    notify(error);
  }

  function pick(unit) {
    picked = unit;
    for (const part of [board, rosters]) part.mark("chosen", unit === null ? [] : [unit]);
    profile.hidden = unit === null || !position;
    if (!profile.hidden) fill(profile, el("button.quiet", { "aria-label": "Close", onclick: () => pick(null) }, "×"), profileOf(programme, position, unit));
  }

  const draw = latestOnly(async (number) => {
    const frame = frames[number];
    position = frame.table ? await ask(get, number, "position", { ground: board.ground }) : null;
    const fresh = entries.slice(told, frame.told);
    log.show(fresh, entries[Math.min(told, frame.told)]?.event ?? Infinity);
    const isStep = number === drawn + 1;
    [told, drawn] = [frame.told, number];
    main.classList.toggle("leaping", !isStep);
    main.classList.toggle("unknown", !position);
    veil.hidden = Boolean(position);
    takeOver.disabled = !position || Boolean(position.closed);
    fill(moment, !position?.over ? describe(frame) : position.winner === null ? "A draw" : `${sides[position.winner]} won`);
    scores.forEach((score, side) => fill(score, position?.scores && +position.scores[side].toFixed(1)));
    if (position) {
      board.show(position.scene);
      rosters.show(position);
      board.tell(isStep ? fresh : []);
      for (const part of [board, rosters]) part.mark("acting", frame.unit === null ? [] : [frame.unit]);
    }
    pick(picked);
    main.dataset.frame = number;
    if (number === scrubber.number) remember();
  });

  // Browsers limit how often a page may change its address.
  const remember = latestOnly(async () => {
    history.replaceState(null, "", `#${scrubber.number}`);
    await new Promise((resolve) => setTimeout(resolve, 400));
  });

  const explain = latestOnly(async (number) => {
    const notes = await ask(get, number, "reasons");
    if (number !== scrubber.number) return;
    const none = frames.slice(Math.max(0, number - 1), number + 1).some((frame) => !frame.table) ? "The reasons cannot be known here."
      : number ? "No choice was weighed here." : "Press play, or step through with ← and →. Each choice is explained here.";
    fill(reasons, notes.length ? notes.map((note) => reasonOf(note, folds)) : el("p.soft", {}, none));
    reasons.ariaBusy = "false";
  });

  const scrubber = new Scrubber(frames, async (number) => {
    reasons.ariaBusy = "true";
    await draw(number).catch(stop);
    // Reasons can take long to work out, and the table does not wait for them.
    if (number === scrubber.number) explain(number).catch(stop);
  }, describe);

  async function askWho() {
    scrubber.pause();
    const number = drawn;
    const { addresses, bots } = await get("/api/library");
    const company = companyPicker(bots);
    company.name(sides, position?.owner);
    const begin = carefully(async () => {
      const match = await ask(post, number, "take-over", company.chosen()).finally(() => dialog.close());
      sitDown(match, sides, addresses);
    });
    const dialog = showDialog("Take over from here",
      el("p.soft", {}, `${describe(frames[number])}. This starts a new game with fresh dice, and leaves the old one as it is.`),
      company, el("div.row", {}, el("button.primary", { onclick: begin }, "Play on"), closer("Cancel")));
  }

  board.onTap = ({ unit }) => pick(unit);
  rosters.onPick = (unit) => pick(unit === picked ? null : unit);
  const plate = (side) => el("div.contender", {}, scores[side],
    el("span", {}, crest(side), sides[side], players[side] && el("small", {}, `${inWords(players[side])} bot`)));
  const setting = [programme.title, programme.table && inWords(programme.table)].filter(Boolean).join(" · ");
  document.title = `${sides.join(" v ")} · houserule`;
  document.body.classList.add("watching");
  main.className = "replay";
  fill(main,
    el("header.billing", {}, plate(0), el("div", {}, moment, el("small", {}, setting)), plate(1),
      replay.notice && el("p.caution", { role: "status" }, replay.notice)),
    el("div.stage", {}, board.element, veil, profile),
    el("div.controls", {}, scrubber.element, el("div.row", {}, scrubber.buttons, el("div.row", {}, download, takeOver))),
    el("section.thinking", { "aria-label": "Reasons" }, reasons),
    el("section.record", { "aria-label": "Log" }, log.element),
    el("section.forces", { "aria-label": "Armies" }, rosters.lists, rosters.element));
  scrubber.go(Number.parseInt(location.hash.slice(1), 10) || 0);
}
