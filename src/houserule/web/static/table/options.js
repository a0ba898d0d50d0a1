// A question's options: as buttons, and on the board where they stand for a unit or a region.

import { el, svg } from "../common/dom.js";
import { polygon } from "./figures.js";
import { plateOf } from "./rosters.js";

/** A label, and the list of details in brackets that it may end with. */
export const partsOf = (label) => label.match(/^(.+)( \([^()]+, [^()]+\))$/s)?.slice(1) ?? [label];

/** The options on the board. */
export class Pointers {
  #table;
  #options;
  #regions;
  #layer;

  constructor(table) {
    this.#table = table;
    this.#options = table.view.question.options;
    this.#regions = this.#options.map(({ region }) => (region.length ? polygon("region", region) : null));
    this.#layer = table.board.under.appendChild(svg("g", {}, this.#regions));
    table.mark("target", this.#options.map((_, number) => this.unitOf(number)));
  }

  /** The unit that is asked about stands for none of its own options. */
  unitOf(number) {
    const { unit, futile } = this.#options[number];
    return futile || unit === this.#table.view.acting ? null : unit;
  }

  /** The numbers of the options that a touch falls on. */
  under({ unit, point: [x, y] }) {
    const numbers = this.#options.map((_, number) => number);
    const units = numbers.filter((number) => unit !== null && this.unitOf(number) === unit);
    // Among a unit's options, a region tells those that are for one of its models.
    const inside = (units.length ? units : numbers).filter((number) => this.#regions[number]?.isPointInFill(new DOMPoint(x, -y)));
    return inside.length ? inside : units;
  }

  light(numbers) {
    this.#regions.forEach((region, number) => region?.classList.toggle("lit", numbers.includes(number)));
    this.#table.board.mark("aimed", numbers.map((number) => this.unitOf(number)));
  }

  faceOf(number) {
    const unit = this.unitOf(number);
    const [deed, details] = partsOf(this.#options[number].label);
    return [unit !== null && plateOf(this.#table.programme, unit), el("span", {}, deed, details && el("small", {}, details))];
  }

  close() {
    this.#layer.remove();
    this.#table.mark("target", []);
    this.#table.board.mark("aimed", []);
  }
}

/** One is to be taken. A mouse looks by hovering. A finger cannot, so its first tap looks and its second takes. */
export class Options {
  /** The option that one more tap would take. */
  armed = null;
  #table;
  #hands;
  #buttons;
  #looked = null;

  /** @param {{isWorthALook: (option: any) => boolean, look: (number: number | null) => void}} hands */
  constructor(table, hands) {
    this.#table = table;
    this.#hands = hands;
    this.pointers = new Pointers(table);
    let isTouch = false;
    this.#buttons = table.view.question.options.map((option, number) =>
      el(
        "button.option",
        {
          class: option.attacks && "attack",
          hidden: option.futile,
          onpointerdown: (event) => (isTouch = event.pointerType !== "mouse"),
          onclick: (event) => (isTouch && event.detail && hands.isWorthALook(option) ? this.press(number) : this.take(number)),
          // A mouse that only lies where a new button appears has not pointed at it.
          onpointermove: (event) => event.pointerType === "mouse" && this.#look(number),
          onpointerleave: (event) => event.pointerType === "mouse" && this.#look(this.armed),
          onfocus: ({ target }) => target.matches(":focus-visible") && this.#look(number),
          onblur: () => this.#look(this.armed),
        },
        this.pointers.faceOf(number),
      ),
    );
    this.element = el("div.options", {}, this.#buttons);
  }

  take(number) {
    if (this.element.isConnected) this.#table.act("answer", { answer: number });
  }

  press(number) {
    if (this.armed === number) return this.take(number);
    this.arm(number);
    this.#buttons[number].scrollIntoView({ block: "nearest" });
  }

  arm(armed) {
    this.armed = armed;
    this.#buttons.forEach((button, number) => button.classList.toggle("armed", number === armed));
    this.#looked = undefined;
    this.#look(armed);
  }

  /** Where several options have the same unit, taps go round them, and the button takes one. */
  tap(touch) {
    const numbers = this.pointers.under(touch);
    if (numbers.length) this.press(numbers[(numbers.indexOf(this.armed) + 1) % numbers.length]);
    else if (this.armed !== null) this.arm(null);
    return numbers.length > 0;
  }

  hover(touch) {
    const numbers = touch ? this.pointers.under(touch) : [];
    this.#look(numbers.includes(this.armed) ? this.armed : (numbers[0] ?? this.armed));
  }

  #look(looked) {
    if (looked === this.#looked || !this.element.isConnected) return;
    this.#looked = looked;
    this.#buttons.forEach((button, number) => button.classList.toggle("lit", number === looked));
    this.pointers.light(looked === null ? [] : [looked]);
    this.#hands.look(looked);
  }

  close() {
    this.element.remove();
    this.pointers.close();
  }
}
