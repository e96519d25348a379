"""`repeat`: goes back to an earlier step until an expression is true."""

from latchwork.api.failures import over_limit
from latchwork.api.steps.step import Repeat
from latchwork.engine.run.outputs import Outputs
from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind


def advance(context: StepContext[Stateless], step: Repeat) -> Done:
    if context.is_true(step.until):
        return Done({})
    rounds = Outputs.scope_of(context.run, context.frame.parent).rounds.get(str(context.frame.index), 0) + 1
    if rounds > step.max_iterations:
        raise over_limit("maxIterations", step.max_iterations, f"it would go back to {step.back_to} {rounds} times")
    return Done({}, goes_back=True)


KIND = StepKind(advance, Stateless)
