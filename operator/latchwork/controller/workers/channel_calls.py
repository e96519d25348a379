"""Calls to a handler over a channel. The worker keeps such a call until it is closed, so it can be picked up again."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from latchwork.api.base import Json
from latchwork.api.failures import one_line
from latchwork.api.phases import Reason
from latchwork.channels.channel import Channel, ChannelClosed, Closure
from latchwork.controller.reconcile.executor import Noter
from latchwork.controller.workers.replies import TOO_LARGE, CallAgain, connection_lost, interpret, with_spend
from latchwork.controller.workers.reports import read_report
from latchwork.engine.effects import Failed, Note, OnStop, Outcome, Perform
from latchwork.model.reports import Report

# The pause before a call whose connection has been lost more than once is picked up again.
_RESUME_PAUSE = 1


class Channels(Protocol):
    """Opens channels to workers. `Connections` has the details."""

    async def open(self, namespace: str, worker: str, first: Json, *body: bytes) -> Channel | CallAgain | Failed: ...

    async def resume(self, namespace: str, worker: str, key: str) -> Channel | None: ...


@dataclass
class AttemptCalls:
    """The calls of one attempt. `effect` has the value that the latest of them saved."""

    channels: Channels
    effect: Perform
    note: Noter
    _resumed: Channel | None = None

    async def resume(self) -> bool:
        """Looks for the call on the worker's pods. If one of them holds it, the next `call` follows that."""
        if self._resumed:
            return True
        self._resumed = await self.channels.resume(self.effect.namespace, self.effect.worker, self.effect.call_id)
        if self._resumed:
            self.note(OnStop(self._resumed.close))
        return self._resumed is not None

    async def open(self) -> Channel | CallAgain | Failed:
        if resumed := self._resumed:
            self._resumed = None
            return resumed
        effect = self.effect
        first = {"type": "call", "id": effect.call_id, "handler": effect.action.handler or effect.request["step"]}
        channel = await self.channels.open(effect.namespace, effect.worker, first, *effect.body())
        if isinstance(channel, Channel):
            self.note(OnStop(channel.close))
        return channel

    async def call(self, on_sent: Callable[[], None]) -> Outcome | CallAgain:
        channel = await self.open()
        if not isinstance(channel, Channel):
            return channel
        on_sent()
        return await self.follow(channel)

    async def follow(self, channel: Channel) -> Outcome | CallAgain:
        """Waits for the reply. The channel of an outcome stays open until the outcome is stored."""
        pause = 0
        while True:
            try:
                return await self._reply(channel)
            except ChannelClosed as closed:
                if closed.reason != Closure.LOST:
                    return self._refused(closed)
                cause = closed.detail
            await asyncio.sleep(pause)
            if not await self.resume():
                return connection_lost(self.effect.worker, cause)
            assert self._resumed
            channel, self._resumed, pause = self._resumed, None, _RESUME_PAUSE

    def take(self, report: Report) -> None:
        if report.saved:
            self.effect = replace(self.effect, saved=report.saved)
        self.note(report)

    async def _reply(self, channel: Channel) -> Outcome | CallAgain:
        while (message := await channel.receive()).get("type") != "reply":
            if message.get("type") == "report":
                if isinstance(report := read_report(message), Failed):
                    return report
                self.take(report)
        status, concurrency = message.get("status"), str(message.get("concurrency", ""))
        channel.settle(is_full=bool(concurrency))
        body, retry_after = message.get("body", b""), str(message.get("retryAfter", ""))
        reply: Outcome | CallAgain = TOO_LARGE
        if not message.get("isTooLarge"):
            reply = await interpret(
                self.effect.worker, status if type(status) is int else 0, body, retry_after, concurrency
            )
        if isinstance(reply, CallAgain):
            channel.close()
        return with_spend(reply, str(message.get("spent", "")))

    def _refused(self, closed: ChannelClosed) -> Failed | CallAgain:
        worker = self.effect.worker
        if closed.reason == Closure.UNKNOWN:
            return CallAgain(Note(f"calling the worker {worker} again, as it no longer holds the call"))
        if closed.reason == Closure.WORKER_STOPPING:
            cause = closed.detail or "the worker is stopping"
            return CallAgain(Note(one_line(f"the worker {worker} is unavailable: {cause}")))
        message = one_line(f"the worker {worker} closed the call: {closed.detail or closed.reason}")
        return Failed(Reason.STEP_FAILED, message, for_good=False)
