"""Calls to workers, over a channel or over plain HTTP."""

import asyncio
import logging
import math
import time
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
from latchwork.api.phases import Reason
from latchwork.channels.channel import Channel
from latchwork.channels.connection import OFFER_HEADER, SUBPROTOCOL
from latchwork.controller.reconcile.executor import Noter
from latchwork.controller.workers.backlog import Backlog
from latchwork.controller.workers.balancing import rebalancing_responses
from latchwork.controller.workers.call_loop import call_until_answered
from latchwork.controller.workers.channel_calls import AttemptCalls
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
from latchwork.controller.workers.reports import report_in_reply
from latchwork.controller.workers.services import WorkerServices
from latchwork.controller.workers.tokens import WorkerTokens
from latchwork.engine.effects import Failed, Note, Outcome, Perform
from latchwork.kube.client import Client
from latchwork.kube.sockets import probing_socket
from latchwork.model.reports import MAX_SAVED_BYTES, saved_too_large

logger = logging.getLogger(__name__)
DEFAULT_URL = "http://{worker}.{namespace}.svc"
# A reply without output may hold a saved value, whose every character may be escaped.
_MAX_ERROR_BYTES = 8 * MAX_SAVED_BYTES
# After a worker has asked for a connection and none could be made, its calls go over plain HTTP for this long.
_RECONNECT_SECONDS = 1
# During a rollout, a dial may reach a pod that has gone or is of an older release.
_CONNECT_TRIES = 10
_WARN_SECONDS = 600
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
        self._unconnectable: set[tuple[str, str]] = set()
        self._began_at, self._warned_at = 0.0, -math.inf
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
        name, calls = (effect.namespace, effect.worker), AttemptCalls(self._connections, effect, note)
        self._began_at = self._began_at or time.time()
        # A call is picked up before it can wait in a line. A worker that has not asked for a connection is dialled only
        # for an earlier operator's call that a queue's rate could hold back.
        may_be_paced = effect.before_call is not None and effect.opened_at < self._began_at - 1
        is_resumed = (may_be_paced or self._connections.is_connected(*name)) and await calls.resume()
        base = self._base(effect.worker, effect.namespace)
        backlog = self._backlogs.setdefault(URL(f"{base}/handlers"), Backlog())
        call, throttle = partial(self._call, base, calls), partial(self._throttle, base)
        return await call_until_answered(effect, call, note, backlog, throttle, is_resumed)

    async def open(
        self, namespace: str, worker: str, first: Json, *body: bytes, key: str = ""
    ) -> Channel | CallAgain | Failed:
        """Opens a channel to one of the worker's pods. See `Opener`."""
        return await self._connections.open(namespace, worker, first, *body, key=key)

    async def cancel(self, namespace: str, worker: str, call_id: str, reason: str) -> None:
        """Cancels a call that an earlier operator began, if one of the worker's pods still holds it."""
        if channel := await self._connections.resume(namespace, worker, call_id):
            channel.close(reason)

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

    async def _call(self, base: str, calls: AttemptCalls, on_sent: Callable[[], None]) -> Outcome | CallAgain:
        """Calls over a channel if the worker takes connections. The reply to a plain call says whether it does."""
        name = calls.effect.namespace, calls.effect.worker
        if self._connections.is_connected(*name) and (reply := await self._over_channel(calls, on_sent)):
            return reply
        if name not in self._unconnectable:
            reply = await self._post(base, calls, on_sent, offers_connection=True)
            if reply := reply or await self._over_channel(calls, on_sent):
                return reply

        # The worker may have gone since it asked for a connection, so only a plain call that gets through is noted.
        def on_sent_plainly() -> None:
            self._note_unconnectable(*name)
            on_sent()

        reply = await self._post(base, calls, on_sent_plainly, offers_connection=False)
        assert reply
        return reply

    async def _over_channel(self, calls: AttemptCalls, on_sent: Callable[[], None]) -> Outcome | CallAgain | None:
        await calls.resume()
        for _ in range(_CONNECT_TRIES):
            if isinstance(channel := await calls.open(), Channel):
                on_sent()
                return await calls.follow(channel)
        return None

    def _note_unconnectable(self, namespace: str, worker: str) -> None:
        if (namespace, worker) not in self._unconnectable:
            self._unconnectable.add((namespace, worker))
            asyncio.get_running_loop().call_later(_RECONNECT_SECONDS, self._unconnectable.remove, (namespace, worker))
        if time.monotonic() - self._warned_at >= _WARN_SECONDS:
            self._warned_at = time.monotonic()
            logger.warning(
                "cannot open a WebSocket to the worker %s in %s, so its calls cannot report progress or save: "
                "let any proxy on the way pass WebSockets",
                worker,
                namespace,
            )

    async def _post(
        self, base: str, calls: AttemptCalls, on_sent: Callable[[], None], offers_connection: bool
    ) -> Outcome | CallAgain | None:
        """Makes a call over plain HTTP. Returns None if the worker wants the connection that was offered."""
        effect, namespace = calls.effect, calls.effect.namespace
        headers = await self._headers(namespace, effect.worker)
        if not isinstance(headers, dict):
            return CallAgain(headers) if isinstance(headers, Note) else headers
        pieces = effect.body()
        size, spent = sum(map(len, pieces)), ""
        try:
            async with self._session.post(
                URL(f"{base}/handlers/{effect.action.handler}"),
                data=b"".join(pieces) if size < LARGE_BYTES else _slices(pieces, self._sending),
                headers=headers
                | {"Content-Length": str(size)}
                | ({OFFER_HEADER: SUBPROTOCOL} if offers_connection else {}),
                allow_redirects=False,
                trace_request_ctx={"on_sent": on_sent},
            ) as response:
                if response.status == 426 and offers_connection:
                    return None
                if response.status == 401:
                    self._on_token_refused(namespace, effect.worker)
                spent = ",".join(response.headers.getall(SPENT_HEADER, ()))
                return with_spend(await _interpret(response, calls), spent)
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


async def _interpret(response: aiohttp.ClientResponse, calls: AttemptCalls) -> Outcome | CallAgain:
    worker = calls.effect.worker
    limit = MAX_REPLY_BYTES if response.status == 200 else _MAX_ERROR_BYTES
    if response.status == 200 and (response.content_length or 0) > limit:
        return TOO_LARGE
    pieces, size = [], 0
    while size <= limit and (piece := await response.content.readany()):
        pieces.append(piece)
        size += len(piece)
    body = b"".join(pieces)
    if response.status == 202 and size > limit and b'"saved"' in body:
        return Failed(Reason.STEP_FAILED, saved_too_large(size))
    if response.status != 200 and (report := report_in_reply(body, calls.effect.saved)):
        if isinstance(report, Failed):
            return report
        calls.take(report)
    from_proxy = proxy_failure(worker, response.status, response.headers, body)
    retry_after, concurrency = response.headers.get("Retry-After", ""), response.headers.get(CONCURRENCY_HEADER, "")
    return from_proxy or await interpret(worker, response.status, body, retry_after, concurrency)
