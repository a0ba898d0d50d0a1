// A player's options: the bots' pace, which choices to be asked about, and a reminder of the controls and the patch.

import { el } from "../common/dom.js";
import { inWords } from "../common/words.js";

const PACES = [[1.7, "Leisurely"], [1, "Steady"], [0.45, "Brisk"], [0, "At once"]];
const ASKING = [["", "As usual"], [true, "Ask me"], [false, "Leave to the bot"]];
const DROPS = [[true, "When I confirm"], [false, "As I let go"]];
const KEPT = "houserule-habits";
const CONTROLS = [
  ["Move a unit", "Drag it, or click where it should go. Or use the arrow keys, with Shift for small steps."],
  ["Move one model", "Switch on “Model by model”, or hold Shift as you drag. N takes the next model."],
  ["Turn", "Drag the round handle, or press Q and E."],
  ["Choose on the map", "Click once to look, and again to choose."],
  ["Look around", "Drag the ground. Scroll or pinch to zoom."],
  ["Take back", "Esc drops a move that you are trying. Ctrl+Z undoes one that you made."],
];

/** What this browser keeps for all its games. */
export const habits = { pace: 1, confirms: true };

// A browser that is set to keep nothing throws at any use of its storage. Habits then last for one visit.
try {
  Object.assign(habits, JSON.parse(localStorage.getItem(KEPT)));
} catch {}

function keep(changed) {
  Object.assign(habits, changed);
  try {
    localStorage.setItem(KEPT, JSON.stringify(habits));
  } catch {}
}

/** By topic, whether this seat's holder wants to be asked, where they have said. */
export const asksOf = (view) => view.seats[view.yours[0]].asks;

export function openSettings(table) {
  const { programme, view } = table;
  const asks = { ...asksOf(view) };
  const choice = (name, options, chosen, change) =>
    el("select", { name, value: String(chosen), onchange: ({ target }) => change(target.value) }, options.map(([value, words]) => el("option", { value }, words)));
  const topics = { ...Object.fromEntries(Object.keys(asks).map((topic) => [topic, inWords(topic)])), ...programme.topics };
  const ask = ([topic, title]) => {
    const change = (value) => {
      if (value) asks[topic] = value === "true";
      else delete asks[topic];
      table.tell("asks", { asks });
    };
    return el("label.setting", {}, title, choice(topic, ASKING, asks[topic] ?? "", change));
  };
  const terms = (pairs) => el("dl", {}, pairs.map(([term, meaning]) => [el("dt", {}, term), el("dd", {}, meaning)]));
  const part = (title, ...content) => el("details", {}, el("summary", {}, title), content);
  const told = Object.entries(programme.rulebook).filter(([rule, { patch }]) => patch || rule === view.mission);
  const dialog = el(
    "dialog.settings",
    { "aria-label": "Options", onclose: () => dialog.remove() },
    el("div.row", {}, el("h2", {}, "Options"), el("button.primary", { onclick: () => dialog.close() }, "Done")),
    el("label.setting", {}, "The bots' pace", choice("pace", PACES, habits.pace, (pace) => keep({ pace: Number(pace) }))),
    el("label.setting", {}, "A dragged unit moves", choice("confirms", DROPS, habits.confirms, (is) => keep({ confirms: is === "true" }))),
    part(
      "What to ask me",
      el("p.soft", {}, "As usual, you make the choices that matter and the bot does the bookkeeping."),
      Object.entries(topics).sort((a, b) => a[1].localeCompare(b[1])).map(ask),
    ),
    part("Controls", terms(CONTROLS)),
    told.length > 0 && part("This game's own rules", terms(told.map(([rule, { summary }]) => [inWords(rule), summary]))),
  );
  document.body.append(dialog);
  dialog.showModal();
}
