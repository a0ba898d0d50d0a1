// The table: a position's scene, drawn as reports draw it, with pan and zoom.
//
//   const board = new Board(programme);     // programme_of in club/views.py
//   parent.append(board.element);           // it fills its parent, which needs a height
//   board.show(position.scene);             // position_of; models glide from where they stood
//   board.mark("acting", [3]);              // rings these units: "acting", "target", "chosen" or "ready"
//   board.tell(log);                        // shows the shots and losses of these log entries for a moment
//   board.onTap = ({ unit, point }) => {};  // unit is null on bare ground
//   ask the server with { ground: board.ground }, and it leaves out a picture that the board has
//
// A page links /static/map.css and /static/table/board.css.

import { el, fill, svg } from "../common/dom.js";
import { Camera } from "./camera.js";
import { arcOf, middleOf, pinned, trace } from "./figures.js";
import { Squads } from "./squads.js";

/** @typedef {[number, number]} Point in the scene's units, with y upwards */
/** @typedef {{unit: number | null, point: Point, isTouch: boolean, isShifted: boolean}} Touch */
/** @typedef {{move: (point: Point) => void, drop: (point: Point) => void}} Grip */

const FINGER = 20;
const CURSOR = 5;

export class Board {
  /** @type {(touch: Touch) => void} */
  onTap = () => {};
  /** @type {(touch: Touch | null) => void} */
  onHover = () => {};
  /** @type {(touch: Touch) => Grip | null} What a drag from there takes hold of. With nothing, it pans. */
  onGrab = () => null;
  /** The key of the ground's picture. */
  ground = "";
  /** Layers for a page's own marks, under and over the models. */
  under = svg("g");
  over = svg("g");
  scene = null;

  // The ground has a picture to itself, so that a gliding model does not repaint every tree.
  #floor = svg("svg.map", { "aria-hidden": "true" });
  #arcs = svg("g");
  #flashes = svg("g.flashes");
  #squads;
  #top;

  constructor(programme) {
    this.#squads = new Squads(programme.units);
    const layers = [this.#arcs, this.under, this.#squads.element, this.#flashes, this.over];
    this.#top = svg("svg.map", { role: "img", "aria-label": "The table" }, layers);
    this.surface = el("div.surface", {}, this.#floor, this.#top);
    this.camera = new Camera(this.surface, [this.#floor, this.#top], {
      grab: (event) => this.onGrab(this.#touch(event)),
      tap: (event) => this.onTap(this.#touch(event)),
      hover: (event) => this.onHover(event && this.#touch(event)),
    });
    const zoom = (label, sign, deed) => el("button", { "aria-label": label, title: label, onclick: deed }, sign);
    const buttons = [
      zoom("Zoom in", "+", () => this.camera.zoom(1.5)),
      zoom("Zoom out", "−", () => this.camera.zoom(1 / 1.5)),
      zoom("Show the whole table", "⤢", () => this.camera.fit()),
    ];
    this.element = el("div.tabletop", {}, this.surface, el("div.zoom", {}, buttons));
  }

  show(scene) {
    this.scene = scene;
    this.element.classList.toggle("bare", !(scene.width > 0 && scene.depth > 0));
    for (const layer of [this.#floor, this.#top]) {
      layer.setAttribute("class", `map ${scene.light}${scene.diagram ? " diagram" : ""}`);
    }
    if (scene.ground.svg !== null && scene.ground.key !== this.ground) {
      this.ground = scene.ground.key;
      // The server drew this, and escaped every name in it.
      const picture = new DOMParser().parseFromString(scene.ground.svg, "text/html").querySelector("svg");
      fill(this.#floor, [...(picture?.childNodes ?? [])]);
    }
    this.camera.frame(scene.width, scene.depth);
    const lightFirst = scene.arcs.toSorted((a, b) => (b.kind === "light") - (a.kind === "light"));
    fill(this.#arcs, lightFirst.map(arcOf));
    this.#squads.show(scene, this.camera.markSize);
  }

  mark(name, units) {
    this.#squads.mark(name, units);
  }

  tokensOf(unit) {
    return this.scene.tokens.filter((token) => token.unit === unit);
  }

  /** @returns {Point | null} */
  centreOf(unit) {
    const tokens = this.tokensOf(unit);
    return tokens.length ? middleOf(tokens.map((token) => [token.x, token.y])) : null;
  }

  tell(entries) {
    const shots = new Map();
    const losses = new Map();
    for (const { unit, target, slain } of entries) {
      const [from, to] = [unit, target].map((each) => this.#squads.lastSeen(each));
      if (from && to) shots.set(`${unit} ${target}`, svg("path.shot", { d: trace([from, to]), pathLength: 1 }));
      if (from && slain) losses.set(unit, (losses.get(unit) ?? 0) + slain);
    }
    const tolls = [...losses].map(([unit, slain]) =>
      pinned("losses", this.#squads.lastSeen(unit), svg("text.toll", {}, `−${slain}`)),
    );
    fill(this.#flashes, [...shots.values()], tolls);
  }

  /** @returns {Touch} */
  #touch(event) {
    const point = this.camera.pointAt(event);
    const isTouch = event.pointerType === "touch";
    const badge = event.target.closest?.(".badge");
    let unit = badge ? Number(badge.dataset.unit) : null;
    let least = badge ? -Infinity : (isTouch ? FINGER : CURSOR) * this.camera.pixel;
    for (const token of this.scene?.tokens ?? []) {
      const gap = Math.hypot(token.x - point[0], token.y - point[1]) - token.radius;
      if (gap < least) [unit, least] = [token.unit, gap];
    }
    return { unit, point, isTouch, isShifted: event.shiftKey };
  }
}
