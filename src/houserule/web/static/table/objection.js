// Why the rules forbid something.

import { el } from "../common/dom.js";
import { capital, inWords } from "../common/words.js";

/** The server writes "rule: why". The rule is given its name and its summary. */
export function objectionOf(message, { rulebook }) {
  const [, rule, why] = message.match(/^([^\s:]+): (.+)$/s) ?? [null, null, message];
  const summary = rule && Object.hasOwn(rulebook, rule) && rulebook[rule].summary;
  return el("p.objection", {}, rule && el("b", {}, `${inWords(rule)}: `), rule ? why : capital(why), summary && el("small", {}, summary));
}
