// What the designer hopes that the patch does.

import { field } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { button, faultLine, menu, options, refill } from "./controls.js";

const DIRECTIONS = [
  ["up", "goes up"],
  ["down", "goes down"],
  ["changed", "changes either way"],
  ["unchanged", "stays the same"],
  ["near", "is within a range"],
  ["above", "is above a figure"],
  ["below", "is below a figure"],
];
const UNITS = { share: "%", minutes: "minutes", inches: "inches", points: "points", count: "" };

export function claimsStep(patch) {
  const list = el("div.stack");

  function card({ text, measure, terms }, index) {
    const { revision } = patch.view;
    const fault = faultLine();
    const discard = carefully(() => fault.attempt(() => patch.edit("remove", { kind: "claim", index }, revision)));
    const words = el("div.grows", {}, el("p.sentence", {}, text), el("small", {}, measure !== text && measure, " ", terms));
    return el("article.rule-card", {}, el("div.row", {}, words, button("quiet", "Remove", discard, { "aria-label": `Remove the claim: ${text}` })), fault);
  }
  const draw = () => refill(list, patch.view.claims.map(card));
  patch.on("view", draw);
  draw();
  const about = "Say what you hope for before you see results. A playtest then finds each claim supported, refuted or undecided.";
  return el("div.stack", {}, el("p.soft", {}, about), list, claimForm(patch));
}

function claimForm(patch) {
  const number = (value, min) => el("input", { type: "number", step: "any", required: true, value, min });
  const text = el("input", { maxlength: 1000, placeholder: "Such as Games take less time" });
  const metric = el("select", { onchange: suit });
  const direction = menu(DIRECTIONS, { onchange: suit, value: "down" });
  const [matters, level, upper] = [number(5, 0), number(45), number(55)];
  const scale = el("select");
  const fields = new Map([direction, matters, scale, level, upper].map((control) => [control, field("", control)]));
  const fault = faultLine();

  function suit() {
    const unit = patch.view.metrics.find((each) => each.name === metric.value)?.unit;
    const isLevel = ["near", "above", "below"].includes(direction.value);
    const inUnit = UNITS[unit] ? ` (${UNITS[unit]})` : "";
    const labels = [
      "I hope that it",
      !isLevel && "The smallest change that matters",
      !isLevel && "Counted in",
      isLevel && (direction.value === "near" ? "From" : "The figure") + inUnit,
      direction.value === "near" && `To${inUnit}`,
    ];
    [...fields].forEach(([control, label], at) => {
      label.hidden = control.disabled = !unit || !labels[at];
      label.firstChild.textContent = labels[at] || "";
    });
    if (scale.dataset.unit !== unit) fill(scale, options(unit === "share" ? [["", "percentage points"]] : [["relative", "% of the base's figure"], ["", UNITS[unit] || "plain numbers"]]));
    scale.dataset.unit = unit;
    text.required = !unit;
  }
  function offer() {
    const chosen = metric.value || "table_minutes";
    fill(metric, options([...patch.view.metrics.map(({ name, label }) => [name, label]), ["people", "Nothing: only people can judge it"]]));
    if (patch.view.metrics.some((each) => each.name === chosen) || chosen === "people") metric.value = chosen;
    suit();
  }
  const add = carefully(async () => {
    const figures = Object.entries({ matters, level, upper }).filter(([, input]) => !input.disabled);
    const draft = {
      text: text.value,
      metric: metric.value === "people" ? "" : metric.value,
      direction: direction.value,
      is_relative: scale.value === "relative",
      ...Object.fromEntries(figures.map(([key, input]) => [key, input.valueAsNumber])),
    };
    if (await fault.attempt(() => patch.edit("claim", { draft }))) text.value = "";
  });

  patch.on("view", offer);
  offer();
  return el(
    "form.stack",
    { onsubmit: (event) => (event.preventDefault(), add()) },
    el("h3", {}, "State a claim"),
    field("In your own words", text),
    field("What to measure", metric),
    el("div.fields", {}, [...fields.values()]),
    fault,
    el("div.row", {}, el("button.primary", {}, "Add the claim")),
  );
}
