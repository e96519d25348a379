"""The worker's end of its connections from the operator."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable
from http import HTTPStatus

import orjson
from aiohttp import web

from latchwork.api.base import Json
from latchwork.channels.channel import Channel, Closure
from latchwork.channels.connection import MAX_FRAME_BYTES, PING_SECONDS, SUBPROTOCOL, Connection
from latchwork.worker.channels import ChannelServers
from latchwork.worker.reply import Reply

# Takes the value of an Authorization header, and returns the reply that refuses it, if any.
TokenCheck = Callable[[str], Awaitable[Reply | None]]


class Connections:
    """Accepts connections, and serves each of their channels in a task of its own."""

    def __init__(self, servers: ChannelServers, concurrency: int, check_token: TokenCheck) -> None:
        self._servers, self._check_token = servers, check_token
        self._hello = {"type": "hello", "process": uuid.uuid4().hex, "concurrency": concurrency}
        self._open: set[Connection] = set()
        self._is_draining = False
        self.serving: set[asyncio.Task[None]] = set()

    async def accept(self, request: web.BaseRequest) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            protocols=[SUBPROTOCOL], heartbeat=PING_SECONDS, compress=False, max_msg_size=MAX_FRAME_BYTES, timeout=1
        )
        await socket.prepare(request)
        authorization = request.headers.get("Authorization", "")

        def on_control(message: Json) -> None:
            nonlocal authorization
            if message.get("type") == "token":
                authorization = str(message.get("authorization"))

        def on_open(channel: Channel) -> None:
            task = asyncio.create_task(self._serve(connection, channel, authorization))
            self.serving.add(task)
            task.add_done_callback(self.serving.discard)

        connection = Connection(socket, on_control, on_open)
        connection.post_control(self._hello)
        if self._is_draining:
            _drain(connection)
        self._open.add(connection)
        try:
            await connection.run()
        finally:
            self._open.discard(connection)
        return socket

    def drain(self) -> None:
        """Takes no new channels, and tells the operator so."""
        self._is_draining = True
        self._servers.drain()
        for connection in self._open:
            _drain(connection)

    def close(self) -> None:
        for connection in self._open:
            connection.close()

    async def _serve(self, connection: Connection, channel: Channel, authorization: str) -> None:
        # A connection outlives its first token, so each channel is checked as a call over HTTP is.
        refusal = None if self._is_draining else await self._check_token(authorization)
        if refusal:
            connection.post_control({"type": "tokenRefused"})
            reason = Closure.REFUSED if refusal.status == HTTPStatus.UNAUTHORIZED else Closure.WORKER_STOPPING
            channel.close(reason, orjson.loads(refusal.body)["error"])
        elif self._is_draining:
            channel.close(Closure.WORKER_STOPPING)
        else:
            await self._servers.serve(channel)


def _drain(connection: Connection) -> None:
    connection.is_draining = True
    connection.post_control({"type": "draining"})
