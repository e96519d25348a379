// The list of runs. The server filters and pages it.

import { chosenRun, linkTo } from "./address.js";
import { get } from "./api.js";
import { byId, html, redraw, setText } from "./dom.js";
import { age, count, joined, phaseInWords } from "./format.js";

let page = 0;
let latest = 0;

export async function refreshList() {
  const asked = ++latest;
  const phase = byId("phase").value;
  const found = await get("runs", { search: byId("search").value, phase, page });
  if (asked !== latest) return;
  page = found.page;
  setText("namespace", `namespace ${found.namespace}`);
  drawPhases(found.phases);
  const rows = found.rows.map((run) => ({ ...run, age: age(run.created), chosen: run.name === chosenRun() }));
  redraw(byId("runs"), rows, () => rows.map(row));
  const last = found.skipped + rows.length;
  setText("shown", rows.length ? `${count(found.skipped + 1)}–${count(last)} of ${count(found.total)}` : "No runs");
  byId("previous").disabled = page === 0;
  byId("next").disabled = last >= found.total;
}

// In place, because replacing the options would close an open menu.
function drawPhases(counts) {
  const menu = byId("phase");
  if (!menu.length) menu.append(new Option("All phases", ""), ...Object.keys(counts).map((phase) => new Option("", phase)));
  for (const option of [...menu.options].slice(1)) {
    redraw(option, counts[option.value], (number) => [`${phaseInWords(option.value)} (${count(number)})`]);
  }
}

function row(run) {
  const link = html(
    "a",
    { href: linkTo(run.name), "data-phase": run.phase, "aria-current": run.chosen, title: run.message },
    html("span", { class: "name" }, run.name),
    html("span", { class: "age" }, run.age),
    html("span", { class: "summary" }, joined(phaseInWords(run.phase), run.progress, run.step)),
  );
  return html("li", {}, link);
}

export function onListControls(refresh) {
  const turnTo = (wanted) => {
    page = Math.max(0, wanted);
    byId("runs").scrollTop = 0;
    refresh();
  };
  byId("search").addEventListener("input", () => turnTo(0));
  byId("phase").addEventListener("change", () => turnTo(0));
  byId("previous").addEventListener("click", () => turnTo(page - 1));
  byId("next").addEventListener("click", () => turnTo(page + 1));
}
