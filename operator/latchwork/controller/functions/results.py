"""Sends a function's stored results to its worker: page by page in a replay, and then each as it is stored."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.channels.channel import Channel
from latchwork.controller.functions.feed import Feed
from latchwork.kube.api import ApiError
from latchwork.model.functions.log import CallEntry
from latchwork.model.functions.protocol import Result, Results

_PAGE_BYTES, _PAGE_RESULTS = 256 * 2**10, 1000
_READ_AGAIN_SECONDS = 1


class ResultSender:
    """The results for one channel. At most one of the store's pages is in memory."""

    def __init__(self, channel: Channel, feed: Feed) -> None:
        self._channel, self._feed = channel, feed
        self._sent = 0
        # Whether the worker has asked for a page, and whether the replay is over.
        self._is_asked = self._is_live = False
        self._asks_first = False
        self._on_replayed: Callable[[], None] | None = None
        self._has_work = asyncio.Event()
        # The log that is being read, and its latest page.
        self._log = feed.log
        self._page: Mapping[str, Any] = {}
        self._pages: AsyncIterator[Json] | None = None

    def fetch(self, seen: int, on_replayed: Callable[[], None] | None) -> None:
        if seen > self._feed.execution.length:
            raise ValueError(f"it has seen {seen} results, and the log has {self._feed.execution.length}")
        self._sent, self._is_asked, self._is_live, self._on_replayed = seen, True, False, on_replayed
        self.wake()

    def wake(self) -> None:
        self._has_work.set()

    async def run(self) -> None:
        """Ends only by raising StepFailure, for a log that cannot be read."""
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            while self._is_due:
                await self._send(await self._next_results())

    @property
    def _is_due(self) -> bool:
        execution = self._feed.execution
        is_behind = self._sent < execution.length or self._asks_first != execution.asks_first
        return self._is_asked or (self._is_live and is_behind)

    async def _send(self, results: list[Result]) -> None:
        execution = self._feed.execution
        self._sent += len(results)
        more = not self._is_live and self._sent < execution.length
        unfinished = [] if more or self._is_live else sorted(execution.open_calls | execution.to_repeat)
        self._is_asked, self._is_live, self._asks_first = False, not more, execution.asks_first
        if self._sent == execution.length:
            self._page, self._pages = {}, None
        await self._channel.send(
            Results(results=results, more=more, ask_first=self._asks_first, open=unfinished).wire()
        )
        if self._on_replayed and not more:
            self._on_replayed()

    async def _next_results(self) -> list[Result]:
        results, size = list[Result](), 0
        while self._sent + len(results) < self._feed.execution.length and len(results) < _PAGE_RESULTS:
            entry = CallEntry(*await self._entry(str(self._sent + len(results) + 1)))
            if results and size + entry.size > _PAGE_BYTES:
                break
            results.append(entry.result(is_unproven=0 < self._feed.execution.unproven_from <= entry.call))
            size += entry.size
        return results

    async def _entry(self, position: str) -> Any:
        while not (entry := self._feed.execution.recent.get(position) or self._page.get(position)):
            await self._turn_page()
        return entry

    async def _turn_page(self) -> None:
        """The store may rearrange its pages as the log grows, so a read that fails begins again with the latest log."""
        if self._pages is None:
            self._log = self._feed.log
            self._pages = self._feed.store.read_pages(self._feed.namespace, self._log)
        try:
            self._page = await anext(self._pages)
        except ApiError:
            self._pages = None
            await asyncio.sleep(_READ_AGAIN_SECONDS)
        except (StepFailure, StopAsyncIteration) as error:
            self._pages = None
            if self._log is self._feed.log:
                cause = error.message if isinstance(error, StepFailure) else "it lacks an entry"
                raise StepFailure(Reason.STATE_UNREADABLE, f"the function's log cannot be read: {cause}") from None
