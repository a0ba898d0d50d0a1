// The form in which one player says what they thought of a game.

import { el } from "../common/dom.js";
import { inWords } from "../common/words.js";

/** Minutes. With less on the clock it has missed the game, as when a referee is opened only to record the result. */
const SHORTEST_GAME = 5;
const RATINGS = ["Poor", "Weak", "Fair", "Good", "Great"];
const GROUPS = [
  ["The patch's rules", (rule) => rule.patch],
  ["Rules that came up in this game", (rule) => !rule.patch && rule.fired],
  ["Other rules", (rule) => !rule.patch && !rule.fired],
];

/** The form has `.read()`, which gives what is filled in, and `.side`. */
export function opinionForm(game, side, onsubmit) {
  const offered = game.clock >= SHORTEST_GAME ? game.clock : null;
  const kept = game.reviews.find((each) => each.side === side) ?? { name: "", note: "", rule_notes: {}, minutes: offered };
  const { limits } = game;
  const rating = stars(kept.rating);
  const notes = ruleNotes(game, kept.rule_notes);
  const note = el("textarea", { rows: 3, maxlength: limits.note, value: kept.note });
  const name = el("input", { maxlength: limits.name, value: kept.name, autocomplete: "nickname" });
  const minutes = el("input", { type: "number", min: 1, max: limits.minutes, step: "any", inputmode: "decimal", value: kept.minutes });
  const form = el(
    "form.stack",
    { onsubmit, "aria-label": `Review by ${game.sides[side]}` },
    rating,
    el("label.field", {}, "What worked, and what did not?", note),
    notes,
    el("div.pair", {}, el("label.field", {}, "Minutes it took", minutes), el("label.field", {}, "Your name, if you like", name)),
    el("small", { title: game.estimate_model }, `The clock says ${game.clock} min, without long breaks. ${game.estimate}`),
    el("button.primary", { type: "submit" }, "Save review"),
  );
  const read = () => ({
    side,
    rating: rating.read(),
    note: note.value,
    rule_notes: notes.read(),
    name: name.value,
    minutes: minutes.value ? Number(minutes.value) : null,
  });
  return Object.assign(form, { read, side });
}

function stars(given) {
  const word = el("span.soft", { "aria-hidden": "true" });
  const radios = RATINGS.map((title, at) =>
    el("input", { type: "radio", name: "rating", checked: given === at + 1, "aria-label": `${at + 1} of 5: ${title}`, onchange: paint }),
  );
  const faces = radios.map(() => el("span", { "aria-hidden": "true" }));
  const read = () => radios.findIndex((radio) => radio.checked) + 1 || null;
  function paint() {
    faces.forEach((face, at) => (face.textContent = at < read() ? "★" : "☆"));
    word.textContent = RATINGS[read() - 1] ?? "";
  }
  paint();
  const row = el("div", {}, radios.map((radio, at) => el("label", {}, radio, faces[at])), word);
  return Object.assign(el("fieldset.stars", {}, el("legend", {}, "How good a game did these rules give?"), row), { read });
}

function ruleNotes(game, kept) {
  const boxes = new Map();
  const list = el("div.stack");
  const groups = GROUPS.map(([label, belongs]) => [label, game.rules.filter(belongs)]).filter(([, rules]) => rules.length);
  const picker = el(
    "select",
    { "aria-label": "Rule to write about" },
    groups.map(([label, rules]) => el("optgroup", { label }, rules.map((rule) => el("option", { value: rule.id }, inWords(rule.id))))),
  );
  const adder = el("button", { type: "button", onclick: () => add(picker.value).focus() }, "Add note");
  const count = () => (adder.disabled = boxes.size >= game.limits.rule_notes);

  function add(id, value = "") {
    if (boxes.has(id)) return boxes.get(id);
    const rule = game.rules.find((each) => each.id === id);
    const box = el("textarea", { rows: 2, maxlength: game.limits.rule_note, value, "aria-label": `Note on ${inWords(id)}` });
    const drop = () => {
      boxes.delete(id);
      entry.dispatchEvent(new Event("input", { bubbles: true }));
      entry.remove();
      count();
      picker.focus();
    };
    const close = el("button.quiet", { type: "button", "aria-label": `Remove the note on ${inWords(id)}`, onclick: drop }, "×");
    const entry = el("div.rule-note", { class: rule?.patch && "of-patch" }, el("p", {}, el("b", {}, inWords(id)), " ", el("small", {}, rule?.summary)), close, box);
    boxes.set(id, box);
    list.append(entry);
    count();
    return box;
  }

  Object.entries(kept).forEach(([id, note]) => add(id, note));
  picker.addEventListener("input", (event) => event.stopPropagation());
  const read = () => Object.fromEntries([...boxes].map(([id, box]) => [id, box.value]));
  const whole = el("fieldset.rule-notes", {}, el("legend", {}, "Notes on particular rules"), list, el("div.picker", {}, picker, adder));
  return Object.assign(whole, { read });
}
