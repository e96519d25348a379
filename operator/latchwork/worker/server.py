"""Serves a Worker over HTTP."""

import asyncio
import contextlib
import contextvars
import ipaddress
import os
import signal
import socket
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from errno import EADDRINUSE
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Any

import uvloop
from aiohttp import web

from latchwork.api.amounts import SPENT_HEADER
from latchwork.api.errors import CONCURRENCY_HEADER, LatchworkError
from latchwork.api.identity import Account
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.channels.connection import OFFER_HEADER, PATH, SUBPROTOCOL
from latchwork.kube.listening import listen
from latchwork.model.reports import CancelReason
from latchwork.worker.channels import ChannelServers
from latchwork.worker.connections import Connections
from latchwork.worker.context import Context
from latchwork.worker.reply import STOPPING, Reply, log
from latchwork.worker.request import parse_body
from latchwork.worker.worker import Worker

if TYPE_CHECKING:
    from latchwork.worker.verifier import Verifier

# A request may hold the state, an item that is nearly as large as the state, and args.
_MAX_REQUEST_BYTES = 2 * MAX_STATE_BYTES + 8 * 2**20
_CLEANUP_SECONDS = 2
# Keep idle connections long, so that the caller closes first. A call that races the worker's close uses an attempt.
_KEEPALIVE_SECONDS = 3600
_HANDLERS = "/handlers/"

_HEALTHY = Reply(HTTPStatus.OK, b'{"status":"ok"}')
_CONNECT = Reply.error(HTTPStatus.UPGRADE_REQUIRED, f"this worker takes calls over a WebSocket at {PATH}")
_STUCK = Reply.error(
    HTTPStatus.SERVICE_UNAVAILABLE,
    "handlers that ignored their cancellation hold every place or the event loop: restart the worker",
)
_FROM_BROWSER = Reply.error(HTTPStatus.FORBIDDEN, "a web page may not call handlers")
_TOO_LARGE = Reply.error(
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"the request is over the {_MAX_REQUEST_BYTES >> 20} MiB limit"
)
_NO_ROUTE = Reply.error(HTTPStatus.NOT_FOUND, "a worker serves POST /handlers/NAME and GET /healthz: check its URL")


def serve(worker: Worker, host: str, port: int, grace: float, on_listening: Callable[[str], None]) -> None:
    """Serve until SIGTERM or SIGINT. Ends the process if a handler outlasts both `grace` and its cancellation."""

    # Async handlers keep the main thread, where their file was loaded. HTTP has a thread of its own, so that a handler
    # that blocks its loop does not fail the liveness probe and get killed with its work.
    async def run_handlers() -> None:
        handler_loop, http_loop = asyncio.get_running_loop(), uvloop.new_event_loop()
        server = _Server(worker, handler_loop)

        def on_signal(*_: object) -> None:
            with contextlib.suppress(RuntimeError):  # the server has already stopped
                http_loop.call_soon_threadsafe(server.on_signal)

        def run_http() -> None:
            with asyncio.Runner(loop_factory=lambda: http_loop) as runner:
                runner.run(server.run(host, port, grace, on_listening))

        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, on_signal)
        # Restore the default SIGTERM in forks. A handler's process pool ends its forks with that signal, and would wait
        # forever for one that ignored it.
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))
        thread = ThreadPoolExecutor(1, thread_name_prefix="http")
        await handler_loop.run_in_executor(thread, contextvars.copy_context().run, run_http)

    uvloop.run(run_handlers())


