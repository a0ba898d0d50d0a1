// What the game wants of the player now: a question, patience, or nothing more.

import { crest } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { choosing } from "./choosing.js";
import { endingOf } from "./ending.js";
import { Moving } from "./moving.js";
import { objectionOf } from "./objection.js";
import { assigning, picking } from "./picking.js";
import { plateOf } from "./rosters.js";
import { asksOf } from "./settings.js";

/**
 * A question as it is being answered. Each of the hands says whether it took what it was given.
 * @typedef {object} Asked
 * @property {import("../common/dom.js").Child} [lead] stays in view, over the options
 * @property {import("../common/dom.js").Child} body scrolls
 * @property {import("../common/dom.js").Child} [foot] stays in view, under them
 * @property {(touch: import("./board.js").Touch) => boolean} [tap]
 * @property {(touch: import("./board.js").Touch | null) => void} [hover]
 * @property {(touch: import("./board.js").Touch) => import("./board.js").Grip | null} [grab]
 * @property {(event: KeyboardEvent) => boolean} [key]
 * @property {() => void} [close]
 */

/** Letters, past which a question is set in smaller type. */
const LONG = 64;
const SPANS = { unit: "this unit's go", phase: "this phase", turn: "this turn", game: "the game" };

export class Prompt {
  element = el("section.prompt", { "aria-label": "Your orders" });
  /** @type {Asked | null} */
  asked = null;
  #table;
  #heading = el("h2", { tabindex: -1 });
  #refusal = el("div.refusal", { role: "alert" });
  #shown = "";

  constructor(table) {
    this.#table = table;
  }

  show(view) {
    // While bots play, the buttons stay as they are, so that a press on one is not lost to a redraw.
    const away = view.yours.map((side) => view.seats[side].away).find(Boolean);
    const state = view.question ? `question ${view.step}` : view.over ? "over" : `waiting ${away}`;
    if (state === this.#shown) return view.over || this.#sayWhoPlays(view);
    this.#shown = state;
    const focused = document.activeElement;
    const hadFocus = focused === document.body || this.element.contains(focused) || focused.disabled || focused.closest(".inspector");
    this.asked?.close?.();
    this.asked = null;
    fill(this.#refusal);
    this.#heading.classList.toggle("long", view.question?.words.length > LONG);
    this.element.className = `prompt ${view.question ? `side${view.owner}` : view.over ? "ending" : "waiting"}`;
    this.element.dataset.shape = view.question?.shape ?? "";
    if (view.over) fill(this.element, endingOf(this.#table, this.#heading));
    else if (view.question) this.#ask(view);
    else this.#wait(view, away);
    if (hadFocus && !document.querySelector("dialog[open]")) this.#heading.focus({ preventScroll: true });
  }

  refuse(error) {
    if (error.status === undefined) throw error;
    fill(this.#refusal, objectionOf(error.message, this.#table.programme));
  }

  /** The game cannot go on by itself, as when a patch's code fails. */
  halt(error) {
    this.refuse(error);
    this.#refusal.append(el("button", { onclick: () => location.reload() }, "Try again"));
    if (!this.#refusal.isConnected) this.element.append(this.#refusal);
  }

  #ask(view) {
    const table = this.#table;
    const { question, owner, acting, yours } = view;
    const make = { subset: picking, assign: assigning }[question.shape] ?? choosing;
    this.asked = question.mover ? new Moving(table) : make(table);
    const whose = yours.length > 1 ? `${table.programme.sides[owner].name} to play` : "Your go";
    fill(this.#heading, acting !== null && [plateOf(table.programme, acting), " "], question.words);
    fill(
      this.element,
      el("div.whose", {}, el("span", {}, crest(owner), whose), this.#otherUnits(view)),
      this.#heading,
      this.asked.lead,
      el("div.answers", {}, this.asked.body),
      this.#refusal,
      this.asked.foot,
      this.#leaving(view),
    );
  }

  #otherUnits({ other_units: units }) {
    const table = this.#table;
    const item = (unit) => [[plateOf(table.programme, unit), table.programme.units[unit].name], () => table.act("pick", { unit })];
    return units.length > 0 && menu("other-units", "Another unit", units.map(item));
  }

  #leaving(view) {
    const table = this.#table;
    const leave = (span) => () => table.act("leave", { span });
    const { topic, title } = view.question;
    const spans = Object.entries(SPANS).filter(([span]) => span !== "unit" || view.acting !== null);
    const always = () => table.tell("asks", { asks: { ...asksOf(view), [topic]: false } });
    return el(
      "div.leaving",
      { role: "group", "aria-label": "Leave it to the bot" },
      el("button", { onclick: leave("choice") }, "Let the bot choose"),
      menu("spans", "Bot plays on", [
        ...spans.map(([span, name]) => [`For the rest of ${name}`, leave(span)]),
        [`Always, for “${title}”`, always],
      ]),
    );
  }

  #wait(view, away) {
    const table = this.#table;
    this.#sayWhoPlays(view);
    const hasBot = away || view.seats.some((seat) => seat.bot);
    fill(
      this.element,
      this.#heading,
      away && el("p.soft", {}, `The bot plays for you for the rest of ${SPANS[away]}.`),
      this.#refusal,
      el(
        "div.leaving",
        {},
        away && el("button.primary", { onclick: () => table.tell("come-back") }, "Take over again"),
        hasBot && el("button", { onclick: () => table.seat.hurry() }, "Hurry"),
      ),
    );
  }

  #sayWhoPlays({ owner, waiting }) {
    const name = this.#table.programme.sides[owner]?.name ?? "the dice";
    fill(this.#heading, crest(owner), waiting === "bot" ? `${name} to play` : `Waiting for ${name}`);
  }
}

/** A button with a list of deeds under it, or over it if there is more room there. */
function menu(id, name, items) {
  const item = ([label, deed]) => el("button", { popovertarget: id, popovertargetaction: "hide", onclick: deed }, label);
  const place = () => {
    const { top, bottom, right } = button.getBoundingClientRect();
    const isBelow = innerHeight - bottom > top;
    list.style.inset = `${isBelow ? `${bottom + 4}px` : "auto"} ${innerWidth - right}px ${isBelow ? "auto" : `${innerHeight - top + 4}px`} auto`;
    list.style.maxHeight = `${(isBelow ? innerHeight - bottom : top) - 12}px`;
  };
  const button = el("button.opens", { popovertarget: id }, name);
  const list = el("div.menu", { id, popover: "auto", onbeforetoggle: place }, items.map(item));
  return [button, list];
}
