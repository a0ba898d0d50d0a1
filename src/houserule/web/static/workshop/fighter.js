// One side of an attack: a unit of an army or plain stats, and its circumstances.

import { field } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { capital, spoken } from "../common/words.js";
import { button, faultLine, menu, options, refill } from "./controls.js";

const STATS = "stats";

/** `side` is as the server takes it, and is changed in place. */
export function fighterFields(patch, role, side, changed) {
  const choice = el("select", { onchange: choose });
  const [stats, words] = [el("div.stats"), el("div.row.words")];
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
    fill(stats);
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
    const attributes = { maxlength: 40, "aria-label": `${capital(role)}'s ${spoken(name)}`, value: side.stats[name] ?? "", oninput };
    if (!inputs.has(name)) inputs.set(name, field(spoken(name), el("input", attributes)));
    inputs.get(name).classList.toggle("wide", name.length > 8);
    inputs.get(name).lastChild.placeholder = asks.stats[name] ?? "";
    return inputs.get(name);
  }

  function toggle(word) {
    side.words = side.words.includes(word) ? side.words.filter((each) => each !== word) : [...side.words, word];
    draw();
    changed();
  }

  function add({ target }) {
    const [kind, name] = JSON.parse(target.value);
    if (kind === "word") return toggle(name);
    const input = statField(name).lastChild;
    draw();
    input.focus();
  }

  /** A stat has a field if it has a usual value, or has had one before. The menu has the others. */
  function draw() {
    const names = Object.keys(asks.stats);
    const shown = [...new Set([...inputs.keys(), ...names.filter((name) => asks.stats[name]), ...Object.keys(side.stats)])];
    const fields = shown.map(statField);
    // Fields are only ever added, so that the one being typed in is left alone.
    stats.append(...fields.filter((each) => each.parentNode !== stats));
    const chips = [...new Set([...asks.common, ...side.words])];
    const group = (label, kind, all, taken) => el("optgroup", { label }, options(all.filter((each) => !taken.includes(each)).map((each) => [JSON.stringify([kind, each]), spoken(each)])));
    const more = menu([["", "More…"]], { class: "chip", "aria-label": `More about the ${role}`, "data-key": "+", onchange: add });
    more.append(group("Numbers", "stat", names, shown), group("Qualities and circumstances", "word", asks.words, chips));
    refill(words, chips.map((word) => button("chip", spoken(word), () => toggle(word), { "aria-pressed": String(side.words.includes(word)), "data-key": word })), more);
  }

  /** Takes what the game says that this side can be given. */
  function offer(offered) {
    if (JSON.stringify(offered) === layout) return;
    [asks, layout] = [offered, JSON.stringify(offered)];
    draw();
  }

  offerUnits();
  const element = el("div.fighter", {}, field(capital(role), choice), stats, words, fault);
  return Object.assign(element, { offer, offerUnits, clear, fault });
}
