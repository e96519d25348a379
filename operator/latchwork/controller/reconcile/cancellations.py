"""Works out what a call is told when a decision no longer lists its attempt."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Self

from latchwork.engine.cluster_view import Inbox
from latchwork.model.checkpoint.frame import STEPS, STOPPING
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.reports import CancelReason


@dataclass(frozen=True, slots=True)
class Cancellations:
    """What it takes to cancel the calls that one decision drops. The defaults are those of a run that is gone."""

    # The IDs of effects, and the numbers of frames.
    timed_out: Container[str] = ()
    otherwise: str = CancelReason.CANCELLED
    # The worker and call ID of each attempt that another operator began, by effect ID. It has no task here to cancel.
    inherited: Mapping[str, tuple[str, str]] = field(default_factory=dict)

    @classmethod
    def between(cls, before: object, after: object, inbox: Inbox) -> Self:
        is_in_steps = isinstance(before, RunRecord) and before.section in (STEPS, STOPPING)
        stop = after.stops_children if is_in_steps and isinstance(after, RunRecord) else None
        return cls(inbox.timed_out, stop.reason if stop else CancelReason.NOT_NEEDED, inbox.inherited)

    def reason_for(self, effect_id: str) -> str:
        has_timed_out = effect_id in self.timed_out or effect_id.partition(".")[0] in self.timed_out
        return CancelReason.TIMEOUT if has_timed_out else self.otherwise
