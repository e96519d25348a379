"""`fail`: fails with a literal message."""

from typing import NoReturn

from latchwork.api.phases import Reason
from latchwork.engine.failure import StepFailure
from latchwork.engine.step import Stateless, StepContext, StepKind


def advance(context: StepContext[Stateless], message: str) -> NoReturn:
    raise StepFailure(Reason.STEP_FAILED, message)


KIND: StepKind[str, Stateless] = StepKind(advance, Stateless)
