// The replays page. Its address names a game to watch, or else it lists them all.

import { el, fill } from "../common/dom.js";
import { carefully, topBar } from "../common/frame.js";
import { post } from "../common/server.js";
import { showShelf } from "./shelf.js";
import { showReplay } from "./viewer.js";

const KINDS = ["match", "upload", "exploit", "game"];

async function open() {
  const query = new URLSearchParams(location.search);
  const kind = KINDS.find((each) => query.has(each));
  const main = el("main.column.stack");
  document.body.append(topBar("/replays"), main);
  if (!kind) return showShelf(main);
  fill(main, el("p.soft", { role: "status" }, "Setting the game out again… A game of the strong bot can take a minute."));
  const read = () => post("/api/replays", { kind, name: query.get(kind) });
  const replay = await read().catch((error) => error);
  if (!(replay instanceof Error)) return showReplay(main, replay, read);
  return fill(main, el("section.panel.stack", {}, el("h2", {}, "This game cannot be replayed"),
    el("p.fault", { role: "alert" }, replay.message), el("p", {}, el("a", { href: "/replays" }, "Choose another"))));
}

carefully(open)();
