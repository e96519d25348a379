"""The operator's connections to workers, on which it opens channels."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

import aiohttp

from latchwork.api.base import Json
from latchwork.api.phases import Reason
from latchwork.channels.channel import Channel
from latchwork.channels.connection import MAX_FRAME_BYTES, PATH, PING_SECONDS, SUBPROTOCOL, Connection
from latchwork.controller.workers.pods import Pod, Pods
from latchwork.controller.workers.replies import CallAgain, unreachable
from latchwork.engine.effects import Failed, Note
from latchwork.kube.sockets import probing_socket
from latchwork.model.reports import HOLD_SECONDS

IDLE_SECONDS = 30
# A worker may take 10 s to check a token.
_HANDSHAKE_SECONDS = 15

# Takes a namespace and a worker's name. Returns the headers that a call needs, or why it cannot be made.
Headers = Callable[[str, str], Awaitable[dict[str, str] | Failed | Note]]


class Opener(Protocol):
    """Opens a channel to a worker with its first message, or says why that cannot be done.

    With a `key`, the channel goes to the pod that holds that ID, if one does.
    """

    async def __call__(
        self, namespace: str, worker: str, first: Json, *body: bytes, key: str = ""
    ) -> Channel | CallAgain | Failed: ...


class Connections:
    """Connects to workers' pods on demand, and closes the connections that are idle."""

    def __init__(
        self, url_of: Callable[[str, str], str], headers: Headers, on_token_refused: Callable[[str, str], None]
    ) -> None:
        self._url_of, self._headers, self._on_token_refused = url_of, headers, on_token_refused
        # By namespace and name, because a token is good for one such pair only.
        self._workers: dict[tuple[str, str], Pods] = {}
        self._first_used_at = 0.0
        self._running: set[asyncio.Task[None]] = set()
        self._sweeping = asyncio.create_task(self._sweep())
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, force_close=True, socket_factory=probing_socket),
            timeout=aiohttp.ClientTimeout(total=None, sock_connect=10),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": "latchwork"},
            middlewares=[_refuse_redirects],
        )

    async def close(self) -> None:
        """Drops every connection. Workers see their open channels as lost."""
        tasks = [self._sweeping, *self._running, *(task for pods in self._workers.values() for task in pods.tasks)]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._session.close()

    def is_connected(self, namespace: str, worker: str) -> bool:
        pods = self._workers.get((namespace, worker))
        return pods is not None and pods.is_connected

    async def open(
        self, namespace: str, worker: str, first: Json, *body: bytes, key: str = ""
    ) -> Channel | CallAgain | Failed:
        headers = await self._headers(namespace, worker)
        if not isinstance(headers, dict):
            return CallAgain(headers) if isinstance(headers, Note) else headers
        pods = self._pods(namespace, worker)
        pod = (await pods.holder(key) if key else None) or await pods.pick()
        return await self._open_on(pod, headers, first, *body) if isinstance(pod, Pod) else pod

    async def resume(self, namespace: str, worker: str, key: str) -> Channel | None:
        """Opens a channel for a call that one of the worker's pods holds already. Returns None if none does."""
        pod = await self._pods(namespace, worker).holder(key)
        if pod is None or not isinstance(headers := await self._headers(namespace, worker), dict):
            return None
        return await self._open_on(pod, headers, {"type": "resume", "id": key})

    def _pods(self, namespace: str, worker: str) -> Pods:
        if (namespace, worker) not in self._workers:
            self._first_used_at = self._first_used_at or time.monotonic()
            may_hold_calls = time.monotonic() - self._first_used_at < HOLD_SECONDS
            self._workers[namespace, worker] = Pods(partial(self._dial, namespace, worker), may_hold_calls)
        return self._workers[namespace, worker]

    async def _open_on(self, pod: Pod, headers: dict[str, str], first: Json, *body: bytes) -> Channel:
        pod.authorize(headers.get("Authorization", ""))
        channel = pod.connection.open()
        try:
            await channel.send(first, *body)
        except BaseException:
            channel.close()
            raise
        return channel

    async def _dial(self, namespace: str, worker: str) -> Pod | CallAgain | Failed:
        headers, url = await self._headers(namespace, worker), self._url_of(worker, namespace)
        if not isinstance(headers, dict):
            return CallAgain(headers) if isinstance(headers, Note) else headers
        try:
            async with asyncio.timeout(_HANDSHAKE_SECONDS):
                socket = await self._session.ws_connect(
                    url + PATH,
                    protocols=[SUBPROTOCOL],
                    headers=headers,
                    heartbeat=PING_SECONDS,
                    max_msg_size=MAX_FRAME_BYTES,
                )
        except aiohttp.WSServerHandshakeError as error:
            return self._refused(namespace, worker, error.status)
        except (aiohttp.ClientError, OSError):
            return unreachable(worker, url)
        hello = await self._greet(socket, partial(self._on_token_refused, namespace, worker))
        if hello is None:
            return unreachable(worker, url)
        return Pod(*hello, authorization=headers.get("Authorization", ""))

    async def _greet(
        self, socket: aiohttp.ClientWebSocketResponse, on_token_refused: Callable[[], None]
    ) -> tuple[str, int, Connection] | None:
        """Starts to run the connection. Returns the pod's process and concurrency once it has said hello."""
        hello: asyncio.Future[Json] = asyncio.get_running_loop().create_future()

        def on_control(message: Json) -> None:
            if message.get("type") == "draining":
                connection.is_draining = True
            elif message.get("type") == "tokenRefused":
                on_token_refused()
            elif message.get("type") == "hello" and not hello.done():
                hello.set_result(message)

        connection = Connection(socket, on_control)
        running = asyncio.create_task(connection.run())
        self._running.add(running)
        running.add_done_callback(self._running.discard)
        either: list[asyncio.Future[Json] | asyncio.Task[None]] = [hello, running]
        await asyncio.wait(either, timeout=_HANDSHAKE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        match hello.result() if hello.done() else None:
            case {"process": str(process), "concurrency": int(concurrency)} if concurrency > 0:
                return process, concurrency, connection
        connection.close()
        return None

    def _refused(self, namespace: str, worker: str, status: int) -> CallAgain | Failed:
        if status in (429, 502, 503, 504):
            return CallAgain(Note(f"the worker {worker} is unavailable (HTTP {status})"))
        advice = "it needs a newer latchwork package, or a proxy on the way refuses WebSockets"
        if status == 401:
            self._on_token_refused(namespace, worker)
            advice = "it refused the operator's token"
        message = f"the worker {worker} answered HTTP {status} to GET {PATH}: {advice}"
        return Failed(Reason.STEP_FAILED, message, for_good=False)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 6)
            for name in [name for name, pods in self._workers.items() if pods.close_idle(IDLE_SECONDS)]:
                del self._workers[name]


async def _refuse_redirects(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
    """Keeps a worker from sending the operator to another address. `ws_connect` has no option for that."""
    response = await send(request)
    if 300 <= response.status < 400:
        response.close()
        raise aiohttp.WSServerHandshakeError(response.request_info, (), status=response.status)
    return response
