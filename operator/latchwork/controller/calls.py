"""The operator's side of the worker protocol."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

import aiohttp
import orjson
from yarl import URL

from latchwork.api.errors import INVALID_OUTPUT, LatchworkError
from latchwork.api.identity import Account
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.api.phases import Reason
from latchwork.controller.executor import Noter
from latchwork.controller.services import WorkerServices
from latchwork.controller.tokens import WorkerTokens
from latchwork.engine.effects import Failed, Note, Outcome, Perform, Succeeded
from latchwork.engine.failure import StepFailure, one_line, over_limit
from latchwork.engine.outputs import read_output
from latchwork.kube.client import Client

DEFAULT_URL = "http://{worker}.{namespace}.svc"
# Room for the spaces and escapes that a worker's JSON may have beyond the compact form that the limit is set in.
_MAX_REPLY_BYTES = 2 * MAX_STATE_BYTES
_MAX_ERROR_BYTES = 64 * 2**10
_LARGE_BYTES = 256 * 2**10
_CALL_AGAIN = {202: "is still working", 429: "is busy", 503: "is unavailable"}
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0
# However many calls are waiting for one worker, it is asked again at most this often.
_REPEAT_INTERVAL = 0.002


@dataclass(frozen=True)
class _CallAgain:
    note: Note
    after: float | None = None


class WorkerCalls:
    def __init__(self, url_pattern: str, client: Client, service_account: str | None = None) -> None:
        self._url_pattern = url_pattern.rstrip("/")
        example = self._base("worker", "namespace")
        if "{" in example or not example.startswith(("http://", "https://")):
            raise LatchworkError(f"--worker-url must be a URL like {DEFAULT_URL}, with no other placeholders")
        account = None if service_account is None else Account.parse(service_account, "--service-account")
        self._tokens = WorkerTokens(client, account) if account else None
        # Another pattern is the administrator's own choice of addresses, which need not be Services.
        self._services = WorkerServices(client) if self._url_pattern == DEFAULT_URL else None
        self._next_repeat: dict[str, float] = {}
        self._session = aiohttp.ClientSession(
            # Idle connections are dropped before a server would drop them, which would cost a call an attempt.
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=1.5),
            timeout=aiohttp.ClientTimeout(total=None, sock_connect=10),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": "latchwork", "Content-Type": "application/json", "Accept-Encoding": "identity"},
            auto_decompress=False,
        )

    async def close(self) -> None:
        await self._session.close()
        for part in (self._tokens, self._services):
            if part:
                await part.close()

    def _base(self, worker: str, namespace: str) -> str:
        return self._url_pattern.replace("{worker}", worker).replace("{namespace}", namespace)

    async def perform(self, effect: Perform, note: Noter) -> Outcome:
        namespace = effect.request["workflow"]["namespace"]
        base = self._base(effect.worker, namespace)
        was_held = False
        for refusals in itertools.count():
            headers = await self._clearance(namespace, effect.worker)
            if isinstance(headers, Failed):
                return headers
            if was_held and not isinstance(headers, Note):
                note(None)
            was_held = isinstance(headers, Note)
            reply = _CallAgain(headers) if isinstance(headers, Note) else await self._call(base, effect, headers)
            if not isinstance(reply, _CallAgain):
                return reply
            note(reply.note)
            pause = min(_FIRST_PAUSE * 2 ** min(refusals, 10), _LONGEST_PAUSE) if reply.after is None else reply.after
            await asyncio.sleep(max(pause, _FIRST_PAUSE))
            await self._take_turn(base)
        raise AssertionError

    async def _clearance(self, namespace: str, worker: str) -> dict[str, str] | Failed | Note:
        """The headers that a call needs, or why it cannot be made."""
        if self._services and (obstacle := await self._services.obstacle(namespace, worker)):
            return obstacle
        if not self._tokens:
            return {}
        token = await self._tokens.get(namespace, worker)
        return token if isinstance(token, Note) else {"Authorization": f"Bearer {token}"}

    async def _take_turn(self, base: str) -> None:
        now = asyncio.get_running_loop().time()
        turn = self._next_repeat[base] = max(now, self._next_repeat.get(base, 0) + _REPEAT_INTERVAL)
        try:
            await asyncio.sleep(turn - now + _REPEAT_INTERVAL)
        finally:
            if self._next_repeat.get(base) == turn:
                del self._next_repeat[base]

    async def _call(self, base: str, effect: Perform, headers: dict[str, str]) -> Outcome | _CallAgain:
        pieces = effect.body()
        size = sum(map(len, pieces))
        try:
            async with self._session.post(
                URL(f"{base}/handlers/{effect.action.handler}"),
                data=b"".join(pieces) if size < _LARGE_BYTES else _slices(pieces),
                headers=headers | {"Content-Length": str(size)},
                allow_redirects=False,
            ) as response:
                if response.status == 401 and self._tokens:
                    self._tokens.refused(effect.request["workflow"]["namespace"], effect.worker)
                return await _interpret(response, effect.worker)
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            return _CallAgain(Note(f"cannot reach the worker {effect.worker} at {base}: start it, or correct `worker`"))
        except (aiohttp.ClientError, OSError) as error:
            message = f"the connection to the worker {effect.worker} was lost ({type(error).__name__})"
            return Failed(Reason.STEP_FAILED, message, for_good=False)


async def _slices(pieces: tuple[bytes, ...]) -> AsyncIterator[memoryview]:
    for piece in pieces:
        for start in range(0, len(piece), _LARGE_BYTES):
            yield memoryview(piece)[start : start + _LARGE_BYTES]


async def _interpret(response: aiohttp.ClientResponse, worker: str) -> Outcome | _CallAgain:
    status = response.status
    if status == 204:
        return Succeeded({})
    if status == 200:
        return await _output(response)
    said = _error_text(await _read(response, _MAX_ERROR_BYTES))
    if status in _CALL_AGAIN:
        text = f"the worker {worker} {_CALL_AGAIN[status]} (HTTP {status})" + (f": {said}" if said else "")
        return _CallAgain(Note(text, work_began=status == 202), _retry_after(response.headers.get("Retry-After", "")))
    if status == 422:
        return Failed(Reason.STEP_FAILED, said or "the handler failed for good (HTTP 422)")
    if status == 404 and not said:
        said = f"the worker {worker} has no such handler: add it, or correct `handler`"
    return Failed(Reason.STEP_FAILED, f"{said} (HTTP {status})" if said else f"HTTP {status}", for_good=False)


async def _output(response: aiohttp.ClientResponse) -> Outcome:
    announced = response.content_length or 0
    body = b"" if announced > _MAX_REPLY_BYTES else await _read(response, _MAX_REPLY_BYTES)
    try:
        if max(announced, len(body)) > _MAX_REPLY_BYTES:
            raise over_limit("maxStateBytes", MAX_STATE_BYTES, f"the output is above {_MAX_REPLY_BYTES} bytes")
        # Parsing takes up to 30 times the text's size in memory, so it is kept for what may fit.
        if len(body) > MAX_STATE_BYTES and (size := _least_compact_size(body)) > MAX_STATE_BYTES:
            raise over_limit("maxStateBytes", MAX_STATE_BYTES, f"the output is {size} bytes or more")
        return Succeeded(read_output(body) if len(body) < _LARGE_BYTES else await asyncio.to_thread(read_output, body))
    except StepFailure as failure:
        # A worker may explain an output that it could not send. Any other body may be someone's data.
        explained = body.startswith(INVALID_OUTPUT.encode())
        return Failed(failure.reason, _error_text(body) if explained else failure.message)


def _least_compact_size(body: bytes) -> int:
    """Leaves out all that may be written more briefly: spaces, numbers and six-byte escapes."""
    return len(body.translate(None, b" \t\r\n0123456789.")) - 5 * body.count(b"\\")


async def _read(response: aiohttp.ClientResponse, limit: int) -> bytes:
    """Stops as soon as it has more than the limit."""
    pieces, size = [], 0
    while size <= limit and (piece := await response.content.readany()):
        pieces.append(piece)
        size += len(piece)
    return b"".join(pieces)


def _error_text(body: bytes) -> str:
    try:
        reply = orjson.loads(body)
    except ValueError:
        return one_line(body.decode(errors="replace").strip().partition("\n")[0])
    error = reply.get("error") if isinstance(reply, dict) else None
    return one_line(error) if isinstance(error, str) else ""


def _retry_after(header: str) -> float | None:
    with suppress(ValueError, OverflowError):
        seconds = float(header) if header[:1].isdecimal() else parsedate_to_datetime(header).timestamp() - time.time()
        return min(seconds, 86400)
    return None
