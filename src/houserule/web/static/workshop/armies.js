// Army lists: dropping them in, seeing how they were read, and choosing those for the bots to play.

import { isCatalogue } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { get, remove, upload } from "../common/server.js";
import { counted } from "../common/words.js";
import { button, dropZone, faultLine, refill } from "./controls.js";

const FORMATS = "Rosters (.rosz, .ros, .json), spreadsheets (.xlsx, .csv) or TOML, with any catalogue that they name. Or click to choose.";

export const chosenArmies = (patch) => patch.armies.filter((army) => !army.fault && patch.noted("armies")?.includes(army.name));

export function armiesStep(patch) {
  const [list, faults] = [el("div.stack"), el("div")];
  const opened = new Set();
  let drawnAt = "";

  function choose(name, isChosen) {
    const others = chosenArmies(patch).map((army) => army.name).filter((each) => each !== name);
    patch.note("armies", isChosen ? [...others, name] : others);
  }

  async function take(files) {
    fill(faults);
    for (const file of files.sort((one, other) => isCatalogue(other) - isCatalogue(one))) {
      const fault = faults.appendChild(faultLine());
      await fault.attempt(async () => {
        const { name } = await upload("army", file, { rules: patch.name });
        choose(name, true);
        opened.add(name);
        await patch.loadArmies();
      });
    }
  }

  const discard = (name) =>
    button("quiet", "Remove", carefully(async () => {
      if (!confirm(`Remove ${name} from the workshop? Your own file is not touched.`)) return;
      await remove(`/api/armies/${encodeURIComponent(name)}`);
      await patch.loadArmies();
    }), { "aria-label": `Remove ${name}` });

  function card({ name, title, points, units, is_upload, fault }) {
    const isChosen = chosenArmies(patch).some((army) => army.name === name);
    const box = el("input", { type: "checkbox", checked: isChosen, disabled: Boolean(fault), "data-key": name, onchange: () => choose(name, box.checked) });
    const facts = fault ? "" : `${counted(points, "point")} · ${counted(units.length, "unit")} · ${is_upload ? name : "comes with the game"}`;
    const muster = el("div.stack");
    const ontoggle = () => {
      opened[details.open ? "add" : "delete"](name);
      const line = faultLine();
      if (details.open) fill(muster, line), line.attempt(async () => fill(muster, musterOf(await get(`${patch.address}/armies/${encodeURIComponent(name)}`))));
    };
    const details = el("details", { open: opened.has(name), ontoggle }, el("summary", {}, "What was read"), muster);
    const head = el("div.row", {}, el("label.row.grows", {}, box, el("h3", {}, title), el("small", {}, facts)), is_upload && discard(name));
    return el("article.army", {}, head, fault ? el("p.fault", {}, fault) : details);
  }

  function draw() {
    drawnAt = patch.view.revision;
    refill(list, patch.armies.map(card), patch.catalogues.map((name) => el("div.row", {}, el("small.grows", {}, `Catalogue: ${name}`), discard(name))));
  }
  const catchUp = () => drawnAt !== patch.view.revision && draw();

  patch.on("armies", draw);
  patch.on("view", () => list.offsetParent && catchUp());
  draw();
  const about = "Tick the armies for the bots to play. One alone meets each of the game's own. With none ticked, those meet one another.";
  return Object.assign(el("div.stack", {}, dropZone("Drop in army lists", FORMATS, take, true), faults, el("p.soft", {}, about), list), { opened: catchUp });
}

function musterOf({ points, units, unmodelled, notices, rules }) {
  const ignored = [...new Set(unmodelled.map((each) => each.unit))].map((name) => [name, unmodelled.filter((each) => each.unit === name)]);
  const lines = (heading, items) => items.length > 0 && el("div", {}, el("b", {}, heading), el("ul", {}, items.map((item) => el("li", {}, item))));
  const unit = ({ name, models, points, lines }) =>
    el("li", {}, el("b", {}, name), " ", el("small", {}, `${counted(models, "model")}, ${counted(points, "point")}`), el("pre", {}, lines.join("\n")));
  return [
    el(
      "div.unmodelled",
      { class: unmodelled.length ? "some" : "" },
      lines("Not modelled, so the games ignore it", ignored.map(([name, each]) => `${name}: ${each.map((it) => it.what).join("; ")}`)) || "Everything in this list is modelled.",
      lines("Notes", notices),
      lines("Its own rules", rules),
    ),
    el("small", {}, `As your patch fields it: ${counted(points, "point")}.`),
    el("ul.plain-list", {}, units.map(unit)),
  ];
}
