// Choosing the armies, the table and the mission.

import { crest, field, filePicker, isCatalogue, stock } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully, notify } from "../common/frame.js";
import { get, upload } from "../common/server.js";
import { counted, inWords } from "../common/words.js";
import { versus } from "./kept.js";

/**
 * Its `.offer(rules, titles)` lists what those rules can be played with, `.chosen()` is the server's `Challenge`, and
 * `.summary` is an element that sums that up. It enables the button `start` once it can give `onready` two sides' names.
 */
export function battlePicker(start, onready = () => {}) {
  let rules = "", titles = [], hasGround = true, choices = null, asked = 0;
  const armies = [0, 1].map(() => el("select", { onchange: sumUp }));
  const [table, mission] = [el("select"), el("select")];
  const grounds = [field("Table", table), field("Mission", mission)];
  const summary = el("div", { "aria-live": "polite" });
  const chosenArmies = () => armies.map((menu) => choices.armies.find((army) => army.name === menu.value));

  function sumUp() {
    const pair = chosenArmies();
    start.disabled = !pair.every(Boolean);
    if (start.disabled) return fill(summary, "These rules come with no armies. Add a list of your own.");
    const sides = pair.map((army) => army.title);
    const gap = Math.abs(pair[0].points - pair[1].points);
    onready(sides);
    return fill(summary, el("b", {}, versus(sides)), el("small", {}, titles.join(" + "),
      gap > Math.max(pair[0].points, pair[1].points) / 20 && el("span.caution", {}, ` · The armies are ${Math.round(gap)} points apart.`)));
  }

  async function readChoices(wanted = []) {
    const mine = ++asked;
    start.disabled = true;
    const found = await get("/api/choices", { rules }).catch((error) => error);
    if (mine !== asked) return;
    if (found instanceof Error) return void fill(summary, el("span.fault", { role: "alert" }, found.message));
    choices = found;
    const isShared = (title) => choices.armies.filter((army) => army.title === title).length > 1;
    const lists = choices.armies.map(({ name, title, points, units }) =>
      [name, `${title}${isShared(title) || !name.includes(".") && !title.toLowerCase().includes(name) ? ` (${name})` : ""}: ${points} points, ${counted(units, "unit")}`]);
    const before = armies.map((menu) => menu.value);
    const isSameGame = before.every((name) => lists.some(([each]) => each === name));
    armies.forEach((menu, side) => stock(menu, lists, wanted[side], isSameGame && before[side], lists[side]?.[0]));
    [[table, choices.tables], [mission, choices.missions]].forEach(([menu, names], place) => {
      const named = names.map((name) => [name, inWords(name)]);
      stock(menu, names.length > 1 ? [["", "Pick one by lot"], ...named] : named, menu.length > 1 && menu.value);
      grounds[place].hidden = !names.length || !hasGround;
    });
    sumUp();
  }

  function armyBox(side) {
    const box = el("div.muster.stack");
    const add = carefully(async (files) => {
      const wanted = armies.map((menu) => menu.value);
      // A list may need a catalogue that was dropped with it.
      for (const file of files.filter(isCatalogue)) await upload("army", file, { rules });
      const lists = files.filter((file) => !isCatalogue(file));
      for (const file of lists) wanted[side] = (await upload("army", file, { rules })).name;
      if (!lists.length) notify("The catalogue is kept. Now add a list that uses it.", { good: true });
      await readChoices(wanted);
    });
    return fill(box, field([crest(side), side ? "Second army" : "First army, which attacks if the mission has an attacker"], armies[side]),
      el("div.own", {}, filePicker("Add your list", box, add), el("small", {}, "Drop a roster, a spreadsheet or a text file here.")));
  }

  const element = el("section.panel.stack", {}, el("h2", {}, "Battle"), el("div.pair", {}, armyBox(0), armyBox(1), grounds));
  return Object.assign(element, {
    summary,
    sides: () => chosenArmies().map((army) => army.title),
    chosen: () => ({ rules, armies: armies.map((menu) => menu.value), table: table.value || null, mission: mission.value || null }),
    offer(...chosen) {
      [rules, titles, hasGround = true] = chosen;
      return readChoices();
    },
  });
}
