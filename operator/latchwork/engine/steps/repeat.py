"""`repeat`"""

from latchwork.api.base import Json
from latchwork.api.steps import Repeat
from latchwork.engine.failure import over_limit
from latchwork.engine.plan import loop_start
from latchwork.engine.step import RunTurn, StepKind


def advance(turn: RunTurn, step: Repeat) -> Json:
    record = turn.record
    loop = f"{record.section}{record.index}"
    # A loop that is left forgets its count, so that an inner one starts afresh in each round of an outer one.
    others = {name: rounds for name, rounds in record.rounds.items() if name != loop}
    if turn.is_true(step.until):
        record.rounds = others
        return {}
    rounds = record.rounds.get(loop, 0) + 1
    if rounds > step.max_iterations:
        raise over_limit("maxIterations", step.max_iterations, f"it would go back to {step.back_to} {rounds} times")
    record.rounds = others | {loop: rounds}
    turn.jump_to = loop_start(turn.plan.section(record.section), record.index)
    return {}


KIND = StepKind(advance)
