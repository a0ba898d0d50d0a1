// A move on the board before it is made: how far it may go, the ways taken, and where the models would end.

import { fill, svg } from "../common/dom.js";
import { arcOf, distance, figure, heightOf, pinned, polygon, sideClass, towards, trace } from "./figures.js";
import { Sights, ringOf } from "./sights.js";

/** From the edge of the models to the handle that turns them, in pixels. */
const HANDLE = 34;

function baseOf({ radius, outline }, [x, y, , facing]) {
  const corner = ([along, across]) => towards(towards([x, y], facing, along), facing + 90, across);
  return { x, y, radius, outline: outline.map(corner) };
}

/** Of the model that goes furthest, over the ground. */
export function lengthOf(pieces, paths) {
  const length = (path, n) => [pieces[n].pose ?? path[0], ...path].reduce((sum, at, leg, all) => sum + distance(at, all[Math.max(0, leg - 1)]), 0);
  return Math.max(...paths.map(length));
}

export class Ghosts {
  /** Where the handle is, if there is one. */
  handle = null;
  #board;
  #mover;
  #side;
  #bounds = svg("g");
  #figures = svg("g");
  #pointer = svg("g");
  #sights;
  #drawn = [];

  constructor(table) {
    this.#board = table.board;
    this.#mover = table.view.question.mover;
    this.#side = sideClass(table.view.owner);
    this.#sights = new Sights(table, "moving");
    table.board.under.append(this.#bounds);
    table.board.over.append(this.#figures, this.#pointer);
  }

  /** @param {import("./draft.js").Tried | null} tried */
  draw(tried, held) {
    const [wasTried, wasHeld] = this.#drawn;
    this.#drawn = [tried, held];
    if (held !== wasHeld) this.#drawBounds(held);
    if (held === wasHeld && tried === wasTried) return;
    const { pieces } = this.#mover;
    const paths = tried?.paths ?? [];
    const way = (path, n) => pieces[n].pose && svg("path.way", { d: trace([pieces[n].pose, ...path]) });
    const ghost = (path, n) => {
      const [x, y, z, facing] = path.at(-1);
      const [wasX, wasY, , faced] = pieces[n].pose ?? [];
      const carried = this.#board.scene.arcs.filter((arc) => arc.x === wasX && arc.y === wasY && arc.width < 360);
      return [
        carried.map((arc) => arcOf({ ...arc, x, y, facing: arc.facing + facing - faced })),
        svg("g.ghost", { transform: `translate(${x} ${-y}) rotate(${-facing})` }, figure(pieces[n])),
        heightOf({ x, y, z, radius: pieces[n].radius }),
      ];
    };
    const [x, y] = paths[held]?.at(-1) ?? pieces[held]?.pose ?? [];
    const halo = x !== undefined && svg("circle.held", { cx: x, cy: -y, r: pieces[held].radius + 0.3 });
    this.#figures.setAttribute("class", `ghosts ${this.#side}${tried?.objection ? " forbidden" : ""}`);
    fill(this.#figures, paths.map(way), halo, paths.map(ghost));
    if (tried?.outlook) this.#sights.draw(tried.outlook, paths.map((path, n) => baseOf(pieces[n], path.at(-1))));
    else this.#sights.clear();
  }

  /** The point that is aimed at, and the handle for turning. */
  point({ aim, spot, facing, piece, poses }) {
    const { pieces } = this.#mover;
    const inHand = pieces.map((_, n) => n).filter((n) => piece === null || n === piece);
    const turns = spot && inHand.some((n) => pieces[n].turns);
    const extent = turns && Math.max(...inHand.map((n) => distance(poses[n], spot) + pieces[n].radius));
    this.handle = turns ? towards(spot, facing, extent + HANDLE * this.#board.camera.pixel) : null;
    fill(
      this.#pointer,
      aim && pinned("crosshair", aim, svg("path", { d: "M-1 0h.7m.6 0H1M0-1v.7m0 .6V1" })),
      turns && svg("path.stalk", { d: trace([towards(spot, facing, extent), this.handle]) }),
      turns && pinned("handle", this.handle, svg("circle", { r: 1 }), svg("path", { d: "M.45 .2A.5 .5 0 1 1 .3-.4m.1-.35V-.3H-.05" })),
    );
  }

  remove() {
    for (const part of [this.#bounds, this.#figures, this.#pointer, this.#sights]) part.remove();
  }

  #drawBounds(held) {
    const { pieces, reaches, zones } = this.#mover;
    const bases = pieces.filter((piece, n) => piece.pose && (held === null || n === held)).map((piece) => baseOf(piece, piece.pose));
    fill(
      this.#bounds,
      zones.map(({ outline }) => polygon("region.lit.allowed", outline)),
      bases.length > 0 && reaches.map((reach, n) => ringOf("reach", bases, reach, this.#board, 180 + 60 * (reaches.length - 1 - n))),
    );
  }
}
