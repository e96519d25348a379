"""When a cron schedule ticks. Moments are compared in UTC, as local times repeat when the clocks go back."""

from datetime import UTC, datetime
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


class Ticks:
    def __init__(self, schedule: str, time_zone: str = "UTC") -> None:
        self._expression = _MACROS.get(schedule.strip(), schedule).replace("?", "*")
        try:
            self.zone = ZoneInfo(time_zone)
        except (KeyError, ValueError, OSError):
            raise LatchworkError(f"timeZone {time_zone!r} is not a known time zone") from None
        if len(self._expression.split()) != _FIELDS:
            raise LatchworkError(f"schedule {schedule!r} needs five fields, or a macro such as @daily")
        try:
            CronSim(self._expression, datetime(2000, 1, 1, tzinfo=UTC))
        except CronSimError as error:
            raise LatchworkError(f"schedule {schedule!r} is invalid: {error}") from None

    def after(self, moment: datetime) -> datetime | None:
        """The first tick later than the moment."""
        ticks = (tick.astimezone(UTC) for tick in CronSim(self._expression, moment.astimezone(self.zone)))
        return next((tick for tick in ticks if tick > moment), None)

    def latest(self, now: datetime) -> datetime | None:
        """The last tick up to now. It searches backwards, so a long downtime costs nothing."""
        ticks = (tick.astimezone(UTC) for tick in CronSim(self._expression, now.astimezone(self.zone), reverse=True))
        found = next((tick for tick in ticks if tick <= now), None)
        # The backward search leaves out now itself, and can miss a tick in a repeated hour.
        while found and (following := self.after(found)) and following <= now:
            found = following
        return found
