// The workshop: the shelf of patches or, with ?patch=NAME, one patch on the bench.

import { el } from "../common/dom.js";
import { notify, topBar } from "../common/frame.js";
import { bench } from "./bench.js";
import { openPatch } from "./patch.js";
import { shelf } from "./shelf.js";

const name = new URLSearchParams(location.search).get("patch");
const main = el("main.column.workshop");
document.body.append(topBar("/workshop"), main);

// A file that misses its drop zone would otherwise take the page's place.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());

try {
  const patch = name && (await openPatch(name).catch(notify));
  main.append(patch ? bench(patch) : await shelf());
} catch (error) {
  if (error.status === undefined) throw error;
  notify(error);
}
