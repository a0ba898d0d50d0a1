// Who plays: a bot, two people at one screen, or a friend by link.

import { card, closer, crest, field, showDialog, stock } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { inWords } from "../common/words.js";

const OPPONENTS = [
  ["bot", "A bot", "Play at your own pace."],
  ["hot-seat", "Hot-seat", "Two players at this screen."],
  ["friend", "A friend", "Send them a link."],
];
const BOTS = {
  standard: "a sound player",
  aggressive: "takes risks to do damage",
  cautious: "keeps its troops safe",
  "objective-minded": "plays for the mission",
  strong: "looks ahead, and takes its time",
  naive: "a beginner",
  random: "does anything at all",
};

/** Its `.chosen()` is the server's `Company`, and `.name(sides)` says what the two sides are called. */
export function companyPicker(bots) {
  const bot = stock(el("select"), bots.map((name) => [name, inWords(name) + (BOTS[name] ? `: ${BOTS[name]}` : "")]));
  const names = [el("span"), el("span")];
  const sides = el("fieldset.choices", {}, el("legend", {}, "You play"),
    names.map((name, side) => card({ name: "side", value: side, checked: !side }, crest(side), name)));
  const botField = field("Which bot", bot);
  const element = el("div.stack", { onchange: redraw },
    el("fieldset.choices", {}, el("legend", {}, "Against"), OPPONENTS.map(([value, title, line], place) =>
      card({ name: "opponent", value, checked: !place }, el("b", {}, title), el("small", {}, line)))),
    el("div.pair", {}, sides, botField));
  const picked = (name) => element.querySelector(`[name=${name}]:checked`).value;
  function redraw() {
    botField.hidden = picked("opponent") !== "bot";
    sides.hidden = picked("opponent") === "hot-seat";
  }
  return Object.assign(element, {
    chosen: () => ({ opponent: picked("opponent"), bot: bot.value, side: Number(picked("side")) }),
    name(called, side) {
      names.forEach((name, each) => fill(name, called[each]));
      if (side === 0 || side === 1) sides.querySelectorAll("input")[side].checked = true;
    },
  });
}

/** Goes to the table of a new match, by way of the friend's link if there is one. */
export function sitDown(match, sides, addresses) {
  const [own, friends] = match.links;
  if (!friends) return location.assign(`/seat/${own.token}`);
  const go = el("a.button.primary", { href: `/seat/${own.token}` }, "Go to the table");
  return showLinks("Send your friend this link", [friends], sides, addresses, go);
}

/** A dialog with seats' links, at an address that other devices can reach if there is one. */
export function showLinks(title, links, sides, addresses, ...buttons) {
  const [address, otherAddresses] = addressMenu(addresses, write);
  const boxes = links.map(() => el("input", { readonly: true, onfocus: (event) => event.target.select() }));
  function write() {
    boxes.forEach((box, place) => (box.value = `${address.value}/seat/${links[place].token}`));
  }
  write();
  return showDialog(title,
    links.map((link, place) => el("div.link", {},
      field(link.sides.length > 1 ? "Plays both sides" : ["Plays ", crest(link.sides[0]), sides[link.sides[0]]], boxes[place]),
      copyButton(boxes[place]))),
    otherAddresses,
    addresses.length
      ? el("p.soft", {}, "It opens on any device on your network. Whoever has a link can play that seat, and nothing else.")
      : el("p.caution", {}, "For now, links open only on this machine. To let in other devices on your network, stop houserule and start it with ",
        el("code", {}, "houserule serve --host 0.0.0.0"), ". This game is kept: find it on the front page, and press Links."),
    el("div.row", {}, buttons, closer("Close")));
}

/** A menu of this machine's addresses, and the field that shows it if there is a choice. */
export function addressMenu(addresses, onchange) {
  const address = stock(el("select", { onchange }), (addresses.length ? addresses : [location.origin]).map((each) => [each, each]));
  return [address, addresses.length > 1 && field("If the link does not open, try another of this machine's addresses", address)];
}

export function copyButton(box) {
  async function copy() {
    box.select();
    // Browsers give the newer clipboard only to pages on this machine or on HTTPS.
    const isCopied = await (navigator.clipboard?.writeText(box.value) ?? Promise.reject()).then(() => true, () => document.execCommand("copy"));
    fill(button, isCopied ? "Copied" : "Press Ctrl+C");
  }
  const button = el("button", { type: "button", "aria-live": "polite", onclick: copy }, "Copy");
  return button;
}
