// One unit at close quarters: its profile, and what it has before it.

import { el, fill } from "../common/dom.js";
import { notify } from "../common/frame.js";
import { profileOf } from "./rosters.js";
import { Sights, sightingsOf } from "./sights.js";

export class Inspector {
  element = el("section.inspector", { hidden: true, tabindex: -1, "aria-label": "The chosen unit" });
  /** @type {number | null} */
  unit = null;
  #table;
  #sights;
  #opener = null;

  constructor(table) {
    this.#table = table;
    this.#sights = new Sights(table, "inspected");
  }

  /** A second press on a unit that may act gives it the go. */
  press(unit) {
    if (unit !== this.unit) this.open(unit);
    else if (this.#table.view.other_units.includes(unit)) this.#table.act("pick", { unit });
    else this.close();
  }

  open(unit) {
    this.unit = unit;
    this.#table.mark("chosen", [unit]);
    this.element.hidden = false;
    this.refresh();
    this.#opener = document.activeElement.closest(".unit-card");
    if (this.#opener) this.element.focus({ preventScroll: true });
  }

  close() {
    if (this.element.contains(document.activeElement)) this.#opener?.focus({ preventScroll: true });
    this.unit = null;
    this.element.hidden = true;
    this.#table.mark("chosen", []);
    this.#sights.clear();
  }

  async refresh() {
    const [table, unit] = [this.#table, this.unit];
    if (unit === null) return;
    const { programme, view, board, seat } = table;
    const ahead = el("div.outlook");
    fill(
      this.element,
      el("button.quiet.close", { "aria-label": "Close", onclick: () => this.close() }, "×"),
      view.other_units.includes(unit) && el("button.primary", { onclick: () => table.act("pick", { unit }) }, "Act with this unit"),
      profileOf(programme, view, unit),
      ahead,
    );
    this.#sights.clear();
    const outlook = view.cards[unit].models && (await seat.look("outlook", { unit }, () => ahead.isConnected).catch(notify));
    if (!outlook || !ahead.isConnected || this.unit !== unit) return;
    fill(ahead, sightingsOf(outlook, table));
    this.#sights.draw(outlook, board.tokensOf(unit));
  }
}
