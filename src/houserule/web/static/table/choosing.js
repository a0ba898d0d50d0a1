// A choice of one option, with the odds of those that attack.

import { el, fill, svg } from "../common/dom.js";
import { trace } from "./figures.js";
import { Options, partsOf } from "./options.js";

/** Milliseconds that a pointer must rest on a target. Odds are too dear to work out for all that it crosses. */
const REST = 140;
const MOST_BARS = 12;

/** @returns {import("./prompt.js").Asked} */
export function choosing(table) {
  const { board, seat, view } = table;
  const odds = el("div.odds", { role: "status" });
  const confirm = el("button.primary", { hidden: true, onclick: () => options.take(options.armed) });
  const aim = board.under.appendChild(svg("path.aim"));
  const known = new Map();
  let [looked, timer] = [null, null];

  async function weigh(number) {
    const chances = known.get(number) ?? (await seat.look("odds", { option: number }, () => looked === number));
    if (chances) known.set(number, chances);
    if (looked === number) fill(odds, chances && oddsOf(chances));
  }

  function look(number) {
    const option = view.question.options[(looked = number)];
    const ends = option?.attacks ? [view.acting, option.unit].map((unit) => board.centreOf(unit)) : [null];
    aim.setAttribute("d", ends.every(Boolean) ? trace(ends) : "");
    confirm.hidden = options.armed === null;
    fill(confirm, partsOf(view.question.options[options.armed]?.label ?? "")[0]);
    clearTimeout(timer);
    const hasOdds = option?.attacks && option.unit !== null;
    fill(odds, hasOdds && el("p.soft", {}, "Working out the odds…"));
    if (hasOdds) timer = setTimeout(() => weigh(number).catch((error) => table.prompt.refuse(error)), known.has(number) ? 0 : REST);
  }

  const isWorthALook = ({ attacks, unit, region }) => (attacks && unit !== null) || region.length > 0;
  const options = new Options(table, { isWorthALook, look });
  odds.classList.toggle("expected", view.question.options.some(({ attacks, unit }) => attacks && unit !== null));
  return {
    body: options.element,
    foot: [odds, confirm],
    tap: (touch) => options.tap(touch),
    hover: (touch) => options.hover(touch),
    close() {
      clearTimeout(timer);
      aim.remove();
      options.close();
    },
  };
}

function oddsOf({ words, slain }) {
  const lines = words.length ? words : ["No odds can be given for this."];
  return [el("ul", {}, lines.map((line) => el("li", {}, line))), slain.length > 1 && slain.at(-1)[0] > 1 && chartOf(slain)];
}

/** A bar for each number of models slain. The last takes in all that there is no room for. */
function chartOf(slain) {
  const [least, most] = [slain[0][0], slain.at(-1)[0]];
  const shares = Array(Math.min(MOST_BARS, most - least + 1)).fill(0);
  for (const [models, chance] of slain) shares[Math.min(models - least, shares.length - 1)] += chance;
  const bar = (share, n) => {
    const models = `${least + n}${n === shares.length - 1 && least + n < most ? "+" : ""}`;
    const title = `${models} slain: ${Math.round(100 * share)}%`;
    return el("span.bar", { title, class: least + n === 0 && "none", vars: { "--share": share / Math.max(...shares) } }, el("i"), models);
  };
  return el("figure.slain", { "aria-hidden": "true" }, el("div", {}, shares.map(bar)), el("figcaption", {}, "models slain"));
}
