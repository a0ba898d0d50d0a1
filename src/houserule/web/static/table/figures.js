// Models and arcs in SVG, with the classes of map.css. A scene's y runs up and SVG's runs down.

import { svg } from "../common/dom.js";

const ARC_LOOKS = ["objective", "vision", "light"];
const LEAST_HEIGHT = 0.25;

export const sideClass = (side) => (side === 0 || side === 1 ? `side${side}` : "nobody");
export const trace = (points) => `M${points.map(([x, y]) => `${+x.toFixed(3)} ${+(-y).toFixed(3)}`).join(" ")}`;
export const polygon = (name, points, ...children) => svg(`path.${name}`, { d: `${trace(points)}z` }, children);
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const middleOf = (points) => [0, 1].map((axis) => points.reduce((sum, at) => sum + at[axis], 0) / points.length);
export const inches = (length) => `${+length.toFixed(1)}"`;

export function towards([x, y], degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return [x + length * Math.cos(angle), y + length * Math.sin(angle)];
}

/** In degrees, from 0 to 359. */
export function bearing(from, to) {
  return (Math.round((Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI) + 360) % 360;
}

/** Something at a point that keeps its size on the screen. One unit inside it is the radius of a unit's number. */
export function pinned(name, [x, y], ...children) {
  return svg(`g.${name}`, { transform: `translate(${x} ${-y})` }, svg("g.mark", {}, children));
}

/** A model at the origin, facing along x. */
export function figure({ radius, outline, turns }) {
  if (!outline.length) {
    const corners = [[0, 0.85], [125, 0.6], [180, 0.1], [235, 0.6]];
    const dart = corners.map(([turn, share]) => towards([0, 0], turn, share * radius));
    return [svg("circle.model", { r: radius }), turns && polygon("front", dart)];
  }
  const [nose, flank] = [0, 1].map((axis) => Math.max(...outline.map((corner) => corner[axis])));
  const prow = [[0.92 * nose, 0], [0.6 * nose, 0.55 * flank], [0.6 * nose, -0.55 * flank]];
  return [polygon("model", outline), polygon("front", prow)];
}

/** Written under a model that is not on the floor. */
export function heightOf({ x, y, z, radius }) {
  return Math.abs(z) >= LEAST_HEIGHT && pinned("height", [x, y - radius], svg("text", { y: 0.7 }, `${z > 0 ? "+" : ""}${inches(z)}`));
}

/** A token's outline, brought to the origin and turned to face along x. */
export function hullOf({ x, y, facing, outline }) {
  return outline.map(([a, b]) => {
    const turn = (Math.atan2(b - y, a - x) * 180) / Math.PI - facing;
    return towards([0, 0], turn, distance([a, b], [x, y]));
  });
}

export function arcOf({ kind, x, y, radius, facing, width, side, label }) {
  const steps = Math.floor(width / 6) + 1;
  const rim = Array.from({ length: steps + 1 }, (_, n) => towards([x, y], facing + width * (n / steps - 0.5), radius));
  const star = Array.from({ length: 10 }, (_, n) => towards([0, 0], 90 + 36 * n, n % 2 ? 0.45 : 1.05));
  return svg(
    `g.arc.${ARC_LOOKS.includes(kind) ? kind : "plain"}.${sideClass(side)}`,
    {},
    svg("title", {}, label || kind),
    width >= 360 ? svg("circle.reach", { cx: x, cy: -y, r: radius }) : polygon("reach", [[x, y], ...rim]),
    kind === "objective" && pinned("prize", [x, y], polygon("star", star)),
  );
}
