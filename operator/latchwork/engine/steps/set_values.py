"""`set`"""

from latchwork.api.base import Json
from latchwork.engine.step import RunTurn, StepKind


def advance(turn: RunTurn, values: Json) -> Json:
    return values


KIND = StepKind(advance)
