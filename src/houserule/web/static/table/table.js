// The whole table: the board, the armies, the log and the question, kept in step with the game.

import { el, fill } from "../common/dom.js";
import { notify } from "../common/frame.js";
import { Board } from "./board.js";
import { Inspector } from "./inspector.js";
import { Log, lineOf } from "./log.js";
import { Prompt } from "./prompt.js";
import { Rosters } from "./rosters.js";
import { Scoreboard } from "./scoreboard.js";
import { Seat } from "./seat.js";
import { habits } from "./settings.js";

const TABS = { play: "Play", log: "Log", armies: "Armies" };
/** Milliseconds. */
const TICKER = 4500;
const narrow = matchMedia("(max-width: 60rem)");

export class Table {
  #herald = el("div.herald", { "aria-hidden": "true" });
  /** Where a question leaves no room for the log, this shows its last lines over the table for a moment. */
  #ticker = el("ol.ticker", { "aria-hidden": "true" });
  #tickerEnds;
  #crier = el("div.spoken", { role: "status" });
  #cutOff = el("p.cut-off", { role: "alert", hidden: true }, "The server cannot be reached. Nothing is lost: play goes on here once houserule is running again.");
  #tabs = Object.entries(TABS).map(([tab, name]) => el("button", { "data-tab": tab, onclick: () => this.open(tab) }, name));

  constructor(base, programme) {
    this.base = base;
    this.programme = programme;
    this.board = new Board(programme);
    this.log = new Log(programme);
    this.rosters = new Rosters(programme);
    this.seat = new Seat(base, {
      pace: () => habits.pace,
      ground: () => this.board.ground,
      show: (view, before) => this.#show(view, before),
      busy: (is) => this.element.setAttribute("aria-busy", is),
      cutOff: (is) => (this.#cutOff.hidden = !is),
      halt: (error) => this.prompt.halt(error),
    });
    this.inspector = new Inspector(this);
    this.prompt = new Prompt(this);
    this.scoreboard = new Scoreboard(this);
    this.element = el(
      "main.game",
      {},
      this.scoreboard.element,
      el("div.field-of-play", {}, this.board.element, this.#herald, this.#ticker, this.#cutOff),
      el("nav.tabs", { "aria-label": "Panels" }, this.#tabs),
      el("div.orders", {}, this.prompt.element, el("div.record", {}, this.log.element)),
      el("aside.armies", { "aria-label": "The armies" }, this.rosters.lists, this.rosters.element),
      this.inspector.element,
      this.#crier,
    );
    this.open("play");
    this.#listen();
  }

  get view() {
    return this.seat.view;
  }

  /** Whether the panels take turns in one place, as on a phone. */
  get isNarrow() {
    return narrow.matches;
  }

  open(tab) {
    this.element.dataset.tab = tab;
    for (const button of this.#tabs) button.setAttribute("aria-pressed", button.dataset.tab === tab);
    this.inspector.close();
  }

  mark(name, units) {
    this.board.mark(name, units);
    this.rosters.mark(name, units);
  }

  /** Plays a deed. What the rules refuse is shown with the question. */
  act(deed, more) {
    return this.seat.act(deed, more).catch((error) => this.prompt.refuse(error));
  }

  tell(deed, more) {
    return this.seat.tell(deed, more).catch(notify);
  }

  #listen() {
    const { board, prompt, inspector } = this;
    board.onTap = (touch) => {
      const isTaken = prompt.asked?.tap?.(touch);
      if (touch.unit === null || (isTaken && this.isNarrow)) inspector.close();
      else if (isTaken) inspector.open(touch.unit);
      else inspector.press(touch.unit);
    };
    board.onHover = (touch) => prompt.asked?.hover?.(touch);
    board.onGrab = (touch) => prompt.asked?.grab?.(touch) ?? null;
    board.surface.addEventListener("pointerdown", () => fill(this.#ticker));
    this.rosters.onPick = (unit) => inspector.press(unit);

    // The server can answer within a double click, whose second half would then fall on the next question.
    let clickedAt = null;
    const once = (event) => {
      if (event.detail <= 1) clickedAt = this.view?.step;
      else if (clickedAt !== this.view?.step && !event.target.closest("dialog, .ending, .zoom")) {
        event.preventDefault();
        event.stopPropagation();
      }
    };
    document.addEventListener("click", once, true);
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  #key(event) {
    if (event.target.closest("dialog, input, select, textarea") || document.querySelector(":popover-open")) return;
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey) {
      if (event.key === "z" && !event.altKey && this.view?.may_undo) this.act("undo");
    } else if (event.key === "Escape" && this.inspector.unit !== null) this.inspector.close();
    else if (!event.target.closest(".log, .armies, .inspector") && this.prompt.asked?.key?.(event)) event.preventDefault();
  }

  #show(view, before) {
    const news = before && view.undos === before.undos ? view.log : [];
    this.element.dataset.step = view.step;
    this.element.dataset.waiting = view.waiting;
    this.element.style.setProperty("--glide", `${0.55 * Math.max(0.4, habits.pace)}s`);
    this.board.show(view.scene);
    if (news.length) this.board.tell(news);
    this.log.show(view.log, view.log_from);
    this.rosters.show(view);
    this.scoreboard.show(view);
    this.mark("acting", view.question || view.over ? [view.acting] : [news.find((entry) => entry.unit !== undefined)?.unit]);
    this.mark("ready", view.other_units);
    if (view.question || before?.question) this.inspector.close();
    else this.inspector.refresh();
    if (view.over || (view.question && before?.question && this.element.dataset.tab === "armies")) this.open("play");
    this.#follow(view);
    this.prompt.show(view);
    this.#announce(view, news);
  }

  #announce(view, news) {
    const thrown = news.findLastIndex((entry) => entry.dice);
    if (thrown >= 0) {
      const lines = news.slice(0, thrown + 2).filter((entry) => entry.dice || entry.kind === "action");
      fill(this.#ticker, lines.slice(-4).map((entry) => lineOf({ ...entry, patch: [] }, this.programme)));
      clearTimeout(this.#tickerEnds);
      this.#tickerEnds = setTimeout(() => fill(this.#ticker), TICKER);
    }
    const turn = news.findLast((entry) => entry.kind === "turn");
    if (turn && !view.over) fill(this.#herald, el("span", {}, turn.text));
    const told = news.filter((entry) => !entry.dice).slice(-4);
    this.#crier.textContent = [...told.map((entry) => entry.text), view.question?.words].filter(Boolean).join(". ");
  }

  /** A phone is too small to move models on the whole table, so it closes in on the unit that is asked about. */
  #follow({ question, acting, scene }) {
    const { camera } = this.board;
    const centre = question && this.board.centreOf(acting);
    const reach = question?.mover?.reaches.at(-1)?.inches;
    if (!this.isNarrow) return centre && camera.reveal(centre);
    if (centre && reach && !scene.diagram) camera.look(centre, 2 * reach + 8);
    else camera.fit();
  }
}
