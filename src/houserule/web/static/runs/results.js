// Runs as they go and when they have ended, and the reports of earlier ones.

import { el, fill } from "../common/dom.js";
import { when } from "../common/words.js";
import { QUESTIONS } from "./form.js";

const REPORTS_SHOWN = 200;
const STATES = { running: "Playing", stopping: "Stopping", stopped: "Stopped", failed: "Could not run", finished: "Finished" };

export const isGoing = (run) => run.state === "running" || run.state === "stopping";

const count = (number) => number.toLocaleString("en");
const lasting = (seconds) => (seconds < 90 ? `${Math.max(1, Math.round(seconds))} s` : `${Math.round(seconds / 60)} min`);
const addressOf = (name) => `/reports/${encodeURIComponent(name)}`;

/** The share that is done and the words for it. A run to a precision cannot know its length. */
function headway({ order, done, total, seconds }) {
  if (!done) return [null, "Setting out the armies…"];
  if (order.minutes) return [seconds / 60 / order.minutes, `${count(done)} games, about ${lasting(order.minutes * 60 - seconds)} left`];
  if (order.precision || total <= done) return [null, `${count(done)} games so far`];
  const left = done > 20 ? `, about ${lasting((seconds / done) * (total - done))} left` : "";
  return [done / total, `${count(done)} of ${count(total)} games${left}`];
}

function outcome(run) {
  const claims = run.claims?.map(({ verdict, words }) => el("li", {}, el(`b.runs-verdict.${verdict}`, {}, verdict), words));
  return [
    run.error && el("p.runs-error", { role: "alert" }, run.error),
    run.failed > 0 && el("p.runs-error", {}, `${count(run.failed)} games failed. The report lists them.`),
    run.sentences?.length > 0 && el("ul", {}, run.sentences.map((sentence) => el("li", {}, sentence))),
    claims?.length > 0 && el("ul.runs-claims", {}, claims),
    run.state === "stopped" && el("p.soft", {}, "Run it again, and it goes on from the games that were played."),
    run.report && el("a.button.primary", { href: addressOf(run.report), target: "_blank" }, "Read the report"),
  ];
}

export function runCard(stop) {
  let shown;
  const [title, state, words, body] = [el("h3"), el("b.runs-state", { role: "status" }), el("span.soft"), el("div")];
  const bar = el("progress", { "aria-label": "Games played" });
  const button = el("button", { onclick: () => stop(shown) }, "Stop");
  const card = el("article.runs-card", {}, el("div.row", {}, title, state, words, button), bar, body);
  card.show = (run) => {
    const [share, progress] = headway(run);
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
    const ended = run.report ? `${count(run.done)} games in ${lasting(run.seconds)}` : when(run.began);
    words.textContent = isGoing(run) ? progress : ended;
    if (run.state !== shown?.state) {
      title.textContent = `${QUESTIONS[run.order.kind].name} of ${run.order.rules.replace(/\.toml$/, "")}`;
      state.textContent = STATES[run.state];
      card.dataset.state = run.state;
      bar.hidden = button.hidden = !isGoing(run);
      button.disabled = run.state !== "running";
      fill(body, isGoing(run) ? [] : outcome(run));
    }
    shown = run;
  };
  return card;
}

export function reportList(reports) {
  const rows = reports.slice(0, REPORTS_SHOWN).map(({ name, title, written }) =>
    el("li", {}, el("a", { href: addressOf(name), target: "_blank" }, title), el("small", {}, when(written)), el("a", { href: addressOf(name), download: name, "aria-label": `Download ${title}` }, "Download")),
  );
  return rows.length > 0 && el("details", {}, el("summary", {}, `Past reports (${rows.length})`), el("ul.runs-reports", {}, rows));
}
