"""`parallel`"""

from latchwork.api.actions import Action
from latchwork.api.base import Json
from latchwork.engine import branches
from latchwork.engine.failure import StepFailure
from latchwork.engine.step import RunTurn, StepKind


def advance(turn: RunTurn, actions: list[Action]) -> Json | None:
    work = branches.Branches(len(actions), lambda index: (actions[index], {}), "action", len(actions))
    settled = branches.advance(turn, work)
    if settled is None:
        return None
    for index, failure in settled.failures.items():
        raise StepFailure(failure.reason, f"action {index} ({actions[index].title}): {failure.message}")
    return {key: value for output in settled.outputs.values() for key, value in output.items()}


KIND = StepKind(advance, acts=True)
