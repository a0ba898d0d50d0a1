// The keys for typing in a handful of real dice.

import { crest } from "../common/controls.js";
import { el, fill } from "../common/dom.js";

// So few dice are sent at their last key. More wait to be looked over.
const SENT_AT_ONCE = 2;
const MOST_KEYS = 20;

/** `send` is given the faces, or null to have them rolled. The pad's `.type(key)` takes a key of a keyboard. */
export function dicePad({ text, count, sides, note, side }, send) {
  let faces = [];
  const tray = el("div.tray", { "aria-live": "polite" });
  const foot = el("div.pad-foot");

  function add(face, times = 1) {
    if (faces.length === count || !(face >= 1 && face <= sides)) return;
    faces = faces.concat(Array(times).fill(face));
    if (faces.length === count && count <= SENT_AT_ONCE) send(faces.splice(0));
    redraw();
  }

  function rubOut() {
    faces.pop();
    redraw();
  }

  const back = el("button", { "aria-label": "Take back the last die", onclick: rubOut }, "⌫");
  const rest = el("button", { onclick: () => (faces.length ? add(faces.at(-1), count - faces.length) : send(null)) });
  const enter = el("button.primary", { onclick: () => send(faces) }, "Enter");

  function redraw() {
    const left = count - faces.length;
    fill(tray, faces.map((face) => el("span.die", {}, face)), left > 0 && count > 1 && el("small", {}, `${left} to go`));
    fill(rest, !faces.length ? "Roll for us" : left > 1 ? `The other ${left} are ${faces.at(-1)}s` : `The last is a ${faces.at(-1)}`);
    [back.disabled, rest.hidden, enter.hidden] = [!faces.length, !left, left > 0];
    back.hidden = count === 1;
  }

  function typed(event) {
    add(Math.round(event.target.valueAsNumber));
    event.target.value = "";
  }

  const keys = sides > MOST_KEYS
    ? el("input", { type: "number", inputmode: "numeric", min: 1, max: sides, "aria-label": `A die, from 1 to ${sides}`, onchange: typed })
    : el("div.faces", { vars: { "--across": sides <= 6 ? 3 : 5 } },
      Array.from({ length: sides }, (_, below) => el("button", { "data-key": `face ${below}`, onclick: () => add(below + 1) }, below + 1)));
  fill(foot, back, rest, enter);
  redraw();
  const pad = el("section.pad", { "aria-label": "Dice" },
    el("h2", {}, crest(side), text), el("p", {}, `Roll ${count > 1 ? `${count} ` : "a "}D${sides}`, note && `: ${note}`), tray, keys, foot);
  return Object.assign(pad, {
    type(key) {
      if (key === "Backspace") rubOut();
      else if (/^\d$/.test(key) && sides <= 10) add(Number(key) || 10);
      else if (key === "Enter" && faces.length === count) send(faces);
      else return false;
      return true;
    },
  });
}
