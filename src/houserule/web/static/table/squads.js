// The models on the table, unit by unit. Each keeps its element from one position to the next, and so can glide.

import { fill, svg } from "../common/dom.js";
import { distance, figure, heightOf, hullOf, middleOf, polygon, towards, trace } from "./figures.js";

const FLAG = [0, 90, 180, 270].map((angle) => towards([0.95, 0.95], angle, 0.55));

const spotOf = (token) => [token.x, token.y];

export class Squads {
  #models = svg("g");
  #badges = svg("g");
  element = svg("g", {}, this.#models, this.#badges);
  #squads;

  constructor(units) {
    this.#squads = units.map(({ name, side }, unit) => {
      const [links, extras, face] = [svg("path.links"), svg("g.extras"), svg("g.glides")];
      const group = svg(`g.squad.side${side}`, { "data-unit": unit }, links, extras);
      const badge = svg(`g.badge.glides.side${side}`, { "data-unit": unit }, svg("g.mark", {}, face));
      return { unit, name, group, links, extras, badge, face, models: [], centre: null, key: "[]" };
    });
  }

  /** `size` is the radius of a unit's number. */
  show(scene, size) {
    const taken = scene.tokens.map((token) => [spotOf(token), token.radius]);
    taken.push(...scene.arcs.filter((arc) => arc.kind === "objective").map((arc) => [spotOf(arc), size]));
    for (const squad of this.#squads) {
      const tokens = scene.tokens.filter((token) => token.unit === squad.unit);
      const key = JSON.stringify(tokens);
      if (key !== squad.key) this.#stand(squad, tokens);
      squad.key = key;
      if (tokens.length) this.#number(squad, tokens, taken, size, scene);
      else squad.badge.remove();
    }
  }

  mark(name, units) {
    for (const { unit, group, badge } of this.#squads) {
      for (const part of [group, badge]) part.classList.toggle(name, units.includes(unit));
    }
  }

  /** Where a unit stands, or last stood. */
  lastSeen(unit) {
    return this.#squads[unit]?.centre ?? null;
  }

  #stand(squad, tokens) {
    // Tokens have no names. Those that have not moved are the same models, and the rest follow in order.
    const spare = [...squad.models];
    const take = (test) => (spare.some(test) ? spare.splice(spare.findIndex(test), 1)[0] : null);
    const stayed = tokens.map((token) => take((old) => old.token.x === token.x && old.token.y === token.y));
    squad.models = tokens.map((token, number) => {
      const model = stayed[number] ?? take(() => true) ?? { node: svg("g.piece.glides"), angle: token.facing };
      model.angle += ((((token.facing - model.angle) % 360) + 540) % 360) - 180;
      model.token = token;
      fill(model.node, figure({ radius: token.radius, outline: hullOf(token), turns: token.shows_facing }));
      model.node.style.transform = `translate(${token.x}px, ${-token.y}px) rotate(${-model.angle}deg)`;
      if (!model.node.parentNode) squad.links.after(model.node);
      return model;
    });
    for (const { node } of spare) fade(node);
    const links = svg("path.links", { d: tokens.length ? shortestLinks(tokens.map(spotOf)).map(trace).join("") : "" });
    squad.links.replaceWith(links);
    squad.links = links;
    fill(squad.extras, tokens.map(heightOf));
    if (!tokens.length) return;
    squad.centre = middleOf(tokens.map(spotOf));
    const statuses = [...new Set(tokens.flatMap((token) => token.statuses))];
    fill(
      squad.face,
      svg("title", {}, [squad.name, ...statuses.map((status) => status.replaceAll("-", " "))].join(", ")),
      svg("rect.plate", { x: -0.95, y: -0.9, width: 1.9, height: 1.8, rx: 0.25 }),
      svg("text", {}, squad.unit + 1),
      statuses.length > 0 && polygon("flag", FLAG),
    );
    if (!squad.group.parentNode) this.#models.append(squad.group);
  }

  /** A big lone model wears its number. Others have it at the edge, where it hides least. */
  #number(squad, tokens, taken, size, { width, depth }) {
    let best = { cost: Infinity, anchor: squad.centre, away: [0, 0], spot: squad.centre };
    const wearsIt = tokens.length === 1 && tokens[0].radius >= 1.2 * size;
    for (let angle = 90; angle < 450 && !wearsIt; angle += 30) {
      const away = towards([0, 0], angle, 1.2);
      const lead = (token) => token.x * away[0] + token.y * away[1];
      const outermost = tokens.reduce((a, b) => (lead(b) > lead(a) ? b : a));
      const anchor = towards(spotOf(outermost), angle, outermost.radius);
      const spot = towards(anchor, angle, 1.2 * size);
      const hidden = taken.reduce((sum, [at, radius]) => sum + Math.max(0, radius + 1.2 * size - distance(at, spot)), 0);
      const outside = Math.max(0, size - Math.min(...spot, width - spot[0], depth - spot[1]));
      const cost = 5 * hidden + 20 * outside + 0.12 * distance(spot, squad.centre);
      if (cost < best.cost - 0.05) best = { cost, anchor, away, spot };
    }
    taken.push([best.spot, 1.3 * size]);
    squad.badge.style.transform = `translate(${best.anchor[0]}px, ${-best.anchor[1]}px)`;
    squad.face.style.transform = `translate(${best.away[0]}px, ${-best.away[1]}px)`;
    if (!squad.badge.parentNode) this.#badges.append(squad.badge);
  }
}

function fade(node) {
  node.classList.add("fallen");
  Promise.allSettled(node.getAnimations().map((each) => each.finished)).then(() => node.remove());
}

/** They join all of a unit's models, which tells it from a unit that it is mixed up with. */
function shortestLinks([first, ...rest]) {
  const loose = rest.map((spot) => [first, spot]);
  const links = [[first, first]];
  while (loose.length) {
    loose.sort((a, b) => distance(...b) - distance(...a));
    const [, joined] = links[links.push(loose.pop()) - 1];
    for (const link of loose) if (distance(joined, link[1]) < distance(...link)) link[0] = joined;
  }
  return links;
}
