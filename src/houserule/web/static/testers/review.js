// What a finished game offers its players: a review each, a battle report, and a file for the designer.

import { el, fill } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { get, post } from "../common/server.js";
import { opinionForm } from "./opinion.js";
import { dressUp, postBox } from "./posts.js";

const STALE = "This review was changed on another page. Save again to replace that with what is here, or reload to see it.";

/**
 * Make it once for a game, since it holds what is being typed.
 * @param {string} base `/api/seat/TOKEN` or `/api/referee/TOKEN`
 */
export function reviewPanel(base) {
  dressUp();
  const panel = el("section.review.stack", { "aria-label": "Review" });
  async function load() {
    try {
      fill(panel, parts(`${base}/review`, await get(`${base}/review`)));
    } catch (error) {
      if (error.status === undefined) throw error;
      fill(panel, el("p", { role: "alert" }, error.message), el("button", { onclick: load }, "Try again"));
    }
  }
  load();
  return panel;
}

function parts(address, game) {
  const said = el("p.said", { role: "status" });
  const say = (words, kind = "") => Object.assign(said, { textContent: words, className: `said ${kind}` });
  const posts = postBox(game.posts);
  const unsaved = new Set();
  const revisionIn = (seen, side) => seen.reviews.find((each) => each.side === side)?.revision ?? 0;
  const revisions = new Map(game.yours.map((side) => [side, revisionIn(game, side)]));

  /** Gives whether it was kept. */
  async function save(form) {
    const sent = form.read();
    try {
      const kept = await post(address, { ...sent, revision: revisions.get(form.side) });
      revisions.set(form.side, revisionIn(kept, form.side));
      if (JSON.stringify(sent) === JSON.stringify(form.read())) unsaved.delete(form);
      posts.show(kept.posts);
      say("Saved. You can change it at any time.", "good");
      return true;
    } catch (error) {
      if (error.status === undefined) throw error;
      if (error.status === 409) revisions.set(form.side, revisionIn(await get(address), form.side));
      say(error.status === 409 ? STALE : error.message, "bad");
      return false;
    }
  }

  const saveOne = carefully(save);
  const forms = game.yours.map((side) =>
    opinionForm(game, side, (event) => {
      event.preventDefault();
      saveOne(event.target);
    }),
  );
  const tabs = forms.map((form) =>
    el("button", { type: "button", onclick: () => turnTo(form) }, el(`span.crest.side${form.side}`), game.sides[form.side]),
  );
  function turnTo(shown) {
    forms.forEach((form, at) => {
      form.hidden = form !== shown;
      tabs[at].setAttribute("aria-pressed", form === shown);
    });
    say(unsaved.has(shown) ? "Not saved yet." : revisions.get(shown.side) ? "Saved. You can change it at any time." : "");
  }
  for (const form of forms) {
    form.addEventListener("input", () => {
      unsaved.add(form);
      say("Not saved yet.");
    });
  }
  turnTo(forms[0]);

  /** What has been typed belongs in what is passed on, even if its writer forgot to save. So does the other's review. */
  async function catchUp() {
    for (const form of [...unsaved]) if (!(await save(form))) return false;
    posts.show((await get(address)).posts);
    return true;
  }
  const send = carefully(async () => (await catchUp()) && el("a", { href: `${address}/file`, download: "" }).click());
  const ontoggle = carefully((event) => event.target.open && catchUp());

  return [
    el("h2", {}, "How was the game?"),
    forms.length > 1 && el("div.row", { role: "group", "aria-label": "Whose review" }, tabs),
    forms,
    said,
    el("h3", {}, "Pass it on"),
    el("small", {}, `The file and the report hold the game and ${game.shared ? "both players' reviews" : "your review"}.`),
    el("button", { type: "button", onclick: send }, "File for the designer"),
    el("details", { ontoggle }, el("summary", {}, "Battle report for a forum"), posts),
  ];
}
