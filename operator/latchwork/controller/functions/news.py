"""Collects what a worker says about one function, and repeats it to the engine until a stored decision has taken it."""

import asyncio

from latchwork.controller.functions.feed import Feed
from latchwork.controller.reconcile.executor import Noter
from latchwork.engine.effects import Note, Outcome, Stage, Succeeded
from latchwork.engine.functions.news import News
from latchwork.model.functions.protocol import Call, Raised

# A step that ends within this time of its start is opened and closed in one decision, and so costs one write.
_QUIET_SECONDS = 0.2
# A note takes time for each call in it, so the changes to a long one are gathered for a while.
_FEW_CALLS, _SECONDS_PER_CALL = 1024, 0.00002
# The worker's calls wait here while the engine has no room for them, so their number and size are bounded.
_MAX_CALLS, _MAX_BYTES = 20_000, 64 * 2**20


class Collector:
    """The news of one execution. Changes that come together make one note."""

    def __init__(self, feed: Feed, note: Noter) -> None:
        self._feed, self._note, self._loop = feed, note, asyncio.get_running_loop()
        self._serial, self._published = 0, 0
        self._timer: asyncio.Handle | None = None
        self._is_urgent = False
        self._taken = asyncio.Event()
        self._trouble: Note | None = None
        self._calls: dict[int, tuple[Call, float]] = {}
        self._cancelled: set[int] = set()
        self._ended: dict[int, tuple[int, Outcome]] = {}
        # By call: the serial of the note that has its latest item, and the bytes of its items.
        self._serials: dict[int, int] = {}
        self._sizes: dict[int, int] = {}
        self._size = 0
        self._idle_after: int | None = None
        self.end: Succeeded | Raised | None = None

    def add_call(self, call: Call, size: int) -> None:
        self._calls.setdefault(call.call, (call, self._feed.now()))
        self._about(call.call, size, is_urgent=call.attempt == 0)

    def add_cancel(self, call: int) -> None:
        self._cancelled.add(call)
        self._about(call)

    def add_outcome(self, call: int, attempt: int, outcome: Outcome, size: int = 0) -> None:
        self._ended[call] = attempt, outcome
        self._about(call, size)

    def set_idle(self, after: int | None) -> None:
        if after != self._idle_after:
            self._idle_after = after
            self.publish()

    def set_end(self, end: Succeeded | Raised) -> None:
        self.end = end
        self.publish()

    def set_trouble(self, trouble: Note | None) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self.publish()

    @property
    def is_overfull(self) -> bool:
        return len(self._serials) > _MAX_CALLS or self._size > _MAX_BYTES

    def _about(self, call: int, size: int = 0, is_urgent: bool = True) -> None:
        self._serials[call], self._sizes[call] = self._published + 1, self._sizes.get(call, 0) + size
        self._size += size
        self.publish(is_urgent)

    def publish(self, is_urgent: bool = True) -> None:
        self._serial = self._published + 1
        if self._timer is None or is_urgent > self._is_urgent:
            self.close()
            delay = max(0, len(self._serials) - _FEW_CALLS) * _SECONDS_PER_CALL if is_urgent else _QUIET_SECONDS
            self._timer = self._loop.call_later(delay, self._flush) if delay else self._loop.call_soon(self._flush)
            self._is_urgent = is_urgent

    def _flush(self) -> None:
        self._timer, self._published = None, self._serial
        trouble = self._trouble or Note("", Stage.RUNNING)
        calls = [self._calls[number] for number in sorted(self._calls)]
        news = News(
            trouble.text,
            trouble.stage,
            serial=self._published,
            calls=calls,
            cancelled=frozenset(self._cancelled),
            ended=dict(self._ended),
            idle_after=self._idle_after,
            end=self.end,
        )
        self._note(news)

    def on_stored(self) -> None:
        """Forgets what the engine has taken in. The note may keep it for now, since hearing it twice does no harm."""
        execution = self._feed.execution
        for call in [call for call, serial in self._serials.items() if serial <= execution.taken]:
            if execution.is_undo or (call <= execution.last_call and call not in execution.to_repeat):
                self._forget(call)
        self._taken.set()

    def _forget(self, call: int) -> None:
        self._size -= self._sizes.pop(call)
        del self._serials[call]
        self._calls.pop(call, None)
        self._ended.pop(call, None)
        self._cancelled.discard(call)

    async def until_taken(self) -> None:
        """Returns once all that the engine has room for is stored. A replay before that would repeat a step."""
        self._idle_after = None
        self.publish()
        serial = self._serial
        while self._feed.execution.taken < serial:
            self._taken.clear()
            await self._taken.wait()
        for call in list(self._serials):
            self._forget(call)

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
