// The page of a seat at a game.

import { el, fill } from "../common/dom.js";
import { get } from "../common/server.js";
import { capital } from "../common/words.js";
import { Table } from "./table.js";

const base = `/api${location.pathname}`;

try {
  const table = new Table(base, await get(`${base}/programme`));
  fill(document.body, table.element);
  await table.seat.refresh();
} catch (error) {
  if (error.status === undefined) throw error;
  const why = el("p", { role: "alert" }, capital(error.message));
  fill(document.body, el("main.column", {}, el("h1", {}, "This game cannot be opened"), why));
}
