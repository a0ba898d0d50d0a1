// The end of a game: who won, and what can be done with it now.

import { crest } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { reviewPanel } from "../testers/review.js";
import { points } from "./scoreboard.js";

export function endingOf({ base, programme, view }, heading) {
  const { winner, yours, scores } = view;
  const isOwn = yours.length === 1;
  const name = programme.sides[winner]?.name;
  fill(heading, winner === null ? "A draw" : !isOwn ? `Victory for ${name}` : yours.includes(winner) ? "Victory" : "Defeat");
  const score = (side) => el("li", { class: side === winner && "won" }, el("span", {}, crest(side), programme.sides[side].name), scores && el("b", {}, points(scores[side])));
  const links = [
    el("a.button", { href: `/replays?match=${programme.id}` }, "Watch the replay"),
    el("a.button", { href: `/api/matches/${programme.id}/save`, download: true }, "Save the game"),
    el("a.button", { href: "/" }, "New game"),
  ];
  return [heading, el("ul.final", {}, [0, 1].map(score)), programme.host && el("div.row", {}, links), reviewPanel(base)];
}
