"""How a step fails."""

from latchwork.api.base import Json
from latchwork.api.phases import Reason

MAX_MESSAGE = 800
MAX_TRACEBACK = 8000


class StepFailure(Exception):
    def __init__(self, reason: str, message: str, output: Json | None = None) -> None:
        self.reason, self.message = reason, one_line(message)
        # What the step still stores if the run goes on after the failure.
        self.output = output or {}
        super().__init__(self.message)


class UnknownToThisRelease(StepFailure):
    """A definition has a field or a choice that only a newer release's CRDs let through."""


class Unreadable(Exception):
    """A run in flight was edited by hand or written by a newer release. It is left as it is."""


def over_limit(limit: str, allowed: int | str, what: str) -> StepFailure:
    return StepFailure(Reason.LIMIT_EXCEEDED, f"{what}, over the limit {limit} of {allowed}")


def internal_error(error: Exception) -> StepFailure:
    return StepFailure(Reason.INTERNAL_ERROR, f"the operator failed with {type(error).__name__}: see its log")


def clip_traceback(text: str) -> str:
    """Keeps the end, where the error is, and replaces what a terminal or UTF-8 cannot take."""
    lines = text[-MAX_TRACEBACK:].rstrip().split("\n")
    if len(text) > MAX_TRACEBACK:
        lines[0] = f"…{lines[0][1:]}"
    return "\n".join(
        line if line.isprintable() else "".join(c if c.isprintable() else " " for c in line) for line in lines
    )


def one_line(text: str) -> str:
    """Shortened in the middle, since the root cause of a chain of failures stands last."""
    if len(text) > MAX_MESSAGE:
        text = f"{text[: MAX_MESSAGE // 2 - 2]} … {text[2 - MAX_MESSAGE // 2 :]}"
    return text if text.isprintable() else " ".join("".join(c if c.isprintable() else " " for c in text).split())
