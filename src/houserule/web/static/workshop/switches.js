// Every rule of the game, with its switch and its settings.

import { el, fill } from "../common/dom.js";
import { counted, spoken } from "../common/words.js";
import { button, faultLine, menu } from "./controls.js";

const FILTERS = {
  all: ["All rules", () => true],
  changed: ["Different from the base", (rule) => rule.change],
  settings: ["With settings", (rule) => rule.settings.length],
  out: ["Off or dormant", (rule) => !rule.on || rule.dormant],
};

export function switchesStep(patch) {
  const search = el("input.grows", { type: "search", "aria-label": "Search the rules", placeholder: "Search, such as cover or morale", oninput: () => sift(true) });
  const filter = menu(Object.entries(FILTERS).map(([value, [label]]) => [value, label]), { "aria-label": "Show", onchange: () => sift(true) });
  const differences = el("div.row.differences");
  const list = el("div");
  const nothing = el("p.soft", {}, "No rule matches.");
  let chapters = [];
  let layout = "";

  /** Rows are hidden only when the search changes, so that none vanishes under the hand. */
  function sift(isAsked) {
    const words = spoken(search.value).toLowerCase().split(/\s+/).filter(Boolean);
    const isNarrowed = words.length > 0 || filter.value !== "all";
    for (const { element, heading, rows } of chapters) {
      for (const row of rows) {
        const { name, summary, settings } = row.rule;
        const text = spoken([heading, name, summary, ...settings.map((each) => each.label)].join(" ")).toLowerCase();
        row.hidden = !(words.every((word) => text.includes(word)) && FILTERS[filter.value][1](row.rule));
      }
      element.hidden = rows.every((row) => row.hidden);
      if (isAsked || isNarrowed) element.open = isNarrowed;
    }
    nothing.hidden = chapters.some((each) => !each.element.hidden);
  }

  function goTo(id) {
    const row = chapters.flatMap((each) => each.rows).find((each) => each.rule.id === id);
    const chapter = row.closest("details");
    row.hidden = chapter.hidden = false;
    chapter.open = true;
    row.scrollIntoView({ block: "center" });
    row.querySelector("input:enabled, select")?.focus({ preventScroll: true });
  }

  function draw() {
    const shown = patch.view.chapters;
    const shape = JSON.stringify(shown.map(({ heading, rules }) => [heading, rules.map(({ id, settings }) => [id, settings.map((each) => [each.name, each.kind])])]));
    const isNew = shape !== layout;
    if (isNew) {
      layout = shape;
      chapters = shown.map(({ heading, rules }) => {
        const [note, rows] = [el("small"), rules.map((rule) => ruleRow(patch, rule))];
        return { heading, note, rows, element: el("details.chapter", {}, el("summary", {}, el("b", {}, heading), note), rows) };
      });
      fill(list, chapters.map((each) => each.element));
    }
    shown.forEach(({ rules }, at) => {
      rules.forEach((rule, place) => chapters[at].rows[place].show(rule));
      const changed = rules.filter((rule) => rule.change).length;
      fill(chapters[at].note, counted(rules.length, "rule"), changed ? el("span.mark", {}, `${changed} different`) : null);
    });
    const changed = shown.flatMap((each) => each.rules).filter((rule) => rule.change);
    const chips = changed.map((rule) => button("chip", `${rule.name}: ${rule.change}`, () => goTo(rule.id)));
    fill(differences, chips.length ? chips : el("small", {}, "Nothing differs from the base yet."));
    if (isNew) sift(false);
  }

  patch.on("view", draw);
  draw();
  return el("div.stack", {}, el("div.row", {}, search, filter), list, nothing, el("h3", {}, "Different from the base"), differences);
}

/** A rule's own switch, which goes back if the server refuses. */
export function ruleSwitch(patch, id, name, fault) {
  const box = el("input.switch", { type: "checkbox", role: "switch", "aria-label": name, "data-key": `switch ${id}` });
  box.addEventListener("change", async () => {
    const on = box.checked;
    if (!(await fault.attempt(() => patch.edit("switch", { rule: id, on })))) box.checked = !on;
  });
  return box;
}

function ruleRow(patch, first) {
  const fault = faultLine();
  const box = ruleSwitch(patch, first.id, first.name, fault);
  const [tags, summary, dormant] = [el("span.row.tags"), el("p"), el("p.dormant")];
  const settings = first.settings.map((setting) => settingControl(patch, first, setting, fault));
  const head = el("div.row", {}, el("label.row.rule-name", {}, box, el("b", {}, first.name)), tags);
  const row = el("div.switch-row", {}, head, summary, dormant, settings.length ? el("div.settings", {}, settings) : null, fault);
  row.show = (rule) => {
    row.rule = rule;
    Object.assign(box, { checked: rule.on, disabled: rule.essential });
    row.classList.toggle("differs", Boolean(rule.change));
    row.classList.toggle("idle", !rule.on || Boolean(rule.dormant));
    fill(tags, rule.change && el("span.mark", {}, rule.change), el("small", {}, rule.origin, rule.essential && " · cannot be switched off"));
    summary.textContent = rule.summary;
    Object.assign(dormant, { textContent: `Dormant. ${rule.dormant}.`, hidden: !rule.dormant });
    rule.settings.forEach((setting, at) => settings[at].show(setting));
  };
  return row;
}

function settingControl(patch, rule, { name, label, kind, choices, least, most }, fault) {
  const attributes = { "aria-label": `${rule.name}: ${label}`, onchange: () => send(kind === "truth" ? control.checked : control.value) };
  const control =
    kind === "choice"
      ? menu(choices.map((each) => [each, spoken(each)]), attributes)
      : kind === "truth"
        ? el("input", { type: "checkbox", ...attributes })
        : kind === "text"
          ? el("input", { maxlength: 200, ...attributes })
          : el("input", { type: "number", min: least, max: most, step: kind === "whole" ? 1 : "any", ...attributes });
  const said = (value) => (kind === "truth" ? (value ? "yes" : "no") : kind === "choice" ? spoken(value) : value);
  const set = (value) => (control[kind === "truth" ? "checked" : "value"] = value);
  const back = button("quiet.back", "", () => (control.focus(), send(shown.usual)));
  let shown;

  async function send(value) {
    await fault.attempt(() => patch.edit("setting", { rule: rule.id, setting: name, value: String(value) }));
    if (!patch.isSaving()) set(shown.value);
  }

  const element = el("div.setting", {}, el("label", {}, el("span", {}, label), control), back);
  element.show = (setting) => {
    // What is being typed here must outlast the answer to some other edit.
    if (document.activeElement !== control) set(setting.value);
    shown = setting;
    back.hidden = setting.value === setting.usual;
    back.textContent = `Back to ${said(setting.usual)}`;
    element.classList.toggle("differs", !back.hidden);
  };
  return element;
}
