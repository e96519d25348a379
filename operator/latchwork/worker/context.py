"""What a handler knows about the call it is serving."""

import threading
import uuid
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from latchwork.api.amounts import to_texts, with_amount
from latchwork.errors import PermanentError

_SPENDING = threading.Lock()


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
    _cancellation: threading.Event = field(default_factory=threading.Event, init=False, repr=False)
    _spent: dict[str, int] = field(default_factory=dict, init=False, repr=False)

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

    def cancel(self) -> None:
        """Mark the call as cancelled. The worker does this when the caller hangs up."""
        self._cancellation.set()
