// Moving or setting down models by mouse, finger or keys. Nothing is played until the player confirms it.

import { el, fill } from "../common/dom.js";
import { capital } from "../common/words.js";
import { Draft } from "./draft.js";
import { bearing, distance, inches, middleOf } from "./figures.js";
import { Ghosts, lengthOf } from "./ghosts.js";
import { objectionOf } from "./objection.js";
import { Options } from "./options.js";
import { habits } from "./settings.js";
import { glanceAt } from "./sights.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const TURNS = { q: 1, e: -1 };
const TURN = 15;
/** Pixels within which a finger, or a mouse, is on something. */
const slack = ({ isTouch }) => (isTouch ? 22 : 11);

/** @implements {import("./prompt.js").Asked} */
export class Moving {
  #table;
  #pieces;
  #draft;
  #ghosts;
  #options;
  #verdict = el("div.verdict", { role: "status" });
  #confirm;
  #singly;
  #isSingly = false;
  #isOpen = true;
  /** The option that a mouse or the focus rests on, and what each that was looked at would do. */
  #looked = null;
  #previews = new Map();

  constructor(table) {
    const { mover, shape } = table.view.question;
    this.#table = table;
    this.#pieces = mover.pieces;
    this.#ghosts = new Ghosts(table);
    this.#draft = new Draft(table, () => this.#draw());
    const isWorthALook = (option) => shape === "place" || option !== table.view.question.options[0];
    this.#options = new Options(table, { isWorthALook, look: (number) => this.#look(number) });
    this.#confirm = el("button.primary", { onclick: () => this.#play() }, shape === "place" ? "Place here" : "Move here");
    const singly = mover.pieces.length > 1 ? "Model by model" : "Exact spot";
    this.#singly = el("button", { onclick: () => this.#goSingly(this.#isSingly ? null : 0) }, singly);
    const turn = (name, sign, way) => el("button.turn", { "aria-label": name, title: name, onclick: () => this.#turn(way * TURN) }, sign);
    const turns = mover.pieces.some((piece) => piece.turns) && [turn("Turn left", "↺", 1), turn("Turn right", "↻", -1)];
    this.lead = [this.#verdict, el("div.handling", {}, this.#confirm, this.#singly, turns)];
    this.body = this.#options.element;
    this.#draft.begin(this.#draft.poses ? null : 0);
  }

  close() {
    this.#isOpen = false;
    this.#ghosts.remove();
    this.#options.close();
  }

  tap(touch) {
    const draft = this.#draft;
    const piece = this.#pieceAt(touch);
    const isOnAim = draft.aim && this.#isAt(touch, draft.aim);
    if (this.#isSingly && piece !== null && this.#pieces.length > 1) draft.hold(piece);
    else if (isOnAim || (piece !== null && draft.tried?.paths)) this.#play();
    else if (touch.unit !== null) return false;
    else this.#moveTo(touch.point);
    return true;
  }

  grab(touch) {
    const [draft, { view }] = [this.#draft, this.#table];
    if (this.#ghosts.handle && this.#isAt(touch, this.#ghosts.handle)) {
      const pivot = draft.spot;
      const turn = (point) => draft.turnTo(bearing(pivot, point));
      return { move: turn, drop: turn };
    }
    const ghost = this.#pieceAt(touch);
    const piece = ghost ?? this.#pieceAt(touch, this.#pieces.map((each) => each.pose));
    if (piece === null && (touch.unit === null || touch.unit !== view.acting)) return this.#grabAnother(touch);
    draft.hold(this.#isSingly || touch.isShifted ? (piece ?? draft.piece) : null);
    const standing = this.#pieces.filter((each, n) => each.pose && (draft.piece ?? n) === n).map((each) => each.pose);
    const from = ghost !== null || !standing.length ? draft.spot : middleOf(standing);
    const move = (point) => this.#moveTo(point.map((at, axis) => at + (from ?? touch.point)[axis] - touch.point[axis]));
    const drop = (point) => {
      move(point);
      if (!habits.confirms && draft.piece === null) this.#play();
    };
    return { move, drop };
  }

  key(event) {
    const [draft, key] = [this.#draft, event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const { width, depth } = this.#table.view.scene;
    if (key in ARROWS) {
      const from = draft.aim ?? draft.spot ?? [width / 2, depth / 2];
      this.#moveTo(from.map((at, axis) => at + ARROWS[key][axis] * (event.shiftKey ? 0.25 : 1)));
      this.#table.board.camera.reveal(draft.aim);
    } else if (key in TURNS && this.#pieces.some((piece) => piece.turns)) this.#turn(TURNS[key] * (event.shiftKey ? 3 : TURN));
    else if (key === "n") this.#goSingly((draft.piece ?? -1) + 1 < this.#pieces.length ? (draft.piece ?? -1) + 1 : null);
    else if (key === "Escape") draft.begin(null);
    else if (key === "Enter" && !event.target.closest("button, a")) this.#play();
    else return false;
    if (key !== "Enter") this.#confirm.focus({ preventScroll: true });
    return true;
  }

  /** Dragging a unit that may act instead gives it the go, and the drag goes on with its move. */
  #grabAnother(touch) {
    const table = this.#table;
    if (!table.view.other_units.includes(touch.unit)) return null;
    const picked = table.act("pick", { unit: touch.unit });
    const grip = picked.then(() => table.view.acting === touch.unit && table.prompt.asked?.grab?.(touch));
    const later = (deed) => (point) => grip.then((held) => held && held[deed](point));
    return { move: later("move"), drop: later("drop") };
  }

  #isAt(touch, point, radius = 0) {
    return distance(touch.point, point) - radius <= slack(touch) * this.#table.board.camera.pixel;
  }

  #pieceAt(touch, poses = this.#draft.poses ?? []) {
    const near = this.#pieces.map((_, n) => n).filter((n) => poses[n] && this.#isAt(touch, poses[n], this.#pieces[n].radius));
    return near.sort((a, b) => distance(poses[a], touch.point) - distance(poses[b], touch.point))[0] ?? null;
  }

  #moveTo(point) {
    if (!this.#isOpen) return;
    this.#options.arm(null);
    this.#draft.moveTo(point);
  }

  #turn(degrees) {
    this.#options.arm(null);
    this.#draft.turnTo(this.#draft.facing + degrees);
  }

  #goSingly(piece) {
    this.#isSingly = piece !== null;
    this.#draft.hold(piece);
    this.#draw();
  }

  async #play() {
    const draft = this.#draft;
    await draft.settled;
    if (!this.#isOpen || !this.#isPlayable) return;
    this.#table.act("answer", { answer: draft.option ?? draft.tried.paths });
  }

  get #isPlayable() {
    const { tried, option } = this.#draft;
    return Boolean(tried && !tried.objection && (tried.paths || option === this.#options.armed));
  }

  async #look(number) {
    const isArmed = number !== null && number === this.#options.armed;
    this.#looked = isArmed ? null : number;
    if (isArmed && this.#draft.option !== number) return this.#draft.begin(number);
    if (this.#looked !== null && !this.#previews.has(number)) {
      const asking = this.#table.seat.look("try", { option: number }, () => this.#looked === number);
      const tried = await asking.catch((error) => this.#table.prompt.refuse(error));
      if (tried) this.#previews.set(number, tried);
    }
    this.#draw();
  }

  #draw() {
    if (!this.#isOpen) return;
    const draft = this.#draft;
    const preview = this.#previews.get(this.#looked);
    const tried = preview ?? draft.tried;
    this.#ghosts.draw(tried, preview ? null : draft.piece);
    this.#ghosts.point(preview ? {} : draft);
    this.#singly.setAttribute("aria-pressed", this.#isSingly);
    this.#confirm.setAttribute("aria-disabled", !draft.isAsking && !this.#isPlayable);
    this.#verdict.setAttribute("aria-busy", draft.isAsking);
    fill(this.#verdict, tried?.objection ? objectionOf(tried.objection, this.#table.programme) : this.#account(tried, preview));
  }

  #account(tried, isPreview) {
    const { piece, aim, spot, isAsking } = this.#draft;
    const isPlacing = this.#table.view.question.shape === "place";
    const held = !isPreview && piece !== null && this.#pieces.length > 1 && `${this.#pieces[piece].label} (${piece + 1} of ${this.#pieces.length})`;
    const how = isPlacing ? "Click the table, drag, or use the arrow keys." : "Drag on the table, click where to go, or use the arrow keys.";
    const hint = el("p.soft", {}, held && `${held}. `, matchMedia("(pointer: coarse)").matches ? "Drag on the table, or tap a spot." : how);
    if (!tried?.paths) return hint;
    const isShort = !isPreview && !isAsking && aim && distance(aim, spot) > 1.5;
    const glance = glanceAt(tried.outlook);
    // A guide that counts climbs or turns gives the length itself.
    const length = !isPlacing && !/^[\d.]+"/.test(glance[0]) && inches(lengthOf(this.#pieces, tried.paths));
    const facts = [held, length, ...glance, isShort && "as near as it can get"];
    const words = facts.filter(Boolean).join(" · ");
    return [words && el("p.allowed", {}, capital(words)), !aim && !isPreview && hint];
  }
}
