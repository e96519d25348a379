"""What a function's frame remembers, and the identity of its calls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from latchwork.engine.actions.attempts import Attempt
from latchwork.engine.run.step import StepContext
from latchwork.model.checkpoint.fields import NOTHING, nested, progress, stored


@dataclass(frozen=True, slots=True)
class FunctionState:
    """How far a function has come. After a retry or a fork, `resuming.py` works it out from the log."""

    is_begun: bool = stored("begun", False)
    # Of the log: how many entries it has, and their bytes.
    length: int = stored("length", 0)
    size: int = stored("bytes", 0)
    # The highest call that has been taken in, and the lower ones that the code must make again.
    last_call: int = stored("last", 0)
    to_repeat: Sequence[int] = stored("repeat", ())
    # When the code gave up each call whose frame is still open.
    cancelled: Mapping[str, float] = stored("cancelled", NOTHING)
    # For each retry that dropped calls: the highest number that kept its meaning.
    cuts: Sequence[int] = stored("cuts", ())
    # The first call whose result a retry has kept on trial, until a replay has got past it. See `resuming.py`.
    unproven_from: int = stored("unproven", 0)
    # Whether a compensation needs the function's code, and so a replay.
    is_needed_to_undo: bool = stored("undo", False)
    # The attempts at executing the code since it last got anywhere, and how many executions have been lost in all.
    attempt: Attempt = stored("attempt", Attempt(), nested(Attempt))
    lost: int = stored("lost", 0)
    # Since when the code has only been waiting, or 0.
    idle_since: float = progress("idle", 0)


FunctionContext = StepContext[FunctionState]


def epoch_of(cuts: Sequence[int], call: int) -> int:
    """A retry that drops calls frees their numbers. The calls that take them get other keys and other children."""
    return max((index for index, cut in enumerate(cuts, 1) if cut < call), default=0)


def key_prefix(run_id: str, function: int, epoch: int) -> str:
    """A step's idempotency key is this, a hyphen and the number of its call."""
    return f"{run_id}-{function}" + (f".{epoch}" if epoch else "")
