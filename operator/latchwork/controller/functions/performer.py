"""Sends each effect to what carries it out: a function's session, one of its attempts, or a handler's call."""

from weakref import WeakValueDictionary

from latchwork.controller.functions.attempts import Attempts
from latchwork.controller.functions.feed import Feed
from latchwork.controller.functions.session import Session
from latchwork.controller.reconcile.executor import Noter, Performer
from latchwork.controller.workers.connections import Opener
from latchwork.engine.effects import Outcome, Perform


def with_functions(call_handler: Performer, open_channel: Opener) -> Performer:
    """Extends a performer of handlers to functions."""
    # By run, function frame, and whether they are compensations. An entry lasts while an effect uses it.
    in_use: WeakValueDictionary[tuple[str, int, bool], Attempts] = WeakValueDictionary()

    async def perform(effect: Perform, note: Noter) -> Outcome:
        part = effect.execution or effect.call
        if part is None:
            return await call_handler(effect, note)
        name = effect.request["workflow"]["uid"], part.function, part.is_undo
        attempts = in_use.setdefault(name, Attempts(effect.worker))
        if effect.call:
            await attempts.perform(effect, note)
        assert isinstance(effect.feed, Feed)
        return await Session(effect, effect.feed, note, open_channel, attempts).run()

    return perform
