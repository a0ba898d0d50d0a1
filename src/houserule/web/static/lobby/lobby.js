// The front page: setting up a game, and going back to one.

import { el, fill } from "../common/dom.js";
import { carefully, notify, topBar } from "../common/frame.js";
import { get, post, upload } from "../common/server.js";
import { companyPicker, sitDown } from "./company.js";
import { crest, field, filePicker, inWords, stock } from "./controls.js";
import { keptGames, versus } from "./kept.js";
import { rulesPicker } from "./rules.js";

const LAST_RULES = "houserule-rules";
const isCatalogue = (file) => /\.(cat|gst)z?$/i.test(file.name);

async function open() {
  const [{ addresses, bots }, offers] = await Promise.all([get("/api/library"), get("/api/offers")]);
  let rules = "", titles = [], choices = null, asked = 0;
  const armies = [0, 1].map(() => el("select", { onchange: sumUp }));
  const [table, mission] = [el("select"), el("select")];
  const grounds = [field("Table", table), field("Mission", mission)];
  const company = companyPicker(bots);
  const kept = keptGames(addresses);
  const summary = el("div", { "aria-live": "polite" });
  const start = el("button.primary", { disabled: true, onclick: carefully(begin) }, "Start the game");
  const chosenArmies = () => armies.map((menu) => choices.armies.find((army) => army.name === menu.value));

  function sumUp() {
    const pair = chosenArmies();
    start.disabled = !pair.every(Boolean);
    if (start.disabled) return fill(summary, "These rules come with no armies. Add a list of your own.");
    const sides = pair.map((army) => army.title);
    const gap = Math.abs(pair[0].points - pair[1].points);
    company.name(sides);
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
      [name, `${title}${isShared(title) || !name.includes(".") && !title.toLowerCase().includes(name) ? ` (${name})` : ""}: ${points} points, ${units} unit${units === 1 ? "" : "s"}`]);
    const before = armies.map((menu) => menu.value);
    const isSameGame = before.every((name) => lists.some(([each]) => each === name));
    armies.forEach((menu, side) => stock(menu, lists, wanted[side], isSameGame && before[side], lists[side]?.[0]));
    [[table, choices.tables], [mission, choices.missions]].forEach(([menu, names], place) => {
      const named = names.map((name) => [name, inWords(name)]);
      stock(menu, names.length > 1 ? [["", "Pick one by lot"], ...named] : named, menu.length > 1 && menu.value);
      grounds[place].hidden = !names.length;
    });
    sumUp();
  }

  function armyBox(side) {
    const box = el("div.army.stack");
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

  async function begin() {
    const challenge = { rules, armies: armies.map((menu) => menu.value), table: table.value || null, mission: mission.value || null };
    const match = await post("/api/matches", { ...challenge, ...company.chosen() });
    localStorage.setItem(LAST_RULES, rules);
    if (sitDown(match, chosenArmies().map((army) => army.title), addresses)) await kept.refresh();
  }

  const picker = rulesPicker(offers, (...chosen) => {
    [rules, titles] = chosen;
    readChoices();
  });
  document.body.append(el("main.column.stack", {},
    el("h1", {}, "Set up a game"),
    el("div.setting-up.stack", {}, picker,
      el("section.panel.stack", {}, el("h2", {}, "Battle"), el("div.pair", {}, armyBox(0), armyBox(1), grounds)),
      el("section.panel.stack", {}, el("h2", {}, "Players"), company),
      el("div.start", {}, summary, start)),
    kept));

  const named = new URLSearchParams(location.search).get("rules");
  if (!named || !picker.choose(named)) {
    if (named) notify(`There are no rules called “${named.slice(0, 80)}” here. Choose from these.`);
    const usual = offers.find((offer) => offer.own && !offer.fault) ?? offers.find((offer) => offer.lineage.length > 1) ?? offers[0];
    picker.choose(localStorage.getItem(LAST_RULES) ?? "") || picker.choose(usual.name);
  }
  addEventListener("pageshow", carefully((event) => event.persisted && kept.refresh()));
  await kept.refresh();
}

// A file that misses its place would otherwise be opened in place of the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
document.body.append(topBar("/"));
carefully(open)();
