// The page's line to its game. Requests go one at a time, so none is overtaken by the page's own next move.

import { get, post } from "../common/server.js";

/** Milliseconds between looks at the game's step. */
const POLL = { eager: 700, idle: 3000 };
/** Milliseconds for which a move, and a throw of dice, stay in view. */
const PAUSE = { move: 650, dice: 1150 };
/** A friend's page plays that side's routine choices. After so many quiet polls it is taken to be closed. */
const PATIENCE = 4;

const isStill = matchMedia("(prefers-reduced-motion: reduce)");

export class Seat {
  /** view_of in club/views.py */
  view = null;
  /** Lasts until the next question. */
  isHurried = false;

  #base;
  #page;
  #queue = Promise.resolve();
  #isActing = false;
  #isCutOff = false;
  #timer;
  #quiet = 0;

  /**
   * `page.pace` is how many times as long as usual the bots' moves are shown for. At 0 only their outcome is.
   * @param {string} base
   * @param {{pace: () => number, ground: () => string, show: (view: any, before: any) => void, busy: (is: boolean) => void,
   *   cutOff: (is: boolean) => void, halt: (error: Error) => void}} page
   */
  constructor(base, page) {
    this.#base = base;
    this.#page = page;
    document.addEventListener("visibilitychange", () => document.hidden || this.#poll());
  }

  refresh() {
    return this.#inTurn(() => this.#attempt(() => this.#fetch())).catch(this.#page.halt);
  }

  /** Plays what was chosen at this step, unless something else was chosen first. Throws what the rules refuse. */
  async act(deed, more = {}) {
    if (this.#isActing) return;
    const { step } = this.view;
    this.#page.busy((this.#isActing = true));
    try {
      await this.#inTurn(() => step === this.view.step && this.#send(deed, more));
    } finally {
      this.#page.busy((this.#isActing = false));
    }
  }

  /** For what is meant at any step, such as a setting. */
  tell(deed, more = {}) {
    return this.#inTurn(async () => (await this.#send(deed, more)) || this.#isCutOff || this.#send(deed, more));
  }

  /** Asks about the game as it stands. It gives null if the game has moved on, or `isWanted` no longer holds. */
  look(what, asked, isWanted = () => true) {
    const { step } = this.view;
    const ask = what === "try" ? post : get;
    return this.#inTurn(async () => {
      if (step !== this.view.step || !isWanted()) return null;
      const seen = await this.#attempt(() => ask(`${this.#base}/${what}`, { step, ...asked }));
      return step === this.view.step ? seen : null;
    });
  }

  hurry() {
    this.isHurried = true;
    this.#plan(0);
  }

  #inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  get #seen() {
    return { events: this.view?.events ?? 0, undos: this.view?.undos ?? 0, ground: this.#page.ground() };
  }

  async #fetch() {
    this.#take(await get(this.#base, this.#seen));
  }

  #send(deed, more) {
    return this.#attempt(async () => {
      this.#take(await post(`${this.#base}/${deed}`, { step: this.view.step, ...this.#seen, ...more }));
      return true;
    });
  }

  /** A stale page catches up, and one that has lost the server keeps asking for it. Both give null. */
  async #attempt(request) {
    try {
      const answer = await request();
      if (this.#isCutOff) this.#page.cutOff((this.#isCutOff = false));
      return answer;
    } catch (error) {
      if (error.status === 409) return this.#attempt(() => this.#fetch()).then(() => null);
      if (error.status !== 0) throw error;
      this.#page.cutOff((this.#isCutOff = true));
      this.#plan();
      return null;
    }
  }

  #take(view) {
    // A server that dies in mid-answer leaves half of one.
    if (view.step === undefined) return this.#plan();
    const before = this.view;
    if (view.step === before?.step) return this.#plan();
    this.view = view;
    this.#quiet = 0;
    if (view.waiting !== "bot") this.isHurried = false;
    this.#page.show(view, before);
    const shown = before ? view.log : [];
    this.#plan(this.#pace * (shown.some((entry) => entry.dice) ? PAUSE.dice : shown.length ? PAUSE.move : 0));
  }

  get #pace() {
    return this.isHurried || isStill.matches ? 0 : this.#page.pace();
  }

  /** Sets the one thing that the page does next by itself. */
  #plan(pause = 0) {
    clearTimeout(this.#timer);
    const view = this.view;
    if (view?.over && !this.#isCutOff) return;
    const drives = view?.waiting === "bot" && (view.yours.includes(view.owner) || view.seats[view.owner].bot);
    if (!this.#isCutOff && (drives || (view?.waiting === "bot" && this.#quiet >= PATIENCE))) {
      const advance = () => view === this.view && this.#send("advance", { hurry: !this.#pace });
      this.#timer = setTimeout(() => this.#inTurn(advance).catch(this.#page.halt), pause);
    } else {
      this.#timer = setTimeout(() => this.#poll(), view?.waiting === "you" && !this.#isCutOff ? POLL.idle : POLL.eager);
    }
  }

  #poll() {
    const poll = async () => {
      await this.#attempt(async () => {
        if ((await get(`${this.#base}/step`)) !== this.view?.step) await this.#fetch();
        else this.#quiet += 1;
      });
      this.#plan(this.#pace * PAUSE.move);
    };
    return this.#inTurn(poll).catch(this.#page.halt);
  }
}
