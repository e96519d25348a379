"""Keeps an attempt's `heartbeatTimeout`.

The timer is in memory only. A call cannot report to an operator that is away, so a new operator starts the timer anew.
"""

from collections.abc import Callable

from latchwork.api.phases import Reason
from latchwork.api.times import seconds
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine.effects import Failed, Note, Stage
from latchwork.model.reports import Report


class Heartbeat:
    """Calls `on_missed` once an attempt has been running for `timeout` without a report."""

    def __init__(self, timers: Timers, timeout: str, on_missed: Callable[[Failed], None]) -> None:
        message = f"no progress or save within its heartbeatTimeout of {timeout}"
        self._timers, self._seconds = timers, seconds(timeout)
        self._on_missed = lambda: on_missed(Failed(Reason.TIMEOUT, message, for_good=False))
        self.take(None)

    def take(self, news: Note | Report | None) -> None:
        if isinstance(news, Note) and (news.stage is not Stage.RUNNING or news.is_paced):
            self.stop()
        elif isinstance(news, Report) or self not in self._timers:
            self._timers.after(self, self._seconds, self._on_missed)

    def stop(self) -> None:
        self._timers.cancel(self)
