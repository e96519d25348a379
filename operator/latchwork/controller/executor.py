"""Keeps the effects under way equal to those that the last decision lists."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from latchwork.api.phases import Reason
from latchwork.controller.entry import Entry
from latchwork.controller.queue import Priority, Queue, backoff
from latchwork.engine.effects import Create, Effect, Failed, Note, Outcome, Patch, Perform
from latchwork.engine.failure import internal_error, one_line
from latchwork.engine.seen import Key, Seen
from latchwork.kube.api import Api, ApiError

logger = logging.getLogger(__name__)
Noter = Callable[[Note | None], None]
# Carries out one attempt at an action, saying meanwhile what holds it up. It is stopped by being cancelled.
Performer = Callable[[Perform, Noter], Awaitable[Outcome]]

# A change that was accepted and is still wanted after this long was undone before it was seen.
_REPEAT_SECONDS = 10


class Executor:
    def __init__(self, api: Api, queue: Queue, perform: Performer, wake: Callable[[Entry], None]) -> None:
        self._api, self._queue, self._perform, self._wake = api, queue, perform, wake
        self._creating: dict[tuple[Key, str], asyncio.Task[None]] = {}

    def on_appeared(self, seen: Seen) -> None:
        """Its maker may take long to store that. If it were asked for meanwhile, a deleted child would run again."""
        if task := self._creating.get((seen.key, seen.origin.by)):
            task.cancel()

    def sync(self, entry: Entry, wanted: Mapping[str, Effect]) -> None:
        for effect_id in [effect_id for effect_id in entry.effects if effect_id not in wanted]:
            entry.effects.pop(effect_id).cancel()
            if entry.news:
                entry.news.notes.pop(effect_id, None)
        for effect_id, effect in wanted.items():
            if effect_id not in entry.effects:
                task = entry.effects[effect_id] = self._queue.spawn(self._carry_out(entry, effect_id, effect))
                if isinstance(effect, Create):
                    self._creating[effect.key, effect.origin.by] = task
                    task.add_done_callback(partial(self._end_creating, (effect.key, effect.origin.by)))

    def _end_creating(self, child: tuple[Key, str], task: asyncio.Task[None]) -> None:
        if self._creating.get(child) is task:
            del self._creating[child]

    async def _carry_out(self, entry: Entry, effect_id: str, effect: Effect) -> None:
        note = partial(self._note, entry, effect_id)
        try:
            if isinstance(effect, Perform):
                outcome = await self._perform(effect, note)
            else:
                outcome = await self._change(entry, effect, note)
        except Exception as error:
            logger.exception("an effect of %s/%s failed", entry.key.namespace, entry.key.name)
            outcome = Failed(Reason.INTERNAL_ERROR, internal_error(error).message)
        entry.inbox().outcomes[effect_id] = outcome
        self._wake(entry)

    def _note(self, entry: Entry, effect_id: str, note: Note | None) -> None:
        notes = entry.inbox().notes
        if notes.get(effect_id) != note:
            if note:
                notes[effect_id] = note
            else:
                del notes[effect_id]
            self._wake(entry)

    async def _change(self, entry: Entry, effect: Create | Patch, note: Noter) -> Failed:
        """Goes on until it is cancelled, which it is once the change has been seen, or until it is refused for good."""
        if isinstance(effect, Create):
            request = partial(self._api.create, effect.key, effect.manifest)
        else:
            request = partial(self._api.patch, effect.key, effect.uid, effect.changes)
        priority = Priority.BULK if entry.latest.group else entry.priority
        for failures in itertools.count():
            try:
                await self._queue.run(entry.key.namespace, priority, request)
                pause: float = _REPEAT_SECONDS
            except ApiError as error:
                if error.invalid and isinstance(effect, Create):
                    reason = Reason.LIMIT_EXCEEDED if error.too_large else Reason.STEP_FAILED
                    return Failed(reason, one_line(f"the API server refused it: {error.message}"))
                if error.status == 403:
                    note(Note(one_line(error.message.partition("forbidden: ")[2] or error.message)))
                pause = max(backoff(failures), error.retry_after)
            await asyncio.sleep(pause)
        raise AssertionError
