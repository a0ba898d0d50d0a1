// Drawing the parts of a referee's screen. See engine/screens.py for what they are.

import { crest } from "../common/controls.js";
import { el, fill } from "../common/dom.js";

/**
 * What controls do when they are used. A form gives its fields one that only remembers.
 * @typedef {object} Hand
 * @property {(control: any) => any} valueOf
 * @property {(control: any, value: any) => void} set
 * @property {(button: any, values?: object, onrefusal?: () => void) => void} press
 */

const MOST_KEYS = 4;
const LONGEST_KEY = 24;

export const keyOf = (control) => JSON.stringify([control.name, control.about]);

/** Folds that are open, and what has been entered in forms. Both outlast a redraw. */
const unfolded = new Set();
const drafts = new Map();

export function button(control, hand) {
  const attributes = { "data-key": keyOf(control), class: control.is_main && "primary", onclick: () => hand.press(control) };
  return el("button.deed", attributes, crest(control.side), el("span", {}, control.label, control.note && el("small", {}, control.note)));
}

function counter(control, hand) {
  const { label, least, most } = control;
  const set = (wanted) => {
    const value = Math.max(least, Math.min(most, Math.round(wanted)));
    if (Number.isFinite(value) && value !== hand.valueOf(control)) hand.set(control, value);
    box.value = hand.valueOf(control);
  };
  const box = el("input", {
    type: "number", inputmode: least < 0 ? null : "numeric", min: least, max: most, value: hand.valueOf(control), "aria-label": label,
    "data-key": keyOf(control), onfocus: () => box.select(), onchange: () => set(box.valueAsNumber),
  });
  const key = (sign, word, by) =>
    el("button", { "aria-label": `${label}: ${word}`, "data-key": keyOf(control) + word, onclick: () => set(hand.valueOf(control) + by) }, sign);
  return el("div.counter", {}, el("span", {}, label, control.shows_most && el("small", {}, `of ${most}`)), key("−", "less", -1), box, key("+", "more", 1));
}

function toggle(control, hand) {
  const flip = () => {
    hand.set(control, element.ariaChecked !== "true");
    element.ariaChecked = String(hand.valueOf(control));
  };
  const element = el("button.toggle", { role: "checkbox", "aria-checked": String(hand.valueOf(control)), "data-key": keyOf(control), onclick: flip }, control.label);
  return element;
}

function pick(control, hand) {
  const { label, choices } = control;
  if (choices.length > MOST_KEYS || choices.some(([, words]) => words.length > LONGEST_KEY)) {
    const options = choices.map(([value, words], place) => el("option", { value: place, selected: value === hand.valueOf(control) }, words));
    const onchange = (event) => hand.set(control, choices[event.target.value][0]);
    return el("label.pick", {}, el("span", {}, label), el("select", { "data-key": keyOf(control), onchange }, options));
  }
  const mark = () => keys.forEach((key, place) => (key.ariaPressed = String(choices[place][0] === hand.valueOf(control))));
  const keys = choices.map(([value, words]) => el("button", {
    "data-key": keyOf(control) + value,
    onclick() {
      if (value !== hand.valueOf(control)) hand.set(control, value);
      mark();
    },
  }, words));
  mark();
  return el("div.pick", { role: "group", "aria-label": label }, el("span", {}, label), el("div.keys", {}, keys));
}

const CONTROLS = { Button: button, Counter: counter, Toggle: toggle, Pick: pick };
const controls = (list, hand) => list.length > 0 && el("div.controls", {}, list.map((each) => CONTROLS[each.kind](each, hand)));
const title = (words) => words && el("h2", {}, words);

const prompt = ({ text, notes, side }) =>
  el("section.prompt", { class: side !== null && `for${side}` }, el("h2", {}, crest(side), text), notes.map((note) => el("p", {}, note)));

const listing = (part, hand) => el("section.listing", { "aria-label": part.title }, title(part.title), el("ul", {}, part.rows.map((row) =>
  el("li", { class: row.is_now ? "now" : row.is_done && "done", "aria-current": row.is_now && "step" },
    el("div.words", {}, el("b", {}, crest(row.side), row.text), row.note && el("small", {}, row.note)), controls(row.controls, hand)))));

function card(part, hand) {
  const key = `${part.side} ${part.title}`;
  const ontoggle = (event) => (event.target.open ? unfolded.add(key) : unfolded.delete(key));
  const fold = part.profile.length + part.folded.length > 0 && el("details", { open: unfolded.has(key), ontoggle },
    el("summary", {}, part.folded.length ? "More" : "Profile"), controls(part.folded, hand), part.profile.map((line) => el("p", {}, line)));
  return el("section.card", { class: `for${part.side} ${part.is_out ? "out" : ""}`, "aria-label": part.title },
    el("h3", {}, crest(part.side), part.title), part.note && el("p.soft", {}, part.note), controls(part.controls, hand), fold);
}

function form(part, hand) {
  // A draft lapses once the referee offers its field with another value, or with other limits.
  const keyIn = (field) => JSON.stringify([keyOf(part.button), field]);
  const valueOf = (field) => drafts.get(keyIn(field)) ?? field.value;
  const press = () => {
    const values = Object.fromEntries(part.fields.map((field) => [field.name, valueOf(field)]));
    const entered = [...drafts];
    drafts.clear();
    hand.press(part.button, values, () => entered.forEach((each) => drafts.set(...each)));
  };
  const own = { valueOf, press, set: (field, value) => drafts.set(keyIn(field), value) };
  return el("section.card.form", {}, title(part.title), controls(part.fields, own), button(part.button, own));
}

const panel = (part, hand) => el("section.panel-of", {}, title(part.title), controls(part.controls, hand));
const PARTS = { Prompt: prompt, Listing: listing, UnitCard: card, Panel: panel, Form: form };

/** @param {Hand} hand */
export const drawParts = (parts, hand) => parts.map((part) => PARTS[part.kind](part, hand));

/** Lines of the log. With `summaries`, each names the patch's rules that bore on it. */
export const drawLines = (lines, summaries) => fill(el("ol.lines"), lines.map((line) =>
  el("li", { class: line.is_heading && "heading" }, crest(line.side), line.text,
    summaries && line.patch.map((rule) => el("small.patch", { title: summaries[rule] }, rule.replaceAll("-", " "))))));
