"""Appends finished steps, items and failed attempts to the history log. `model/history/entries.py` has the format."""

from collections.abc import Sequence
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase
from latchwork.api.status import MAX_HISTORY
from latchwork.engine.effects import Failed, Outcome, Succeeded
from latchwork.engine.history import details
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import Done, StepContext
from latchwork.model.checkpoint.frame import Frame
from latchwork.model.history.entries import HISTORY_LOG, Entry, Head, output_reference

# An action that polls by failing would otherwise grow the log without bound. Its step's entry has the last error.
_MAX_LOGGED_ATTEMPTS = 100


def append(run: RunContext, entries: Sequence[Any]) -> None:
    first = run.record.history_length + 1
    run.record.history_length += len(entries)
    run.append_to_log(HISTORY_LOG, {str(position): entry for position, entry in enumerate(entries, first)})


def reference(run: RunContext, output: Json) -> Json | str:
    """One digest cannot find an output whose keys are spread over the state, so such an output is kept whole."""
    found = output_reference(output)
    return details.keep(run, output) if isinstance(found, str) else found


def note_step(run: RunContext, head: Head, frame: Frame, done: Done | None, failure: StepFailure | None) -> None:
    """Logs a step, and shows it in `status.history`. It has both `done` and `failure` if the run went on after it."""
    record, more = run.record, _error(failure)
    if frame.call:
        more["call"] = [frame.call.function, frame.call.number]
    if done:
        more |= {name: value for name, value in (("groups", dict(done.groups)), ("back", done.goes_back)) if value}
    append(run, [Entry(head, frame.path, frame.seq, reference(run, done.output) if done else None, more).stored()])
    record.history = [*record.history[1 - MAX_HISTORY :], head.shown()]
    record.waiting_for = ()
    run.report(Phase.RUNNING, "")


def note_item(run: RunContext, item: Frame, outcome: Outcome | None) -> None:
    """Logs an item that ran a block. Without an outcome, it was stopped."""
    head = Head(run.tree.title(item, run.plan), _outcome_name(outcome), item.started_at, run.now)
    append(run, [_branch_entry(run, head, item, {"item": item.item}, outcome)])


def note_branches(context: StepContext[Any], branches: Sequence[tuple[int, int, float, Outcome]]) -> None:
    """Logs the actions of a fan-out that have ended: each one's index, last attempt, its start and outcome."""
    run, title, entries = context.run, context.title, []
    noun = "item" if context.step.for_each else "branch"
    for index, attempts, started_at, outcome in branches:
        head = Head(f"{title}[{index}]", _outcome_name(outcome), started_at or run.now, run.now, attempts)
        entries.append(_branch_entry(run, head, context.frame, {noun: index}, outcome))
    append(run, entries)


def note_error(context: StepContext[Any], branch: int | None, attempt: int, started_at: float, failed: Failed) -> None:
    """Logs a failed attempt. The reader gives it to the next entry of the same frame and branch."""
    if attempt > _MAX_LOGGED_ATTEMPTS:
        return
    run, error = context.run, [failed.reason, failed.message]
    entry: Json = {
        "seq": context.frame.seq,
        "attempt": attempt,
        "times": [started_at or run.now, run.now],
        "error": error,
    }
    if branch is not None:
        entry["branch"] = branch
    if failed.traceback:
        # Without the message, the many items that fail at one line share one traceback.
        places = failed.traceback.removesuffix(failed.message)
        entry |= {"traceback": details.keep(run, places), "ends_with_message": places != failed.traceback}
    append(run, [entry])


def _branch_entry(run: RunContext, head: Head, frame: Frame, place: Json, outcome: Outcome | None) -> list[Any]:
    if isinstance(outcome, Succeeded):
        return Entry(head, frame.path, frame.seq, reference(run, outcome.output), place).stored()
    return Entry(head, frame.path, frame.seq, None, place | _error(outcome)).stored()


def _outcome_name(outcome: Outcome | None) -> str:
    return Phase.CANCELLED if outcome is None else Phase.COMPLETED if isinstance(outcome, Succeeded) else Phase.FAILED


def _error(failure: StepFailure | Failed | None) -> Json:
    return {"error": [failure.reason, failure.message]} if failure else {}
