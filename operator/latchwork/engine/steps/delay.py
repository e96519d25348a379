"""`delay`: parks for a time."""

from latchwork.api.phases import Phase
from latchwork.api.times import seconds, timestamp, whole_seconds
from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind, Waiting


def advance(context: StepContext[Stateless], duration: str) -> Done | Waiting:
    until = context.frame.started_at + seconds(duration)
    # If the step's timeout comes first, it does so even when both passed while the operator was down.
    timed_out = context.is_overdue and seconds(context.step.timeout) < seconds(duration)
    if not context.is_before(until) and not timed_out:
        return Done({})
    message = f"delayed for {duration}, until {whole_seconds(timestamp(until))}"
    return context.waiting(Phase.DELAYED, message, is_quiet=not context.step.timeout)


KIND = StepKind(advance, Stateless)
