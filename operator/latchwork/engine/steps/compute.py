"""`compute`"""

from latchwork.api.base import Json
from latchwork.engine.step import RunTurn, StepKind
from latchwork.engine.values import Value


def advance(turn: RunTurn, expressions: dict[str, str]) -> Json:
    return evaluate_all(turn, expressions)


def evaluate_all(turn: RunTurn, expressions: dict[str, str], **variables: object) -> Json:
    output, size = {}, 0
    for key, source in expressions.items():
        output[key] = turn.evaluate(source, **variables)
        size += Value({key: output[key]}).size - 1
        turn.check_size(size)
    return output


KIND = StepKind(advance)
