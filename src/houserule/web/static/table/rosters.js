// Both armies' cards, and the lists that a scene has beside its picture.
//
//   const rosters = new Rosters(programme); // programme_of in club/views.py
//   parent.append(rosters.lists);           // such as the order of units, declared fire and reserves
//   parent.append(rosters.element);         // the two armies
//   rosters.show(position);                 // position_of
//   rosters.mark("acting", [3]);            // as on the board: "acting", "target", "chosen" or "ready"
//   rosters.onPick = (unit) => {};          // a card was pressed
//   profileOf(programme, position, unit)    // an element with all that the list and the card say of a unit
//   plateOf(programme, unit)                // its number, as on the map
//
// A page links /static/table/rosters.css.

import { crest } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { spoken } from "../common/words.js";

export const plateOf = ({ units }, unit) => el(`span.unit-number.side${units[unit].side}`, {}, unit + 1);

export class Rosters {
  /** @type {(unit: number) => void} */
  onPick = () => {};
  lists = el("div.listings");
  #programme;
  #cards;
  #shown = new Map();
  #folded = new Set();

  constructor(programme) {
    this.#programme = programme;
    this.#cards = programme.units.map((_, unit) =>
      el("button.unit-card", { "data-unit": unit, onclick: () => this.onPick(unit) }),
    );
    const armies = programme.sides.map(({ name, points }, side) =>
      el(
        "section.army",
        {},
        el("h3", {}, crest(side), name, el("small", {}, ` ${points} points`)),
        this.#cards.filter((_, unit) => programme.units[unit].side === side),
      ),
    );
    this.element = el("div.rosters", {}, armies);
  }

  show({ cards, scene }) {
    cards.forEach((card, unit) => this.#draw(this.#cards[unit], card, () => this.#face(card, unit)));
    const listing = ({ title, items, side }) => {
      const key = `${side} ${title}`;
      const ontoggle = ({ target }) => this.#folded[target.open ? "delete" : "add"](key);
      const list = el("ul", {}, items.map((item) => el("li", {}, item)));
      return el("details.listing", { open: !this.#folded.has(key), ontoggle }, el("summary", {}, crest(side), title), list);
    };
    this.#draw(this.lists, scene.lists, () => scene.lists.map(listing));
  }

  mark(name, units) {
    this.#cards.forEach((card, unit) => card.classList.toggle(name, units.includes(unit)));
  }

  #draw(element, content, make) {
    const key = JSON.stringify(content);
    if (this.#shown.get(element) !== key) fill(element, make());
    this.#shown.set(element, key);
  }

  #face(card, unit) {
    const { name, models } = this.#programme.units[unit];
    this.#cards[unit].classList.toggle("lost", !card.models);
    return [
      plateOf(this.#programme, unit),
      el("span.about", {}, el("span.name", {}, name), " ", el("span.tags", {}, tagsOf(card))),
      el("span.strength", { vars: { "--left": Math.min(1, card.models / models) } }, `${card.models}/${models}`),
    ];
  }
}

function tagsOf({ models, wounds, statuses, where }) {
  if (!models) return el("span.spoken", {}, "destroyed");
  const isUnhurt = /^(\d+) of \1 /.test(wounds);
  const facts = [!isUnhurt && wounds, where].filter(Boolean).map((fact) => el("span.tag", {}, fact));
  return [facts, statuses.map((status) => el("span.tag.status", {}, spoken(status)))];
}

export function profileOf(programme, position, unit) {
  const { name, points, models, profile } = programme.units[unit];
  const card = position.cards[unit];
  const strength = !card.models ? "destroyed" : models > 1 && `${card.models} of ${models} models`;
  return el(
    "div.profile",
    {},
    el("h3", {}, plateOf(programme, unit), " ", name),
    el("p.soft", {}, [`${points} points`, strength].filter(Boolean).join(" · "), " ", card.models > 0 && tagsOf(card)),
    el("ul", {}, profile.map(profileLine)),
  );
}

function profileLine(line) {
  const [, name, rest] = line.trim().match(/^([^:]+:)(.*)$/s) ?? [null, null, line.trim()];
  return el("li", { class: /^\s/.test(line) && "gear" }, name && el("b", {}, name), rest);
}
