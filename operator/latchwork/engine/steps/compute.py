"""`compute`: merges the values of expressions into the state."""

from latchwork.api.base import Json
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind
from latchwork.model.values import Value


def advance(context: StepContext[Stateless], expressions: dict[str, str]) -> Done:
    return Done(evaluate_all(context.run, expressions))


def evaluate_all(run: RunContext, expressions: dict[str, str], **variables: object) -> Json:
    output, size = {}, 0
    for key, source in expressions.items():
        output[key] = run.evaluate(source, **variables)
        size += Value({key: output[key]}).size - 1
        run.check_size(size)
    return output


KIND = StepKind(advance, Stateless)
