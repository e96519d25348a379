// Approve, reject, retry and cancel, each behind a confirmation.

import { get, post } from "./api.js";
import { byId, html, redraw, setText } from "./dom.js";

const ACTIONS = {
  approve: { label: "Approve", consequence: "Sends the signal approved.", takesData: true, look: "primary" },
  reject: { label: "Reject", consequence: "Sends the signal rejected.", takesData: true },
  retry: { label: "Retry", consequence: "It goes on from the step that failed.", look: "primary" },
  cancel: { label: "Cancel run", consequence: "Work in flight, and the runs that it started, are stopped. This cannot be undone." },
};
const RETRY_OF_COMPENSATIONS = "The compensations that failed run again. No step does.";

export function drawActions({ name, uid, entered, gates, actions, retriesCompensations }) {
  redraw(byId("actions"), { uid, entered, gates, actions, retriesCompensations }, () =>
    actions.map((action) => {
      const button = html("button", { id: action, class: ACTIONS[action].look }, ACTIONS[action].label);
      button.addEventListener("click", () => ask(action, name, { uid, entered }, gates, retriesCompensations));
      return button;
    }),
  );
}

// `seen` is the run as it was when the button was pressed. The server refuses if it has moved on since.
async function ask(action, name, seen, gates, retriesCompensations) {
  const { label, consequence, takesData } = ACTIONS[action];
  setText("refusal", "");
  const path = `runs/${encodeURIComponent(name)}`;
  const gate = byId("gate");
  gate.replaceChildren(...gates.map(({ step, visit }) => html("option", { value: visit }, step)));
  byId("gate-field").hidden = !takesData || gates.length < 2;
  gate.onchange = async () => {
    const visit = gate.value;
    const needed = await get(`${path}/answer`, { visit }).catch((error) => setText("refusal", error.message));
    // A slow reply must not fill in the data of a gate that is no longer chosen.
    if (visit === gate.value) byId("data").value = needed?.text ?? "";
  };
  if (takesData) await gate.onchange();
  setText("question", `${label} ${name}?`);
  setText("consequence", retriesCompensations ? RETRY_OF_COMPENSATIONS : consequence);
  setText("go", label);
  byId("data-field").hidden = !takesData;
  byId("back").onclick = () => byId("confirm").close();
  byId("go").onclick = async () => {
    byId("go").disabled = true;
    try {
      await post(`${path}/${action}`, { ...seen, visit: gate.value, data: byId("data").value });
      byId("confirm").close();
    } catch (error) {
      setText("refusal", error.message);
    }
    byId("go").disabled = false;
  };
  byId("confirm").showModal();
}
