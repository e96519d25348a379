"""Joins what several open steps are waiting for into one answer."""

from collections.abc import Sequence
from itertools import chain, islice

from latchwork.api.phases import Phase
from latchwork.api.status import MAX_WAITING_FOR
from latchwork.engine.decision import Blocked
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import Waiting

_STEPS_IN_MESSAGE = 3


def together(run: RunContext, owner: int, steps: Sequence[tuple[str, Waiting]]) -> Waiting:
    """`steps` are in list order, each with its name. The phase is Running while any is, and otherwise the first's."""
    if len(steps) == 1:
        return steps[0][1]
    answers = [waiting for _, waiting in steps]
    leading = next((waiting for waiting in answers if waiting.phase == Phase.RUNNING), answers[0])
    said = [
        f"{name}: {waiting.message}" for name, waiting in steps if waiting.message and waiting.phase != Phase.SUSPENDED
    ]
    more = len(said) - _STEPS_IN_MESSAGE
    message = "; ".join(said[:_STEPS_IN_MESSAGE]) + (f"; and {more} more" if more > 0 else "")
    names = dict.fromkeys(chain.from_iterable(waiting.waiting_for for waiting in answers))
    return Waiting(
        leading.phase,
        message or leading.message,
        leading.reason,
        list(islice(names, MAX_WAITING_FOR)),
        {name: effect for waiting in answers for name, effect in waiting.effects.items()},
        min((waiting.wake_at for waiting in answers if waiting.wake_at is not None), default=None),
        Blocked.by_parts(run.key, owner, None, [waiting.blocked for waiting in answers if waiting.blocked]),
        is_quiet=all(waiting.is_quiet for waiting in answers),
    )
