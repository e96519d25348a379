// Keeps the page up to date.

import { get } from "./api.js";
import { byId, setText } from "./dom.js";
import { onListControls, refreshList } from "./list.js";
import { refreshRun } from "./run.js";

const LEAST_PAUSE_MS = 250;
const RETRY_PAUSE_MS = 2000;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const refresh = () => Promise.all([refreshList(), refreshRun()]);

function showTrouble(text) {
  setText("trouble", text);
  byId("trouble").title = text;
}

const report = (error) => showTrouble(error.message);

async function follow() {
  let version = -1;
  for (;;) {
    while (document.hidden && version >= 0) await pause(LEAST_PAUSE_MS);
    try {
      const change = await get("changes", { after: version });
      version = change.version;
      showTrouble(change.trouble);
      const began = performance.now();
      await refresh();
      // The costlier the graph, the less often a busy namespace has it read.
      await pause(Math.max(LEAST_PAUSE_MS, 2 * (performance.now() - began)));
    } catch (error) {
      report(error);
      await pause(RETRY_PAUSE_MS);
    }
  }
}

onListControls(() => refreshList().catch(report));
addEventListener("hashchange", () => refresh().catch(report));
byId("fit").addEventListener("click", () => {
  byId("fit").setAttribute("aria-pressed", byId("canvas").classList.toggle("fit"));
});
follow();
