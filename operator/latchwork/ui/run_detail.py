"""What the page shows of one run, and what it may do to it."""

import hashlib
import json
from contextlib import suppress

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.failures import StepFailure
from latchwork.api.names import WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.api.signals import ANSWERS, APPROVED, REJECTED, WaitForDecision
from latchwork.api.times import timestamp
from latchwork.client.addressing import Signal
from latchwork.client.connection import Connection
from latchwork.client.reader import Reader
from latchwork.client.signalling import send
from latchwork.files.documents import parse_documents
from latchwork.model.definition.references import lookup
from latchwork.model.family.spending import spent_text
from latchwork.model.values import encode
from latchwork.model.views.outline import sample
from latchwork.model.views.stored_run import StoredRun, snapshot_of
from latchwork.ui.run_list import Row

MAX_STATE_CHARACTERS = 100_000
_SIGNALS = {"approve": APPROVED, "reject": REJECTED}


async def describe(connection: Connection, run: Json) -> Json:
    """Returns a run's heading, timeline and buttons."""
    status, stored, row = run.get("status", {}), await Reader(connection).run(snapshot_of(WORKFLOWS, run)), Row.of(run)
    views, folded = sample(stored.open_steps)
    timeline = list(status.get("history", ()))
    for view in views:
        began, attempts = timestamp(view.frame.started_at), view.frame.summary.attempt
        timeline.append({"step": view.label, "outcome": view.phase, "startedAt": began, "attempts": attempts})
        if activity := view.frame.summary.activity:
            timeline[-1]["activity"] = {"text": str(activity), "done": activity.done, "total": activity.total}
    return row._asdict() | {
        "uid": run["metadata"]["uid"],
        "reason": "" if row.reason == row.phase else row.reason,
        # This number grows with each visit of a step. A retry is a new visit of the same frame.
        "entered": stored.record.last_seq + stored.record.retries,
        "spent": spent_text(run["spec"], status),
        "spentError": status.get("spentError", ""),
        "timeline": timeline,
        "foldedSteps": sum(folded.values()),
        "gates": [{"step": name, "visit": gate.visit} for name, gate in stored.gates.items()],
        "actions": _actions(stored),
        "retriesCompensations": stored.can_retry_compensations,
        "stateKey": hashlib.sha256(encode([status.get("state"), status.get("stateRef")])).hexdigest(),
    }


def _actions(run: StoredRun) -> list[str]:
    if run.snapshot.final:
        return ["retry"] if run.can_retry else []
    if run.snapshot.cancel:
        return []
    waits_for_signal = any(view.phase == Phase.WAITING_FOR_SIGNAL for view in run.open_steps)
    # The status lists only the first signals that the run waits for.
    decides = any(isinstance(gate.wait, WaitForDecision) for gate in run.gates.values())
    awaited = (*run.record.waiting_for, *(ANSWERS if decides else ())) if waits_for_signal else ()
    return [*(action for action, signal in _SIGNALS.items() if signal in awaited), "cancel"]


async def state_text(connection: Connection, run: Json) -> Json:
    """Returns the state as text, because JavaScript would round large integers."""
    state = await connection.state(run)
    if len(text := _indented(state)) > MAX_STATE_CHARACTERS:
        # Put the smallest values first, so that one large value does not hide the rest.
        text = _indented(dict(sorted(state.items(), key=lambda entry: len(encode(entry[1])))))
    return {"text": text[:MAX_STATE_CHARACTERS], "length": len(text), "cut": len(text) > MAX_STATE_CHARACTERS}


async def answer_text(connection: Connection, run: Json, visit: str) -> str:
    """Returns the data that a gate needs in an answer: its `match`, and its `correlationKey`."""
    reader = Reader(connection)
    stored = await reader.run(snapshot_of(WORKFLOWS, run))
    data: Json = {}
    if gate := next((gate for gate in stored.gates.values() if gate.visit == visit), None):
        data |= gate.wait.match or {}
        if key := gate.wait.correlation_key:
            with suppress(StepFailure):
                data[key] = lookup(await reader.input_of(stored, gate.frame), key)
    return _indented(data) if data else ""


def _indented(data: Json) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False)


async def act(connection: Connection, run: Json, action: str, *, uid: str, entered: int, visit: str, data: str) -> None:
    """Carries out a button's action. `uid`, `entered` and `visit` say what the person saw and chose."""
    now = await describe(connection, run)
    name, step = now["name"], next((gate["step"] for gate in now["gates"] if gate["visit"] == visit), None)
    has_moved = entered != now["entered"] or (action in _SIGNALS and now["gates"] and step is None)
    # A cancel is meant for the run, whichever step it has reached.
    if uid != now["uid"] or action not in now["actions"] or (action != "cancel" and has_moved):
        raise LatchworkError(f"{name} has moved on since you saw it; go back and look again")
    if action in _SIGNALS:
        await send(connection, run, Signal(_SIGNALS[action], _signal_data(data), step))
    elif action == "retry":
        await connection.retry(name)
    else:
        await connection.cancel(name)


def _signal_data(text: str) -> Json | None:
    if not text.strip():
        return None
    documents = parse_documents(text, "data.json", as_kubectl=False)
    if not documents or not isinstance(documents[0].value, dict):
        raise LatchworkError('the data must be an object, such as {"key": "value"}')
    return documents[0].value
