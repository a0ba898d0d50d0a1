// Why the rules forbid something.

import { el } from "../common/dom.js";
import { ruleName } from "./log.js";

export const sentence = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** The server writes "rule: why". The rule is given its name and its summary. */
export function objectionOf(message, { rulebook }) {
  const [, rule, why] = message.match(/^([^\s:]+): (.+)$/s) ?? [null, null, message];
  const summary = rule && Object.hasOwn(rulebook, rule) && rulebook[rule].summary;
  return el("p.objection", {}, rule && el("b", {}, `${ruleName(rule)}: `), rule ? why : sentence(why), summary && el("small", {}, summary));
}
