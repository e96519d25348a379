"""The decision context of a run: its definition, its state and its limits."""

from collections.abc import Mapping
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import over_limit
from latchwork.api.limits import Limits
from latchwork.engine.decision import DecisionContext
from latchwork.expressions.cel import as_condition
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.checkpoint.frame import STEPS, STOPPING
from latchwork.model.checkpoint.log import Log
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.plan import DEFAULT_LIMITS, Plan


class RunContext(DecisionContext[RunRecord]):
    """What all the moves of one decision about a run share."""

    plan: Plan
    # Whether nothing new may start.
    is_paused = False
    # Whether a restart would make every move of this decision again, with the same result.
    is_replayable = True

    @property
    def state(self) -> Json:
        return self.open(self.record.state)

    @property
    def limits(self) -> Limits:
        """Cleaning up has the default limits, because the run's own may be what ended it."""
        return self.plan.limits if self.record.section in (STEPS, STOPPING) else DEFAULT_LIMITS

    def evaluate(self, source: str, **variables: Any) -> Any:
        return self.cluster.evaluate(source, {"state": self.state, **variables})

    def is_true(self, source: str, **variables: Any) -> bool:
        return as_condition(source, self.evaluate(source, **variables))

    def read_log(self, name: str) -> Mapping[str, Any]:
        log = self.record.logs.get(name)
        return self.cluster.read_log(self.key.namespace, log) if log else NOTHING

    def append_to_log(self, name: str, entries: Json) -> None:
        logs = self.record.logs
        self.record.logs = {**logs, name: (logs.get(name) or Log()).append(entries)}

    def check_items(self, count: int, what: str) -> None:
        if count > self.limits.max_items:
            raise over_limit("maxItems", self.limits.max_items, f"there are {count} {what}")

    def check_size(self, size: int) -> None:
        allowed = self.limits.max_state_bytes
        if size > allowed:
            raise over_limit("maxStateBytes", allowed, f"the state would be {size} bytes or more")
