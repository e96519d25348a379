"""What a handler knows about the call it is serving."""

import threading
import uuid
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Protocol

import orjson

from latchwork.api.amounts import to_texts, with_amount
from latchwork.errors import PermanentError
from latchwork.model.reports import MAX_SAVED_BYTES, Activity, CancelReason, saved_too_large
from latchwork.output import InvalidOutput, encode_output

_SPENDING = threading.Lock()


class Reporter(Protocol):
    """Takes a context's progress and saved values, on any thread and without blocking."""

    def progress(self, activity: Activity) -> None: ...

    def save(self, encoded: bytes) -> None: ...


@dataclass(frozen=True, slots=True)
class WorkflowRef:
    """The run that made the call."""

    namespace: str = ""
    name: str = ""
    uid: str = ""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Context:
    """One call of a handler. Every field has a default, so that a unit test gives only those it needs."""

    workflow: WorkflowRef = WorkflowRef()
    step: str = ""
    attempt: int = 1
    idempotency_key: str = field(default_factory=lambda: uuid.uuid4().hex)
    # Left out of the repr, so that logging a context logs no data.
    args: dict[str, Any] = field(default_factory=dict, repr=False)
    item: Any = field(default=None, repr=False)
    index: int | None = None
    # The last value that this call, or an earlier one for the same action, has saved.
    saved: Any = field(default=None, repr=False)
    reporter: Reporter | None = field(default=None, repr=False)
    # Why the result is no longer wanted.
    cancel_reason: CancelReason | None = field(default=None, init=False)
    _cancellation: threading.Event = field(default_factory=threading.Event, init=False, repr=False)
    _spent: dict[str, int] = field(default_factory=dict, init=False, repr=False)

    def progress(self, text: str = "", *, done: float | None = None, total: float | None = None) -> None:
        """Show what the call is doing in the run's message, with a bar if `total` is given. It is also a heartbeat."""
        try:
            activity = Activity.checked(text, done, total)
        except ValueError as error:
            raise PermanentError(f"context.progress: {error}") from None
        if self.reporter:
            self.reporter.progress(activity)

    def save(self, value: Any) -> None:
        """Give later calls for this action `value` as `saved`. It is stored within 2 s, and is also a heartbeat."""
        try:
            encoded = encode_output({"": value}).removeprefix(b'{"":').removesuffix(b"}")
        except InvalidOutput as error:
            raise PermanentError(f"context.save: value{str(error).removeprefix('output.')}") from None
        if len(encoded) > MAX_SAVED_BYTES:
            raise PermanentError(f"context.save: {saved_too_large(len(encoded))}")
        object.__setattr__(self, "saved", orjson.loads(encoded))
        if self.reporter:
            self.reporter.save(encoded)

    def report_to(self, reporter: Reporter) -> None:
        object.__setattr__(self, "reporter", reporter)

    def spend(self, /, **amounts: float | Decimal | str) -> None:
        """Add to what this call has cost, as in `spend(usd=0.02, tokens=900)`. It is reported however the call ends."""
        with _SPENDING:
            for unit, number in amounts.items():
                try:
                    self._spent.update(with_amount(self._spent, unit, number))
                except ValueError as error:
                    raise PermanentError(f"context.spend cannot count {unit}: {error}") from None

    @property
    def spent(self) -> dict[str, Decimal]:
        """What `spend` has been given so far, by unit."""
        with _SPENDING:
            return {unit: Decimal(text) for unit, text in to_texts(self._spent).items()}

    @property
    def cancelled(self) -> bool:
        """Whether the result is no longer wanted. A long sync handler should check, as nothing interrupts a thread."""
        return self._cancellation.is_set()

    def wait_cancelled(self, timeout: float | None = None) -> bool:
        """Block until the call is cancelled (True) or `timeout` seconds pass (False). For sync handlers."""
        return self._cancellation.wait(timeout)

    def cancel(self, reason: str = CancelReason.CANCELLED) -> None:
        """Mark the call as cancelled, as the worker does. The first reason stands."""
        if self.cancel_reason is None:
            known = CancelReason(reason) if reason in tuple(CancelReason) else CancelReason.CANCELLED
            object.__setattr__(self, "cancel_reason", known)
        self._cancellation.set()
