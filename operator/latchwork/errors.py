"""The exceptions of handlers and clients, and how any exception is put into words without quoting state."""

import difflib
import math
import re
import traceback
from collections.abc import Iterable
from datetime import timedelta
from typing import TYPE_CHECKING, Self

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from latchwork.api.errors import LatchworkError

if TYPE_CHECKING:
    from latchwork.model.views.run_status import Status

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


class StepError(Exception):
    """A function's step or wait has failed for good. Not caught, it fails the function with the same `reason`."""

    def __init__(self, reason: str, message: str, step: str = "", call: int = 0) -> None:
        if not re.fullmatch("[A-Z][A-Za-z0-9]{0,62}", reason):
            raise ValueError("a StepError takes a reason first, as one word such as StepFailed, and then a message")
        super().__init__(reason, message, step, call)
        self.reason, self.message = reason, message
        # The name and number of the call that failed.
        self.step, self.call = step, call

    def __str__(self) -> str:
        return f"{self.step}: {self.message}" if self.step else self.message


class NotFoundError(LatchworkError):
    """There is no object of that name."""


class ForbiddenError(LatchworkError):
    """The user lacks the right."""


class ConflictError(LatchworkError):
    """The name is taken by something else, or the object has changed meanwhile."""


class DefinitionError(LatchworkError):
    """A builder was given something that the API would refuse."""


class ResultTimeout(LatchworkError, TimeoutError):
    """The run has not ended in time. It goes on."""


class WorkflowFailed(LatchworkError):
    """The run ended as Failed or Cancelled."""

    def __init__(self, name: str, phase: str, reason: str, message: str) -> None:
        super().__init__(name, phase, reason, message)
        self.name, self.phase, self.reason, self.message = name, phase, reason, message

    @classmethod
    def of(cls, status: "Status") -> Self:
        return cls(status.name, status.phase, status.reason, status.message)

    def __str__(self) -> str:
        ending = "was cancelled" if self.phase == "Cancelled" else f"failed ({self.reason})"
        return one_line(f"{self.name} {ending}" + (f": {self.message}" if self.message else ""))


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Returns `, did you mean NAME?`, or nothing. A generated name counts as close to the name it begins with."""
    names = list(known)
    close = [each for each in names if each.startswith(f"{name}-")] or difflib.get_close_matches(name, names, 1)
    return f", did you mean {min(close, key=len)}?" if close else ""


def one_line(text: str) -> str:
    """Returns the text as one bounded line that UTF-8 can encode."""
    line = " ".join(text.split()).encode(errors="backslashreplace").decode()
    return line if len(line) <= MAX_LINE_LENGTH else line[: MAX_LINE_LENGTH - 1] + "…"


def first_cause(error: BaseException) -> BaseException:
    """The first exception inside a TaskGroup's, whose own text says nothing about what went wrong."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error


def describe(error: BaseException) -> str:
    """Describes an error in the form `ValueError: what went wrong`."""
    text = describe_invalid(error, error.title) if isinstance(error, ValidationError) else str(error)
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


def describe_invalid(error: ValidationError, root: str) -> str:
    """Says where the value called `root` is wrong and why, but never what it holds."""
    problems = error.errors(include_url=False, include_input=False, include_context=False)
    shown = "; ".join(_describe_problem(problem, root) for problem in problems[:_PROBLEMS_SHOWN])
    hidden = len(problems) - _PROBLEMS_SHOWN
    return f"{shown} (and {hidden} more)" if hidden > 0 else shown


def _describe_problem(problem: ErrorDetails, root: str) -> str:
    path = ".".join(map(str, (root, *problem["loc"])))
    return f"{path}: {_UNQUOTED.get(problem['type'], problem['msg'])}"


def format_traceback(error: BaseException, seen: frozenset[int] = frozenset()) -> str:
    """Formats the error's traceback after those of its causes. The standard one would print pydantic's inputs."""
    seen |= {id(error)}
    causes = [error.__cause__ if error.__suppress_context__ else error.__context__]
    if isinstance(error, BaseExceptionGroup):
        causes += error.exceptions
    earlier = [format_traceback(cause, seen) for cause in causes if cause is not None and id(cause) not in seen]
    frames = "".join(traceback.format_tb(error.__traceback__))
    return "\n\nThat led to:\n\n".join([*earlier, f"Traceback (most recent call last):\n{frames}{describe(error)}"])
