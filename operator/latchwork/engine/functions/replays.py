"""Keeps what it takes to replay a function after its step is over, for the compensations that are in its code.

A retry may take the code down another path. The entries that it removes from the log are kept here, so that a call on
the earlier path is compensated by a replay of the log as it was then.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.engine.functions.state import FunctionContext, epoch_of
from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.frame import CallSite
from latchwork.model.functions.log import CallEntry
from latchwork.model.values import only

# One log for all the functions of a run, so that a loop or a fan-out of them adds nothing to the checkpoint.
_REPLAYS = "replays"


class Replay(NamedTuple):
    """How a function was called, and its log."""

    request: Json
    cuts: list[int]
    entries: Mapping[str, Any]
    # False if the log has results on trial, which the code may not get to.
    is_proven: bool
    # How many removals lie between this log and the latest.
    age: int = 0


def keep_request(context: FunctionContext) -> None:
    step = context.step
    request = {"step": step.label, "args": step.args or {}, **context.item, "state": only(context.state, step.keys)}
    kept = {"request": request, "cuts": list(context.saved.cuts)}
    context.run.append_to_log(_REPLAYS, {f"{context.frame.seq}.request": kept})
    if not context.frame.is_retried:
        context.run.record.undo_bytes += len(orjson.dumps(kept))


def keep_log(context: FunctionContext) -> None:
    """For a function whose frame is about to end, which may take its log with it."""
    if context.saved.is_needed_to_undo:
        seq, is_proven = context.frame.seq, not context.saved.unproven_from
        context.run.append_to_log(_REPLAYS, {f"{seq}.log": dict(context.read_log()), f"{seq}.proven": is_proven})
        if not context.frame.is_retried:
            context.run.record.undo_bytes += context.saved.size


def keep_removed(context: FunctionContext, logged: list[CallEntry], left: list[CallEntry], is_proven: bool) -> None:
    """For a log that is about to lose entries. `is_proven` is about the log as it has been."""
    run, saved, calls_left = context.run, context.saved, {entry.call for entry in left}
    removed = [[index, entry.stored()] for index, entry in enumerate(logged) if entry.call not in calls_left]
    removal = {"removed": removed, "left": len(left), "cuts": list(saved.cuts), "proven": is_proven}
    run.append_to_log(_REPLAYS, {f"{context.frame.seq}.removal.{run.record.retries}.{saved.lost}": removal})
    run.record.undo_bytes += len(orjson.dumps(removal))


def replay_of(run: RunContext, site: CallSite) -> Replay:
    """The latest replay that is sure to make this call."""
    for replay in _newest_first(run, site.function):
        if replay.is_proven and epoch_of(replay.cuts, site.number) == site.epoch:
            return replay
    raise StepFailure(Reason.STATE_UNREADABLE, "the log that led to this call is missing")


def _newest_first(run: RunContext, function: int) -> Iterator[Replay]:
    kept, prefix = run.read_log(_REPLAYS), f"{function}.removal."
    log = run.read_log(str(function)) or kept.get(f"{function}.log", {})
    latest = Replay(**kept[f"{function}.request"], entries=log, is_proven=kept.get(f"{function}.proven", True))
    yield latest
    entries = [log[str(position)] for position in range(1, len(log) + 1)]
    names = [name for name in kept if name.startswith(prefix)]
    names.sort(key=lambda name: [int(number) for number in name.removeprefix(prefix).split(".")], reverse=True)
    for age, removal in enumerate((kept[name] for name in names), 1):
        del entries[removal["left"] :]
        for index, entry in removal["removed"]:
            entries.insert(index, entry)
        by_position = {str(position): entry for position, entry in enumerate(entries, 1)}
        yield Replay(latest.request, removal["cuts"], by_position, removal["proven"], age)
