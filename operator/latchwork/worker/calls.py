"""Serves calls over channels. A call outlives its channel for a while, so that another operator can pick it up."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http import HTTPStatus

from latchwork.api.base import Json
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.channels.channel import Channel, ChannelClosed, Closure
from latchwork.model.reports import HOLD_SECONDS, CancelReason
from latchwork.worker.context import Context
from latchwork.worker.reply import STOPPING, Reply, log, reply_to_exception, spent_text
from latchwork.worker.reporting import ChannelReporter
from latchwork.worker.request import parse_body
from latchwork.worker.worker import Worker

_MAX_KEPT_BYTES = 128 * 2**20
# What a finished call is taken to hold beside its reply's body.
_CALL_BYTES = 2 * 2**10
# How long a handler that the worker's stop has cancelled may still save and spend.
_LAST_WORDS_SECONDS = 1.5


@dataclass(eq=False)
class _Call:
    id: str
    # There are two only while two operators are at work.
    channels: list[Channel] = field(default_factory=list)
    task: asyncio.Task[None] | None = None
    context: Context | None = None
    reporter: ChannelReporter | None = None
    reply: Reply | None = None
    expiry: asyncio.TimerHandle | None = None

    def post(self, message: Json, *body: bytes) -> None:
        for channel in self.channels:
            channel.post(message, *body)

    def cancel(self, reason: str) -> None:
        if self.task and self.reply is None:
            if self.context:
                self.context.cancel(reason)
            self.task.cancel()


class Calls:
    """Keeps each call and its reply until an operator closes its channel, or none has had one for HOLD_SECONDS."""

    def __init__(self, worker: Worker, handler_loop: asyncio.AbstractEventLoop) -> None:
        self._worker, self._handler_loop = worker, handler_loop
        self._calls: dict[str, _Call] = {}
        # The size of each call that has its reply, oldest first, and their sum.
        self._finished: dict[_Call, int] = {}
        self._finished_bytes = 0

    def held(self) -> Iterable[str]:
        return self._calls.keys()

    def drain(self) -> None:
        """Cancels the calls that have no operator. None can connect to a worker that is stopping."""
        for call in [call for call in self._calls.values() if not call.channels]:
            self._end(call, CancelReason.WORKER_STOPPING)

    async def serve(self, channel: Channel, first: Json) -> None:
        """Serves a channel of the type `call` or `resume`."""
        call = self._calls.get(call_id := str(first.get("id")))
        if call:
            self._attach(call, channel)
        elif first["type"] == "call":
            call = self._calls[call_id] = _Call(call_id, [channel])
            call.task = asyncio.create_task(self._run(call, first))
        else:
            channel.close(Closure.UNKNOWN)
            return
        try:
            while True:
                await channel.receive()
        except ChannelClosed as closed:
            call.channels.remove(channel)
            if closed.reason != Closure.LOST:
                self._end(call, closed.reason)
            elif not call.channels and channel.is_draining:
                self._end(call, CancelReason.WORKER_STOPPING)
            elif not call.channels and self._calls.get(call.id) is call:
                call.expiry = asyncio.get_running_loop().call_later(HOLD_SECONDS, self._expire, call)
        except asyncio.CancelledError:
            await self._hand_back(call)
            raise

    def _attach(self, call: _Call, channel: Channel) -> None:
        call.channels.append(channel)
        if call.expiry:
            call.expiry.cancel()
        if call.reporter:
            call.reporter.resend()
        if call.reply:
            channel.post(*_encoded(call.reply))

    async def _run(self, call: _Call, first: Json) -> None:
        name = str(first.get("handler"))
        try:
            reply = self._worker.refusal(name) or await self._call_handler(call, name, first)
        except Exception as error:  # the worker's own, such as a thread that cannot be started
            reply = reply_to_exception(error, name, call.context or Context())
        call.context = call.task = None
        self._answer(call, reply)
        if reply.concurrency:
            # The operator may send this call again at once.
            self._forget(call)
        elif self._calls.get(call.id) is call:
            self._keep(call, _CALL_BYTES + len(reply.body) + (call.reporter.size if call.reporter else 0))

    async def _call_handler(self, call: _Call, name: str, first: Json) -> Reply:
        try:
            # The raw body is taken out of the message, since a handler may run for an hour.
            request = parse_body(first.pop("body", b"{}"))
        except (ValueError, RecursionError) as error:
            return Reply.error(HTTPStatus.BAD_REQUEST, f"the request is not JSON: {error}")

        def on_context(context: Context) -> None:
            call.context = context
            call.reporter = ChannelReporter(call.post, asyncio.get_running_loop(), request.get("savedVersion", 0))
            context.report_to(call.reporter)

        return await self._worker.call(name, request, self._handler_loop, on_context)

    def _answer(self, call: _Call, reply: Reply) -> None:
        if call.reporter:
            call.reporter.flush()
        call.reply = reply
        call.post(*_encoded(reply))

    async def _hand_back(self, call: _Call) -> None:
        """At the end of the grace period: cancels the handler, and has the operator call again with what it saved."""
        call.cancel(CancelReason.WORKER_STOPPING)
        with suppress(TimeoutError):
            async with asyncio.timeout(_LAST_WORDS_SECONDS):
                while call.reply is None and self._worker.running:  # noqa: ASYNC110 (threads end without telling the loop)
                    await asyncio.sleep(0.01)
        if call.reply is None:
            self._answer(call, replace(STOPPING, spent=spent_text(call.context) if call.context else ""))

    def _keep(self, call: _Call, size: int) -> None:
        self._finished[call] = size
        self._finished_bytes += size
        while self._finished_bytes > _MAX_KEPT_BYTES:
            oldest = next(iter(self._finished))
            if not oldest.channels:
                log.warning("dropped a result that no operator has picked up, to keep within 128 MiB")
            self._forget(oldest)

    def _expire(self, call: _Call) -> None:
        if call.reply is None:
            log.warning("cancelled a call that no operator has picked up within %d s", HOLD_SECONDS)
        self._end(call, CancelReason.NOT_NEEDED)

    def _end(self, call: _Call, reason: str) -> None:
        self._forget(call)
        call.cancel(reason)
        for channel in call.channels:
            channel.close(Closure.DONE, "another operator has ended it")

    def _forget(self, call: _Call) -> None:
        if self._calls.get(call.id) is call:
            del self._calls[call.id]
        if call.expiry:
            call.expiry.cancel()
        if size := self._finished.pop(call, 0):
            self._finished_bytes -= size
            call.reply = call.reporter = None


def _encoded(reply: Reply) -> tuple[Json, bytes]:
    message: Json = {"type": "reply", "status": reply.status}
    optional = {"retryAfter": reply.retry_after, "concurrency": reply.concurrency, "spent": reply.spent or None}
    message |= {name: value for name, value in optional.items() if value is not None}
    # An output that no state could hold might not fit in a message either.
    return (message | {"isTooLarge": True}, b"") if len(reply.body) > 2 * MAX_STATE_BYTES else (message, reply.body)
