"""What the page shows of one run, and what it may do to it."""

import hashlib
import json
from contextlib import suppress

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase
from latchwork.api.signals import APPROVED, REJECTED
from latchwork.api.times import timestamp
from latchwork.client.addressing import Signal
from latchwork.client.connection import Connection
from latchwork.client.signalling import read_recipient, send
from latchwork.files.documents import parse_documents
from latchwork.model.references import lookup
from latchwork.model.stored_run import StoredRun
from latchwork.model.values import encode
from latchwork.ui.run_list import Row

MAX_STATE_CHARACTERS = 100_000
_SIGNALS = {"approve": APPROVED, "reject": REJECTED}


def describe(run: Json) -> Json:
    """Returns a run's heading, timeline and buttons."""
    status, stored, row = run.get("status", {}), StoredRun.of_body(run), Row.of(run)
    timeline = list(status.get("history", ()))
    for view in stored.open_steps:
        began, attempts = timestamp(view.frame.started_at), view.frame.summary.attempt
        timeline.append({"step": view.label, "outcome": view.phase, "startedAt": began, "attempts": attempts})
    return row._asdict() | {
        "uid": run["metadata"]["uid"],
        "reason": "" if row.reason == row.phase else row.reason,
        # This number grows with each visit of a step. A retry is a new visit of the same frame.
        "entered": stored.record.last_seq + stored.record.retries,
        "timeline": timeline,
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
    awaited = run.record.waiting_for if waits_for_signal else ()
    return [*(action for action, signal in _SIGNALS.items() if signal in awaited), "cancel"]


async def state_text(connection: Connection, run: Json) -> Json:
    """Returns the state as text, because JavaScript would round large integers."""
    state = await connection.state(run)
    if len(text := _indented(state)) > MAX_STATE_CHARACTERS:
        # Put the smallest values first, so that one large value does not hide the rest.
        text = _indented(dict(sorted(state.items(), key=lambda entry: len(encode(entry[1])))))
    return {"text": text[:MAX_STATE_CHARACTERS], "length": len(text), "cut": len(text) > MAX_STATE_CHARACTERS}


async def answer_text(connection: Connection, run: Json) -> str:
    """Returns the data that the open gate needs in an answer: its `match`, and its `correlationKey`."""
    recipient, state = await read_recipient(connection, run)
    data: Json = {}
    for gate in recipient.gates[:1]:
        data |= gate.wait.match or {}
        if key := gate.wait.correlation_key:
            with suppress(StepFailure):
                data[key] = lookup(state, key)
    return _indented(data) if data else ""


def _indented(data: Json) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False)


async def act(connection: Connection, run: Json, action: str, *, uid: str, entered: int, data: str) -> None:
    """Carries out a button's action. `uid` and `entered` say what the person saw, so no answer opens a later gate."""
    now = describe(run)
    name = now["name"]
    # A cancel is meant for the run, whichever step it has reached.
    if uid != now["uid"] or action not in now["actions"] or (action != "cancel" and entered != now["entered"]):
        raise LatchworkError(f"{name} has moved on since you saw it; go back and look again")
    if action in _SIGNALS:
        await send(connection, run, Signal(_SIGNALS[action], _signal_data(data)))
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
