"""When a step that needs k of n ends: once it is decided, and the grace period for the rest is over."""

from latchwork.api.times import seconds
from latchwork.engine import rule
from latchwork.engine.step import RunTurn


def settle(turn: RunTurn, need: int, completed: int, outstanding: int, grace: str) -> bool | None:
    """Whether the step succeeds, or None if it goes on."""
    decided = turn.memo.get("decided")
    verdict = False if decided and not decided["met"] else rule.verdict(need, completed, outstanding)
    if verdict is None and decided:
        # A result that it was decided on has been lost.
        turn.remember(decided=None)
    if verdict is None or not outstanding or not seconds(grace) or turn.overdue:
        return verdict
    if not decided or decided["met"] != verdict:
        decided = {"met": verdict, "at": decided["at"] if decided else turn.now}
        turn.remember(decided=decided)
        turn.store_first()
    return None if turn.is_before(decided["at"] + seconds(grace)) else verdict


def remark(turn: RunTurn) -> str:
    """How a message ends."""
    decided = turn.memo.get("decided")
    return f" ({'met' if decided['met'] else 'failed'}, and in its grace period)" if decided else ""
