"""Turns a handler's output or exception into a reply of the worker protocol."""

import logging
import math
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

import orjson

from latchwork.api.errors import INVALID_OUTPUT
from latchwork.errors import PermanentError, RetryLater, describe, first_cause, format_traceback, one_line
from latchwork.output import InvalidOutput, encode_output
from latchwork.worker.context import Context
from latchwork.worker.tracebacks import stored_traceback

log = logging.getLogger("latchwork.worker")


@dataclass(frozen=True, slots=True)
class Reply:
    """The HTTP reply to one call."""

    status: int
    body: bytes = b""
    retry_after: int | None = None
    content_type: str = "application/json"
    # Set when the worker is full, so that the operator keeps further calls in line.
    concurrency: int | None = None
    # The value of the header Latchwork-Spent.
    spent: str = ""

    @classmethod
    def error(cls, status: int, text: str, retry_after: int | None = None) -> Self:
        return cls(status, orjson.dumps({"error": one_line(text)}), retry_after)

    @classmethod
    def raised(cls, status: int, text: str, error: BaseException) -> Self:
        return cls(status, orjson.dumps({"error": one_line(text), "traceback": stored_traceback(error)}))


STOPPING = Reply.error(HTTPStatus.SERVICE_UNAVAILABLE, "the worker is stopping", retry_after=1)


def reply_to_output(output: object, handler: str, context: Context) -> Reply:
    if output is None:
        return Reply(HTTPStatus.NO_CONTENT)
    try:
        return Reply(HTTPStatus.OK, encode_output(output))
    except InvalidOutput as error:
        problem = one_line(str(error))
        log.error("%s: %s", call_name(handler, context), problem)
        # A 200 that is no JSON object is the protocol's way to say InvalidOutput.
        return Reply(HTTPStatus.OK, (INVALID_OUTPUT + problem).encode(), content_type="text/plain; charset=utf-8")


def reply_to_exception(error: BaseException, handler: str, context: Context) -> Reply:
    cause = first_cause(error)
    if isinstance(cause, RetryLater):
        return Reply.error(HTTPStatus.ACCEPTED, str(cause), math.ceil(cause.after))
    if isinstance(cause, PermanentError):
        text = one_line(str(cause)) or describe(cause)
        log.warning("%s failed for good: %s", call_name(handler, context), text)
        return Reply.raised(HTTPStatus.UNPROCESSABLE_ENTITY, text, error)
    log.error("%s failed\n%s", call_name(handler, context), format_traceback(error))
    return Reply.raised(HTTPStatus.INTERNAL_SERVER_ERROR, describe(cause), error)


def spent_text(context: Context) -> str:
    """What the call has cost, as the header Latchwork-Spent has it."""
    return ", ".join(f"{unit}={amount:f}" for unit, amount in context.spent.items())


def call_name(handler: str, context: Context) -> str:
    run = f" for {context.workflow.namespace}/{context.workflow.name}" if context.workflow.name else ""
    item = "" if context.index is None else f"item {context.index}, "
    return one_line(f"{handler}{run} ({item}attempt {context.attempt})")
