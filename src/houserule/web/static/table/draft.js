// A move that is being tried out. The server works out each try, and only the latest wish waits its turn.

import { middleOf } from "./figures.js";

/** @typedef {{paths: number[][][] | null, objection: string | null, outlook: any}} Tried try_move in club/questions.py */

export class Draft {
  /** @type {Tried | null} */
  tried = null;
  /** Where the player points, which the models may fall short of. */
  aim = null;
  /** The model that moves alone, or null for them all. */
  piece = null;
  /** The option that the models stand as, until the player moves them. */
  option = null;
  /** Done once every wish has its answer. */
  settled = Promise.resolve();

  #table;
  #pieces;
  #onChange;
  #wish = null;
  #isAsking = false;
  #era = 0;
  /** By model, and under null for them all, the way that the player has turned them. */
  #facings = new Map();

  constructor(table, onChange) {
    this.#table = table;
    this.#pieces = table.view.question.mover.pieces;
    this.#onChange = onChange;
  }

  /** Where each model would end, or stands. Null while they are off the table. */
  get poses() {
    const poses = this.tried?.paths?.map((path) => path.at(-1)) ?? this.#pieces.map((piece) => piece.pose);
    return poses.length && poses.every(Boolean) ? poses : null;
  }

  /** The middle of what is in hand. */
  get spot() {
    const poses = this.poses;
    return poses && middleOf(this.piece === null ? poses : [poses[this.piece]]);
  }

  get facing() {
    const turning = this.piece ?? Math.max(0, this.#pieces.findIndex((piece) => piece.turns));
    return this.#facings.get(this.piece) ?? this.poses?.[turning][3] ?? 0;
  }

  hold(piece) {
    if (piece === this.piece) return;
    [this.piece, this.aim] = [piece, null];
    this.#onChange();
  }

  moveTo(point) {
    const { width, depth } = this.#table.view.scene;
    this.aim = [width, depth].map((most, axis) => Math.max(0, Math.min(most, point[axis])));
    if (!this.poses) this.piece = null;
    this.#ask({ to: this.aim, piece: this.piece, facing: this.#facings.get(this.piece) ?? null });
  }

  turnTo(facing) {
    if (!this.spot) return;
    if (this.piece === null) this.#facings.clear();
    this.#facings.set(this.piece, (Math.round(facing) + 360) % 360);
    this.moveTo(this.aim ?? this.spot);
  }

  /** Starts from an option, or with null from where the models stand. */
  begin(option) {
    [this.tried, this.aim, this.option, this.#wish] = [null, null, null, null];
    this.#era += 1;
    this.#facings.clear();
    if (option === null) this.#onChange();
    else this.#ask({ option });
  }

  #ask(wish) {
    this.#wish = wish;
    if (!this.#isAsking) this.settled = this.#work();
    this.#onChange();
  }

  get isAsking() {
    return this.#isAsking;
  }

  async #work() {
    this.#isAsking = true;
    while (this.#wish) {
      const [wish, era] = [this.#wish, this.#era];
      this.#wish = null;
      const paths = (wish.piece ?? null) === null ? null : this.tried?.paths;
      const tried = await this.#table.seat.look("try", { ...wish, paths }).catch((error) => {
        if (error.status === undefined) throw error;
        return { paths, objection: error.message, outlook: null };
      });
      if (!tried) this.#wish = null;
      else if (era === this.#era) [this.tried, this.option] = [tried, wish.option ?? null];
      this.#isAsking = this.#wish !== null;
      this.#onChange();
    }
  }
}
