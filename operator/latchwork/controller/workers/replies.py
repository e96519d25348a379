"""What a worker's reply means."""

import asyncio
import json
import re
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC
from email.utils import parsedate_to_datetime

from latchwork.api.amounts import read_header
from latchwork.api.errors import INVALID_OUTPUT
from latchwork.api.failures import StepFailure, clip_traceback, one_line, over_limit
from latchwork.api.json_values import read_output
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.api.phases import Reason
from latchwork.engine.effects import Failed, Note, Outcome, Stage, Succeeded
from latchwork.model.family.spending import Spend

# A reply may exceed the state limit, which measures compact JSON, because a worker may add spaces and escapes.
MAX_REPLY_BYTES = 2 * MAX_STATE_BYTES
LARGE_BYTES = 256 * 2**10
_CALL_AGAIN = {202: "is still working", 429: "is busy", 503: "is unavailable"}
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0

_too_large = over_limit("maxStateBytes", MAX_STATE_BYTES, f"the output is above {MAX_REPLY_BYTES} bytes")
TOO_LARGE = Failed(_too_large.reason, _too_large.message)


@dataclass(frozen=True)
class CallAgain:
    """The call gave no result and uses no attempt. `after` is the pause that the worker asked for, in seconds."""

    note: Note
    after: float | None = None
    # Set by a pod that refuses every call because it is full: how many it runs at once.
    concurrency: int | None = None
    spend: Spend | None = None

    def pause(self, earlier_refusals: int) -> float:
        doubling = min(_FIRST_PAUSE * 2.0 ** min(earlier_refusals, 10), _LONGEST_PAUSE)
        return doubling if self.after is None else max(self.after, _FIRST_PAUSE)


def connection_lost(worker: str, cause: str) -> Failed:
    message = one_line(f"the connection to the worker {worker} was lost ({cause})")
    return Failed(Reason.STEP_FAILED, message, for_good=False)


def unreachable(worker: str, url: str) -> CallAgain:
    return CallAgain(Note(f"cannot reach the worker {worker} at {url}: start it, or correct `worker`"))


def with_spend(reply: Outcome | CallAgain, header: str) -> Outcome | CallAgain:
    """Adds what the header Latchwork-Spent says. A fault in it changes nothing else about the reply."""
    amounts, problem = read_header(header)
    return replace(reply, spend=Spend(amounts, problem)) if amounts or problem else reply


def waiting_for_place(worker: str, concurrency: int) -> Note:
    return Note(f"the worker {worker} is busy: waiting for a place (its concurrency is {concurrency})")


async def interpret(
    worker: str, status: int, body: bytes, retry_after: str, concurrency: str = ""
) -> Outcome | CallAgain:
    if status == 204:
        return Succeeded({})
    if status == 200:
        return await _output(body)
    if status == 429 and re.fullmatch("[1-9][0-9]{0,8}", concurrency):
        return CallAgain(waiting_for_place(worker, int(concurrency)), _retry_after(retry_after), int(concurrency))
    detail = _error_text(body)
    if status in _CALL_AGAIN:
        text = f"the worker {worker} {_CALL_AGAIN[status]} (HTTP {status})" + (f": {detail}" if detail else "")
        return CallAgain(Note(text, Stage.RUNNING if status == 202 else Stage.WAITING), _retry_after(retry_after))
    if status == 422:
        return Failed(
            Reason.STEP_FAILED, detail or "the handler failed for good (HTTP 422)", traceback=_traceback(body)
        )
    if status == 500 and detail and body.startswith(b"{"):
        # Report the handler's own error without the HTTP status, which would read as if a service that the handler
        # called had failed.
        return Failed(Reason.STEP_FAILED, detail, for_good=False, traceback=_traceback(body))
    if status == 404 and not detail:
        detail = "it has no such handler: add it, or correct `handler`"
    message = f"the worker {worker} answered HTTP {status}" + (f": {detail}" if detail else "")
    return Failed(Reason.STEP_FAILED, message, for_good=False)


async def _output(body: bytes) -> Outcome:
    if len(body) > MAX_REPLY_BYTES:
        return TOO_LARGE
    try:
        # Refuse an output that cannot fit before parsing it, because parsing takes up to 30 times its size in memory.
        if len(body) > MAX_STATE_BYTES and (size := _least_compact_size(body)) > MAX_STATE_BYTES:
            raise over_limit("maxStateBytes", MAX_STATE_BYTES, f"the output is {size} bytes or more")
        return Succeeded(read_output(body) if len(body) < LARGE_BYTES else await asyncio.to_thread(read_output, body))
    except StepFailure as failure:
        # Quote the body only if it is the worker's explanation of an invalid output. Any other may hold user data.
        explained = body.startswith(INVALID_OUTPUT.encode())
        return Failed(failure.reason, _error_text(body) if explained else failure.message)


def _least_compact_size(body: bytes) -> int:
    """A lower bound on the compact JSON's size. It leaves out what may shrink: spaces, numbers and escapes."""
    return len(body.translate(None, b" \t\r\n0123456789.eE+-")) - 5 * body.count(b"\\")


def _error_text(body: bytes) -> str:
    text = body.decode("utf-8-sig", errors="replace")
    try:
        # Parse leniently. Otherwise a NaN or a cut emoji would put the raw body, which may echo state, in a message.
        reply = json.loads(text, parse_int=float, strict=False)
    except (ValueError, RecursionError):
        return one_line(text.strip().partition("\n")[0])
    error = reply.get("error") if isinstance(reply, dict) else None
    return one_line(error) if isinstance(error, str) else ""


def _traceback(body: bytes) -> str:
    with suppress(ValueError, RecursionError, TypeError, KeyError, AttributeError):
        return clip_traceback(json.loads(body, parse_int=float, strict=False)["traceback"])
    return ""


def _retry_after(header: str) -> float | None:
    with suppress(ValueError, OverflowError):
        return min(float(header) if header[:1].isdecimal() else _seconds_until(header), 86400)
    return None


def _seconds_until(http_date: str) -> float:
    then = parsedate_to_datetime(http_date)
    return then.replace(tzinfo=then.tzinfo or UTC).timestamp() - time.time()
