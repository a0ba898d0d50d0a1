// A choice, and what a bot made of it.

import { crest } from "../common/controls.js";
import { el } from "../common/dom.js";

const signed = (score) => (Math.abs(score) < 0.05 ? "0" : `${score > 0 ? "+" : "−"}${Math.abs(score).toFixed(1)}`);

function optionLine({ label, taken, score, chance, parts }) {
  const made = parts.filter(([, amount]) => Math.abs(amount) >= 0.05).map(([words, amount]) => `${words}\u00a0${signed(amount)}`);
  if (chance < 0.995) made.push(`${Math.round(100 * chance)}% to succeed`);
  return el("li", { class: taken && "taken" }, el("b", {}, signed(score)),
    el("span", {}, label, taken && el("span.spoken", {}, " (taken)"), el("small", {}, made.join(", "))));
}

/** `folds.isOpen` says whether the figures are shown, and follows what the reader last did. */
export function reasonOf({ side, who, topic, chose, own, would, why, options, offered, measure }, folds) {
  const opinion = !own && el("span.opinion", {}, would ? ["A bot would choose ", el("b", {}, would), ". "] : "A bot would do the same. ");
  const some = options.length < offered ? `${options.length} of its ${offered} options` : "Its options";
  return el("article.reason", {},
    el("small", {}, crest(side), `${who} · ${topic}`),
    el("h3", {}, chose),
    el("p", {}, opinion, why),
    options.length > 0 && el("details", { open: folds.isOpen, ontoggle: (event) => (folds.isOpen = event.target.open) },
      el("summary", {}, `${some}, in ${measure}`), el("ul", {}, options.map(optionLine))));
}
