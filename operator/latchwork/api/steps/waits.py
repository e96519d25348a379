"""Steps that wait for other workflows."""

import re
from typing import Annotated, ClassVar, Literal

from pydantic import Field, PlainValidator, WithJsonSchema
from pydantic_core import PydanticCustomError

from latchwork.api.base import Model, Rule, StateKey, StatePath, at_most_one, exactly_one
from latchwork.api.limits import MAX_ITEMS
from latchwork.api.names import Name, Reference
from latchwork.api.steps.actions import Keys
from latchwork.api.steps.selectors import Selector
from latchwork.api.times import Duration

Mode = Literal["All", "Any", "Quorum"]
_SHARE = r"^(100(\.0+)?|[1-9][0-9]?(\.[0-9]+)?|0\.[0-9]*[1-9][0-9]*)%$"
_MAX_SHARE_LENGTH = 16


def _check_quorum(value: object) -> int | str:
    if (type(value) is int and value >= 1) or (
        type(value) is str and len(value) <= _MAX_SHARE_LENGTH and re.fullmatch(_SHARE, value)
    ):
        return value
    raise PydanticCustomError("quorum", "Input should be a number from 1, or a share such as 80%")


Quorum = Annotated[
    int | str,
    PlainValidator(_check_quorum),
    WithJsonSchema(
        {"x-kubernetes-int-or-string": True, "minimum": 1, "pattern": _SHARE, "maxLength": _MAX_SHARE_LENGTH}
    ),
]

QUORUM_RULE = Rule(
    "mode Quorum needs quorum, and quorum needs mode Quorum",
    "(has(self.mode) && self.mode == 'Quorum') == has(self.quorum)",
    lambda given: (given.get("mode") == "Quorum") == ("quorum" in given),
)

_SELECTOR_RULE = Rule(
    "selector needs both size and since, and they need selector",
    "has(self.selector) == has(self.size) && has(self.selector) == has(self.since)",
    lambda given: ("selector" in given) == ("size" in given) == ("since" in given),
)


class Counted(Model):
    """Anything that needs k of n."""

    mode: Mode | None = None
    """How many must succeed: All (the default), Any, or a Quorum."""
    quorum: Quorum | None = None
    """With mode Quorum: how many, or what share, such as 80%. A share is rounded up."""


class Graceful(Counted):
    grace_period: Duration = "0s"
    """Once the outcome is decided, how much longer to wait for the rest to finish."""


class TakesResults(Model):
    result_key: StateKey | None = None
    """Where to store the result. Without it, public states are merged into the top level in dependency order."""
    keys: Keys | None = None
    """Take only these keys of each dependency's public state."""
    failures_key: StateKey | None = None
    """Where to store {name: {phase, reason, message}} of the dependencies that had failed when the wait settled."""


class WorkflowWait(TakesResults):
    if_missing: Literal["Wait", "Fail"] = "Wait"
    """Whether a dependency that does not exist is waited for or counts as failed."""
    cancel_remaining: bool = False
    """Once the wait is settled either way, cancel the unfinished dependencies that this run started."""


class WaitForWorkflow(WorkflowWait):
    rules = (exactly_one("name", "nameFrom"),)

    name: Reference | None = None
    """The run to wait for, as name or namespace/name."""
    name_from: StatePath | None = None
    """The state key or dotted path that holds its name."""


class WaitForWorkflows(WorkflowWait, Graceful):
    rules: ClassVar[tuple[Rule, ...]] = (exactly_one("names", "namesFrom", "selector"), QUORUM_RULE, _SELECTOR_RULE)

    names: Annotated[list[Reference], Field(max_length=MAX_ITEMS)] | None = None
    """The runs to wait for, each as name or namespace/name."""
    selector: Selector | None = None
    """Wait for the newest runs in this namespace that have these labels."""
    size: int | None = Field(default=None, ge=1, le=MAX_ITEMS)
    """With selector: how many runs. Places still open are filled as matches appear."""
    since: Duration | None = None
    """With selector: how long before the wait began a run may have been created."""
    names_from: StatePath | None = None
    """The state key or dotted path that holds their names."""


class WaitForAgents(WaitForWorkflows):
    rules = (at_most_one("names", "namesFrom", "selector"), QUORUM_RULE, _SELECTOR_RULE)

    names_from: StatePath | None = "agent_workflow_ids"
    """The state key or dotted path that holds their names."""
    result_key: StateKey | None = "agent_results"
    """Where to store the public states, by name."""


class WaitForWorkflowGroup(WorkflowWait, Graceful):
    rules: ClassVar[tuple[Rule, ...]] = (exactly_one("groupKey", "name"), QUORUM_RULE)

    group_key: StateKey | None = None
    """Wait for the latest group that this run started under this key."""
    name: Name | None = None
    """Wait for this WorkflowGroup. Without a mode, the group's own applies."""


class WaitForAgentGroup(WaitForWorkflowGroup):
    rules = (at_most_one("groupKey", "name"), QUORUM_RULE)

    group_key: StateKey | None = "agents"
    """Wait for the latest group that this run started under this key."""
    result_key: StateKey | None = "agent_results"
    """Where to store the public states, by member name."""
