// One phrase of a rule: a form of the server's with menus in its blanks, or else typed words.

import { el } from "../common/dom.js";
import { button, faultLine, menu, refill } from "./controls.js";

/**
 * @typedef {{label: string, kind: "choice" | "number" | "name", usual: string, choices: string[][], least: number, most: number}} Blank
 * @typedef {{title: string, writes: string, says: string, blanks: Record<string, Blank>}} Form
 */

const BLANK = /\{([\w-]+)\}/g;
const TYPED = "Type it myself…";

/** @param {Form} form */
export const written = (form, values = {}) =>
  form.writes.replace(BLANK, (_, name) => values[name] ?? form.blanks[name].usual).trim();

const fits = (blank, value) => blank.kind !== "choice" || blank.choices.some(([each]) => each === value);

/** `changed` is called when its `phrase` has. Without `discard`, it cannot be removed. */
export function phraseRow(label, phrase, changed, discard) {
  const body = el("div.row.blanks");
  const meaning = el("small.block");
  const fault = faultLine();
  const cross = discard && button("quiet.cross", "×", discard, { "aria-label": `Remove this ${label.toLowerCase()}` });
  const row = Object.assign(el("div.phrase", { role: "group", "aria-label": label }, body, cross, meaning, fault), { phrase, fault, offer });
  let [forms, form, values, isTyped, drawn] = [[], null, {}, false, ""];

  /** Takes the menus that now suit the rule, and the server's reading of the phrase. True if it had to reword it. */
  function offer(offered, reading) {
    forms = offered;
    const titled = (title) => forms.find((each) => each.title === title);
    const same = form && titled(form.title);
    const kept = same && Object.entries(values).filter(([name]) => name in same.blanks);
    const before = row.phrase;
    if (isTyped) form = null;
    else if (reading) [form, values] = [titled(reading.form), reading.values];
    else if (same && kept.every(([name, value]) => fits(same.blanks[name], value))) {
      [form, values] = [same, Object.fromEntries(kept)];
      row.phrase = written(form, values);
    } else form = null;
    draw();
    return row.phrase !== before;
  }

  function choose(title) {
    isTyped = title === TYPED;
    [form, values] = [forms.find((each) => each.title === title) ?? null, {}];
    if (form) row.phrase = written(form);
    draw();
    changed();
  }

  function control(name) {
    const { label, kind, usual, choices, least, most } = form.blanks[name];
    const oninput = ({ target }) => {
      values[name] = target.value;
      row.phrase = written(form, values);
      explain(target);
      changed();
    };
    const attributes = { "aria-label": label, "data-key": name, oninput, value: values[name] ?? usual };
    if (kind === "choice") return menu(choices, attributes);
    return el("input", kind === "number" ? { type: "number", min: least, max: most, ...attributes } : { maxlength: 100, ...attributes });
  }

  const explain = (control) => (meaning.textContent = control?.selectedOptions?.[0]?.title ?? "");

  function draw() {
    const wanted = JSON.stringify([form, forms.map((each) => each.title)]);
    if (wanted === drawn) return;
    drawn = wanted;
    const titles = [...forms.map((each) => each.title), TYPED].map((title) => [title, title]);
    const kind = menu(titles, { class: "kind", "aria-label": label, "data-key": "kind", value: form?.title ?? TYPED, onchange: () => choose(kind.value) });
    const type = ({ target }) => {
      [isTyped, row.phrase] = [true, target.value];
      changed();
    };
    const pieces = form
      ? form.says.split(BLANK).map((piece, at) => (at % 2 ? control(piece) : piece.trim() && el("span", {}, piece.trim())))
      : el("input.grows", { "aria-label": `${label}, in words`, "data-key": "words", maxlength: 200, value: row.phrase, oninput: type });
    refill(body, kind, pieces);
    explain([...body.querySelectorAll("select")].findLast((each) => each.selectedOptions[0]?.title && each.dataset.key !== "who" && each.dataset.key !== "whom"));
  }

  return row;
}
