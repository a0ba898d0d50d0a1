// One side of an attack: a unit of an army or plain stats, and its circumstances.

import { el, fill } from "../common/dom.js";
import { button, capital, faultLine, field, menu, options, refill, spoken } from "./controls.js";

const STATS = "stats";

/** `side` is as the server takes it, and is changed in place. */
export function fighterFields(patch, role, side, changed) {
  const choice = el("select", { onchange: choose });
  const [main, words, others] = [el("div.stats"), el("div.row.words"), el("div.stats")];
  const more = el("div.stack", { hidden: true }, others);
  const fault = faultLine();
  const inputs = new Map();
  let asks = { stats: {}, words: [], common: [] };
  let layout = "";

  function choose() {
    const [army, unit] = choice.value === STATS ? [null, 0] : JSON.parse(choice.value);
    if ((army === null) !== (side.army === null)) clear();
    Object.assign(side, { army, unit });
    changed();
  }

  function clear() {
    Object.assign(side, { stats: {}, words: [] });
    inputs.clear();
    layout = "";
  }

  /** Unless it has a unit already: the first squad of an army, and another army's for the target. */
  function offerUnits() {
    const armies = patch.armies.filter((army) => army.units.length);
    if (side.army !== null && !armies.find((army) => army.name === side.army)?.units[side.unit]) {
      const army = armies[role === "target" ? 1 : 0] ?? armies[0];
      clear();
      Object.assign(side, { army: army?.name ?? null, unit: Math.max(0, army?.units.findIndex((unit) => unit.models > 2) ?? 0) });
    }
    const group = (army) => el("optgroup", { label: army.title }, options(army.units.map((unit, at) => [JSON.stringify([army.name, at]), unit.name])));
    fill(choice, options([[STATS, "Stats that I type"]]), armies.map(group));
    choice.value = side.army === null ? STATS : JSON.stringify([side.army, side.unit]);
  }

  function statField(name) {
    const oninput = ({ target }) => {
      if (target.value.trim()) side.stats[name] = target.value;
      else delete side.stats[name];
      changed();
    };
    if (!inputs.has(name)) inputs.set(name, field(spoken(name), el("input", { maxlength: 40, "aria-label": `${capital(role)}'s ${spoken(name)}`, value: side.stats[name] ?? "", oninput })));
    inputs.get(name).lastChild.placeholder = asks.stats[name] ?? "";
    return inputs.get(name);
  }

  function toggle(word) {
    side.words = side.words.includes(word) ? side.words.filter((each) => each !== word) : [...side.words, word];
    drawWords();
    changed();
  }

  function drawWords() {
    const shown = [...new Set([...asks.common, ...side.words])];
    const chips = shown.map((word) => button("chip", spoken(word), () => toggle(word), { "aria-pressed": String(side.words.includes(word)), "data-key": word }));
    const unfold = () => ((more.hidden = !more.hidden), drawWords());
    refill(words, chips, button("quiet.chip", more.hidden ? "More…" : "Less", unfold, { "aria-expanded": String(!more.hidden), "aria-label": `More about the ${role}`, "data-key": "+" }));
    const rest = asks.words.filter((word) => !shown.includes(word)).map((word) => [word, spoken(word)]);
    const add = menu([["", "Add a quality or a circumstance…"], ...rest], { "aria-label": `Add to the ${role}`, "data-key": "add", onchange: () => toggle(add.value) });
    refill(more, add, others);
  }

  /** Takes what the game says that this side can be given. */
  function offer(offered) {
    const names = [...new Set([...Object.keys(offered.stats), ...Object.keys(side.stats)])];
    const wanted = JSON.stringify([offered, names]);
    if (wanted === layout) return;
    [asks, layout] = [offered, wanted];
    refill(main, names.filter((name) => asks.stats[name]).map(statField));
    refill(others, names.filter((name) => !asks.stats[name]).map(statField));
    drawWords();
  }

  offerUnits();
  const element = el("div.fighter", {}, field(capital(role), choice), main, words, more, fault);
  return Object.assign(element, { offer, offerUnits, clear, fault });
}
