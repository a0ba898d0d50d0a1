// The games that the server keeps.

import { closer, crest, showDialog } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { get, remove } from "../common/server.js";
import { when } from "../common/words.js";
import { showLinks } from "./company.js";

const AT_FIRST = 8;

export function standing({ over, winner, sides, turn }) {
  if (over) return winner === null ? "A draw" : [crest(winner), `${sides[winner]} won`];
  return turn ? `Turn ${turn}` : "Setting up";
}

function company({ bots, links }) {
  const bot = bots.find(Boolean);
  return bot ? `against the ${bot} bot` : links.length > 1 ? "against a friend" : "hot-seat";
}

export const versus = (sides) => [crest(0), sides[0], el("span.soft", {}, " v "), crest(1), sides[1]];

/** A game's line in a list. `facts` follow its result. */
export const gameRow = (game, about, facts, ...buttons) =>
  el("li.game", {},
    el("div", {}, el("b", {}, versus(game.sides)), el("small", {}, about),
      el("small", {}, el("span.standing", {}, standing(game)), facts.filter(Boolean).map((fact) => ` · ${fact}`))),
    el("div.row", {}, buttons));

/** Once the host is sure, deletes the game at `path`, and then calls `onremoved`. */
export function askToRemove(game, path, onremoved) {
  const confirm = carefully(async () => {
    await remove(path).finally(() => dialog.close());
    await onremoved();
  });
  const dialog = showDialog("Remove this game?", el("p", {}, versus(game.sides)),
    el("p.soft", {}, "Its links will stop working, and it cannot be brought back."),
    el("div.row", {}, closer("Keep it"), el("button.danger", { onclick: confirm }, "Remove it")));
}

export const matchRow = (match, ...buttons) => gameRow(match, match.title ?? match.rules, [company(match), when(match.played)], buttons);

/** Its `.show(games)` lists the first few, with a button for the rest. `none` is said if there are none. */
export function gamesList(row, none = "") {
  const list = el("ul.games");
  let most = AT_FIRST;
  function show(games) {
    function showAll() {
      most = Infinity;
      show(games).children[AT_FIRST].querySelector("a").focus();
    }
    return fill(list, games.slice(0, most).map((game) => row(game)),
      games.length > most && el("li", {}, el("button", { onclick: showAll }, `Show all ${games.length}`)),
      !games.length && none !== "" && el("li.soft", {}, none));
  }
  return Object.assign(list, { show });
}

/** Its `.refresh()` reads the games again. */
export function keptGames(addresses) {
  const heading = el("h2", { tabindex: -1 }, "Your games");

  const row = (match) => matchRow(match,
    el(`a.button.${match.over ? "" : "primary"}`, { href: `/seat/${match.links[0].token}` }, match.over ? "See the end" : "Go on"),
    el("button", { onclick: () => showLinks("Links to this game", match.links, match.sides, addresses) }, "Links"),
    el("a.button", { href: `/replays?match=${match.id}` }, "Replay"),
    el("a.button", { href: `/api/matches/${match.id}/save`, download: true }, "Download"),
    el("button.quiet", { onclick: () => askToRemove(match, `/api/matches/${match.id}`, () => refresh().then(() => heading.focus())) }, "Remove"));

  const list = gamesList(row, "None yet. Every game is kept here as you play it.");
  const refresh = async () => list.show(await get("/api/matches"));
  return Object.assign(el("section.panel", {}, heading, list), { refresh });
}
