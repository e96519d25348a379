"""The use of one queue's rates, and how it is stored ahead of time.

A start is first *reserved*, which makes it count at once. It may happen once it is *covered*: the queue's stored status
allows for it. From the moment that it happens, it counts for one `per`. The status has the starts that have happened,
and a number of starts `ahead`, which may happen before the next write. A new operator takes it that all of those
happened just as it took over, so a crash can make a rate slower for one span, and never faster.
"""

import heapq
from collections import deque
from dataclasses import dataclass, field
from itertools import groupby

import orjson

from latchwork.api.base import Json
from latchwork.api.queues import MAX_RATED_KEYS, QueueSpec, Rate
from latchwork.api.times import seconds

# The name of the whole queue's window. Those of keys are digests.
_WHOLE = "*"
# A write allows for this share of `count` beyond the starts that are asked for, so that most starts need no write.
_SLICES = 10
# The starts of each such share of `per` are stored as one entry, with the time of the latest.
_BUCKETS = 8


@dataclass(slots=True, eq=False)
class Window:
    """The starts that count towards one rate: the whole queue's, or a key's."""

    name: str
    starts: deque[float] = field(default_factory=deque)
    # The starts that have yet to happen, and how many of those are covered.
    reserved: int = 0
    covered: int = 0
    # How many more starts the stored status allows for, and whether any was taken since the last write.
    credit: int = 0
    is_busy: bool = False

    @property
    def used(self) -> int:
        return len(self.starts) + self.reserved


Permit = tuple[Window, ...]


class Rates:
    """All the windows of one queue."""

    def __init__(self) -> None:
        self._spec = QueueSpec()
        self._windows: dict[str, Window] = {}
        # For each start, when it stops counting.
        self._expiries: list[tuple[float, str]] = []

    def configure(self, spec: QueueSpec) -> None:
        self._spec = spec
        self._windows = {name: window for name, window in self._windows.items() if self._rate(name)}
        self._expiries = sorted(
            (start + self._per(name), name) for name, window in self._windows.items() for start in window.starts
        )

    def _rate(self, name: str) -> Rate | None:
        limits = self._spec if name == _WHOLE else self._spec.per_key
        return limits.rate if limits else None

    def _per(self, name: str) -> float:
        rate = self._rate(name)
        return seconds(rate.per) if rate else 0

    def has_room(self, key: str = _WHOLE) -> bool:
        window, rate = self._windows.get(key), self._rate(key)
        return window is None or rate is None or window.used < rate.count

    @property
    def has_too_many_keys(self) -> bool:
        return len(self._windows) - (_WHOLE in self._windows) >= MAX_RATED_KEYS

    def admits(self, key: str) -> bool:
        return key in self._windows or not self.has_too_many_keys

    @property
    def has_credit(self) -> bool:
        return any(window.credit for window in self._windows.values())

    @property
    def next_expiry(self) -> float | None:
        return self._expiries[0][0] if self._expiries else None

    def reserve(self, key: str) -> Permit:
        permit = tuple(self._windows.setdefault(name, Window(name)) for name in (_WHOLE, key) if self._rate(name))
        for window in permit:
            window.reserved += 1
        return permit

    def cover(self, permit: Permit) -> bool:
        """Covers a reserved start, if the stored status allows for it."""
        if not all(window.credit for window in permit):
            return False
        for window in permit:
            window.credit, window.covered, window.is_busy = window.credit - 1, window.covered + 1, True
        return True

    def release(self, permit: Permit, is_covered: bool, started_at: float | None = None) -> None:
        """Ends a reservation, with a start or without one."""
        for window in permit:
            window.reserved, window.covered = window.reserved - 1, window.covered - is_covered
            if started_at is not None and self._windows.get(window.name) is window:
                window.starts.append(started_at)
                heapq.heappush(self._expiries, (started_at + self._per(window.name), window.name))
            self._drop_if_unused(window)

    def expire(self, now: float) -> set[str]:
        """Forgets the starts that no longer count, and returns the names of their windows."""
        names = set()
        while self._expiries and self._expiries[0][0] <= now:
            window = self._windows[heapq.heappop(self._expiries)[1]]
            window.starts.popleft()
            names.add(window.name)
            self._drop_if_unused(window)
        return names

    def _drop_if_unused(self, window: Window) -> None:
        if not (window.used or window.credit) and self._windows.get(window.name) is window:
            del self._windows[window.name]

    def checkpoint(self) -> tuple[str, dict[Window, int]]:
        """The text to store, and the credit that each window gains once it is stored. Idle credit is given up now."""
        stored: Json = {}
        gains = {}
        for name, window in list(self._windows.items()):
            rate, lacking = self._rate(name), window.reserved - window.covered - window.credit
            if rate and lacking > 0:
                gains[window] = lacking + max(0, min(rate.count // _SLICES, rate.count - window.used))
            elif window.reserved == window.covered and not window.is_busy:
                window.credit = 0
            window.is_busy = False
            ahead = window.covered + window.credit + gains.get(window, 0)
            if ahead or window.starts:
                stored[name] = {"ahead": ahead, "starts": _bucketed(window.starts, self._per(name) / _BUCKETS)}
            self._drop_if_unused(window)
        return orjson.dumps(stored, option=orjson.OPT_SORT_KEYS).decode() if stored else "", gains

    def restore(self, spec: QueueSpec, checkpoint: str, now: float) -> None:
        """Takes over from what is stored. If that is damaged, the whole queue's rate counts as used up."""
        try:
            self._windows = {
                name: Window(name, _starts([*entry["starts"], (now, entry["ahead"])], now))
                for name, entry in orjson.loads(checkpoint or "{}").items()
            }
        except (ValueError, TypeError, KeyError, AttributeError):
            self._windows = {_WHOLE: Window(_WHOLE, _starts([(now, spec.rate.count)], now))} if spec.rate else {}
        self.configure(spec)


def _bucketed(starts: deque[float], width: float) -> list[tuple[float, int]]:
    buckets = (list(bucket) for _, bucket in groupby(starts, lambda start: start // (width or 1)))
    return [(max(bucket), len(bucket)) for bucket in buckets]


def _starts(buckets: list[tuple[float, int]], now: float) -> deque[float]:
    """A start in the future was stored by a clock that was ahead."""
    return deque(min(time, now) for time, count in buckets for _ in range(count))
