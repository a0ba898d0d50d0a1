// Reach, range, sight and cover: on the board, and in words.

import { el, fill, svg } from "../common/dom.js";
import { distance, inches, middleOf, pinned, towards, trace } from "./figures.js";
import { plateOf } from "./rosters.js";

/** @typedef {{x: number, y: number, radius: number, outline: [number, number][]}} Base a model where it stands */

/** Degrees between the points of a ring. */
const STEP = 1.5;

/** A hull is measured from its edges, which points along them stand in for. */
function discsOf({ x, y, radius, outline }) {
  if (!outline.length) return [[[x, y], radius]];
  return outline.flatMap((corner, n) => {
    const next = outline[(n + 1) % outline.length];
    return [0, 0.25, 0.5, 0.75].map((share) => [corner.map((at, axis) => at + share * (next[axis] - at)), 0]);
  });
}

/** The edge of all that is within a distance of any of the bases, named about `slant` degrees round from the table's middle. */
export function ringOf(name, bases, { label, inches: length }, board, slant) {
  const { width, depth } = board.scene;
  const discs = bases.flatMap(discsOf).map(([at, radius]) => [at, radius + length]);
  const runs = [];
  for (const [centre, radius] of discs) {
    let run = null;
    for (let angle = 0; angle <= 360; angle += STEP) {
      const point = towards(centre, angle, radius);
      const isOff = point[0] < 0 || point[1] < 0 || point[0] > width || point[1] > depth;
      if (isOff || discs.some(([at, reach]) => distance(at, point) < reach - 0.04)) run = null;
      else if (run) run.push(point);
      else runs.push((run = [point]));
    }
  }
  if (!runs.length) return null;
  const [x, y] = middleOf(discs.map(([at]) => at));
  const inwards = (Math.atan2(depth / 2 - y, width / 2 - x) * 180) / Math.PI;
  const wanted = towards([x, y], inwards + slant, length + 2);
  const words = `${label.length > 26 ? `${label.slice(0, 25)}…` : label} ${inches(length)}`;
  const size = board.camera.markSize;
  const hides = ([a, b]) => (it) => Math.abs(it.x - a) < it.radius + 0.3 * size * (words.length + 2) && Math.abs(it.y - b) < it.radius + 1.5 * size;
  const spots = runs.flat().sort((a, b) => distance(a, wanted) - distance(b, wanted));
  const spot = spots.find((at) => !board.scene.tokens.some(hides(at)) && !bases.some(hides(at))) ?? spots[0];
  return svg(`g.ring.${name}`, {}, svg("path", { d: runs.map(trace).join("") }), tagOf(words, spot, width));
}

/** Words on a plate, which leans inwards near the table's sides so that it stays in view. */
function tagOf(words, at, width, below = 0) {
  const across = 5.7 * words.length + 10;
  const left = -across * (at[0] < 0.15 * width ? 0.1 : at[0] > 0.85 * width ? 0.9 : 0.5);
  const plate = svg("rect", { x: left, y: below - 8, width: across, height: 16, rx: 8 });
  // Browsers misplace type that is only one unit high, so it is set large and shrunk.
  return pinned("label", at, svg("g", { transform: "scale(.1)" }, plate, svg("text", { x: left + across / 2, y: below }, words)));
}

/** One outlook on the board. */
export class Sights {
  #board;
  #lines;
  #labels;

  constructor({ board }, name) {
    this.#board = board;
    this.#lines = board.under.appendChild(svg(`g.sights.${name}`));
    this.#labels = board.over.appendChild(svg(`g.sights.${name}`));
  }

  /** @param {Base[]} bases */
  draw({ ranges, sightings }, bases) {
    const board = this.#board;
    this.clear();
    if (!bases.length || board.scene.diagram) return;
    const from = middleOf(bases.map(({ x, y }) => [x, y]));
    const seen = sightings.filter((each) => each.is_seen && board.centreOf(each.unit));
    const line = (each) => svg("path.sight", { class: each.in_range && "in-range", d: trace([from, board.centreOf(each.unit)]) });
    const label = ({ unit, inches: gap, cover }) => {
      const foot = Math.min(...board.tokensOf(unit).map(({ y, radius }) => y - radius));
      return tagOf([inches(gap), cover].filter(Boolean).join(" · "), [board.centreOf(unit)[0], foot], board.scene.width, 10);
    };
    fill(this.#lines, ranges.map((range, n) => ringOf("range", bases, range, board, (n % 2 ? 1 : -1) * (75 - 10 * n))), seen.map(line));
    fill(this.#labels, seen.filter((each) => each.in_range).map(label));
  }

  clear() {
    fill(this.#lines);
    fill(this.#labels);
  }

  remove() {
    this.#lines.remove();
    this.#labels.remove();
  }
}

/** In a line: how a unit would stand, and how much it would have in its sights. */
export function glanceAt({ notes, sightings }) {
  const seen = sightings.filter((each) => each.is_seen);
  const inRange = seen.filter((each) => each.in_range).length;
  const enemies = seen.length ? `sees ${seen.length} ${seen.length > 1 ? "enemies" : "enemy"}, ${inRange || "none"} in range` : "sees no enemy";
  return [...notes, sightings.length > 0 && enemies].filter(Boolean);
}

export function sightingsOf({ notes, sightings }, { programme, view }) {
  const row = ({ unit, inches: gap, is_seen, in_range, cover, note }) => {
    const how = !is_seen ? "out of sight" : in_range ? "in range" : "out of range";
    const facts = [!view.scene.diagram && inches(gap), how, is_seen && cover, note].filter(Boolean);
    const about = el("span", {}, programme.units[unit].name, el("small", {}, facts.join(" · ")));
    return el("li", { class: is_seen && in_range && "in-range" }, plateOf(programme, unit), about);
  };
  return [
    notes.map((note) => el("span.tag", {}, note)),
    sightings.length > 0 && [el("h4", {}, "The enemy, from here"), el("ul", {}, sightings.map(row))],
  ];
}
