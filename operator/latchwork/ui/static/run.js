// The chosen run: its heading, graph, timeline and state.

import { drawActions } from "./actions.js";
import { chosenRun } from "./address.js";
import { get } from "./api.js";
import { byId, setText } from "./dom.js";
import { count, phaseInWords } from "./format.js";
import { drawGraph, drawGraphNote } from "./graph.js";
import { drawTimeline } from "./timeline.js";

let latest = 0;
let shownUid = null;
let stateKey = null;

export async function refreshRun() {
  const asked = ++latest;
  const name = chosenRun();
  if (!name) return showInstead("Choose a run to see what it waits for.");
  const path = `runs/${encodeURIComponent(name)}`;
  // A slow reply must not overwrite what a later request has drawn.
  const load = (part, draw, fail) =>
    get(path + part).then(
      (reply) => asked === latest && draw(reply),
      (error) => asked === latest && fail(error.message),
    );

  await load("", (run) => {
    drawRun(run);
    const keepState = (state) => {
      stateKey = run.stateKey;
      drawState(name, state);
    };
    return Promise.all([
      load("/graph", drawGraph, drawGraphNote),
      run.stateKey !== stateKey && load("/state", keepState, clearState),
    ]);
  }, showInstead);
}

function showInstead(text) {
  setText("placeholder", text);
  byId("placeholder").hidden = false;
  byId("run").hidden = true;
  document.title = "Latchwork";
}

function drawRun(run) {
  if (run.uid !== shownUid) {
    shownUid = run.uid;
    drawGraphNote("");
    clearState("");
  }
  byId("placeholder").hidden = true;
  byId("run").hidden = false;
  document.title = `${run.name} · Latchwork`;
  setText("run-name", run.name);
  setText("run-phase", phaseInWords(run.phase));
  byId("run-phase").dataset.phase = run.phase;
  setText("run-message", [run.reason, run.message].filter(Boolean).join(": "));
  const spending = [run.spent && `Spent: ${run.spent}`, run.spentError && `Not counted: ${run.spentError}`];
  setText("run-spent", spending.filter(Boolean).join(". "));
  byId("run-spent").hidden = !spending.some(Boolean);
  drawActions(run);
  drawTimeline(run);
}

function drawState(name, { text, length, cut }) {
  setText("state", text);
  setText("state-note", cut ? `the start of ${count(length)} characters; latchwork state ${name} prints all` : "");
}

function clearState(note) {
  stateKey = null;
  setText("state", "");
  setText("state-note", note);
}
