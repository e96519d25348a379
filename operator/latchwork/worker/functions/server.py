"""Serves a worker's functions on the channels that the operator opens."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from latchwork.api.base import Json
from latchwork.channels.channel import Channel, ChannelClosed, Closure
from latchwork.model.functions.protocol import Start
from latchwork.model.reports import HOLD_SECONDS
from latchwork.worker.current import CURRENT
from latchwork.worker.functions.execution import Execution
from latchwork.worker.functions.function import Function
from latchwork.worker.functions.host import Host
from latchwork.worker.functions.session import Replayable, Session
from latchwork.worker.request import Request, parse_body
from latchwork.worker.worker import Worker


class FunctionServer:
    """Has a session for each function that is in the worker now. A parked function has nothing here."""

    def __init__(self, worker: Worker, host: Host) -> None:
        self._worker, self._host = worker, host
        self._sessions: dict[str, Session] = {}
        self._expiries: dict[str, asyncio.TimerHandle] = {}
        self._is_draining = False

    def executions(self) -> list[str]:
        return list(self._sessions)

    def holds(self, execution: str) -> bool:
        return execution in self._sessions

    async def await_cancel(self, channel: Channel, first: Json) -> None:
        """A new operator that no longer wants an execution resumes it only to close the channel, with the reason."""
        try:
            await channel.receive()
        except ChannelClosed as closed:
            if closed.reason != Closure.LOST and (expiry := self._expiries.get(first["id"])):
                expiry.cancel()
                self._close(first["id"], closed.reason)

    def drain(self) -> None:
        self._is_draining = True
        for session in self._sessions.values():
            session.drain()

    async def serve(self, channel: Channel, first: Json) -> None:
        start = Start.model_validate(first)
        if start.function not in self._worker.functions:
            channel.close(Closure.REFUSED, self._worker.describe_missing("function", start.function))
            return
        name = start.execution
        if name not in self._sessions:
            if self._is_draining:
                channel.close(Closure.WORKER_STOPPING)
                return
            self._sessions[name] = self._session(start, first.get("body", b"{}"))
        if expiry := self._expiries.pop(name, None):
            expiry.cancel()
        session, reason = self._sessions[name], str(Closure.WORKER_STOPPING)
        try:
            reason = await session.serve(channel)
        finally:
            # Otherwise a later channel has taken the session over.
            if session.is_on(channel):
                self._leave(name, reason)

    def _leave(self, name: str, reason: str) -> None:
        if reason == Closure.LOST and self._sessions[name].has_work:
            self._expiries[name] = asyncio.get_running_loop().call_later(HOLD_SECONDS, self._close, name, reason)
        else:
            self._close(name, reason)

    def _close(self, name: str, reason: str) -> None:
        self._expiries.pop(name, None)
        self._sessions.pop(name).close(reason)

    def _session(self, start: Start, body: bytes) -> Session:
        function = self._worker.functions[start.function]
        # The steps' contexts get no state, and the code gets its own copy, which it may change.
        request = Request.model_validate(parse_body(body) | {"state": {}})
        return Session(
            self._host, start, request, self._execution(lambda: Execution(function.name, _main(function, body)))
        )

    def _execution(self, make: Callable[[], Execution]) -> Replayable:
        return make()


def _main(function: Function[..., Any], body: bytes) -> Callable[[Execution], Coroutine[Any, Any, object]]:
    async def main(execution: Execution) -> object:
        from latchwork.worker.functions.flow import Flow  # slow to import, and a worker may have only handlers

        request = Request.model_validate(parse_body(body))
        context = request.context()
        CURRENT.set(context)
        return await function.invoke(request, context, Flow(execution))

    return main
