"""Keeps what it takes to replay a function after its step is over, for the compensations that are in its code."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from latchwork.api.base import Json
from latchwork.engine.functions.state import FunctionContext
from latchwork.engine.run.context import RunContext
from latchwork.model.values import only

# One log for all the functions of a run, so that a loop or a fan-out of them adds nothing to the checkpoint.
_REPLAYS = "replays"


class Replay(NamedTuple):
    """How a function was called, and its log."""

    request: Json
    cuts: list[int]
    entries: Mapping[str, Any]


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
        context.run.append_to_log(_REPLAYS, {f"{context.frame.seq}.log": dict(context.read_log())})
        if not context.frame.is_retried:
            context.run.record.undo_bytes += context.saved.size


def replay_of(run: RunContext, function: int) -> Replay:
    kept = run.read_log(_REPLAYS)
    entries = run.read_log(str(function)) or kept.get(f"{function}.log", {})
    return Replay(**kept[f"{function}.request"], entries=entries)
