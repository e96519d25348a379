"""`fail`"""

from typing import NoReturn

from latchwork.api.phases import Reason
from latchwork.engine.failure import StepFailure
from latchwork.engine.step import RunTurn, StepKind


def advance(turn: RunTurn, message: str) -> NoReturn:
    raise StepFailure(Reason.STEP_FAILED, message)


KIND: StepKind[str] = StepKind(advance)
