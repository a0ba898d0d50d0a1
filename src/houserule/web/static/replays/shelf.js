// All the games that can be replayed.

import { filePicker } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { get, remove, upload } from "../common/server.js";
import { when } from "../common/words.js";
import { gameRow, gamesList, matchRow } from "../lobby/kept.js";
import { storedGames } from "./stored.js";

const address = (kind, name) => `/replays?${new URLSearchParams({ [kind]: name })}`;

const watch = (kind, name) => el("a.button", { href: address(kind, name) }, "Replay");

export async function showShelf(main) {
  const [matches, saves, runs, offers] = await Promise.all([
    get("/api/matches"), get("/api/saves"), get("/api/stored").catch((error) => error), get("/api/offers")]);
  /** "biomorph, without pinning" with the rule set's title in place of its name. */
  const titled = (rules) => {
    const [names, ...switches] = rules.split(", ");
    const titles = names.split(/ ?\+ ?/).map((name) => offers.find((offer) => offer.name === name)?.title ?? name);
    return [titles.join(" + "), ...switches].join(", ");
  };

  const files = el("section.panel.stack");
  const uploads = gamesList(saveRow);
  const add = carefully(async ([file]) => location.assign(address("upload", (await upload("save", file)).name)));
  function saveRow(save) {
    const forget = carefully(async () => {
      await remove(`/api/saves/${save.id}`);
      uploads.show((await get("/api/saves")).uploads);
      files.querySelector("button").focus();
    });
    return gameRow(save, `${save.file} · ${titled(save.rules)}`, [when(save.played)],
      watch("upload", save.id), el("button.quiet", { onclick: forget }, "Remove"));
  }
  fill(files, el("h2", {}, "Saved games"),
    el("div.own", {}, filePicker("Open a save", document.body, add), el("small", {}, "Or drop its file anywhere on this page.")),
    uploads.show(saves.uploads));

  const exploitRow = (save) => gameRow(save, titled(save.rules), [when(save.played)], watch("exploit", save.id));
  fill(main, el("h1", {}, "Replays"),
    el("p.soft", {}, "Watch any game again, read why the bots chose as they did, and take over a side at any point."),
    files,
    el("section.panel", {}, el("h2", {}, "Your games"),
      gamesList((match) => matchRow(match, watch("match", match.id)), "None yet.").show(matches)),
    storedGames(runs, titled, (game) => watch("game", game)),
    saves.exploits.length > 0 && el("section.panel", {}, el("h2", {}, "From searches for exploits"), gamesList(exploitRow).show(saves.exploits)));
}
