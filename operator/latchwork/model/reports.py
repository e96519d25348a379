"""What a call tells the operator before its reply, and why the operator may stop it. Both sides use these."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from latchwork.api.failures import one_line

MAX_SAVED_BYTES = 64 * 2**10
# How long a worker keeps a call whose operator has gone: a minute for a new leader, and time for it to catch up.
HOLD_SECONDS = 90
_MAX_TEXT = 200
_MAX_COUNT = 2**53


class CancelReason(StrEnum):
    """Why the result of a call is no longer wanted."""

    CANCELLED = "Cancelled"
    TIMEOUT = "Timeout"
    NOT_NEEDED = "NotNeeded"
    WORKER_STOPPING = "WorkerStopping"


@dataclass(frozen=True, slots=True)
class Activity:
    """The progress that a call has last reported: what it is doing, and how much of that is done."""

    text: str = ""
    done: float | None = None
    total: float | None = None

    @classmethod
    def checked(cls, text: Any, done: Any, total: Any) -> Self:
        """Raises ValueError."""
        if not isinstance(text, str):
            raise ValueError(f"text must be a string, not {type(text).__name__}")
        return cls(one_line(text)[:_MAX_TEXT], _count("done", done), _count("total", total))

    def __str__(self) -> str:
        count = "" if self.done is None else str(self.done) + ("" if self.total is None else f"/{self.total}")
        return f"{self.text} ({count})" if self.text and count else self.text or count


def _count(name: str, value: Any) -> float | None:
    if value is None:
        return None
    try:
        number = math.nan if isinstance(value, str) else float(value)
    except (TypeError, OverflowError):
        number = math.nan
    if not 0 <= number <= _MAX_COUNT:
        raise ValueError(f"{name} must be a number from 0 to 2**53")
    return int(number) if number.is_integer() else round(number, 3)


@dataclass(frozen=True, slots=True)
class Saved:
    """A value that a call has saved, as JSON. Each save of an action has a higher version than the one before."""

    version: int
    text: str


@dataclass(frozen=True, slots=True)
class Report:
    """A sign of life from a call, with whatever has changed."""

    activity: Activity | None = None
    saved: Saved | None = None

    def followed_by(self, later: "Report") -> "Report":
        return Report(later.activity or self.activity, later.saved or self.saved)


def saved_too_large(size: int) -> str:
    return f"the saved value is {size} bytes as JSON, over the limit of 64 KiB: save a reference to it instead"
