// The bar that moves through a game: a slider with its turns and phases, and buttons to step and play.

import { stock } from "../common/controls.js";
import { el, fill, svg } from "../common/dom.js";

const SPEEDS = [["1600", "Slow"], ["800", "Steady"], ["250", "Fast"]];
const ICONS = {
  back: "M17 5v14L7 12z",
  rewind: "M12 5v14L3 12zM21 5v14l-9-7z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
};

const icon = (name, isFlipped) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true", class: isFlipped && "flipped" }, svg("path", { d: ICONS[name] }));

/** The numbers of the frames at which any of these fields changes. */
const starts = (frames, ...fields) =>
  frames.flatMap((frame, number) => (!number || fields.some((name) => frame[name] !== frames[number - 1][name]) ? [number] : []));

export class Scrubber {
  number = 0;
  #frames;
  #onMove;
  #describe;
  #slider;
  #turns;
  #phases;
  #speed = stock(el("select", { "aria-label": "Speed" }), SPEEDS, "800");
  #play = el("button.primary", { onclick: () => this.toggle() });
  /** Stands for one spell of playing, so that a timer from an earlier one does nothing. */
  #spell = null;

  /** `onMove(number)` promises that the frame has been drawn. `describe(frame)` says where it is in the game. */
  constructor(frames, onMove, describe) {
    [this.#frames, this.#onMove, this.#describe] = [frames, onMove, describe];
    [this.#turns, this.#phases] = [starts(frames, "turn", "side"), starts(frames, "turn", "side", "phase")];
    const last = frames.length - 1;
    this.#slider = el("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Moment in the game", oninput: () => this.go(this.#slider.valueAsNumber) });
    const span = (marks, place) => ({ "--from": marks[place] / (last || 1), "--to": (marks[place + 1] ?? last) / (last || 1) });
    const rounds = starts(frames, "turn");
    const track = el("div.track", { "aria-hidden": "true" },
      rounds.map((start, place) => el("span.round", { vars: span(rounds, place), onclick: () => this.go(start) },
        frames[start].turn ? [el("span.wide", {}, "Turn "), frames[start].turn] : el("span.wide", {}, "Set-up"))),
      this.#phases.map((start, place) =>
        el("span.phase", { vars: span(this.#phases, place), class: frames[start].side !== null && `of${frames[start].side}` })));
    const button = (label, picture, deed) => el("button", { "aria-label": label, title: label, onclick: deed }, picture);
    this.buttons = el("div.row", {},
      button("Back a phase", icon("rewind"), () => this.#leap(this.#phases, -1)),
      button("Step back", icon("back"), () => this.go(this.number - 1)),
      this.#play,
      button("Step on", icon("back", true), () => this.go(this.number + 1)),
      button("On a phase", icon("rewind", true), () => this.#leap(this.#phases, 1)),
      this.#speed);
    this.element = el("div.scrubber", {}, track, this.#slider);
    this.pause();
    addEventListener("keydown", (event) => this.#press(event));
  }

  go(number) {
    this.pause();
    return this.#move(number);
  }

  pause() {
    this.#spell = null;
    this.#face("play", "Play");
  }

  async toggle() {
    if (this.#spell) return this.pause();
    const spell = (this.#spell = {});
    const isAtEnd = () => this.number === this.#frames.length - 1;
    this.#face("pause", "Pause");
    for (let next = isAtEnd() ? 0 : this.number + 1; this.#spell === spell; next = this.number + 1) {
      const wait = new Promise((resolve) => setTimeout(resolve, Number(this.#speed.value)));
      await this.#move(next);
      await (isAtEnd() ? this.pause() : wait);
    }
    return undefined;
  }

  #face(picture, label) {
    if (this.#play.title !== label) fill(this.#play, icon(picture));
    this.#play.title = this.#play.ariaLabel = label;
  }

  #move(number) {
    this.number = this.#slider.value = Math.max(0, Math.min(this.#frames.length - 1, number));
    this.#slider.setAttribute("aria-valuetext", this.#describe(this.#frames[this.number]));
    return this.#onMove(this.number);
  }

  #leap(marks, way) {
    this.go(way > 0 ? (marks.find((mark) => mark > this.number) ?? Infinity) : (marks.findLast((mark) => mark < this.number) ?? 0));
  }

  #press(event) {
    const { key, target, shiftKey } = event;
    if (event.ctrlKey || event.altKey || event.metaKey || target.closest("dialog, select")) return;
    const step = (way) => () => (shiftKey ? this.#leap(this.#phases, way) : this.go(this.number + way));
    const deed = {
      ArrowLeft: step(-1),
      ArrowRight: step(1),
      PageUp: () => this.#leap(this.#turns, -1),
      PageDown: () => this.#leap(this.#turns, 1),
      Home: () => this.go(0),
      End: () => this.go(Infinity),
      " ": !target.closest("button, summary") && (() => this.toggle()),
    }[key];
    if (!deed) return;
    event.preventDefault();
    deed();
  }
}
