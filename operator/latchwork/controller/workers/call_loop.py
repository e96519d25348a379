"""Repeats a call until a worker answers it, and notes meanwhile whether the attempt is waiting or running.

The protocol has no reply that says "taken". A refusal comes at once, so a call that stays open counts as taken.
"""

import asyncio
import itertools
import math
import random
from collections.abc import Awaitable, Callable

from latchwork.controller.reconcile.executor import Noter
from latchwork.controller.workers.backlog import Backlog
from latchwork.controller.workers.replies import CallAgain, waiting_for_place
from latchwork.engine.effects import Note, Outcome, Perform, Stage

# Makes one call to a worker, and invokes the given callback once it is connected and is sending the request.
Call = Callable[[Callable[[], None]], Awaitable[Outcome | CallAgain]]

_SETTLE_SECONDS = 0.25
_MAX_SETTLE_SECONDS = 30
_REWORD_SECONDS = 5
_JITTER = 0.1
_tickets = itertools.count()


async def call_until_answered(
    effect: Perform,
    call: Call,
    note: Noter,
    backlog: Backlog,
    throttle: Callable[[], Awaitable[None]] | None = None,
    is_resumed: bool = False,
) -> Outcome:
    """Make the calls of one attempt. `throttle` is awaited after each pause.

    If the first call `is_resumed`, the worker has it already, so it waits neither for its turn nor for a queue's rate.
    """
    notes = _AttemptNotes(effect.worker, note)

    async def send() -> Outcome | CallAgain:
        nonlocal is_resumed
        is_new, is_resumed = not is_resumed, False
        if is_new and effect.before_call:
            await effect.before_call()
        notes.on_connecting()
        try:
            reply = await call(notes.on_sent)
        finally:
            notes.cancel_timer()
        if isinstance(reply, CallAgain):
            notes.time_refusal(reply.note)
            if reply.spend:
                note(reply.spend)
        return reply

    ticket = next(_tickets)
    for refusals in itertools.count():
        reply = await backlog.call(ticket, send, notes.on_waiting_for_place, has_place=is_resumed)
        if not isinstance(reply, CallAgain):
            return reply
        # Seeded by the call, so that a Sandbox gives the same times on every run of a test.
        jitter = random.Random(f"{effect.request['idempotencyKey']}/{refusals}").uniform(0, _JITTER)
        pause = reply.pause(refusals) * (1 + jitter)
        notes.on_refused(reply.note, pause)
        await asyncio.sleep(pause)
        if throttle:
            await throttle()
        # A call that got a 202 has had its turn. If it kept its ticket, calls that poll could starve all later ones.
        if reply.note.stage is Stage.RUNNING:
            ticket = next(_tickets)
    raise AssertionError


class _AttemptNotes:
    """Keeps an attempt's note true with few changes, since each change costs a status write."""

    def __init__(self, worker: str, note: Noter) -> None:
        self._worker, self._note = worker, note
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._shown: Note | None = None
        self._shown_at = -math.inf
        self._sent_at: float | None = None
        self._taken_after = _SETTLE_SECONDS

    @property
    def _is_waiting(self) -> bool:
        return self._shown is not None and self._shown.stage is Stage.WAITING

    def on_connecting(self) -> None:
        self._sent_at = None
        if not self._is_waiting:
            connecting = Note(f"connecting to the worker {self._worker}")
            self._timer = self._loop.call_later(_SETTLE_SECONDS, self._show, connecting)

    def on_sent(self) -> None:
        self.cancel_timer()
        self._sent_at = self._loop.time()
        if self._shown:
            self._timer = self._loop.call_later(self._taken_after, self._show, None)

    def on_waiting_for_place(self, concurrency: int) -> None:
        self._show(waiting_for_place(self._worker, concurrency))

    def time_refusal(self, note: Note) -> None:
        now = self._loop.time()
        # Measure how long refusals take. A 202 does not count, because a handler may work for any time before one.
        if self._sent_at is not None and note.stage is Stage.WAITING:
            # A later call counts as taken only after twice the slowest refusal. Otherwise each slow refusal would clear
            # the note and set it again.
            self._taken_after = min(max(self._taken_after, 2 * (now - self._sent_at)), _MAX_SETTLE_SECONDS)

    def on_refused(self, note: Note, pause: float) -> None:
        is_rewording = self._is_waiting and note.stage is Stage.WAITING
        if not is_rewording or self._loop.time() + pause >= self._shown_at + _REWORD_SECONDS:
            self._show(note)

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _show(self, note: Note | None) -> None:
        if note != self._shown:
            self._shown, self._shown_at = note, self._loop.time()
            self._note(note)
