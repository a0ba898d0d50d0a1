// Questions with several parts to their answer: some of the options, or a place for each item.

import { el } from "../common/dom.js";
import { inWords } from "../common/words.js";
import { Pointers } from "./options.js";

/** @returns {import("./prompt.js").Asked} */
export function picking(table) {
  const { options, least, most, default: usual } = table.view.question;
  const pointers = new Pointers(table);
  const boxes = options.map((_, number) =>
    el("input", { type: "checkbox", checked: usual.includes(number), onchange: () => count(number) }),
  );
  const taken = () => boxes.flatMap((box, number) => (box.checked ? [number] : []));
  const confirm = el("button.primary", { onclick: () => table.act("answer", { answer: taken() }) });

  function count(changed) {
    if (most === 1 && boxes[changed]?.checked) boxes.forEach((box, number) => (box.checked = number === changed));
    const { length } = taken();
    confirm.disabled = length < least || length > most;
    confirm.textContent = length ? `Confirm ${length} of ${options.length}` : "Confirm none";
    pointers.light(taken());
  }

  count();
  const limit = Math.min(most, options.length);
  const wanted = least === limit ? least : least ? `from ${least} to ${limit}` : limit < options.length ? `up to ${limit}` : "any";
  return {
    lead: el("p.soft", {}, `Take ${wanted}.`),
    body: el("div.options", {}, boxes.map((box, number) => el("label.option", {}, box, pointers.faceOf(number)))),
    foot: confirm,
    tap(touch) {
      const numbers = pointers.under(touch);
      if (numbers.length === 1) {
        boxes[numbers[0]].checked = !boxes[numbers[0]].checked;
        count(numbers[0]);
      }
      return numbers.length === 1;
    },
    close: () => pointers.close(),
  };
}

/** @returns {import("./prompt.js").Asked} */
export function assigning(table) {
  const { items, slots, default: usual } = table.view.question;
  const names = toldApart(slots);
  const lists = usual.map((slot) => el("select", { value: slot }, names.map((name, value) => el("option", { value }, name))));
  const answer = () => table.act("answer", { answer: lists.map((list) => Number(list.value)) });
  return {
    body: toldApart(items).map((item, number) => el("label.setting", {}, item, lists[number])),
    foot: el("button.primary", { onclick: answer }, "Confirm"),
  };
}

/** Those of one name are numbered. */
function toldApart(names) {
  return names.map((name, place) => {
    const alike = (some) => some.filter((each) => each === name).length;
    const spoken = /^[a-z-]+$/.test(name) ? inWords(name) : name;
    return alike(names) > 1 ? `${spoken} ${alike(names.slice(0, place + 1))}` : spoken;
  });
}
