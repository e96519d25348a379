"""`compute`: merges the values of expressions into the state."""

from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind


def advance(context: StepContext[Stateless], expressions: dict[str, str]) -> Done:
    return Done(context.evaluate_all(expressions))


KIND = StepKind(advance, Stateless)
