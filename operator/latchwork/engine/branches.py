"""Many actions in one step, a few at a time, of which k must succeed."""

from collections.abc import Callable, Container
from dataclasses import dataclass

import orjson

from latchwork.api.actions import Action
from latchwork.api.base import Json
from latchwork.api.phases import Phase, Reason
from latchwork.engine import attempts, grace, journal, rule
from latchwork.engine.effects import Failed, Outcome, Succeeded
from latchwork.engine.failure import StepFailure
from latchwork.engine.step import RunTurn


@dataclass(frozen=True)
class Branches:
    total: int
    # A branch's action, and what its request holds beyond the usual.
    at: Callable[[int], tuple[Action, Json]]
    noun: str
    parallelism: int
    mode: str | None = None
    quorum: int | None = None
    grace: str = "0s"

    @property
    def need(self) -> int:
        return rule.needed(self.mode, self.quorum, self.total)


@dataclass(frozen=True)
class Settled:
    met: bool
    # Both by index, in order.
    outputs: dict[int, Json]
    failures: dict[int, Failed]


def advance(turn: RunTurn, branches: Branches) -> Settled | None:
    carried = _carried_over(turn)
    slots = _take_results(turn, branches)
    succeeded, failed = turn.memo.get("succeeded", 0), turn.memo.get("failed", 0)
    met = grace.settle(turn, branches.need, succeeded, branches.total - succeeded - failed, branches.grace)
    if met is not None:
        return _settled(turn, branches, met)

    cursor = turn.memo.get("next", 0)
    while len(slots) < branches.parallelism and cursor < branches.total and not turn.paused:
        if cursor in carried:
            cursor += 1
            continue
        action, request = branches.at(cursor)
        slot = attempts.advance(turn, action, {}, cursor, **request)
        if not isinstance(slot, dict):
            # It was started by a turn that was never stored. The next turn takes its result.
            slot = {"started": turn.now}
            turn.decision.wake_at = turn.now
        slots[str(cursor)] = slot
        cursor += 1
    turn.remember(slots=slots, next=cursor)
    turn.attempts = 0
    turn.report(Phase.RUNNING, _message(turn, branches, slots))
    return None


def _carried_over(turn: RunTurn) -> Container[int]:
    """The branches that had succeeded when the run was retried. The others start again."""
    if turn.memo.get("retried"):
        done = {name: entry for name, entry in journal.read(turn).items() if "error" not in entry}
        journal.clear(turn)
        journal.append(turn, done)
        turn.record.memo = {"succeeded": len(done), "bytes": len(orjson.dumps(list(done.values()))), "carried": True}
        turn.record.scratch = None
    if turn.record.scratch is None:
        turn.record.scratch = set(map(int, journal.read(turn))) if turn.memo.get("carried") else ()
    carried: Container[int] = turn.record.scratch
    return carried


def _take_results(turn: RunTurn, branches: Branches) -> dict[str, Json]:
    """Moves what has finished to the journal, and returns the slots that are still open."""
    slots: dict[str, Json] = {}
    finished: dict[str, tuple[str, Outcome]] = {}
    for name, slot in turn.memo.get("slots", {}).items():
        action, request = branches.at(int(name))
        result = attempts.advance(turn, action, slot, int(name), **request)
        if isinstance(result, dict):
            slots[name] = result
        else:
            finished[attempts.attempt_id(turn, slot, int(name))] = name, result
    if finished:
        arrival = {effect_id: place for place, effect_id in enumerate(turn.news.outcomes)}
        _record(turn, branches, [finished[key] for key in sorted(finished, key=lambda key: arrival.get(key, -1))])
    turn.remember(slots=slots)
    turn.attempts = 0
    return slots


def _record(turn: RunTurn, branches: Branches, results: list[tuple[str, Outcome]]) -> None:
    entries: Json = {}
    succeeded, failed = turn.memo.get("succeeded", 0), turn.memo.get("failed", 0)
    for name, outcome in results:
        if isinstance(outcome, Succeeded):
            # Any keeps only its first result, so the later ones need not be stored.
            entries[name] = {"output": outcome.output} if branches.mode != "Any" or not succeeded else {}
            succeeded += 1
        elif outcome.reason == Reason.LIMIT_EXCEEDED:
            raise StepFailure(outcome.reason, f"{branches.noun} {name}: {outcome.message}")
        else:
            entries[name] = {"reason": outcome.reason, "error": outcome.message}
            failed += 1
    size = turn.memo.get("bytes", 0) + len(orjson.dumps([entry.get("output") for entry in entries.values()]))
    turn.check_size(size)
    journal.append(turn, entries)
    turn.remember(succeeded=succeeded, failed=failed, bytes=size)


def _settled(turn: RunTurn, branches: Branches, met: bool) -> Settled:
    entries = sorted((int(name), entry) for name, entry in journal.read(turn).items())
    return Settled(
        met,
        {index: entry["output"] for index, entry in entries if "output" in entry},
        {index: Failed(entry["reason"], entry["error"]) for index, entry in entries if "error" in entry},
    )


def _message(turn: RunTurn, branches: Branches, slots: dict[str, Json]) -> str:
    succeeded, failed = turn.memo.get("succeeded", 0), turn.memo.get("failed", 0)
    message = (
        f"{rule.score(branches.mode, branches.need, succeeded)}{succeeded} of {branches.total} {branches.noun}s done"
    )
    if failed:
        message += f", {failed} failed"
    message += grace.remark(turn)
    for name, slot in slots.items():
        if trouble := attempts.trouble(turn, branches.at(int(name))[0], slot, int(name)):
            return f"{message}; {branches.noun} {name}: {trouble}"
    return message
