"""The specs of runs, groups and chunks."""

import re
from typing import Annotated

from pydantic import Field

from latchwork.api import names
from latchwork.api.amounts import MAX_AMOUNT, MAX_UNITS, UNIT, UNIT_RULE
from latchwork.api.base import JsonObject, JsonValue, Model, Rule, StateKey, exactly_one, only_with
from latchwork.api.limits import MAX_ITEMS
from latchwork.api.steps.definition import DEFINITION_FIELDS, DefinitionOrTemplate
from latchwork.api.steps.waits import QUORUM_RULE, Counted

_MAX_TTL = 2**31 - 1
_Budget = Annotated[dict[str, Annotated[float, Field(ge=0, le=MAX_AMOUNT)]], Field(max_length=MAX_UNITS)]
_UNITS_RULE = Rule(
    f"in budget, {UNIT_RULE}",
    f"!has(self.budget) || self.budget.all(unit, unit.matches('^{UNIT}$'))",
    lambda given: all(re.fullmatch(UNIT, unit) for unit in given.get("budget", ())),
)
_ONE_SOURCE = exactly_one("steps", "templateName")
_SOURCE_RULES = (
    Rule(
        _ONE_SOURCE.message,
        f"{_ONE_SOURCE.cel} || has(self.forkFrom) && !has(self.steps)",
        lambda given: _ONE_SOURCE.holds(given) or ("forkFrom" in given and "steps" not in given),
    ),
    only_with(
        tuple(name for name in DEFINITION_FIELDS if name != "steps"),
        ("steps", "templateName"),
        "a fork without steps has the whole definition of its original: give steps too, or no part of a definition",
    ),
)
# The operator makes these runs with its own rights, so admission could not ask whether their author may fork.
NO_FORK_RULE = Rule(
    "spec.forkFrom is only for a Workflow of its own, and not for a schedule or a trigger",
    "!has(self.spec.forkFrom)",
    lambda given: given["spec"].fork_from is None,
)


class ForkFrom(Model):
    """The run and the step at which a fork starts."""

    name: names.Name
    """The original: a run in this namespace, on which you need the verb fork."""
    step: Annotated[str, Field(min_length=1, max_length=4096)]
    """The step, as `latchwork history` names it. The fork gets the state that it had at its last visit."""
    allow_jobs: bool = False
    """Lets the jobs in the original's own spec run on another input. Setting it needs the right to create Jobs."""


class WorkflowSpec(DefinitionOrTemplate):
    """What to run, and the switches that steer the run. The definition and the input cannot be changed."""

    rules = (*_SOURCE_RULES, *DefinitionOrTemplate.rules[1:], _UNITS_RULE)

    fork_from: ForkFrom | None = None
    """Starts at a step of another run, with that run's definition unless this spec gives one."""
    input: JsonObject | None = None
    """The first state. In a fork, it is laid over the state that the step had."""
    budget: _Budget | None = None
    """By unit, what the run and all that it starts may spend before no further action starts. It can be edited."""
    cancel: bool = False
    """Stops the run and its work in flight. It does nothing to a finished run, and cannot be undone."""
    suspend: bool = False
    """Lets work in flight finish and starts nothing new, until it is false again."""
    visible_to: names.Namespaces | None = None
    """Other namespaces, or "*", that may wait on this run as namespace/name. To all others it is missing."""
    retry_generation: int = Field(default=0, ge=0)
    """Raise it to resume a Failed run at the failed step, or to run failed compensations again."""
    ttl_seconds_after_finished: int | None = Field(default=None, ge=0, le=_MAX_TTL)
    """Deletes the finished run, once all that it started has finished and no unfinished run depends on it."""


class GroupSpec(DefinitionOrTemplate, Counted):
    """The items, what to run for each, and when the group counts as completed."""

    rules = (*DefinitionOrTemplate.rules, QUORUM_RULE)

    items: Annotated[list[JsonValue], Field(max_length=MAX_ITEMS)]
    """One member is made for each. An object's public keys are laid over the input."""
    input: JsonObject | None = None
    """What every member starts with."""
    payload_key: StateKey = "item"
    """The key under which a member gets an item that is not an object."""
    parallelism: int | None = Field(default=None, ge=1)
    """How many members may be started and unfinished at a time. No limit by default."""
    cancel_remaining: bool = False
    """Once the group is decided either way, cancel its unfinished members and start no more."""
    cancel: bool = False
    """Cancels the unfinished members and starts no more. It cannot be undone."""
    ttl_seconds_after_finished: int | None = Field(default=None, ge=0, le=_MAX_TTL)
    """Deletes the decided group and its members, once they have finished and no unfinished run depends on them."""


class ChunkSpec(Model):
    """A piece of compressed JSON."""

    data: str
    """The piece, in Base64."""
