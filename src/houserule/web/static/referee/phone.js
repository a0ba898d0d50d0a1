// A refereed game, on a phone beside the table. What is tapped most is at the foot.

import { closer, crest, showDialog } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { counted } from "../common/words.js";
import { Link } from "./link.js";
import { dicePad } from "./pad.js";
import { button, drawLines, drawParts, keyOf } from "./parts.js";

const [NOW, LOG] = ["Now", "Log"];
const MOST_NEWS = 8;
// The next unit's button appears under the same thumb, so the second half of a double tap must not reach it.
const DOUBLE_TAP = 350;

const link = new Link(`/api${location.pathname}`, draw);
const heading = el("h1");
const lost = el("p.lost", { role: "alert", hidden: true }, "No answer from houserule. Check the Wi-Fi, and that it is still running. Nothing is lost.");
const main = el("main", { tabindex: -1 });
const thumb = el("div.thumb");
const tabs = el("nav", { "aria-label": "Pages" });
const spoken = el("p.spoken", { "aria-live": "polite" });
let tab = NOW, drawn = "", pad = null, review = null, isCounting = false, isBusy = false, hadForm = false;

async function send(path, content) {
  if (isBusy) return;
  isCounting = false;
  document.body.ariaBusy = String((isBusy = true));
  try {
    await Promise.all([link.send(path, content), new Promise((done) => setTimeout(done, DOUBLE_TAP))]);
  } finally {
    document.body.ariaBusy = String((isBusy = false));
  }
}

const actionOf = ({ name, about }, values) => ({ name, about, values });

/** @type {import("./parts.js").Hand} */
const hand = {
  valueOf: (control) => link.unsent.get(keyOf(control))?.values.value ?? control.value,
  async press(control, values = {}, onrefusal = null) {
    const { step } = link.view;
    await send("act", actionOf(control, values));
    if (onrefusal && link.view.step === step) {
      onrefusal();
      draw();
    }
  },
  set(control, value) {
    isCounting = control.kind === "Counter";
    if (isCounting) link.count(keyOf(control), actionOf(control, { value }));
    else link.send("act", actionOf(control, { value }));
  },
};

function showMenu() {
  const { title, sides, rolls, over } = link.view;
  const choose = (path, content) => () => {
    dialog.close();
    send(path, content);
  };
  const dice = [[false, "We roll real dice"], [true, "Roll for us"]].map(([value, words]) =>
    el("button", { "aria-pressed": String(rolls === value), onclick: choose("rolling", { rolls: value }) }, words));
  const endings = [...sides.map((name, side) => [side, `${name} won`]), [null, "A draw"]].map(([winner, words]) =>
    el("button", { onclick: choose("end", { winner }) }, crest(winner), words));
  const dialog = showDialog(title, el("p", {}, crest(0), sides[0], " v ", crest(1), sides[1]),
    !over && [el("h3", {}, "Dice"), el("div.keys", {}, dice), el("h3", {}, "End the game"), endings], closer("Close"));
}

function ending({ winner, sides, seconds }) {
  if (!review) {
    const box = (review = el("div"));
    import("../testers/review.js").then(({ reviewPanel }) => fill(box, reviewPanel(link.base)));
  }
  const minutes = Math.max(1, Math.round(seconds / 60));
  return [el("section.prompt", {}, el("h2", {}, crest(winner), winner === null ? "A draw" : `${sides[winner]} won`),
    el("p", {}, `It took ${counted(minutes, "minute")}. Undo takes the ending back.`)), review];
}

function page(view) {
  const { screen, log, over } = view;
  if (tab === LOG) return log.length ? drawLines(log, view.summaries) : el("p.soft", {}, "Nothing has happened yet.");
  const still = (parts) => el("fieldset.parts", { disabled: over || Boolean(screen.throw) }, drawParts(parts, hand));
  if (tab !== NOW) return still(screen.tabs.find((each) => each.title === tab).parts);
  if (over) return ending(view);
  const news = log.slice(Math.max(view.news, log.length - MOST_NEWS));
  return [el("div.news", {}, drawLines(news, view.summaries)), still([...(pad ? [] : screen.parts), ...screen.overview])];
}

function turnTo(title) {
  tab = title;
  draw();
}

function draw() {
  const { view } = link, { screen } = view;
  const focused = document.activeElement?.dataset.key;
  const asked = !view.over && screen.throw;
  if (!asked) pad = null;
  else if (pad?.step !== view.step) pad = Object.assign(dicePad(asked, (faces) => send("dice", { faces })), { step: view.step });
  const titles = [NOW, ...screen.tabs.map((each) => each.title), LOG];
  // A button on another page may have opened a form on this one.
  const hasForm = screen.parts.some((part) => part.kind === "Form");
  if (hasForm && !hadForm) tab = NOW;
  hadForm = hasForm;
  if (!titles.includes(tab) || (pad && !pad.wasShown) || (view.over && !review)) tab = NOW;
  if (pad) pad.wasShown = true;
  if (!view.over) review = null;

  const newsHeight = main.querySelector(".news")?.offsetHeight;
  lost.hidden = !link.isLost;
  fill(heading, view.over ? "The game is over" : screen.heading);
  fill(main, page(view));
  const buttons = view.over ? [] : [...screen.buttons].sort((one, other) => one.is_main - other.is_main);
  fill(thumb, tab === NOW && (pad ?? buttons.map((each) => button(each, hand))));
  fill(tabs, el("button.deed", { disabled: !view.may_undo, "data-key": "undo", onclick: () => send("undo") }, "Undo"), titles.map((title) =>
    el("button", { "aria-current": title === tab && "page", "data-key": `tab ${title}`, onclick: () => turnTo(title) }, title)));

  const said = asked ? asked.text : screen.parts.find((part) => part.kind === "Prompt")?.text ?? "";
  const showing = tab === NOW ? `${screen.heading} ${said} ${view.over}` : tab;
  if (showing !== drawn) main.scrollTop = tab === LOG ? main.scrollHeight : 0;
  // A counter must stay under the thumb while its changes are told above it.
  else if (isCounting) main.querySelector(".news")?.style.setProperty("height", `${newsHeight}px`);
  drawn = showing;
  if (spoken.textContent !== said) fill(spoken, said);
  if (focused) {
    const same = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused && !each.disabled);
    (same ?? thumb.querySelector(".primary:not([hidden]), .faces button") ?? main).focus({ preventScroll: true });
  }
}

// Some phones leave a number's box in focus when a button is tapped, and what was typed would not be counted.
addEventListener("click", (event) => event.target.closest("button") && document.activeElement.matches(".counter input") && document.activeElement.blur(), true);
addEventListener("keydown", (event) => {
  const isOurs = tab === NOW && !isBusy && !event.ctrlKey && !event.metaKey && !event.target.closest("input, dialog");
  if (isOurs && pad?.type(event.key)) event.preventDefault();
});
link.open().then(
  () => document.body.append(el("header", {}, heading, el("button.quiet", { onclick: showMenu }, "Menu")), lost, main, el("footer", {}, thumb, tabs), spoken),
  (error) => {
    if (error.status === undefined) throw error;
    document.body.append(el("main", {}, el("section.prompt", { role: "alert" }, el("h2", {}, "No game here"), el("p", {}, error.message))));
  },
);
