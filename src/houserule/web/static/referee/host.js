// The host's page of the referee: setting up a game for a real table, and getting it onto a phone.

import { card, closer, field, showDialog } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully, topBar } from "../common/frame.js";
import { get, post } from "../common/server.js";
import { when } from "../common/words.js";
import { battlePicker } from "../lobby/battle.js";
import { addressMenu, copyButton } from "../lobby/company.js";
import { askToRemove, standing, versus } from "../lobby/kept.js";
import { rulesPicker } from "../lobby/rules.js";

function showLink(token, addresses) {
  const [address, otherAddresses] = addressMenu(addresses, write);
  const box = el("input", { readonly: true, onfocus: () => box.select() });
  const code = addresses.length > 0 && el("img.code", { alt: "A QR code of the link" });
  function write() {
    box.value = `${address.value}/referee/${token}`;
    if (code) code.src = `/api/bouts/${token}/code.svg?address=${address.selectedIndex}`;
  }
  write();
  showDialog("Open it on a phone", code,
    code
      ? el("p.soft", {}, "Point the camera at this code. The phone must be on the same network. Both players can hold the link.")
      : el("p.caution", {}, "No phone can reach houserule yet. Stop it, and start it with ", el("code", {}, "houserule serve --host 0.0.0.0"),
        ". This game is kept: find it on this page, and press Link for its QR code."),
    el("div.link", {}, field("The link", box), copyButton(box)),
    otherAddresses,
    el("div.row", {}, el("a.button.primary", { href: `/referee/${token}` }, "Open it here"), closer("Close")));
}

async function open() {
  const [{ addresses }, offers] = await Promise.all([get("/api/library"), get("/api/offers")]);
  const start = el("button.primary", { disabled: true, onclick: carefully(begin) }, "Start refereeing");
  const battle = battlePicker(start);
  const dice = el("fieldset.choices", {}, el("legend.spoken", {}, "Dice"),
    card({ name: "dice", value: "real", checked: true }, el("b", {}, "We roll real dice"), el("small", {}, "Tap in what they show.")),
    card({ name: "dice", value: "rolled" }, el("b", {}, "Roll for us"), el("small", {}, "You can change this during the game.")));
  const rest = el("div.stack", {}, battle, el("section.panel.stack", {}, el("h2", {}, "Dice"), dice), el("div.start", {}, battle.summary, start));
  const regret = el("p.panel", { role: "status" });
  const heading = el("h2", { tabindex: -1 }, "Your refereed games");
  const list = el("ul.games");
  const kept = el("section.panel", {}, heading, list);

  async function begin() {
    const { token } = await post("/api/bouts", { ...battle.chosen(), rolls: dice.querySelector(":checked").value === "rolled" });
    await refresh();
    showLink(token, addresses);
  }

  const row = (game) => el("li.game", {},
    el("div", {}, el("b", {}, versus(game.sides)), el("small", {}, game.title), el("small", {}, el("span.standing", {}, standing(game)), ` · ${when(game.played)}`)),
    el("div.row", {},
      el("button", { class: !game.over && "primary", onclick: () => showLink(game.token, addresses) }, "Link"),
      el("a.button", { href: `/referee/${game.token}` }, "Open"),
      el("button.quiet", { onclick: () => askToRemove(game, `/api/bouts/${game.id}`, () => refresh().then(() => heading.focus())) }, "Remove")));

  async function refresh() {
    const games = await get("/api/bouts");
    fill(list, games.map(row), !games.length && el("li.soft", {}, "None yet. Every game is kept here as you play it."));
  }

  const picker = rulesPicker(offers, (rules, titles, chosen) => {
    rest.hidden = !chosen.some((offer) => offer.referee);
    regret.hidden = !rest.hidden;
    fill(regret, `${titles.join(" + ")} has no referee, sorry. You can `, el("a", { href: `/?${new URLSearchParams({ rules })}` }, "play it in the browser"),
      ", or choose other rules. A patch has the referee of the rules that it changes.");
    if (!rest.hidden) battle.offer(rules, titles, chosen.some((offer) => offer.referees_ground));
  });
  document.body.append(el("main.column.stack", {}, el("h1", {}, "Referee a real game"),
    el("p.soft", {}, "Play with your own models, and let a phone keep track. There are no positions to enter."), picker, regret, rest, kept));
  picker.choose(new URLSearchParams(location.search).get("rules") ?? "") || picker.choose((offers.find((offer) => offer.referee) ?? offers[0]).name);
  await refresh();
}

// A file that misses its place would otherwise be opened in place of the page.
for (const kind of ["dragover", "drop"]) addEventListener(kind, (event) => event.preventDefault());
document.body.append(topBar("/referee"));
carefully(open)();
