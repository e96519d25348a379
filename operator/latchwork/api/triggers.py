"""A WorkflowTrigger: starts a run when another one ends."""

from typing import Literal

from pydantic import Field

from latchwork.api.base import Expression, Model, Rule, StateKey, Timestamp
from latchwork.api.names import Name
from latchwork.api.specs import NO_FORK_RULE, WorkflowSpec
from latchwork.api.status import Reported
from latchwork.api.steps.selectors import LabelValue, Selector

# How many triggered runs may follow from each other, directly or through their children.
MAX_CHAIN = 16


class After(Model):
    """Which endings start a run."""

    rules = (
        Rule(
            "give selector, templateName or both",
            "has(self.selector) || has(self.templateName)",
            lambda given: "selector" in given or "templateName" in given,
        ),
    )

    selector: Selector | None = None
    """The labels that the ended run must have. An empty selector matches every run of the namespace."""
    template_name: Name | None = None
    """The WorkflowTemplate that the ended run must have run."""
    phases: list[Literal["Completed", "Failed", "Cancelled"]] = Field(default=["Completed"], min_length=1, max_length=3)
    """The phases that it may have ended in."""

    def text(self) -> str:
        """Such as `Failed runs of export with team=payments`."""
        template, labels = self.template_name, self.selector.text() if self.selector else ""
        words = " or ".join(self.phases), "runs", template and f"of {template}", labels and f"with {labels}"
        return " ".join(filter(None, words))


class TriggeredMetadata(Model):
    labels: dict[str, LabelValue] | None = None
    """Labels for each run."""


class TriggeredRun(Model):
    rules = (NO_FORK_RULE,)

    metadata: TriggeredMetadata | None = None
    """What each run is labelled with, beside latchwork.dev/trigger."""
    spec: WorkflowSpec
    """The spec of each run. Its state also gets _trigger: the ended run's name, phase, reason and message."""


class TriggerSpec(Model):
    """What to run after which runs. An edit never applies to an ending that has been dealt with."""

    after: After
    """The runs of this namespace to follow."""
    when: Expression | None = None
    """CEL over the ended run's public state. An ending for which it is false starts nothing."""
    result_key: StateKey | None = None
    """The key under which the new run gets the ended run's public state. Without it, the new run gets none."""
    suspend: bool = False
    """Start no runs. Endings are skipped, and are not made up for later."""
    workflow: TriggeredRun
    """What to create for each ending."""


class SkippedEnding(Model):
    run: str
    """The run that ended."""
    reason: str
    """ExpressionError, ChainTooLong, StateUnreadable, LimitExceeded or RunRefused."""
    message: str
    """What went wrong."""
    time: Timestamp
    """When it was skipped."""


class TriggerStatus(Reported):
    last_run: str | None = None
    """The latest run that it started."""
    pending: int | None = None
    """How many endings it has yet to deal with."""
    last_skipped: SkippedEnding | None = None
    """The latest ending that started no run because of an error."""
