// The front page: setting up a game, and going back to one.

import { el } from "../common/dom.js";
import { carefully, notify, topBar } from "../common/frame.js";
import { get, post } from "../common/server.js";
import { battlePicker } from "./battle.js";
import { companyPicker, sitDown } from "./company.js";
import { keptGames } from "./kept.js";
import { rulesPicker } from "./rules.js";

const LAST_RULES = "houserule-rules";

async function open() {
  const [{ addresses, bots }, offers] = await Promise.all([get("/api/library"), get("/api/offers")]);
  const company = companyPicker(bots);
  const kept = keptGames(addresses);
  const start = el("button.primary", { disabled: true, onclick: carefully(begin) }, "Start the game");
  const battle = battlePicker(start, (sides) => company.name(sides));

  async function begin() {
    const match = await post("/api/matches", { ...battle.chosen(), ...company.chosen() });
    localStorage.setItem(LAST_RULES, battle.chosen().rules);
    if (sitDown(match, battle.sides(), addresses)) await kept.refresh();
  }

  const picker = rulesPicker(offers, (rules, titles) => battle.offer(rules, titles));
  document.body.append(el("main.column.stack", {},
    el("h1", {}, "Set up a game"),
    el("div.setting-up.stack", {}, picker,
      battle,
      el("section.panel.stack", {}, el("h2", {}, "Players"), company),
      el("div.start", {}, battle.summary, start)),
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

document.body.append(topBar("/"));
carefully(open)();
