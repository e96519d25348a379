"""Calls to workers, over HTTP."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial
from types import SimpleNamespace
from weakref import WeakValueDictionary

import aiohttp
from yarl import URL

from latchwork.api.amounts import SPENT_HEADER
from latchwork.api.base import Json
from latchwork.api.errors import CONCURRENCY_HEADER, LatchworkError
from latchwork.api.identity import Account
from latchwork.channels.channel import Channel
from latchwork.controller.reconcile.executor import Noter
from latchwork.controller.workers.backlog import Backlog
from latchwork.controller.workers.balancing import rebalancing_responses
from latchwork.controller.workers.call_loop import call_until_answered
from latchwork.controller.workers.connections import Connections
from latchwork.controller.workers.proxies import proxy_failure
from latchwork.controller.workers.replies import (
    LARGE_BYTES,
    MAX_REPLY_BYTES,
    TOO_LARGE,
    CallAgain,
    connection_lost,
    interpret,
    unreachable,
    with_spend,
)
from latchwork.controller.workers.services import WorkerServices
from latchwork.controller.workers.tokens import WorkerTokens
from latchwork.engine.effects import Failed, Note, Outcome, Perform
from latchwork.kube.client import Client
from latchwork.kube.sockets import probing_socket

DEFAULT_URL = "http://{worker}.{namespace}.svc"
_MAX_ERROR_BYTES = 64 * 2**10
# However many calls are waiting for one worker, it is asked again at most this often. Each refusal closes a
# connection, so a shorter interval would use up the local ports.
_REPEAT_INTERVAL = 0.003


class WorkerCalls:
    """Performs `handler` actions by calling their workers."""

    def __init__(self, url_pattern: str, client: Client, service_account: str | None = None) -> None:
        self._url_pattern = url_pattern.rstrip("/")
        example = self._base("worker", "namespace")
        if "{" in example or not example.startswith(("http://", "https://")):
            raise LatchworkError(f"--worker-url must be a URL like {DEFAULT_URL}, with no other placeholders")
        account = None if service_account is None else Account.parse(service_account, "--service-account")
        self._tokens = WorkerTokens(client, account) if account else None
        # Check Services only under the default URL. Another pattern is the administrator's choice, and its addresses
        # need not be Services.
        self._services = WorkerServices(client) if self._url_pattern == DEFAULT_URL else None
        self._next_repeat: dict[str, float] = {}
        self._sending = asyncio.Lock()
        # By the URL that a worker's handlers are under. A backlog lasts for as long as a call uses it.
        self._backlogs: WeakValueDictionary[URL, Backlog] = WeakValueDictionary()
        self._connections = Connections(self._base, self._headers, self._on_token_refused)
        tracing = aiohttp.TraceConfig()
        tracing.on_request_headers_sent.append(_report_sent)
        self._session = aiohttp.ClientSession(
            # Idle connections are dropped before a server would drop them, which would cost a call an attempt.
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=1.5, socket_factory=probing_socket),
            timeout=aiohttp.ClientTimeout(total=None, sock_connect=10),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": "latchwork", "Content-Type": "application/json", "Accept-Encoding": "identity"},
            auto_decompress=False,
            response_class=rebalancing_responses(lambda url: bool(self._backlogs.get(url.parent))),
            trace_configs=[tracing],
        )

    async def close(self) -> None:
        await self._connections.close()
        await self._session.close()
        for part in (self._tokens, self._services):
            if part:
                await part.close()

    def _base(self, worker: str, namespace: str) -> str:
        return self._url_pattern.replace("{worker}", worker).replace("{namespace}", namespace)

    async def perform(self, effect: Perform, note: Noter) -> Outcome:
        base = self._base(effect.worker, effect.request["workflow"]["namespace"])
        backlog = self._backlogs.setdefault(URL(f"{base}/handlers"), Backlog())
        call = partial(self._call, base, effect)
        return await call_until_answered(effect, call, note, backlog, partial(self._throttle, base))

    async def open(self, namespace: str, worker: str, first: Json, *body: bytes) -> Channel | CallAgain | Failed:
        """Opens a channel to one of the worker's pods, with its first message."""
        return await self._connections.open(namespace, worker, first, *body)

    def _on_token_refused(self, namespace: str, worker: str) -> None:
        if self._tokens:
            self._tokens.refused(namespace, worker)

    async def _headers(self, namespace: str, worker: str) -> dict[str, str] | Failed | Note:
        """The headers that a call needs, or why it cannot be made."""
        if self._services and (obstacle := await self._services.obstacle(namespace, worker)):
            return obstacle
        if not self._tokens:
            return {}
        token = await self._tokens.get(namespace, worker)
        return token if isinstance(token, Note) else {"Authorization": f"Bearer {token}"}

    async def _throttle(self, base: str) -> None:
        now = asyncio.get_running_loop().time()
        repeat_at = self._next_repeat[base] = max(now, self._next_repeat.get(base, 0) + _REPEAT_INTERVAL)
        try:
            await asyncio.sleep(repeat_at - now + _REPEAT_INTERVAL)
        finally:
            if self._next_repeat.get(base) == repeat_at:
                del self._next_repeat[base]

    async def _call(self, base: str, effect: Perform, on_sent: Callable[[], None]) -> Outcome | CallAgain:
        namespace = effect.request["workflow"]["namespace"]
        headers = await self._headers(namespace, effect.worker)
        if not isinstance(headers, dict):
            return CallAgain(headers) if isinstance(headers, Note) else headers
        pieces = effect.body()
        size, spent = sum(map(len, pieces)), ""
        try:
            async with self._session.post(
                URL(f"{base}/handlers/{effect.action.handler}"),
                data=b"".join(pieces) if size < LARGE_BYTES else _slices(pieces, self._sending),
                headers=headers | {"Content-Length": str(size)},
                allow_redirects=False,
                trace_request_ctx={"on_sent": on_sent},
            ) as response:
                if response.status == 401:
                    self._on_token_refused(namespace, effect.worker)
                spent = ",".join(response.headers.getall(SPENT_HEADER, ()))
                return with_spend(await _interpret(response, effect.worker), spent)
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            return unreachable(effect.worker, base)
        except (aiohttp.ClientError, OSError) as error:
            return with_spend(connection_lost(effect.worker, type(error).__name__), spent)


async def _report_sent(_session: aiohttp.ClientSession, trace: SimpleNamespace, _params: object) -> None:
    trace.trace_request_ctx["on_sent"]()


async def _slices(pieces: tuple[bytes, ...], turns: asyncio.Lock) -> AsyncIterator[memoryview]:
    """All large requests together send one slice in each iteration of the event loop, so other work goes on."""
    for piece in pieces:
        for start in range(0, len(piece), LARGE_BYTES):
            async with turns:
                await asyncio.sleep(0)
            yield memoryview(piece)[start : start + LARGE_BYTES]


async def _interpret(response: aiohttp.ClientResponse, worker: str) -> Outcome | CallAgain:
    limit = MAX_REPLY_BYTES if response.status == 200 else _MAX_ERROR_BYTES
    if response.status == 200 and (response.content_length or 0) > limit:
        return TOO_LARGE
    pieces, size = [], 0
    while size <= limit and (piece := await response.content.readany()):
        pieces.append(piece)
        size += len(piece)
    body = b"".join(pieces)
    from_proxy = proxy_failure(worker, response.status, response.headers, body)
    retry_after, concurrency = response.headers.get("Retry-After", ""), response.headers.get(CONCURRENCY_HEADER, "")
    return from_proxy or await interpret(worker, response.status, body, retry_after, concurrency)
