"""`delay`"""

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.api.times import seconds, timestamp, whole_seconds
from latchwork.engine.step import RunTurn, StepKind


def advance(turn: RunTurn, duration: str) -> Json | None:
    until = turn.record.entered_at + seconds(duration)
    # If the step's timeout comes first, it does so even when both passed while the operator was down.
    timed_out = turn.overdue and seconds(turn.step.timeout) < seconds(duration)
    if not turn.is_before(until) and not timed_out:
        turn.is_repeatable = False
        return {}
    turn.park(Phase.DELAYED, f"delayed for {duration}, until {whole_seconds(timestamp(until))}")
    return None


KIND = StepKind(advance)
