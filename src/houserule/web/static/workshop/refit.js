// New stats or qualities for some weapons or units.

import { field } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { spoken } from "../common/words.js";
import { button, faultLine, menu, options } from "./controls.js";

export function refitForm(patch, close) {
  const of = menu([["weapon", "Weapons"], ["unit", "Units"]], { onchange: offer });
  const which = el("input", { list: "refit-names", required: true, maxlength: 200, placeholder: "A name, a type, or all" });
  const names = el("datalist", { id: "refit-names" });
  const key = el("select", { onchange: suit });
  const amount = el("input", { required: true, maxlength: 20, value: "+1" });
  const quality = el("select");
  const meaning = el("small");
  const fields = [field("Change", amount, el("small", {}, "Such as +1, by -1, x2, or = 5")), field("Quality", quality)];
  const fault = faultLine();
  const isQuality = () => ["gains", "loses"].includes(key.value);

  function offer() {
    const { stats, types, qualities } = patch.view.refits[of.value];
    const listed = patch.armies.flatMap((army) => (of.value === "unit" ? army.units.map((unit) => unit.name) : (army.weapons ?? [])));
    fill(names, [...new Set([...types.map(spoken), ...listed])].map((value) => el("option", { value })));
    fill(key, options([...stats, ...(qualities.length ? [["gains", "gains a quality"], ["loses", "loses a quality"]] : [])]));
    fill(quality, options(qualities.map((word) => [word, spoken(word)])));
    suit();
  }
  function suit() {
    fields[0].hidden = amount.disabled = isQuality();
    fields[1].hidden = !isQuality();
    meaning.textContent = key.selectedOptions[0]?.title ?? "";
  }
  const add = carefully(async () => {
    const draft = { of: of.value, which: which.value, key: key.value, value: (isQuality() ? quality : amount).value };
    if (await fault.attempt(() => patch.edit("change", { draft }))) close();
  });

  offer();
  return el(
    "form.stack",
    { onsubmit: (event) => (event.preventDefault(), add()) },
    el("h2", {}, "Change a weapon or a unit"),
    el("p.soft", {}, "It holds in every army, from before the game."),
    el("div.fields", {}, field("Of", of), field("Which", which, names), field("What", key, meaning), fields),
    fault,
    el("div.row", {}, el("button.primary", {}, "Add the change"), button("", "Cancel", close)),
  );
}
