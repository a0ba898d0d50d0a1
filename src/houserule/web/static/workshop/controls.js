// The controls that the workshop's parts share.

import { el, fill } from "../common/dom.js";
import { capital } from "../common/words.js";

export const button = (kind, label, onclick, more = {}) => el(`button.${kind}`, { type: "button", onclick, ...more }, label);

/** @param {[string, string, string?][]} choices each a value, a label and perhaps a meaning */
export const options = (choices) => choices.map(([value, label, title]) => el("option", { value, title: title || null }, label));

export const menu = (choices, attributes) => el("select", attributes, options(choices));

/** Where a refusal is shown, beside its cause. */
export function faultLine() {
  const line = el("p.fault", { role: "alert", hidden: true });
  const plainly = (words) => (/^[^:]+\.\w+:/.test(words) ? words : capital(words)).replace(/`([^`]*)`/g, "“$1”");
  const show = (words) => Object.assign(line, { textContent: words ? plainly(words) : "", hidden: !words });
  return Object.assign(line, {
    show,
    /** Whether the server accepted the deed. */
    async attempt(deed) {
      try {
        await deed();
      } catch (error) {
        if (error.status === undefined) throw error;
        show(error.message);
        return false;
      }
      show("");
      return true;
    },
  });
}

/** As `fill`, but the keyboard stays with the control that has the same `data-key`. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.dataset.key;
  fill(element, ...children);
  if (focused?.isConnected) focused.focus({ preventScroll: true });
  else if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Files may be dropped on it, or chosen by a click or a key. */
export function dropZone(title, note, take, multiple = false) {
  const input = el("input.spoken", { type: "file", multiple });
  input.addEventListener("change", () => {
    take([...input.files]);
    input.value = "";
  });
  const zone = el("label.drop-zone", {}, input, el("b", {}, title), el("small", {}, note));
  zone.addEventListener("dragover", () => zone.classList.add("over"));
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    zone.classList.remove("over");
    take([...event.dataTransfer.files]);
  });
  return zone;
}
