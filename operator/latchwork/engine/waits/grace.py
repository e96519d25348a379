"""When a step that needs k of n ends: once it is decided, and the grace period for the rest is over."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from latchwork.api.times import seconds
from latchwork.engine.run.step import StepContext
from latchwork.model.checkpoint.fields import NOTHING, stored
from latchwork.model.definition import rule


@dataclass(frozen=True, slots=True)
class GraceState:
    """The part of a frame's saved state that a grace period needs."""

    # During the grace period: whether the step was `met`, and `at` what time that was decided.
    decided: Mapping[str, Any] = stored("decided", NOTHING)


def settle(context: StepContext[Any], need: int, completed: int, outstanding: int, grace: str) -> bool | None:
    """Whether the step succeeds, or None if it goes on."""
    decided = context.saved.decided
    verdict = False if decided and not decided["met"] else rule.verdict(need, completed, outstanding)
    if verdict is None and decided:
        # A result that the step was decided on has been lost.
        context.save(decided=NOTHING)
    if verdict is None or not outstanding or not seconds(grace) or context.is_overdue:
        return verdict
    if not decided or decided["met"] != verdict:
        decided = {"met": verdict, "at": decided["at"] if decided else context.now}
        context.save(decided=decided)
    return None if context.is_before(decided["at"] + seconds(grace)) else verdict


def remark(saved: GraceState) -> str:
    """The end of the step's message."""
    return f" ({'met' if saved.decided['met'] else 'failed'}, and in its grace period)" if saved.decided else ""
