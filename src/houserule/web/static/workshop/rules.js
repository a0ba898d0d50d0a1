// The patch's own rules, and its changes to weapons and units.

import { el, fill } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { capital } from "../common/words.js";
import { button, faultLine, refill } from "./controls.js";
import { ruleEditor } from "./editor.js";
import { refitForm } from "./refit.js";
import { ruleSwitch } from "./switches.js";

export function rulesStep(patch) {
  const cards = el("div.stack");
  const working = el("div");
  const addRule = button("primary", "Add a rule", () => edit({}));
  const adding = el("div.row", {}, addRule, button("", "Change a weapon or a unit", () => work(refitForm(patch, close))));
  const rest = el("p.soft");
  const overview = el("div.stack", {}, cards, adding, rest);

  function work(form) {
    overview.hidden = true;
    fill(working, form);
    form.querySelector("input, select")?.focus();
  }
  function close() {
    overview.hidden = false;
    fill(working);
    addRule.focus();
  }
  const edit = (begun) => work(ruleEditor(patch, begun, close));

  function card(kind, index, { id, name, sentence, more = [], draft }) {
    const { revision, chapters } = patch.view;
    const standing = chapters.flatMap((each) => each.rules).find((rule) => rule.id === id);
    const fault = faultLine();
    const box = Object.assign(ruleSwitch(patch, id, name, fault), { checked: standing.on });
    const discard = carefully(() => fault.attempt(() => patch.edit("remove", { kind, index }, revision)));
    return el(
      "article.rule-card",
      { class: standing.on && !standing.dormant ? "" : "idle" },
      el(
        "div.row",
        {},
        el("label.row.rule-name.grows", {}, box, el("h3", {}, name)),
        draft && button("", "Edit", () => edit({ id, draft, original: draft }), { "aria-label": `Edit ${name}`, "data-key": `edit ${id}` }),
        button("quiet", "Remove", discard, { "aria-label": `Remove ${name}` }),
      ),
      draft?.text && el("p.soft.flavour", {}, draft.text),
      el("p.sentence", {}, sentence),
      more.length ? el("small.block", {}, `${capital(more.join("; "))}.`) : null,
      standing.dormant && el("p.dormant", {}, `Dormant. ${standing.dormant}.`),
      fault,
    );
  }

  function draw() {
    const { rules, changes, only_in_text: others } = patch.view;
    const all = [...changes.map((each, at) => card("change", at, each)), ...rules.map((each, at) => card("rule", at, each))];
    const invitation = el("div.invitation", {}, el("h2", {}, "What would you change?"), el("p.soft", {}, "Write a rule from menus, or give a weapon or a unit new stats. To turn the game's own rules off or alter their numbers, go to Switches."));
    refill(cards, all.length ? all : invitation);
    rest.hidden = !others.length;
    rest.textContent = `This patch also has ${others.join(", ")}. Those are under File.`;
  }

  patch.on("view", draw);
  draw();
  const unfinished = patch.noted("rule");
  if (unfinished) edit(unfinished);
  return el("div", {}, overview, working);
}
