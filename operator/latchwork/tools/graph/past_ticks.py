"""Works out from a CronWorkflow why the run of one of its past ticks is not there."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from pydantic import ValidationError

from latchwork.api.base import Json
from latchwork.api.cron import CronSpec
from latchwork.api.errors import LatchworkError
from latchwork.api.names import CRONS
from latchwork.api.phases import Phase
from latchwork.api.times import instant
from latchwork.model.ticks import Ticks
from latchwork.model.views.stored_run import snapshot_of


def absence(name: str, phases: Mapping[str, str], schedule: Json) -> str:
    """Says why a past tick's run is absent, or nothing if `name` is no past tick. `phases` has the runs by name."""
    try:
        spec = CronSpec.model_validate(schedule["spec"])
        ticks = Ticks(spec.schedule, spec.time_zone)
    except (ValidationError, LatchworkError):
        return ""
    snapshot, status = snapshot_of(CRONS, schedule), schedule.get("status", {})
    owner = snapshot.key.name
    tick = _tick_of(name, owner, spec.name_format, ticks)
    if tick is None or "lastScheduleTime" not in status:
        return ""
    if name != status.get("lastRun") and not instant(snapshot.created) < tick <= instant(status["lastScheduleTime"]):
        return ""
    later = [phase for run, phase in phases.items() if (_tick_of(run, owner, spec.name_format, ticks) or 0) > tick]
    completed, failed = later.count(Phase.COMPLETED), later.count(Phase.FAILED) + later.count(Phase.CANCELLED)
    for field, limit, kept in (
        ("successfulJobsHistoryLimit", spec.successful_jobs_history_limit, completed),
        ("failedJobsHistoryLimit", spec.failed_jobs_history_limit, failed),
    ):
        if kept >= limit:
            return f"the history limit of the schedule {owner} removed it ({field} is {limit})"
    return f"the schedule {owner} skipped that tick, or its run was removed by hand, a TTL or an earlier history limit"


def _tick_of(name: str, owner: str, name_format: str, ticks: Ticks) -> float | None:
    """Returns the first tick whose run has this name. A format that leaves out the year gives no useful answer."""
    if not name.startswith(f"{owner}-"):
        return None
    stamp, pattern = name.removeprefix(f"{owner}-"), name_format.replace("%F", "%Y-%m-%d")
    # strptime reads a week's number only together with a day of that week.
    weekday = (
        "" if re.search("%[uwdj]", pattern) or not re.search("%[UVW]", pattern) else "0" if "%U" in pattern else "1"
    )
    for text, fold in ((stamp, 0), (stamp.removesuffix("-2"), 1)):
        with suppress(ValueError, OverflowError, re.error):
            wall = datetime.strptime(f"{text} {weekday}", f"{pattern} {'%w' if weekday else ''}")
            start = wall.replace(tzinfo=ticks.zone, fold=fold).astimezone(UTC)
            tick = ticks.after(start - timedelta(seconds=1))
            if tick and ticks.run_name(owner, name_format, tick) == name:
                return tick.timestamp()
    return None
