// A run's steps, as bars on one time axis.

import { byId, html, redraw, setText } from "./dom.js";
import { count, duration, joined, shortPhase } from "./format.js";

export function drawTimeline(run) {
  const steps = run.timeline.map((step) => {
    const start = Date.parse(step.startedAt);
    const end = step.finishedAt ? Date.parse(step.finishedAt) : Math.max(start, Date.now());
    return { ...step, start, end };
  });
  const from = Math.min(...steps.map((step) => step.start));
  const span = Math.max(...steps.map((step) => step.end), from + 1) - from;
  redraw(byId("timeline"), steps, () => steps.map((step) => row(step, from, span)));
  setText("progress", joined(run.progress && `${run.progress} steps`, run.foldedSteps && `${count(run.foldedSteps)} more are open`));
}

function row(step, from, span) {
  const bar = html("div", { class: "bar" });
  bar.style.left = `${(100 * (step.start - from)) / span}%`;
  bar.style.width = `${(100 * (step.end - step.start)) / span}%`;
  const attempts = step.attempts > 1 && `${step.attempts} attempts`;
  return html(
    "li",
    { "data-phase": step.outcome, title: `${step.step}\nbegan ${new Date(step.start).toLocaleString()}` },
    html("span", { class: "step" }, step.step),
    html("div", { class: "track" }, bar),
    html("span", { class: "outcome" }, joined(shortPhase(step.outcome), attempts, duration(step.end - step.start))),
    ...(step.activity ? [activity(step.activity)] : []),
  );
}

function activity({ text, done, total }) {
  const meter = total ? [html("progress", { value: done ?? 0, max: total })] : [];
  return html("div", { class: "activity" }, ...meter, html("span", {}, text));
}
