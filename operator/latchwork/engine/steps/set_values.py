"""`set`: merges literal values into the state."""

from latchwork.api.base import Json
from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind


def advance(context: StepContext[Stateless], values: Json) -> Done:
    return Done(values, is_replayable=True)


KIND = StepKind(advance, Stateless)
