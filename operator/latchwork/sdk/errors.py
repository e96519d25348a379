"""The exceptions that handlers raise, and how any exception is put into words without quoting state."""

import math
import traceback
from datetime import timedelta

from pydantic import ValidationError
from pydantic_core import ErrorDetails

MAX_LINE_LENGTH = 1000
_PROBLEMS_SHOWN = 3
# Pydantic's own text for these quotes the input.
_UNQUOTED = {
    "union_tag_invalid": "Input should have one of the expected tags",
    "uuid_parsing": "Input should be a valid UUID",
    "zoneinfo_str": "Input should be a valid time zone",
    "byte_size_unit": "Input should have a valid byte unit",
    "bytes_invalid_encoding": "Input should be validly encoded",
    "import_error": "Input should be an importable path",
}


class PermanentError(Exception):
    """Fail the step for good: no further attempt is made. The text becomes the run's message."""


class RetryLater(Exception):
    """Be called again in `after` seconds, without using an attempt."""

    def __init__(self, reason: str = "not ready yet", *, after: float | timedelta = 1) -> None:
        if not isinstance(reason, str):
            raise TypeError("RetryLater takes a reason first; give the delay as after=SECONDS")
        super().__init__(reason)
        self.after = after.total_seconds() if isinstance(after, timedelta) else after
        if not 0 <= self.after < math.inf:
            raise ValueError(f"RetryLater needs a finite delay of 0 seconds or more, not {self.after}")


def one_line(text: str) -> str:
    """The text as one bounded line that UTF-8 can encode."""
    line = " ".join(text.split()).encode(errors="backslashreplace").decode()
    return line if len(line) <= MAX_LINE_LENGTH else line[: MAX_LINE_LENGTH - 1] + "…"


def describe(error: BaseException) -> str:
    """`ValueError: what went wrong`."""
    text = describe_invalid(error, error.title) if isinstance(error, ValidationError) else str(error)
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def describe_invalid(error: ValidationError, root: str) -> str:
    """Where the value called `root` is wrong and why, but never what it holds."""
    problems = error.errors(include_url=False, include_input=False, include_context=False)
    shown = "; ".join(_describe_problem(problem, root) for problem in problems[:_PROBLEMS_SHOWN])
    hidden = len(problems) - _PROBLEMS_SHOWN
    return f"{shown} (and {hidden} more)" if hidden > 0 else shown


def _describe_problem(problem: ErrorDetails, root: str) -> str:
    path = ".".join(map(str, (root, *problem["loc"])))
    return f"{path}: {_UNQUOTED.get(problem['type'], problem['msg'])}"


def format_traceback(error: BaseException, seen: frozenset[int] = frozenset()) -> str:
    """The error's traceback after those of its causes. The standard one would print pydantic's inputs."""
    seen |= {id(error)}
    causes = [error.__cause__ if error.__suppress_context__ else error.__context__]
    if isinstance(error, BaseExceptionGroup):
        causes += error.exceptions
    earlier = [format_traceback(cause, seen) for cause in causes if cause is not None and id(cause) not in seen]
    frames = "".join(traceback.format_tb(error.__traceback__))
    return "\n\nThat led to:\n\n".join([*earlier, f"Traceback (most recent call last):\n{frames}{describe(error)}"])
