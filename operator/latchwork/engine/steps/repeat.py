"""`repeat`: goes back to an earlier step until an expression is true."""

from latchwork.api.failures import over_limit
from latchwork.api.steps.step import Repeat
from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind
from latchwork.model.plan import loop_start


def advance(context: StepContext[Stateless], step: Repeat) -> Done:
    run, frame = context.run, context.frame
    if run.is_true(step.until):
        return Done({})
    rounds = run.record.rounds.get(frame.path, 0) + 1
    if rounds > step.max_iterations:
        raise over_limit("maxIterations", step.max_iterations, f"it would go back to {step.back_to} {rounds} times")
    return Done({}, jump_to=loop_start(run.plan.section(frame.section), frame.index))


KIND = StepKind(advance, Stateless)
