"""Sends a call's progress and saved values to the operator."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from latchwork.api.base import Json
from latchwork.model.reports import Activity

# Of the reports within this time, only the first and the last are sent.
_INTERVAL = 0.05


class ChannelReporter:
    """A context's Reporter that posts `report` messages. Call `flush` and `resend` on `loop`, which `post` runs on."""

    def __init__(
        self,
        post: Callable[..., None],
        loop: asyncio.AbstractEventLoop,
        saved_version: int = 0,
        tag: Json | None = None,
    ) -> None:
        self._post, self._loop, self._tag = post, loop, tag or {}
        self._lock = threading.Lock()
        self._activity: Activity | None = None
        self._saved: bytes | None = None
        self._version = self._sent_version = saved_version
        self._has_news = self._is_scheduled = False

    @property
    def size(self) -> int:
        """The bytes of the saved value that it holds."""
        return len(self._saved or b"")

    def progress(self, activity: Activity) -> None:
        with self._lock:
            self._activity = activity
            self._schedule()

    def save(self, encoded: bytes) -> None:
        with self._lock:
            self._saved, self._version = encoded, self._version + 1
            self._schedule()

    def flush(self) -> None:
        """Posts what has not been sent yet."""
        with self._lock:
            if not self._has_news:
                return
            message: Json = {"type": "report", **self._tag}
            if self._activity:
                message["progress"] = asdict(self._activity)
            body = [self._saved] if self._saved and self._version != self._sent_version else []
            if body:
                message["savedVersion"] = self._version
            self._has_news, self._sent_version = False, self._version
        self._post(message, *body)

    def resend(self) -> None:
        """Posts the latest progress and saved value again, for an operator that has not had them."""
        with self._lock:
            self._has_news, self._sent_version = bool(self._activity or self._saved), -1
        self.flush()

    def _schedule(self) -> None:
        self._has_news = True
        if not self._is_scheduled:
            self._is_scheduled = True
            with suppress(RuntimeError):  # the worker has stopped, and this handler has outlasted it
                self._loop.call_soon_threadsafe(self._send)

    def _send(self) -> None:
        with self._lock:
            self._is_scheduled = is_due = self._has_news
        if is_due:
            self.flush()
            self._loop.call_later(_INTERVAL, self._send)
