"""`fail`: fails with a literal message."""

from typing import NoReturn

from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.engine.run.step import Stateless, StepContext, StepKind


def advance(context: StepContext[Stateless], message: str) -> NoReturn:
    raise StepFailure(Reason.STEP_FAILED, message)


KIND: StepKind[str, Stateless] = StepKind(advance, Stateless)
