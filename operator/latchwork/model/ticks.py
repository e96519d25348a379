"""When a cron schedule ticks, and what its runs are named. Moments are in UTC, because local times can repeat."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.names import CRON_LABEL, MAX_NAME
from latchwork.model.family.lineage import derived_name

_MACROS = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}
_FIELDS, _HOURS = 5, 24
_MINUTE, _DAY = timedelta(minutes=1), timedelta(days=1)
_REPEAT_SUFFIX = "-2"


class Ticks:
    """The moments at which a cron expression fires in a time zone."""

    def __init__(self, schedule: str, time_zone: str = "UTC") -> None:
        fields = _MACROS.get(schedule.strip(), schedule).replace("?", "*").split()
        try:
            self.zone = ZoneInfo(time_zone)
        except (KeyError, ValueError, TypeError, OSError):
            raise LatchworkError(f"timeZone {time_zone!r} is not a known time zone") from None
        if len(fields) != _FIELDS:
            raise LatchworkError(f"schedule {schedule!r} needs five fields, or a macro such as @daily")
        minute, hour, day, month, weekday = fields
        # End a stepped weekday at Saturday, as a CronJob does. In cronsim, `1/2` would reach 7, a second Sunday.
        weekday = re.sub(r"(^|,)([0-6]|[A-Za-z]{3})/", r"\1\2-6/", weekday)
        self._expression = " ".join((minute, hour, _day_field(day, "1-31"), month, _day_field(weekday, "0-6")))
        try:
            CronSim(f"* * {day} * {weekday}", datetime(2000, 1, 1))
            hours = CronSim(self._expression, datetime(2000, 1, 1)).hours
        except CronSimError as error:
            raise LatchworkError(f"schedule {schedule!r} is invalid: {error}") from None
        # A fixed time that daylight saving skips runs when the clocks change, as in Debian's cron.
        self._is_fixed_time = not (minute.startswith("*") or hour.startswith("*") or len(hours) == _HOURS)
        self._hourly = hours if minute.startswith("*") else _consecutive(hours)

    def run_name(self, schedule_name: str, name_format: str, tick: datetime) -> str:
        """The name of a tick's run. The second pass through a repeated hour gets a suffix, if names show the hour."""
        local = tick.astimezone(self.zone)
        name = f"{schedule_name}-{local.strftime(name_format)}"
        if not (local.fold and re.search("%[HI]", name_format)):
            return name
        return name + _REPEAT_SUFFIX if len(name + _REPEAT_SUFFIX) <= MAX_NAME else derived_name(name, name)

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
        """The moment's local time under its own UTC offset, and under the offset in force `shift` away.

        A search needs both, because the clocks may be about to repeat an hour.
        """
        return [self._wall(moment), self._wall(moment + shift) - shift]

    def _wall(self, moment: datetime) -> datetime:
        return moment.astimezone(self.zone).replace(tzinfo=None)

    def _search(self, start: datetime, reverse: bool = False) -> Iterator[Iterator[datetime]]:
        """The ticks in order, once for each pass through a repeated hour.

        cronsim is given no time zone, because it loses ticks where the clocks change by half an hour.
        """
        for fold in (0, 1) if self._hourly else (0,):
            yield self._moments(CronSim(self._expression, start, reverse), fold)

    def _moments(self, walls: Iterator[datetime], fold: int) -> Iterator[datetime]:
        for wall in walls:
            while self._is_fixed_time and not self._moment(wall, fold):
                wall += _MINUTE
            if moment := self._moment(wall, fold if wall.hour in self._hourly else 0):
                yield moment

    def _moment(self, wall: datetime, fold: int) -> datetime | None:
        """Converts a local time to UTC. Returns None if the clocks skip that time."""
        moment = wall.replace(tzinfo=self.zone, fold=fold).astimezone(UTC)
        return moment if self._wall(moment) == wall else None


def labels_and_input(schedule_name: str, template: Json, local_tick: datetime) -> tuple[Json, Json]:
    """The labels and the input of a tick's run. `template` is the schedule's `spec.workflow`."""
    labels = template.get("metadata", {}).get("labels", {}) | {CRON_LABEL: schedule_name}
    return labels, template["spec"].get("input", {}) | {"_scheduled_at": local_tick.isoformat()}


def _day_field(field: str, every_day: str) -> str:
    """Rewrites a day field so that the library combines the two day fields as a Kubernetes CronJob does.

    A day need only match one of them unless either is unrestricted. For the library, that is any field that begins
    with a star. For a CronJob, it is one that lists a star with no step above 1.
    """
    is_unrestricted = any(re.fullmatch(r"\*(/0*1)?", term) for term in field.split(","))
    return "*" if is_unrestricted else field.replace("*", every_day)


def _consecutive(hours: set[int]) -> set[int]:
    """The hours in which a schedule is hourly: those in a stretch of three or more."""
    stretches = ({(hour + offset) % _HOURS for offset in range(3)} for hour in hours)
    return {hour for stretch in stretches if stretch <= hours for hour in stretch}
