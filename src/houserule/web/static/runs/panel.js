// The workshop's last step: put a question to the bots, watch them play, and read the answer.

import { el, fill } from "../common/dom.js";
import { carefully } from "../common/frame.js";
import { get, post } from "../common/server.js";
import { orderForm } from "./form.js";
import { isGoing, reportList, runCard } from "./results.js";

const POLL_MS = 700;
const RUNS_SHOWN = 3;

/**
 * @param {() => {rules: string, armies: string[]} | Promise<{rules: string, armies: string[]}>} subject
 * @returns {HTMLElement & {refresh: () => Promise<void>}} call `refresh` when the rules have changed
 */
export function runsPanel(subject) {
  document.head.append(el("link", { rel: "stylesheet", href: "/static/runs/runs.css" }));
  const cards = new Map();
  const runs = el("div.stack.runs-list");
  const reports = el("div");
  let timer;
  let menusAsked = 0;

  const form = orderForm(
    carefully(async (order) => {
      const { rules, armies } = await subject();
      await post("/api/runs", { ...order, rules, armies });
      await look();
      runs.scrollIntoView({ block: "nearest" });
    }),
  );

  const stop = carefully(async (run) => {
    await post(`/api/runs/${run.id}/stop`);
    await look();
  });

  async function look() {
    clearTimeout(timer);
    let latest;
    try {
      latest = (await get("/api/runs")).slice(0, RUNS_SHOWN);
      if (!latest.some(isGoing)) fill(reports, reportList(await get("/api/reports")));
    } catch {
      timer = setTimeout(look, 5 * POLL_MS);
      return;
    }
    for (const run of latest) {
      if (!cards.has(run.id)) cards.set(run.id, runCard(stop));
      cards.get(run.id).show(run);
    }
    // Cards stay where they are, so that the one with the keyboard's focus keeps it.
    const wanted = latest.map((run) => cards.get(run.id));
    if (wanted.some((card, at) => runs.children[at] !== card)) fill(runs, wanted);
    form.setBusy(latest.some(isGoing));
    if (latest.some(isGoing)) timer = setTimeout(look, POLL_MS);
  }

  async function refresh() {
    const asked = ++menusAsked;
    const rules = (await subject())?.rules;
    // The editor says what is wrong with rules that do not load, and a run would too.
    const menus = rules && (await get("/api/runs/menus", { rules }).catch(() => null));
    if (menus && asked === menusAsked) form.offer(menus);
  }

  look();
  queueMicrotask(refresh);
  return Object.assign(el("div.runs.stack", {}, form, runs, reports), { refresh });
}
