"""When a cron schedule ticks. Moments are compared in UTC, as local times repeat when the clocks go back."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from latchwork.api.errors import LatchworkError

_MACROS = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}
_FIELDS = 5
_MINUTE, _DAY = timedelta(minutes=1), timedelta(days=1)


class Ticks:
    def __init__(self, schedule: str, time_zone: str = "UTC") -> None:
        self._expression = _MACROS.get(schedule.strip(), schedule).replace("?", "*")
        try:
            self.zone = ZoneInfo(time_zone)
        except (KeyError, ValueError, TypeError, OSError):
            raise LatchworkError(f"timeZone {time_zone!r} is not a known time zone") from None
        if len(self._expression.split()) != _FIELDS:
            raise LatchworkError(f"schedule {schedule!r} needs five fields, or a macro such as @daily")
        try:
            CronSim(self._expression, datetime(2000, 1, 1, tzinfo=UTC))
        except CronSimError as error:
            raise LatchworkError(f"schedule {schedule!r} is invalid: {error}") from None
        # As in Debian's cron, a fixed time comes once on every day, while any other schedule follows the clock.
        self._is_fixed_time = not any(field.startswith("*") for field in self._expression.split()[:2])

    def after(self, moment: datetime) -> datetime | None:
        """The first tick later than the moment."""
        start = min(self._readings(moment, _DAY))
        found = (next((tick for tick in ticks if tick > moment), None) for ticks in self._search(start))
        return min(filter(None, found), default=None)

    def latest(self, now: datetime) -> datetime | None:
        """The last tick up to now. It searches backwards, so a long downtime costs nothing."""
        start = max(self._readings(now, -_DAY)) + _MINUTE
        found = (next((tick for tick in ticks if tick <= now), None) for ticks in self._search(start, reverse=True))
        return max(filter(None, found), default=None)

    def _readings(self, moment: datetime, shift: timedelta) -> list[datetime]:
        """What the clock shows, and what it would with the offset of a day nearby: it may be about to repeat."""
        return [self._wall(moment), self._wall(moment + shift) - shift]

    def _wall(self, moment: datetime) -> datetime:
        return moment.astimezone(self.zone).replace(tzinfo=None)

    def _search(self, start: datetime, reverse: bool = False) -> Iterator[Iterator[datetime]]:
        """The ticks in order, once for each pass through a repeated hour.

        The library gets no zone, as it loses ticks where the clocks change by half an hour.
        """
        for fold in (0,) if self._is_fixed_time else (0, 1):
            yield self._moments(CronSim(self._expression, start, reverse), fold)

    def _moments(self, walls: Iterator[datetime], fold: int) -> Iterator[datetime]:
        for wall in walls:
            while self._is_fixed_time and not self._moment(wall, fold):
                wall += _MINUTE
            if moment := self._moment(wall, fold):
                yield moment

    def _moment(self, wall: datetime, fold: int) -> datetime | None:
        """None if the clocks skip this time."""
        moment = wall.replace(tzinfo=self.zone, fold=fold).astimezone(UTC)
        return moment if self._wall(moment) == wall else None
