// The bar over the table: who plays, the score, the turn and the phase.

import { crest } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { inWords } from "../common/words.js";
import { openSettings } from "./settings.js";

export const points = (score) => String(+score.toFixed(1));

export class Scoreboard {
  #table;
  #game = el("div.which-game");
  #score = el("div.score");
  #undo;

  constructor(table) {
    this.#table = table;
    this.#undo = el("button", { title: "Take back your last choice, if no die has been rolled since", onclick: () => table.act("undo") }, "Undo");
    const brand = el("span", {}, "houserule");
    this.element = el(
      "header.scoreboard",
      {},
      table.programme.host ? el("a.brand", { href: "/" }, brand) : el("span.brand", {}, brand),
      this.#game,
      this.#score,
      el("div.tools", {}, this.#undo, el("button", { onclick: () => openSettings(table) }, "Options")),
    );
  }

  show(view) {
    const { title, sides, rulebook } = this.#table.programme;
    const mission = view.mission && el("small", { title: rulebook[view.mission]?.summary }, inWords(view.mission));
    fill(this.#game, el("h1", { title }, title), mission);
    const player = (side) => {
      const { bot } = view.seats[side];
      const who = bot ? `${bot} bot` : view.yours.length > 1 ? `player ${side + 1}` : view.yours.includes(side) ? "you" : "your friend";
      return el(
        `div.player.side${side}`,
        { class: view.owner === side && "to-play" },
        el("span.who", {}, el("b", {}, crest(side), sides[side].name), el("small", {}, who)),
        view.scores && el("span.points", {}, points(view.scores[side]), el("span.spoken", {}, " points")),
      );
    };
    const turn = view.over ? "Game over" : view.turn ? `Turn ${view.turn}` : "Setting up";
    fill(this.#score, player(0), el("div.clock", {}, el("b", {}, turn), el("small", {}, !view.over && view.phase)), player(1));
    this.#undo.disabled = !view.may_undo;
    document.title = `${view.question ? "Your go · " : ""}${sides[0].name} v ${sides[1].name}`;
  }
}
