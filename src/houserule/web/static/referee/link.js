// The phone's line to the server: one request at a time, and a watch for what the other phone does.

import { notify } from "../common/frame.js";
import { get, post } from "../common/server.js";

const POLL = 1200;
// Taps on a counter that come closer together than this are sent as one change.
const SETTLE = 450;

export class Link {
  /** Counters that have been changed and not yet sent, by their keys. */
  unsent = new Map();
  isLost = false;
  view = null;
  #last = Promise.resolve();
  #timer = 0;

  /** `onchange` is called whenever there is something new to draw. */
  constructor(base, onchange) {
    this.base = base;
    this.onchange = onchange;
  }

  async open() {
    await this.#read();
    this.#watch();
  }

  /** Sends any changed counters, and then this. It is refused if the other phone got in first. */
  send(path, content = {}) {
    return this.#inTurn(async () => {
      await this.#flush();
      await this.#post(path, content);
    });
  }

  count(key, action) {
    this.unsent.set(key, action);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#inTurn(() => this.#flush()), SETTLE);
  }

  async #flush() {
    while (this.unsent.size) {
      const [[key, action]] = this.unsent;
      await this.#post("act", action, () => this.unsent.get(key) === action && this.unsent.delete(key));
    }
  }

  async #post(path, content, then = () => {}) {
    this.view = await post(`${this.base}/${path}`, { step: this.view.step, ...content });
    then();
    this.onchange();
  }

  async #read() {
    this.view = await get(this.base);
    this.onchange();
  }

  #inTurn(deed) {
    const done = this.#last.then(deed).catch(async (error) => {
      if (error.status === undefined) throw error;
      this.unsent.clear();
      notify(error.status === 409 ? "Another phone got there first, so that was not done. This is how the game stands." : error);
      await this.#read().catch(() => this.onchange());
    });
    this.#last = done.catch(() => {});
    return done;
  }

  async #watch() {
    if (!document.hidden) {
      const step = await get(`${this.base}/step`).catch(() => null);
      if (this.isLost !== (step === null)) {
        this.isLost = step === null;
        this.onchange();
      }
      if (step > this.view.step) await this.#inTurn(() => step > this.view.step && this.#read());
    }
    setTimeout(() => this.#watch(), POLL);
  }
}
