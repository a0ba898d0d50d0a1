// One patch: its heading, the steps from an idea to a report, and the odds beside them.

import { el, fill } from "../common/dom.js";
import { carefully, notify } from "../common/frame.js";
import { capital } from "../common/words.js";
import { runsPanel } from "../runs/panel.js";
import { armiesStep, chosenArmies } from "./armies.js";
import { claimsStep } from "./claims.js";
import { button } from "./controls.js";
import { fileStep } from "./file.js";
import { oddsPanel } from "./odds.js";
import { rulesStep } from "./rules.js";
import { switchesStep } from "./switches.js";

export function bench(patch) {
  const back = el("a.soft", { href: "/workshop" }, "All patches");
  if (patch.view.fault) {
    const why = el("p.fault", {}, `This file does not load. ${patch.view.fault}`);
    return el("div.stack", {}, back, el("h1", {}, patch.name), why, el("section.panel", {}, fileStep(patch)));
  }
  const inherited = () => patch.view.chapters.flatMap((each) => each.rules).filter((rule) => rule.change && rule.change !== "new");
  const steps = [
    { key: "rules", name: "Your rules", body: rulesStep(patch), count: () => patch.view.rules.length + patch.view.changes.length },
    { key: "switches", name: "Switches", body: switchesStep(patch), count: () => inherited().length },
    { key: "armies", name: "Armies", body: armiesStep(patch) },
    { key: "claims", name: "Claims", body: claimsStep(patch), count: () => patch.view.claims.length },
    { key: "playtest", name: "Playtest", body: playtestStep(patch) },
    { key: "file", name: "File", body: fileStep(patch) },
  ];
  return el("div.stack", {}, heading(patch, back), el("div.bench", {}, tabs(patch, steps), oddsPanel(patch)));
}

function heading(patch, back) {
  const naming = { onchange: () => patch.edit("title", { title: title.value, version: version.value }).catch(notify) };
  const title = el("input.patch-title", { "aria-label": "The patch's name", maxlength: 80, ...naming });
  const version = el("input.patch-version", { "aria-label": "Version", placeholder: "version", maxlength: 20, ...naming });
  const base = el("span");
  const saved = el("span.saved", { role: "status" });
  const undo = button("", "Undo", carefully(patch.undo));
  const follow = async (event) => {
    if (!patch.isSaving()) return;
    event.preventDefault();
    await patch.settled();
    event.target.click();
  };
  const drawSaving = () => {
    saved.textContent = patch.isSaving() ? "Saving…" : "Saved";
    undo.disabled = !patch.canUndo();
  };
  const draw = () => {
    if (document.activeElement !== title) title.value = patch.view.title;
    if (document.activeElement !== version) version.value = patch.view.version;
    base.textContent = `A patch of ${patch.view.base.split("+").map(capital).join(" and ")}`;
    document.title = `${patch.view.title} · Workshop · houserule`;
  };
  patch.on("view", draw);
  patch.on("saving", drawSaving);
  draw();
  drawSaving();
  return el(
    "header.row.patch-heading",
    {},
    el("div.grows", {}, el("h1.row", {}, title, version), el("p.soft", {}, back, " · ", base, " · ", saved)),
    undo,
    el("a.button", { href: `${patch.address}/file`, download: patch.name, onclick: follow }, "Download"),
    el("a.button.primary", { href: `/?${new URLSearchParams({ rules: patch.name })}`, onclick: follow }, "Play it"),
  );
}

function tabs(patch, steps) {
  const open = (chosen) => {
    for (const step of steps) {
      step.panel.hidden = step !== chosen;
      step.tab.setAttribute("aria-selected", step === chosen);
      step.tab.tabIndex = step === chosen ? 0 : -1;
    }
    history.replaceState(null, "", `#${chosen.key}`);
    chosen.body.opened?.();
  };
  steps.forEach((step, at) => {
    const onkeydown = ({ key }) => {
      const next = steps.at((at + ({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0)) % steps.length);
      if (next !== step) open(next), next.tab.focus();
    };
    step.tab = button("tab", "", () => open(step), { role: "tab", id: `${step.key}-tab`, onkeydown });
    step.panel = el("section", { role: "tabpanel", "aria-labelledby": `${step.key}-tab` }, step.body);
  });
  const label = () => steps.forEach(({ tab, name, count }) => fill(tab, name, count?.() ? el("span.count", {}, count()) : null));
  patch.on("view", label);
  label();
  open(steps.find((step) => `#${step.key}` === location.hash) ?? steps[0]);
  return el("div.panel.steps", {}, el("div.tabs", { role: "tablist" }, steps.map((step) => step.tab)), steps.map((step) => step.panel));
}

function playtestStep(patch) {
  const runs = runsPanel(async () => {
    await patch.settled();
    return { rules: patch.name, armies: chosenArmies(patch).map((army) => army.name) };
  });
  const note = el("p.soft");
  let offered = patch.view.revision;
  const opened = () => {
    const titles = chosenArmies(patch).map((army) => army.title);
    note.textContent = titles.length ? `The bots will play with ${titles.join(", ")}.` : "The bots will play the game's own armies. To choose, tick some under Armies.";
    if (offered !== patch.view.revision) runs.refresh();
    offered = patch.view.revision;
  };
  const body = el("div.stack", {}, note, runs);
  patch.on("view", () => body.offsetParent && opened());
  return Object.assign(body, { opened });
}
