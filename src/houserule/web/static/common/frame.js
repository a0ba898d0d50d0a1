// What every page has: the bar at the top, and notices.

import { el } from "./dom.js";

const PAGES = [
  ["/", "Play"],
  ["/replays", "Replays"],
  ["/workshop", "Workshop"],
  ["/referee", "Referee"],
  ["/testers", "Testers"],
];

/** The bar of the host's pages. */
export function topBar(current) {
  const links = PAGES.map(([path, name]) => el("a", { href: path, "aria-current": path === current && "page" }, name));
  return el("header.top-bar", {}, el("a.brand", { href: "/" }, "houserule"), el("nav", { "aria-label": "Pages" }, links));
}

/** Shows a sentence or an error until it is dismissed or another comes. Good news goes by itself. */
export function notify(what, { good = false } = {}) {
  document.querySelector(".notice")?.remove();
  const text = what instanceof Error ? what.message : what;
  const close = el("button.quiet", { "aria-label": "Dismiss", onclick: () => notice.remove() }, "×");
  const notice = el(`div.notice.${good ? "good" : "bad"}`, { role: good ? "status" : "alert" }, el("span", {}, text), close);
  document.body.append(notice);
  if (good) setTimeout(() => notice.remove(), 4000);
}

/** A listener that runs one call at a time, and shows what the server refuses. */
export function carefully(deed) {
  let isBusy = false;
  return async (...given) => {
    if (isBusy) return;
    isBusy = true;
    try {
      await deed(...given);
    } catch (error) {
      if (error.status === undefined) throw error;
      notify(error);
    } finally {
      isBusy = false;
    }
  };
}
