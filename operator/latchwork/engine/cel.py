"""Compiles and evaluates CEL."""

import functools
from typing import Any

from latchwork.api.base import Json
from latchwork.api.phases import Reason
from latchwork.engine.failure import StepFailure


class AbsentField(StepFailure):
    """An expression read a key or an index that does not exist."""

    def __init__(self, message: str, field: str | None = None, variable: str | None = None) -> None:
        super().__init__(Reason.EXPRESSION_ERROR, message)
        self.field, self.variable = field, variable


@functools.lru_cache(maxsize=1024)
def _compile(source: str, variables: tuple[str, ...]) -> Any:
    from cel_expr_python import cel

    try:
        return cel.NewEnv(variables=dict.fromkeys(variables, cel.Type.DYN)).compile(source)
    except RuntimeError as error:
        raise StepFailure(Reason.EXPRESSION_ERROR, str(error).splitlines()[0]) from None


def check(source: str, variables: tuple[str, ...]) -> None:
    _compile(source, variables)


def evaluate(source: str, variables: Json) -> Any:
    value = _compile(source, tuple(variables)).eval(data=variables)
    if value.type().name() == "ERROR":
        raise StepFailure(Reason.EXPRESSION_ERROR, "the expression cannot be evaluated")
    return value.plain_value()
