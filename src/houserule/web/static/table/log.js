// The record of a game, with its dice, and a mark wherever the patch made a difference.
//
//   const log = new Log(programme);         // programme_of in club/views.py
//   parent.append(log.element);             // it scrolls by itself, so its parent needs a height
//   log.show(entries, from);                // log_of in club/log.py. They replace all from the event `from`
//   log.show([], 120);                      // so this cuts the log back to its first 120 events
//   log.aside(120, element);                // adds a line of the page's own, which is cut back as that event is
//   lineOf(entry, programme)                // one entry, to show elsewhere
//
// A page links /static/table/log.css.

import { crest } from "../common/controls.js";
import { el } from "../common/dom.js";
import { inWords } from "../common/words.js";

const MOST_FACES = 60;
/** Events for which a rule's summary is cut to a line, after it was given in full. */
const MEMORY = 40;

export class Log {
  element = el("ol.log", { tabindex: 0, "aria-label": "What has happened" });
  #programme;
  #isFollowing = true;
  /** How far it last scrolled by itself. */
  #top = 0;
  /** By rule, the event at which its summary was last given in full. */
  #spelt = new Map();

  constructor(programme) {
    this.#programme = programme;
    const list = this.element;
    // Someone who has scrolled back to read is left where they are.
    list.addEventListener("scroll", () => {
      const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
      if (isAtEnd || list.scrollTop < this.#top) this.#isFollowing = isAtEnd;
    });
    new ResizeObserver(() => this.#follow()).observe(list);
  }

  show(entries, from = 0) {
    const list = this.element;
    while (list.lastChild && Number(list.lastChild.dataset.event) >= from) list.lastChild.remove();
    for (const entry of entries) {
      const isFresh = (rule) => !(entry.event > this.#spelt.get(rule) && entry.event < this.#spelt.get(rule) + MEMORY);
      const fresh = entry.patch.filter(isFresh);
      for (const rule of fresh) this.#spelt.set(rule, entry.event);
      list.append(lineOf(entry, this.#programme, fresh));
    }
    this.#follow();
  }

  aside(event, content) {
    this.element.append(el("li.entry.aside", { "data-event": event }, content));
    this.#follow();
  }

  #follow() {
    if (!this.#isFollowing) return;
    this.element.scrollTop = this.element.scrollHeight;
    this.#top = this.element.scrollTop;
  }
}

export function lineOf(entry, { rulebook }, inFull = entry.patch) {
  const told = entry.dice ? rollOf(entry) : el("span.told", {}, crest(entry.side), entry.text);
  const marks = entry.patch.map((rule) => {
    const summary = rulebook[rule]?.summary;
    const cut = !inFull.includes(rule) && { class: "again", title: summary, onclick: (event) => event.currentTarget.classList.remove("again") };
    return el("span.patched", cut || {}, el("b", {}, `✦ ${inWords(rule)}`), " ", el("span.summary", {}, summary));
  });
  const title = rulebook[entry.rule] && `${inWords(entry.rule)}: ${rulebook[entry.rule].summary}`;
  return el(`li.entry.${entry.kind}`, { "data-event": entry.event, title }, told, marks);
}

function rollOf({ text, dice: { roll, sides, faces, count, needs, under, outcome } }) {
  const passes = (face) => (under ? face <= needs : face >= needs);
  // Dice are shown to pass or fail one by one only where that is how the outcome was reached.
  const isPlain = needs !== null && faces.length === count && faces.filter(passes).length === outcome;
  const fails = (face) => (isPlain ? !passes(face) : needs !== null && outcome === 0);
  const target = needs !== null && faces.length > 0 && ` ${needs}${under ? " or less" : "+"}`;
  const verdict = needs === null ? outcome : count > 1 ? `${outcome} of ${count}` : outcome ? "yes" : "no";
  const shown = (isPlain ? faces.toSorted((a, b) => b - a) : faces).slice(0, MOST_FACES);
  return el(
    "span.throw",
    { role: "img", "aria-label": text },
    el("span.for", {}, roll, target),
    el("span.faces", {}, shown.map((face) => dieOf(face, sides, fails(face))), faces.length > MOST_FACES && "…"),
    el("b", {}, verdict),
  );
}

function dieOf(face, sides = 6, fails = false) {
  const hasPips = sides === 6 && face >= 1 && face <= 6;
  return el(`span.die.${hasPips ? `pips${face}` : "numbered"}`, { class: fails && "fails" }, !hasPips && face);
}
