// A battle report for a forum: choose its markup, then copy or download it.

import { el } from "../common/dom.js";

const MARKUPS = [
  { key: "markdown", title: "Markdown", ending: "md" },
  { key: "bbcode", title: "BBCode", ending: "txt" },
];

/** Gives the page the testers' styles, once. */
export function dressUp() {
  const href = "/static/testers/testers.css";
  if (!document.querySelector(`link[href="${href}"]`)) document.head.append(el("link", { rel: "stylesheet", href }));
}

/**
 * The element has `.show(posts)`, for a later telling.
 * @param {{name: string, markdown: string, bbcode: string}} posts
 */
export function postBox(posts) {
  let markup = MARKUPS[0];
  const text = el("textarea.post", { readonly: true, rows: 8, "aria-label": "Battle report" });
  const said = el("small", { role: "status" });
  const tabs = MARKUPS.map((each) => el("button", { type: "button", onclick: () => show(posts, each) }, each.title));

  function show(latest, chosen = markup) {
    [posts, markup] = [latest, chosen];
    tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", MARKUPS[at] === markup));
    if (text.value === posts[markup.key]) return;
    text.value = posts[markup.key];
    said.textContent = `${text.value.length.toLocaleString("en")} characters`;
  }

  async function copy() {
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(text.value);
    } catch {
      // Browsers have no clipboard on plain http from another device.
      text.focus();
      text.setSelectionRange(0, text.value.length);
      isCopied = document.execCommand("copy");
    }
    said.textContent = isCopied ? "Copied. Paste it into your post." : "It is selected. Copy it as you would any text.";
  }

  function save() {
    const href = URL.createObjectURL(new Blob([text.value], { type: "text/plain;charset=utf-8" }));
    el("a", { href, download: `${posts.name}.${markup.ending}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  show(posts);
  const actions = [el("button", { type: "button", onclick: copy }, "Copy"), el("button", { type: "button", onclick: save }, "Download")];
  const box = el("div.stack", {}, el("div.row", { role: "group", "aria-label": "Markup" }, tabs), text, el("div.row", {}, actions, said));
  return Object.assign(box, { show });
}
