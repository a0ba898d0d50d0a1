// One attack under the base and under the patch, worked out again after each edit.

import { el, fill } from "../common/dom.js";
import { button, faultLine, menu } from "./controls.js";
import { fighterFields } from "./fighter.js";

const ROLES = ["attacker", "target"];
const ARMS = ["Base", "Patch"];
const MOST_LABELS = 12;

export function oddsPanel(patch) {
  const unchosen = () => ({ army: "", unit: 0, stats: {}, words: [] });
  const attack = patch.noted("attack") ?? { attacker: unchosen(), target: unchosen(), melee: false, range: null };
  const sides = Object.fromEntries(ROLES.map((role) => [role, fighterFields(patch, role, attack[role], reckon)]));
  const result = el("div.stack.odds-result", { "aria-live": "polite" });
  const [fault, refusal] = [faultLine(), faultLine()];
  const kind = menu([["", "shoots at"], ["melee", "fights"]], { "aria-label": "Kind of attack", value: attack.melee ? "melee" : "" });
  const range = el("input", { type: "number", min: 0, max: 1000, step: "any", placeholder: "range", "aria-label": "Range in inches", value: attack.range ?? "" });
  const distance = el("span.row", { hidden: attack.melee }, range, "inches");
  let isReckoning = false;
  let wanted = null;

  kind.addEventListener("change", () => {
    distance.hidden = attack.melee = kind.value === "melee";
    // Shots and blows have different stats.
    sides.attacker.clear();
    reckon();
  });
  range.addEventListener("input", () => {
    attack.range = range.value && range.validity.valid ? range.valueAsNumber : null;
    reckon();
  });

  /** One question at a time, and an answer that has been overtaken is not drawn. */
  async function reckon({ closely = false } = {}) {
    patch.note("attack", attack);
    wanted = { ...attack, closely, draft: patch.draft };
    if (isReckoning) return;
    isReckoning = true;
    result.setAttribute("aria-busy", true);
    while (wanted) {
      const asked = wanted;
      wanted = null;
      const isAnswered = await refusal.attempt(async () => {
        const answer = await patch.ask("odds", asked);
        if (!wanted) show(answer, asked);
      });
      if (!isAnswered) fill(result);
    }
    isReckoning = false;
    result.setAttribute("aria-busy", false);
  }

  function show(answer, { closely, draft }) {
    for (const role of ROLES) {
      sides[role].offer(answer.asks[role]);
      sides[role].fault.show(answer.fault?.role === role && answer.fault.words);
    }
    fault.show(answer.fault && !answer.fault.role && answer.fault.words);
    if (answer.fault) return fill(result);
    const { charts, follows, lost, assumed, samples, is_unarmed } = answer;
    const wasOpen = result.querySelector("details")?.open;
    const isSame = [...charts.flatMap((each) => each.bars), ...follows].every(({ values }) => values[0] === values[1]);
    fill(
      result,
      is_unarmed && el("p.dormant", {}, "Under the patch no attack is made. The attacker has no weapon in range, or the rules forbid it."),
      charts.map(chart),
      draft && el("small", {}, "This counts the rule that you are writing."),
      isSame && !is_unarmed && el("small", {}, "The patch makes no difference to this attack."),
      table("What follows", follows),
      samples > 0 && el("div.row", {}, el("small.grows", {}, `Estimated from ${samples.toLocaleString("en")} attacks.`), !closely && button("chip", "Work it out closely", () => reckon({ closely: true }))),
      el("details", { open: wasOpen }, el("summary", {}, samples ? "The working" : "The working (exact)"), table("Attacks lost", lost), el("ul.soft", {}, assumed.map((line) => el("li", {}, line)))),
    );
  }

  patch.on("view", () => reckon());
  patch.on("draft", () => reckon());
  patch.on("armies", () => (ROLES.forEach((role) => sides[role].offerUnits()), reckon()));
  reckon();
  return el("aside.panel.stack.odds", { "aria-label": "The odds" }, el("h2", {}, "The odds"), sides.attacker, el("div.row.manner", {}, kind, distance), sides.target, fault, refusal, result);
}

const shiftOf = ({ shift }) => shift && el("span.mark", {}, `${shift.startsWith("+") ? "▲" : "▼"} ${shift}`);

function chart({ mean, bars }) {
  const tallest = Math.max(...bars.flatMap((bar) => bar.values));
  const every = Math.ceil(bars.length / MOST_LABELS);
  const told = ({ label, words }) => `${label}: ${words[0]} under the base, ${words[1]} under the patch`;
  const column = (bar, at) =>
    el("div.bar", { title: told(bar) }, bar.values.map((value, arm) => el(`i.arm${arm}`, { vars: { "--share": value / tallest } })), el("small", {}, at % every ? "" : bar.label));
  const figure = (name, arm) => el("div.mean", {}, el("small", {}, el(`i.arm${arm}`), name), el("b", {}, mean.words[arm]));
  return el(
    "figure.chart",
    {},
    el("figcaption", {}, `${mean.label}, on average`),
    el("div.row.means", {}, ARMS.map(figure), shiftOf(mean)),
    el("div.bars", { role: "img", "aria-label": `The chance of each number. ${bars.map(told).join(". ")}` }, bars.map(column)),
  );
}

function table(heading, rows) {
  const line = (row) => el("tr", { class: row.shift ? "moved" : "" }, el("th", { scope: "row" }, row.label), row.words.map((words) => el("td", {}, words)));
  return rows.length > 0 && el("table", {}, el("thead", {}, el("tr", {}, [heading, ...ARMS].map((words) => el("th", { scope: "col" }, words)))), el("tbody", {}, rows.map(line)));
}
