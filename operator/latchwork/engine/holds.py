"""The objects that a run's remaining steps will wait for. Their TTLs are held back until then."""

from contextlib import suppress

from latchwork.api.steps import Step
from latchwork.engine.failure import StepFailure
from latchwork.engine.plan import COMPENSATIONS, FINALLY
from latchwork.engine.seen import Key
from latchwork.engine.step import RunTurn
from latchwork.engine.steps import KINDS

NONE: frozenset[Key] = frozenset()


def work_out(turn: RunTurn) -> None:
    record = turn.record
    if record.holds is None and record.started_at is not None:
        steps = [] if record.section == COMPENSATIONS else turn.plan.ahead(record.section, record.index)
        record.holds = of_steps(turn, steps if record.section == FINALLY else [*steps, *turn.plan.finally_steps])


def of_steps(turn: RunTurn, steps: list[Step]) -> frozenset[Key]:
    keys: set[Key] = set()
    for step in steps:
        if depends_on := KINDS[step.kind].depends_on:
            # A name that is not in the state yet holds nothing yet.
            with suppress(StepFailure):
                keys.update(depends_on(turn, step.body))
    return frozenset(keys) or NONE
