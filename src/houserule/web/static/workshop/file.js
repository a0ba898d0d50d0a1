// The patch as text, for those who would rather type.

import { el } from "../common/dom.js";
import { button, faultLine } from "./controls.js";

export function fileStep(patch) {
  const text = el("textarea.file-text", { "aria-label": "The patch file", rows: 22, spellcheck: "false", autocapitalize: "off" });
  const fault = faultLine();
  const state = el("small");
  /** What is typed and not yet saved, with the revision that it began from. */
  let typed = patch.noted("text");

  const keep = (now) => {
    patch.note("text", (typed = now));
    if (!typed) text.value = patch.view.text;
    save.disabled = drop.disabled = !typed;
    const isBehind = typed && typed.revision !== patch.view.revision;
    save.textContent = isBehind ? "Save it over the newer version" : "Save the text";
    state.textContent = isBehind ? "The patch has changed since you began typing here." : typed ? "Not yet part of the patch." : "";
  };
  const save = button("primary", "", async () => {
    const sent = typed;
    if (await fault.attempt(() => patch.edit("text", { text: sent.text }, patch.view.revision))) keep(typed === sent ? null : { ...typed, revision: patch.view.revision });
  });
  const drop = button("", "Discard my typing", () => (keep(null), fault.show("")));
  text.addEventListener("input", () => keep({ text: text.value, revision: typed?.revision ?? patch.view.revision }));
  patch.on("view", () => keep(typed));
  text.value = typed?.text ?? "";
  keep(typed);
  const about = "This is the whole patch. Here you can add what the menus lack, such as tables, counters, missions and comments.";
  return el("div.stack", {}, el("p.soft", {}, about), text, fault, el("div.row", {}, save, drop, state));
}
