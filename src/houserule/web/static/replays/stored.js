// Sifting the games of playtests and other experiments. The choices are kept in the address, for coming back.

import { field, stock } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { notify } from "../common/frame.js";
import { get } from "../common/server.js";
import { counted, inWords } from "../common/words.js";
import { gameRow } from "../lobby/kept.js";

const ORDERS = [
  ["played", "As they were played"],
  ["closest", "Closest first"],
  ["widest", "Widest margin first"],
  ["swings", "Most changes of lead first"],
  ["shortest", "Shortest first"],
];
const LABELS = { run: "Rules", army: "Army", against: "Against", result: "Result", bot: "Bot", table: "Table", mission: "Mission", order: "Order" };
const WON = "won:";

/** `runs` may be the error that reading them gave. */
export function storedGames(runs, titled, watch) {
  const panel = el("section.panel.stack", {}, el("h2", {}, "From playtests"));
  if (runs instanceof Error) panel.append(el("p.fault", {}, runs.message));
  else if (!runs.length) panel.append(el("p.soft", {}, "None yet. Run a playtest in the ", el("a", { href: "/workshop" }, "workshop"), ", and each of its games will be here."));
  if (!runs.length) return panel;

  const before = new URLSearchParams(location.search);
  const menus = Object.fromEntries(Object.keys(LABELS).map((name) => [name, el("select", { onchange: name === "run" ? changeRun : () => sift() })]));
  const margin = el("input", { type: "number", min: 0, step: "any", placeholder: "Any", value: before.get("margin"), oninput: () => sift() });
  const [count, list] = [el("p.soft", { role: "status" }), el("ul.games")];
  const more = el("button", { hidden: true, onclick: () => sift(list.children.length) }, "Show more");
  let asked = 0;

  function row(game) {
    const bots = new Set(game.bots).size > 1 ? game.bots.join(" v ") : game.bots[0] !== "standard" && game.bots[0];
    const about = [`Game ${game.game}`, game.table && inWords(game.table), game.mission && inWords(game.mission), bots];
    const figures = [game.margin > 0 && `margin ${+game.margin.toFixed(1)}`, counted(game.turn, "turn"), game.swings > 0 && `${counted(game.swings, "change")} of lead`];
    return gameRow(game, about.filter(Boolean).join(" · "), figures, watch(game.game));
  }

  async function sift(skip = 0) {
    const values = Object.entries({ ...menus, margin }).map(([name, control]) => [name, control.validity.valid && control.value]);
    const given = values.filter(([, value]) => value);
    history.replaceState(null, "", `?${new URLSearchParams(given)}`);
    const { result = "", ...query } = Object.fromEntries(given);
    const mine = ++asked;
    const winner = result.startsWith(WON) ? result.slice(WON.length) : null;
    const found = await get("/api/stored/games", { ...query, winner, draws: result === "draw", skip }).catch(notify);
    if (mine !== asked || !found) return;
    if (!skip) fill(list);
    list.append(...found.games.map(row));
    if (skip) list.children[skip]?.querySelector("a").focus();
    fill(count, found.count ? counted(found.count, "game") : "No game fits. Ask for less.");
    more.hidden = list.children.length >= found.count;
  }

  function changeRun(event) {
    const run = runs.find((each) => each.key === menus.run.value);
    const named = (names, words = inWords) => names.map((name) => [name, words(name)]);
    const armies = named(run.armies, String);
    const results = [...run.armies.map((army) => [WON + army, `${army} won`]), ["draw", "A draw"]];
    const options = { army: armies, against: armies, result: results, bot: run.bots, table: named(run.tables), mission: named(run.missions) };
    for (const [name, choices] of Object.entries(options)) {
      stock(menus[name], [["", "Any"], ...choices], event ? menus[name].value : before.get(name));
      menus[name].parentElement.hidden = choices.length < 2;
    }
    sift();
  }

  const isShared = (rules) => runs.filter((run) => run.rules === rules).length > 1;
  const edition = (run) => runs.filter((each) => each.rules === run.rules).toReversed().indexOf(run) + 1;
  const title = (run) => [titled(run.rules), isShared(run.rules) && ` (version ${edition(run)})`, `: ${counted(run.games, "game")}`,
    !run.current && ", played by another houserule"].filter(Boolean).join("");
  stock(menus.run, runs.map((run) => [run.key, title(run)]), before.get("run"));
  stock(menus.order, ORDERS, before.get("order"));
  const [run, ...others] = Object.entries(menus).map(([name, menu]) => field(LABELS[name], menu));
  panel.append(run, el("div.sieve", {}, others.toSpliced(-1, 0, field("Least margin in the score", margin))), count, list, el("div", {}, more));
  changeRun();
  return panel;
}