class _Server:
    def __init__(self, worker: Worker, handler_loop: asyncio.AbstractEventLoop) -> None:
        self._worker, self._handler_loop = worker, handler_loop
        # The calls over plain HTTP, each with its context once its handler has started.
        self._calls: dict[asyncio.Task[Any], Context | None] = {}
        self._stopping = asyncio.Event()
        self._grace_over = False
        self._verifier: Verifier | None = None
        self._connections = Connections(ChannelServers(worker, handler_loop), worker.concurrency, self._token_refusal)

    async def run(self, host: str, port: int, grace: float, on_listening: Callable[[str], None]) -> None:
        listener = _listen(host, port)
        self._verifier = _verifier_for(host, listener)
        server = web.Server(
            self._respond, handler_cancellation=True, access_log=None, keepalive_timeout=_KEEPALIVE_SECONDS
        )
        runner = web.ServerRunner(server, shutdown_timeout=_CLEANUP_SECONDS)
        await runner.setup()
        site = web.SockSite(runner, listener, backlog=socket.SOMAXCONN)
        await site.start()
        on_listening(site.name)
        await self._stopping.wait()
        await site.stop()
        self._connections.drain()
        await self._drain(grace)
        self._connections.close()
        await runner.cleanup()
        if self._verifier:
            await self._verifier.close()

    def on_signal(self) -> None:
        self._grace_over = self._stopping.is_set()
        self._stopping.set()

    async def _drain(self, grace: float) -> None:
        def idle() -> bool:
            return not (self._calls or self._connections.serving or self._worker.running)

        if not idle():
            log.info("stopping: calls in flight have %g s to finish; signal again to cancel them", grace)
        await _until(lambda: idle() or self._grace_over, grace)
        self._grace_over = True
        for context in filter(None, self._calls.values()):
            context.cancel(CancelReason.WORKER_STOPPING)
        for call in self._calls.keys() | self._connections.serving:
            call.cancel()
        await _until(idle, _CLEANUP_SECONDS)
        if not idle():
            log.warning("stopping without the handlers that ignored their cancellation")
            # Force the exit, because Python would wait for those handlers, possibly forever.
            deadline = threading.Timer(1, os._exit, [1])
            deadline.daemon = True
            deadline.start()

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path == PATH and request.method == "GET":
            refusal = await self._token_refusal(request.headers.get("Authorization", "")) or self._unwelcome(request)
            return self._response(refusal) if refusal else await self._connections.accept(request)
        call = asyncio.current_task()
        assert call is not None
        self._calls[call] = None
        try:
            reply = await self._route(request, partial(self._calls.__setitem__, call))
        except asyncio.CancelledError:
            if not self._grace_over:
                raise
            # Answer 503 instead of dropping the connection, which would cost the run an attempt.
            call.uncancel()
            reply = STOPPING
        finally:
            del self._calls[call]
        return self._response(reply)

    def _response(self, reply: Reply) -> web.Response:
        response = web.Response(status=reply.status, body=reply.body, headers={"Content-Type": reply.content_type})
        if reply.retry_after is not None:
            response.headers["Retry-After"] = str(reply.retry_after)
        if reply.concurrency is not None:
            response.headers[CONCURRENCY_HEADER] = str(reply.concurrency)
        if reply.spent:
            response.headers[SPENT_HEADER] = reply.spent
        if reply.status == HTTPStatus.UNAUTHORIZED:
            response.headers["WWW-Authenticate"] = "Bearer"
        if self._stopping.is_set():
            response.force_close()
        return response

    async def _route(self, request: web.BaseRequest, on_context: Callable[[Context], None]) -> Reply:
        if request.path == "/healthz" and request.method in ("GET", "HEAD"):
            return await self._health()
        if refusal := await self._token_refusal(request.headers.get("Authorization", "")):
            return refusal
        name = request.path.removeprefix(_HANDLERS)
        if refusal := self._refusal(request, name):
            return refusal  # aiohttp discards the unread body
        if request.headers.get("Expect", "").lower() == "100-continue":
            await request.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        body = bytearray()
        async for chunk in request.content.iter_any():
            body += chunk
            if len(body) > _MAX_REQUEST_BYTES:
                return _TOO_LARGE
        try:
            parsed = parse_body(body)
        except (ValueError, RecursionError) as error:
            return Reply.error(HTTPStatus.BAD_REQUEST, f"the request is not JSON: {error}")
        del body  # free the raw body, since a handler may run for an hour
        return await self._worker.call(name, parsed, self._handler_loop, on_context)

    async def _health(self) -> Reply:
        if self._stopping.is_set():
            return STOPPING
        if self._worker.is_stuck:
            return _STUCK
        # Report an outage of the API server only while idle. This is also the liveness probe, and a restart would kill
        # the running handlers.
        if self._verifier and not self._worker.running:
            return await self._verifier.outage() or _HEALTHY
        return _HEALTHY

    async def _token_refusal(self, authorization: str) -> Reply | None:
        return await self._verifier.refusal(authorization) if self._verifier else None

    def _unwelcome(self, request: web.BaseRequest) -> Reply | None:
        if "Origin" in request.headers:  # any site that the user visits can reach loopback
            return _FROM_BROWSER
        return STOPPING if self._stopping.is_set() else None

    def _refusal(self, request: web.BaseRequest, name: str) -> Reply | None:
        if request.method != "POST" or not request.path.startswith(_HANDLERS):
            return _NO_ROUTE
        if refusal := self._unwelcome(request):
            return refusal
        if request.headers.get(OFFER_HEADER) == SUBPROTOCOL:
            return _CONNECT
        if (request.content_length or 0) > _MAX_REQUEST_BYTES:
            return _TOO_LARGE
        return self._worker.refusal(name)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except OSError as error:
        if error.errno == EADDRINUSE:
            raise LatchworkError(f"port {port} on {host} is in use: choose another with --port") from None
        raise LatchworkError(f"cannot listen on {host} port {port}: {error.strerror}") from None


def _verifier_for(host: str, listener: socket.socket) -> "Verifier | None":
    name, operator = os.environ.get("LATCHWORK_WORKER"), os.environ.get("LATCHWORK_OPERATOR")
    if name and operator:
        from latchwork.worker.verifier import Verifier  # slow to import, and not needed on a laptop

        return Verifier.for_worker(name, Account.parse(operator, "LATCHWORK_OPERATOR"))
    address = listener.getsockname()[0]
    if name or operator or not ipaddress.ip_address(address).is_loopback:
        raise LatchworkError(
            f"to check who calls it on {host or address}, a worker needs both LATCHWORK_WORKER (its Service's name) "
            "and LATCHWORK_OPERATOR (the operator's service account, as NAMESPACE/NAME)"
        )
    return None


async def _until(condition: Callable[[], bool], timeout: float) -> None:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(timeout):
            while not condition():  # noqa: ASYNC110 (threads end without telling the loop)
                await asyncio.sleep(0.01)
