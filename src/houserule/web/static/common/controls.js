// The controls that several pages share.

import { el, fill } from "./dom.js";

/** Nothing for what belongs to neither side. */
export const crest = (side) => (side === 0 || side === 1) && el(`span.crest.side${side}`, { "aria-hidden": "true" });

export const field = (label, control, note) => el("label.field", {}, el("span", {}, label), control, note);

/** Gives a menu these `[value, words]`, and chooses the first of `wanted` that is among them. */
export function stock(menu, options, ...wanted) {
  fill(menu, options.map(([value, words]) => el("option", { value }, words)));
  menu.value = wanted.find((each) => options.some(([value]) => value === each)) ?? options[0]?.[0] ?? "";
  return menu;
}

/** A radio button or a check box that looks like a card. */
export const card = (attributes, ...words) =>
  el("label.choice", {}, el("input", { type: "radio", ...attributes }), el("span", {}, words));

export const isCatalogue = (file) => /\.(cat|gst)z?$/i.test(file.name);

/** A button that asks for files. They can also be dropped on `area`. `take` is given them all. */
export function filePicker(label, area, take) {
  const input = el("input", { type: "file", multiple: true, hidden: true, onchange: () => taken(input.files) });
  function taken(list) {
    const files = [...list];
    input.value = "";
    if (files.length) take(files);
  }
  const hover = (isOver) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    area.classList.toggle("dropping", isOver);
    if (event.type === "drop") taken(event.dataTransfer.files);
  };
  // A file that misses its place would otherwise be opened in place of the page.
  for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
  area.addEventListener("dragover", hover(true));
  area.addEventListener("dragleave", hover(false));
  area.addEventListener("drop", hover(false));
  return el("span.picker", {}, el("button", { type: "button", onclick: () => input.click() }, label), input);
}

/** Shows a dialog, which is removed once it is closed. */
export function showDialog(title, ...children) {
  const dialog = el("dialog", { "aria-label": title, onclose: () => dialog.remove() }, el("div.stack", {}, el("h2", {}, title), children));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const closer = (label) => el("button", { type: "button", onclick: (event) => event.target.closest("dialog").close() }, label);
