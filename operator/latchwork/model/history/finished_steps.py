"""A run's history as users see it: one object for each finished step or item."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any, cast

import orjson

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.api.times import timestamp
from latchwork.model.checkpoint.frame import COMPENSATIONS, FINALLY
from latchwork.model.history.entries import CALL_RESULT, FORK_PATH, SKIPPED, Entry, Head
from latchwork.model.history.known_values import DROPPED
from latchwork.model.history.reader import History

# A long message is shortened in its middle, so only its beginning can be compared.
_COMPARED = 200


class AttemptError(dict[str, Any]):
    """Why one attempt failed: the object that `latchwork history -o json` prints, with typed attributes."""

    @property
    def attempt(self) -> int:
        return cast(int, self["attempt"])

    @property
    def reason(self) -> str:
        return cast(str, self["reason"])

    @property
    def message(self) -> str:
        return cast(str, self["message"])

    @property
    def traceback(self) -> str:
        """Empty if the worker sent none, or if it was dropped."""
        return cast(str, self["traceback"])

    @property
    def traceback_dropped(self) -> bool:
        return "tracebackDropped" in self


class FinishedStep(dict[str, Any]):
    """One entry of a run's history: the object that `latchwork history -o json` prints, with typed attributes."""

    @property
    def run(self) -> str:
        return cast(str, self["run"])

    @property
    def name(self) -> str:
        """Such as `write`, `roll-out[2]` for an item, or `roll-out[2]/push` for a step inside it."""
        return cast(str, self["name"])

    @property
    def kind(self) -> str:
        """step, item, branch, call, compensation or finally."""
        return cast(str, self["kind"])

    @property
    def outcome(self) -> str:
        """Completed, Skipped, Failed or Cancelled."""
        return cast(str, self["outcome"])

    @property
    def started_at(self) -> datetime:
        return datetime.fromisoformat(self["startedAt"])

    @property
    def finished_at(self) -> datetime:
        return datetime.fromisoformat(self["finishedAt"])

    @property
    def attempts(self) -> int:
        """0 for a step that is no action."""
        return cast(int, self["attempts"])

    @property
    def errors(self) -> list[AttemptError]:
        """One for each failed attempt. A step that failed without an attempt has one, of attempt 0."""
        return cast(list[AttemptError], self["errors"])

    @property
    def output(self) -> Any:
        """None if the step had none, or if it was dropped."""
        return self["output"]

    @property
    def output_dropped(self) -> bool:
        return "outputDropped" in self


def finished_steps(history: History) -> list[FinishedStep]:
    """In the order in which they finished."""
    steps = list(_logged(history))
    if history.is_whole:
        return steps
    logged = {(step.name, step["finishedAt"]) for step in steps}
    earlier = (each for each in history.run.record.history if (each["step"], each["finishedAt"]) not in logged)
    return [*(_unlogged(history, Head.of_shown(each)) for each in earlier), *steps]


def _unlogged(history: History, head: Head) -> FinishedStep:
    """A step that only `status.history` knows of."""
    step = _step(history, Entry(head, "", 0), [])
    return FinishedStep(step, outputDropped=True) if head.outcome == Phase.COMPLETED else step


def _logged(history: History) -> Iterator[FinishedStep]:
    # The failed attempts that have no entry yet, by frame and branch.
    attempts: defaultdict[int, dict[int | None, list[Json]]] = defaultdict(dict)
    for entry in history.entries:
        if not isinstance(entry, Entry):
            attempts[entry["seq"]].setdefault(entry.get("branch"), []).append(entry)
        elif entry.branch is not None:
            yield _step(history, entry, attempts[entry.seq].pop(entry.branch, []))
        elif entry.path != FORK_PATH:
            branches = attempts.pop(entry.seq, {})
            own = branches.pop(None, [])
            yield from (_cut_off(history, entry, index, failed) for index, failed in branches.items())
            yield _step(history, entry, own)


def _cut_off(history: History, fan_out: Entry, index: int | None, failed: list[Json]) -> FinishedStep:
    """A branch that had attempts left when its step ended."""
    ended_at = fan_out.head.finished_at
    head = Head(f"{fan_out.head.name}[{index}]", Phase.CANCELLED, ended_at, ended_at, failed[-1]["attempt"])
    plan = history.plan
    noun = "branch" if plan and plan.step_at(fan_out.path).parallel else "item"
    return _step(history, Entry(head, fan_out.path, fan_out.seq, None, {noun: index}), failed)


def _step(history: History, entry: Entry, failed: list[Json]) -> FinishedStep:
    head, errors = entry.head, [_error(history, attempt) for attempt in failed]
    own, last = entry.get("error"), errors[-1] if errors else None
    # A step's own error is usually that of its last attempt, with a remark at the end.
    if own and not (last and last.attempt >= head.attempts and own[1][:_COMPARED].startswith(last.message[:_COMPARED])):
        errors.append(AttemptError(attempt=head.attempts, reason=own[0], message=own[1], traceback=""))
    has_output = entry.output is not None and head.outcome != SKIPPED
    output = history.known.output(entry.output or {}) if has_output else None
    if _kind(entry) == "call" and isinstance(output, dict):
        output = orjson.loads(output[CALL_RESULT])
    step = FinishedStep(
        run=history.run.snapshot.key.name,
        name=head.name,
        kind=_kind(entry),
        outcome=str(head.outcome),
        startedAt=timestamp(min([head.started_at, *(attempt["times"][0] for attempt in failed)])),
        finishedAt=timestamp(head.finished_at),
        attempts=head.attempts,
        errors=errors,
        output=None if output is DROPPED else output,
    )
    step.update((name, value) for name, value in (("outputDropped", output is DROPPED), ("log", head.job_log)) if value)
    return step


def _kind(entry: Entry) -> str:
    inner = (kind for kind in ("item", "branch", "call") if entry.get(kind) is not None)
    section = entry.path.partition("/")[0]
    return "compensation" if section == COMPENSATIONS else next(inner, FINALLY if section == FINALLY else "step")


def _error(history: History, attempt: Json) -> AttemptError:
    reason, message = attempt["error"]
    error = AttemptError(attempt=attempt["attempt"], reason=str(reason), message=message, traceback="")
    if "traceback" in attempt:
        if (text := history.known.value(attempt["traceback"])) is DROPPED:
            error["tracebackDropped"] = True
        else:
            error["traceback"] = text + message * attempt["ends_with_message"]
    return error
