// Choosing a question, and how long the bots may spend on it.

import { field, stock } from "../common/controls.js";
import { el } from "../common/dom.js";
import { inWords } from "../common/words.js";

/** `games` is what the number of games counts, and the usual number. */
export const QUESTIONS = {
  playtest: { name: "Playtest", asks: "What changed?", games: ["under each set of rules", 400] },
  ablate: { name: "Ablation", asks: "Which rule did it?", games: ["for each rule, on average", 200] },
  sweep: { name: "Sweep", asks: "What should the number be?", games: ["at each value", 200] },
  exploit: { name: "Exploit search", asks: "How will players break it?", games: ["in the search", 2000] },
  balance: { name: "Balance", asks: "What should units cost?", games: ["between the armies, before the pricing", 600] },
};

/** Keeps what was chosen, if it is still on offer. */
const offerIn = (select, options) => stock(select, options, select.value);

/** One setting of a sweep, and the values to try. */
function dial(label, noneWords) {
  let settings = [];
  const note = el("small");
  const describe = () => {
    const chosen = settings.find((each) => each.name === select.value);
    note.textContent = chosen ? `${chosen.summary} It is ${chosen.value} now.` : "";
    values.disabled = !chosen;
  };
  const select = el("select", { onchange: describe });
  const values = el("input", { placeholder: "Such as 6 to 18, or 3, 4, 5", maxlength: 100 });
  return Object.assign(el("div.runs-fields", {}, field(label, select, note), field("Its values (or leave it to us)", values)), {
    offer(offered) {
      settings = offered;
      offerIn(select, [...(noneWords ? [["", noneWords]] : []), ...settings.map(({ name }) => [name, name])]);
      describe();
    },
    read: () => select.value && (values.value.trim() ? `${select.value}=${values.value}` : select.value),
  });
}

function lengthFields() {
  const amount = el("input", { type: "number", required: true, inputmode: "decimal" });
  const caption = el("span");
  let question = QUESTIONS.playtest;
  const describe = () => {
    const [words, usual, least, step] = {
      games: [`Games ${question.games[0]}`, question.games[1], 1, 1],
      minutes: ["Minutes", 5, 0.1, "any"],
      precision: ["Percentage points either way", 3, 0.5, "any"],
    }[measure.value];
    caption.textContent = words;
    Object.assign(amount, { value: usual, min: least, step });
  };
  const measure = el("select", { onchange: describe });
  offerIn(measure, [["games", "A number of games"], ["minutes", "A length of time"], ["precision", "Until the scores are known"]]);
  return Object.assign(el("div.runs-fields", {}, field("How long", measure), el("label.field", {}, caption, amount)), {
    suit(chosen) {
      question = chosen;
      if (measure.value === "games") describe();
    },
    read: () => ({ [measure.value]: amount.valueAsNumber / (measure.value === "precision" ? 100 : 1) }),
  });
}

/** @param {(order: object) => void} start */
export function orderForm(start) {
  const dials = [dial("The setting to try"), dial("A second setting", "None")];
  const goal = el("select", { onchange: () => (target.disabled = !goal.value) });
  const target = el("input", { placeholder: "Such as 50%", maxlength: 20, required: true, disabled: true });
  const sweep = el("fieldset.stack", {}, dials, el("div.runs-fields", {}, field("Find the value for", goal), field("It should come to", target)));
  const rulings = el("input", { type: "checkbox" });
  const ablate = el("label.row", {}, rulings, "Try the ambiguous rulings, in place of the rules");
  const length = lengthFields();
  const [table, mission, bot] = [el("select"), el("select"), el("select")];
  const seed = el("input", { type: "number", min: 0, value: 0, required: true });
  const botField = field("Bot", bot);
  const go = el("button.primary", { type: "submit" });

  const kind = () => form.elements.kind.value;
  const suit = () => {
    sweep.hidden = sweep.disabled = kind() !== "sweep";
    ablate.hidden = kind() !== "ablate";
    botField.hidden = kind() === "exploit";
    length.suit(QUESTIONS[kind()]);
    go.textContent = `Run the ${QUESTIONS[kind()].name.toLowerCase()}`;
  };
  const submit = (event) => {
    event.preventDefault();
    const isSweep = kind() === "sweep";
    start({
      kind: kind(),
      ...length.read(),
      table: table.value || null,
      mission: mission.value || null,
      bot: bot.value || "standard",
      seed: seed.valueAsNumber,
      rulings: rulings.checked,
      vary: isSweep ? dials.map((each) => each.read()).filter(Boolean) : [],
      goal: isSweep && goal.value ? `${goal.value}=${target.value}` : null,
    });
  };

  const questions = Object.entries(QUESTIONS).map(([value, { name, asks }], at) =>
    el("label.runs-question", {}, el("input", { type: "radio", name: "kind", value, checked: !at, onchange: suit }), el("b", {}, asks), el("small", {}, name)),
  );
  const more = el("div.runs-fields", {}, field("Table", table), field("Mission", mission), botField, field("Seed (another gives other games)", seed));
  const form = el(
    "form.stack",
    { onsubmit: submit },
    el("fieldset.runs-questions", {}, el("legend.spoken", {}, "The question"), questions),
    sweep,
    ablate,
    length,
    el("details", {}, el("summary", {}, "Table, mission and bot"), more),
    el("div.row", {}, go, el("small", {}, "Stop it at any time, and you get a report of the games so far.")),
  );
  suit();
  return Object.assign(form, {
    setBusy: (isBusy) => (go.disabled = isBusy),
    offer(menus) {
      const named = (names) => names.map((name) => [name, inWords(name)]);
      dials.forEach((each) => each.offer(menus.settings));
      offerIn(goal, [["", "Nothing: just draw the curve"], ...menus.metrics.map(({ name, label }) => [name, label])]);
      offerIn(table, [["", "All in turn"], ...named(menus.tables)]);
      offerIn(mission, [["", "All in turn"], ...named(menus.missions)]);
      offerIn(bot, named(menus.bots));
    },
  });
}
