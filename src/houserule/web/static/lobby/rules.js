// Choosing a rule set or a patch, and any others to join to it.

import { card, filePicker } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { get, upload } from "../common/server.js";

/** The names in `a+b`, or null if one is unknown. An address turns `+` into a space, which a file's name may have too. */
function namesIn(typed, known) {
  if (known.includes(typed)) return [typed];
  for (const name of known.filter((each) => typed.startsWith(`${each}+`) || typed.startsWith(`${each} `))) {
    const rest = namesIn(typed.slice(name.length + 1), known);
    if (rest) return [name, ...rest];
  }
  return null;
}

/** Its `.choose(typed)` says whether there are such rules. `onchoice` is given the names, joined by `+`, their titles and their offers. */
export function rulesPicker(offers, onchoice) {
  let names = [];
  const cards = el("fieldset.choices.rule-sets");
  const joins = el("fieldset.choices.joins");
  const element = el("section.panel.stack");
  const offer = (name) => offers.find((each) => each.name === name);

  function rulesCard({ name, title, blurb, fault, own }) {
    const [, heading, rest] = own ? [title, title] : title.match(/^(.*?)(?:[,:] (.*))?$/s);
    return card({ name: "rules", value: name, disabled: Boolean(fault), onchange: () => choose(name) },
      el("b", {}, heading), (own || rest) && el("i", {}, own ? name : rest), el("small", {}, fault ?? blurb));
  }

  function join(name, isOn) {
    names = isOn ? [...names, name] : names.filter((each) => each !== name);
    announce();
  }

  const announce = () => onchoice(names.join("+"), names.map((name) => offer(name).title), names.map(offer));

  function choose(typed) {
    const found = namesIn(typed.trim(), offers.filter((each) => !each.fault).map((each) => each.name));
    if (!found) return false;
    names = found;
    const { lineage } = offer(names[0]);
    const fits = (other) => lineage.length > 1 && other.lineage[0] === lineage[0]
      && !lineage.includes(other.lineage.at(-1)) && !other.lineage.includes(lineage.at(-1));
    const others = offers.filter((other) => fits(other) || names.indexOf(other.name) > 0);
    cards.querySelectorAll("input").forEach((input) => (input.checked = input.value === names[0]));
    joins.hidden = !others.length;
    fill(joins, el("legend", {}, "Play it together with"), others.map(({ name, title }) =>
      card({ type: "checkbox", value: name, checked: names.includes(name), onchange: (event) => join(name, event.target.checked) }, title)));
    announce();
    return true;
  }

  const lay = () => fill(cards, el("legend.spoken", {}, "Rules"), offers.map(rulesCard));
  const add = carefully(async (files) => {
    for (const file of files) {
      const { name } = await upload("patch", file);
      offers = await get("/api/offers");
      lay();
      choose(name);
    }
  });
  lay();
  const own = el("div.own", {}, filePicker("Add your patch", element, add),
    el("small", {}, "Drop its file here, or make one in the ", el("a", { href: "/workshop" }, "workshop"), "."));
  fill(element, el("h2", {}, "Rules"), cards, joins, own);
  return Object.assign(element, { choose });
}
