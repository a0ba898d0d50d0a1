// Starting a patch, or opening one.

import { field } from "../common/controls.js";
import { el, fill } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { get, post, remove, upload } from "../common/server.js";
import { capital, when } from "../common/words.js";
import { button, dropZone, faultLine } from "./controls.js";
import { addressOf, forget } from "./patch.js";

const linkTo = (name) => `/workshop?${new URLSearchParams({ patch: name })}`;

export async function shelf() {
  const { bases, patches } = await get("/api/workshop");
  const fault = faultLine();
  const take = ([file]) => file && fault.attempt(async () => location.assign(linkTo((await upload("patch", file)).name)));
  const kept = el("ul.plain-list", {}, patches.map(keptPatch));
  return el(
    "div.stack",
    {},
    el("header", {}, el("h1", {}, "The workshop"), el("p.soft", {}, "Change a game's rules, see the odds move, and have the bots try it out.")),
    el(
      "div.shelf",
      {},
      newPatch(bases),
      el(
        "section.panel.stack",
        {},
        el("h2", {}, "Your patches"),
        patches.length ? kept : el("p.soft", {}, "None yet. Those that you start or drop in are kept here."),
        dropZone("Drop in a patch file", "A .toml file, yours or a friend's. Or click to choose one.", take),
        fault,
      ),
    ),
  );
}

function keptPatch({ name, title, base, saved }) {
  const discard = carefully(async () => {
    if (!confirm(`Remove “${title}” for good? Its reports and games stay.`)) return;
    await remove(addressOf(name));
    forget(name);
    item.remove();
  });
  const about = el("div.grows", {}, el("a", { href: linkTo(name) }, title), el("small.block", {}, [base, name, when(saved)].filter(Boolean).join(" · ")));
  const item = el("li.row", {}, about, button("quiet", "Remove", discard, { "aria-label": `Remove ${title}` }));
  return item;
}

function newPatch(bases) {
  const title = el("input", { required: true, maxlength: 80, placeholder: "Such as Steady hands" });
  const joins = el("div.row");
  const fault = faultLine();
  const chosen = () => bases.find((each) => each.name === form.elements.base.value);
  const offerJoins = () => {
    const { name, game, is_patch } = chosen();
    const others = bases.filter((each) => is_patch && each.is_patch && each.game === game && each.name !== name);
    fill(joins, others.map((each) => el("label.row", {}, el("input", { type: "checkbox", value: each.name }), `Join it with ${capital(each.name)}`)));
  };
  const cards = bases.map(({ name, title, game, is_patch }, at) =>
    el(
      "label.base-card",
      {},
      el("input", { type: "radio", name: "base", value: name, checked: !at, onchange: offerJoins }),
      el("b", {}, capital(name)),
      el("span", {}, title),
      el("small", {}, is_patch ? `Built on ${game}` : "A whole game"),
    ),
  );
  const start = carefully(() =>
    fault.attempt(async () => {
      const joined = [...joins.querySelectorAll(":checked")].map((box) => box.value);
      location.assign(linkTo((await post("/api/workshop", { title: title.value, bases: [chosen().name, ...joined] })).name));
    }),
  );
  const form = el(
    "form.panel.stack",
    { onsubmit: (event) => (event.preventDefault(), start()) },
    el("h2", {}, "Start a patch"),
    el("fieldset.base-cards", {}, el("legend.soft", {}, "Which game does it change?"), cards),
    joins,
    el("div.row.ends", {}, field("Its name", title), el("button.primary", {}, "Start")),
    fault,
  );
  offerJoins();
  return form;
}
