// The designer's page: people's games by rule set, and a place to drop the files that testers send.

import { closer, showDialog } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully, topBar } from "../common/frame.js";
import { get, remove, upload } from "../common/server.js";
import { counted, inWords } from "../common/words.js";
import { postBox } from "./posts.js";

const OUTCOMES = { new: "new", amended: "amended", known: "already here" };

const list = el("div.stack.rule-sets");
const news = el("div", { role: "status" });
const chooser = el("input", { type: "file", multiple: true, hidden: true, onchange: () => take([...chooser.files]) });
const importer = el("button.primary", { onclick: () => chooser.click() }, "Import testers' files");

/** One bad file does not hold up the others. */
async function take(files) {
  const tally = new Map();
  const faults = [];
  for (const file of files) {
    try {
      const { was } = await upload("tester", file);
      tally.set(was, (tally.get(was) ?? 0) + 1);
    } catch (error) {
      if (error.status === undefined) throw error;
      faults.push(error.message.startsWith(file.name) ? error.message : `${file.name}: ${error.message}`);
    }
  }
  chooser.value = "";
  await carefully(load)();
  const counts = [...tally].map(([was, count]) => `${count} ${OUTCOMES[was]}`);
  fill(news, counts.length > 0 && el("p.good", {}, `Imported: ${counts.join(", ")}.`), faults.map((fault) => el("p.bad", {}, fault)));
}

async function load() {
  const { rule_sets: ruleSets, unread } = await get("/api/testers");
  const empty = el("p.panel.soft", {}, "No games yet. Finish a game here and review it, or import a file that a tester has sent you.");
  fill(list, ruleSets.length ? ruleSets.map(ruleSet) : empty, unread.map((why) => el("p.bad", {}, `Not read: ${why}`)));
}

function ruleSet({ title, games, groups, topics }) {
  return el(
    "section.panel",
    { "aria-label": title },
    el("h2", {}, title, " ", el("small", {}, counted(games, "game"))),
    el("div.halves", {}, el("div.stack", {}, groups.map(group)), el("div.stack", {}, topics.length ? topics.map(topic) : el("p.soft", {}, "No notes yet."))),
  );
}

function group({ setting, count, other_version: otherVersion, figures, games }) {
  const row = ({ label, text, games }) => el("tr", {}, el("th", { scope: "row" }, label), el("td", {}, text), el("td.soft", {}, counted(games, "game")));
  return el(
    "div.group",
    { class: otherVersion && "other-version" },
    el("h3", {}, setting, " ", el("small", {}, count)),
    otherVersion ? el("p.mark", {}, otherVersion) : null,
    figures.length > 0 && el("table", {}, el("tbody", {}, figures.map(row))),
    el("ul", {}, games.map(game)),
  );
}

function game({ id, played, sides, result, timing, mostly_left: isMostlyLeft, ratings }) {
  const [address, title] = [`/api/testers/${id}`, sides.join(" against ")];
  const stars = ({ author, rating }) =>
    el("div", {}, el("span.rating", { role: "img", "aria-label": `${rating} of 5` }, "★".repeat(rating).padEnd(5, "☆")), " ", el("small", {}, author));
  const read = carefully(async () => {
    const file = el("a.button", { href: `${address}/file`, download: "" }, "The tester's file");
    popUp(title, postBox(await get(`${address}/posts`)), file);
  });
  const forget = carefully(async () => {
    await remove(address);
    document.querySelector("dialog")?.close();
    await load();
    importer.focus();
  });
  const ask = () => popUp("Remove this game?", el("p", {}, `${title}. Its ratings and notes go with it.`), el("button.primary", { onclick: forget }, "Remove"));
  return el(
    "li",
    {},
    el(
      "div",
      {},
      el("b", {}, title),
      isMostlyLeft && [" ", el("span.mark", {}, "mostly left to the bot")],
      el("div", {}, el("small", {}, `${new Date(played).toLocaleDateString(undefined, { dateStyle: "medium" })}. ${result}. ${timing}`)),
      ratings.map(stars),
    ),
    el(
      "div.row",
      {},
      el("button", { onclick: read, "aria-label": `Battle report of ${title}` }, "Report"),
      el("button.quiet", { onclick: ask, "aria-label": `Remove ${title}` }, "Remove"),
    ),
  );
}

function topic({ rule, summary, notes }) {
  const quote = ({ text, author, setting, marks }) =>
    el("blockquote", {}, el("p", {}, text), el("small", {}, `${author} · ${setting}`, marks.map((mark) => [" · ", el("span.mark", {}, mark)])));
  return el("div", {}, el("h3", {}, rule === null ? "The game as a whole" : inWords(rule)), el("small", {}, summary), notes.map(quote));
}

function popUp(title, content, action) {
  showDialog(title, content, el("div.row", {}, closer("Close"), action));
}

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  take([...event.dataTransfer.files]);
});

const intro = "Games that people have played and reviewed. The workshop's playtests show them beside the bots' games, and never mix them in.";
const aside = "Brackets hold 95% ranges. A score counts a win as 100% and a draw as 50%. Each rule set's latest game is taken for its current version.";
fill(
  document.body,
  topBar("/testers"),
  el(
    "main.column.stack.testers",
    {},
    el("div", {}, el("h1", {}, "Testers' games"), el("p.soft", {}, intro)),
    el("div.row", {}, importer, chooser, el("span.soft", {}, "or drop them on this page")),
    news,
    list,
    el("small", {}, aside),
  ),
);
carefully(load)();
