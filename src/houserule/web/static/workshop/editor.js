// Writing one rule. After each change the server reads it back, and says which menus now suit it.

import { field } from "../common/controls.js";
import { el } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { button, faultLine } from "./controls.js";
import { phraseRow, written } from "./phrase.js";

/** By the rule's keys: the heading, what one phrase is called, the words to add one, and whether there may be several. */
const PARTS = {
  when: ["When", "When"],
  if: ["If", "Condition", "Add a condition", true],
  do: ["Then", "Effect", "Add an effect", true],
  test: ["Test", "Test", "Add a test"],
  pass: ["If passed", "Effect of passing", "Add an effect of passing", true],
  fail: ["If failed", "Effect of failing", "Add an effect of failing", true],
  cost: ["Cost", "Cost", "Add a cost"],
  limit: ["Limit", "Limit", "Add a limit"],
};
const AFTER_TEST = ["pass", "fail"];

/** With an `id`, it edits the rule that was once `original`. `draft` is the work so far. */
export function ruleEditor(patch, { id, original, draft: begun }, close) {
  const rows = Object.fromEntries(Object.keys(PARTS).map((key) => [key, []]));
  const name = el("input", { required: true, maxlength: 80, placeholder: "Such as Steady aim", value: begun?.name ?? "", oninput: note });
  const text = el("input", { maxlength: 1000, placeholder: "For people. The games ignore it.", value: begun?.text ?? "", oninput: note });
  const optional = el("input", { type: "checkbox", checked: begun?.optional, onchange: changed });
  const choice = el("label.row", { hidden: true }, optional, "Its owner chooses whether to use it");
  const sentence = el("p.sentence.read-back", { role: "status" });
  const more = el("small.block");
  const [general, unheard, fault] = [faultLine(), faultLine(), faultLine()];
  let menus = {};
  let checking = null;
  let isBehind = false;
  let isSaving = false;
  let isClosed = false;

  const sections = Object.fromEntries(
    Object.entries(PARTS).map(([key, [heading, , invitation]]) => {
      const list = el("div.stack");
      const add = invitation && button("quiet.add", `+ ${invitation}`, () => addUsual(key));
      return [key, { list, add, element: el("div.part", { hidden: true }, el("h3", {}, heading), el("div", {}, list, add)) }];
    }),
  );

  /** If the rule is no longer as it was, the work is saved as a new one, and overwrites nothing. */
  function draft() {
    const stored = (each) => JSON.stringify({ ...each, index: null });
    const index = patch.view.rules.findIndex((rule) => rule.id === id && stored(rule.draft) === stored(original));
    const parts = Object.fromEntries(Object.entries(rows).map(([key, each]) => [key, each.map((row) => row.phrase)]));
    return { index: index < 0 ? null : index, name: name.value, text: text.value, parts, optional: optional.checked };
  }
  function note() {
    patch.note("rule", { id, original, draft: draft() });
  }
  const formsOf = (key) => menus[AFTER_TEST.includes(key) && menus.test ? "do" : key] ?? [];

  function addRow(key, phrase) {
    const discard = () => {
      rows[key] = rows[key].filter((each) => each !== row);
      row.remove();
      Object.assign(sections[key].add, { hidden: false }).focus();
      changed();
    };
    const row = phraseRow(PARTS[key][1], phrase, changed, key !== "when" && discard);
    rows[key].push(row);
    sections[key].list.append(row);
    return row;
  }

  function addUsual(key) {
    const [form] = formsOf(key);
    const row = addRow(key, written(form));
    row.offer(formsOf(key), { form: form.title, values: {} });
    row.querySelector("select").focus();
    if (key === "cost") optional.checked = true;
    if (!PARTS[key][3]) sections[key].add.hidden = true;
    changed();
  }

  /** One question at a time, and an answer that has been overtaken is not drawn. */
  function changed() {
    note();
    isBehind = true;
    form.setAttribute("aria-busy", true);
    checking ??= (async () => {
      while (isBehind) {
        isBehind = false;
        await unheard.attempt(async () => {
          const answer = await patch.ask("try", draft());
          if (!isBehind && !isClosed) show(answer);
        });
      }
      checking = null;
      form.setAttribute("aria-busy", false);
    })();
  }

  function show(answer) {
    menus = answer.menus;
    if (!begun) {
      begun = true;
      addRow("do", written(menus.do[0]));
      return changed();
    }
    for (const [key, { element, add }] of Object.entries(sections)) {
      rows[key].forEach((row, at) => row.offer(formsOf(key), answer.readings[key][at]) && changed());
      const isOffered = formsOf(key).length > 0 && !answer.nested.includes(key) && (!AFTER_TEST.includes(key) || rows.test.length > 0);
      element.hidden = !isOffered && !rows[key].length;
      if (add) add.hidden = !isOffered || (!PARTS[key][3] && rows[key].length > 0);
    }
    choice.hidden = !menus.test && !optional.checked;
    if (isBehind) return;
    for (const [key, each] of Object.entries(rows)) each.forEach((row, at) => row.fault.show(answer.fault?.key === key && answer.fault.at === at && answer.fault.words));
    general.show(answer.fault && !answer.fault.key && answer.fault.words);
    sentence.textContent = answer.sentence;
    patch.tryOut(answer.fault ? null : { ...draft(), name: "", text: "" });
    const isAdrift = id && draft().index === null;
    more.textContent = isAdrift ? "The rule has been changed somewhere else, so this will be saved as a new one." : answer.more.length ? `Kept as the file has it: ${answer.more.join("; ")}.` : "";
  }

  const stopListening = patch.on("view", () => isSaving || changed());
  function finish() {
    isClosed = true;
    stopListening();
    patch.note("rule", null);
    patch.tryOut(null);
    close();
  }
  const save = carefully(async () => {
    await checking;
    await patch.settled();
    const faulty = [...form.querySelectorAll(".fault")].find((each) => !each.hidden && each !== fault && each !== unheard);
    if (faulty) return faulty.scrollIntoView({ block: "center" });
    isSaving = true;
    const isSaved = await fault.attempt(() => patch.edit("rule", { draft: draft() }, patch.view.revision));
    isSaving = false;
    if (isSaved) finish();
    else changed();
  });

  const form = el(
    "form.stack.editor",
    { onsubmit: (event) => (event.preventDefault(), save()) },
    el("div.fields.naming", {}, field("The rule's name", name), field("In your own words (optional)", text)),
    Object.values(sections).map((each) => each.element),
    choice,
    el("div.verdict", {}, sentence, more, general, unheard, fault, el("div.row", {}, el("button.primary", {}, "Save the rule"), button("", "Cancel", finish))),
  );
  const parts = { ...begun?.parts, when: [begun?.parts.when?.[0] ?? ""] };
  for (const [key, phrases] of Object.entries(parts)) phrases.forEach((phrase) => addRow(key, phrase));
  changed();
  return form;
}
