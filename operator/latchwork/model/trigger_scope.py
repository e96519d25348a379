"""Which endings a WorkflowTrigger has yet to deal with.

That follows from stored objects alone: the trigger's periods, and the run's end and marks. So it holds before the
trigger's first decision, and after a restart or a restore.
"""

from collections.abc import Iterable, Mapping
from enum import Enum, auto

from pydantic import ValidationError

from latchwork.api.base import Json
from latchwork.api.failures import Unreadable
from latchwork.api.times import instant
from latchwork.api.triggers import After
from latchwork.model.checkpoint.trigger_record import Period, TriggerRecord, read_trigger
from latchwork.model.endings import Ending
from latchwork.model.snapshot import Snapshot

# An ending that is still waiting after this many edits of `spec.after` is forgotten.
_MAX_PERIODS = 8


class Duty(Enum):
    """What a trigger owes an ending."""

    FIRE = auto()
    # The ending starts nothing, but only this process can tell. Without a mark, it would fire after a restart.
    MARK = auto()


def current_periods(trigger: Snapshot, spec: Json, record: TriggerRecord, now: float) -> tuple[Period, ...]:
    """The record's periods, and a new one if the trigger has been created, edited or resumed since."""
    if spec.get("suspend"):
        return ()
    if record.periods and record.periods[-1].after == spec["after"]:
        return record.periods
    if record.has_begun:
        period = Period(spec["after"], now, trigger.version, trigger.uid)
    else:
        # The ID is the first UID, so the version of a restored trigger is not taken for that of its creation.
        period = Period(spec["after"], instant(trigger.created), trigger.version, trigger.id)
    return (*record.periods, period)[-_MAX_PERIODS:]


class Scope:
    """The endings that one trigger follows. Raises ValidationError if a period's `after` is invalid."""

    def __init__(self, trigger: Snapshot, periods: tuple[Period, ...]) -> None:
        self.periods, self._name = periods, trigger.key.name
        self._newest_first = [
            (After.model_validate(period.after), period.since, period.version if period.uid == trigger.uid else 0)
            for period in reversed(periods)
        ]

    @property
    def filters(self) -> Iterable[After]:
        return (after for after, _, _ in self._newest_first)

    def duty(self, run: Snapshot) -> Duty | None:
        ending = run.ending
        if ending is None or self._name in ending.marked_by:
            return None
        ended_at = instant(ending.finished_at)
        # Versions come from one counter, and times from several clocks. So the version alone places a witnessed ending.
        in_force = (
            after
            for after, since, version in self._newest_first
            if ending.version > version and (ending.is_witnessed or ended_at >= since)
        )
        if self._name not in ending.ever_marked_by and _matches(next(in_force, None), ending, ending.labels):
            return Duty.FIRE
        by_time_alone = (after for after, since, _ in self._newest_first if ended_at >= since)
        return Duty.MARK if _matches(next(by_time_alone, None), ending, run.labels) else None


def scope_of(trigger: Snapshot, now: float) -> Scope | None:
    """The scope of a stored trigger, or None if the trigger follows nothing because it is invalid or being deleted."""
    if trigger.deleting:
        return None
    body = trigger.body()
    try:
        record = read_trigger(trigger, body.get("status", {}))
    except Unreadable:
        # All that the trigger might need is kept until its status is mended.
        record = TriggerRecord()
    try:
        return Scope(trigger, current_periods(trigger, body["spec"], record, now))
    except ValidationError:
        return None


def _matches(after: After | None, ending: Ending, labels: Mapping[str, str]) -> bool:
    return (
        after is not None
        and ending.phase in after.phases
        and after.template_name in (None, ending.template_name)
        and (after.selector is None or after.selector.matches(labels))
    )
