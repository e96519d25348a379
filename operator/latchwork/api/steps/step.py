"""A step: exactly one kind, and what any step may have beside it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from pydantic import Field

from latchwork.api.base import Expression, Expressions, JsonObject, Model, StateKey, StatePath, exactly_one, only_with
from latchwork.api.limits import MAX_STEPS
from latchwork.api.names import DnsLabel, HandlerName, StepName
from latchwork.api.signals import WaitForDecision, WaitForSignal
from latchwork.api.steps.actions import ACTION_KINDS, HEARTBEAT_RULE, Action
from latchwork.api.steps.children import RunWorkflow, StartAgents, StartWorkflows
from latchwork.api.steps.jobs import VAR_VARIABLES, Job
from latchwork.api.steps.resources import WaitForResource
from latchwork.api.steps.waits import (
    QUORUM_RULE,
    Graceful,
    WaitForAgentGroup,
    WaitForAgents,
    WaitForWorkflow,
    WaitForWorkflowGroup,
    WaitForWorkflows,
)
from latchwork.api.times import Duration

_ACTION_ONLY = (
    only_with(("retry",), ACTION_KINDS, "retry belongs to an action"),
    only_with(("queue", "queueTimeout"), ACTION_KINDS, "queue and queueTimeout belong to an action"),
    HEARTBEAT_RULE,
)
_CALL_RULE = only_with(
    ("worker", "args", "keys"), (*ACTION_KINDS, "function"), "worker, args and keys belong to an action or a function"
)
_INPUT_RULE = only_with(("input",), ("block",), "input belongs beside block, or inside runWorkflow or startWorkflows")


class ForEach(Action, Graceful):
    rules = (
        exactly_one(*ACTION_KINDS, "block"),
        only_with(("worker", "args", "keys"), ACTION_KINDS, "worker, args and keys belong to an action"),
        *_ACTION_ONLY,
        _INPUT_RULE,
        QUORUM_RULE,
    )

    block: DnsLabel | None = None
    """The block to run for each item, in place of an action. Its actions and expressions get item and index."""
    input: Expressions | None = None
    """With block: CEL expressions over state, item and index, whose values are laid over what it starts with."""
    timeout: Duration | None = None
    """For each attempt at an action, 1h for a handler. With block: for each item, none by default."""

    items_from: StatePath
    """The state key or dotted path that holds the list of items."""
    result_key: StateKey = "results"
    """Where to store {total, succeeded, failed, results, failures}."""
    parallelism: int = Field(default=32, ge=1)
    """How many items to work on at a time."""


class Repeat(Model):
    back_to: StepName
    """The earlier step to go back to."""
    until: Expression
    """A CEL expression over state. Once it is true, the run goes on."""
    max_iterations: int = Field(default=100, ge=0)
    """How often it may go back. One more time is LimitExceeded."""


class _Kinds(Model):
    """Each field is a kind of step."""

    function: HandlerName | None = None
    """Runs a workflow written as code on the worker, logging each of its calls. Its output is merged into the state."""
    set: JsonObject | None = None
    """Merges literal values into the state."""
    fail: Annotated[str, Field(max_length=1024)] | None = None
    """Fails the run with this message."""
    compute: Expressions | None = None
    """Merges the values of CEL expressions over state."""
    delay: Duration | None = None
    """Parks for this long."""
    parallel: Annotated[list[Action], Field(min_length=1, max_length=256)] | None = None
    """Runs these actions at once, and merges their outputs in list order."""
    block: DnsLabel | None = None
    """Runs a block's steps inside this run. Its output is the public keys that they wrote."""
    repeat: Repeat | None = None
    """Goes back to an earlier step until an expression is true."""
    for_each: ForEach | None = None
    """Runs an action or a block once for each item of a list."""
    start_workflows: StartWorkflows | None = None
    """Starts a group with one run for each item, and goes on at once."""
    start_agents: StartAgents | None = None
    """startWorkflows, with defaults for agents."""
    run_workflow: RunWorkflow | None = None
    """Starts one child and waits for it. Stopping this run, or the step's timeout, stops the child."""
    wait_for_workflow: WaitForWorkflow | None = None
    """Parks until another run has completed."""
    wait_for_workflows: WaitForWorkflows | None = None
    """Parks until all, any or a quorum of several runs have completed."""
    wait_for_agents: WaitForAgents | None = None
    """waitForWorkflows, with defaults for agents."""
    wait_for_workflow_group: WaitForWorkflowGroup | None = None
    """Parks until all, any or a quorum of a group's members have completed."""
    wait_for_agent_group: WaitForAgentGroup | None = None
    """waitForWorkflowGroup, with defaults for agents."""
    wait_for_resource: WaitForResource | None = None
    """Parks until an expression over another object is true."""
    wait_for_signal: WaitForSignal | None = None
    """Parks until WorkflowSignals have arrived."""
    wait_for_decision: WaitForDecision | None = None
    """Parks until the signal approved or rejected has arrived."""


STEP_KINDS = (*ACTION_KINDS, *(field.alias or name for name, field in _Kinds.model_fields.items()))


class Step(Action, _Kinds):
    rules = (
        exactly_one(*STEP_KINDS, message=f"a step needs exactly one kind: {', '.join(STEP_KINDS)}"),
        _CALL_RULE,
        *_ACTION_ONLY,
        _INPUT_RULE,
        only_with(
            ("resultKey",),
            (*ACTION_KINDS, "function", "block"),
            "a step of this kind has its resultKey inside it, if it has one",
        ),
    )

    name: StepName | None = None
    """Unique in the definition. Shown in the status."""
    needs: Annotated[list[StepName], Field(max_length=MAX_STEPS)] | None = None
    """The earlier steps of its list that must finish first. By default the step before it; [] starts at once."""
    input: Expressions | None = None
    """With block: CEL expressions over state, whose values are laid over what the block starts with."""
    when: Expression | None = None
    """A CEL expression over state. If it is false, the step is skipped."""
    continue_on_failure: bool = False
    """If the step fails, go on with _error in the state. Cancellation, the deadline and limits are never caught."""
    compensate: Action | None = None
    """Undoes the step if the run is cancelled. Compensations run newest first, and each sees its step's output."""
    timeout: Duration | None = None
    """On an action: for each attempt, 1h for a handler. On any other step: for the whole step, none by default."""

    @cached_property
    def kind(self) -> str:
        return next(name for name in self.given() if name in STEP_KINDS)

    @cached_property
    def body(self) -> object:
        """What stands under the kind. An action's fields stand on the step itself."""
        return self if self.kind in ACTION_KINDS else self.given()[self.kind]

    @cached_property
    def block_used(self) -> str | None:
        """The block that the step runs, once or for each item."""
        return self.for_each.block if self.for_each else self.block

    @cached_property
    def has_steps(self) -> bool:
        """Whether its frame has frames below it: a block's steps, a forEach's items or a function's calls."""
        return bool(self.block_used or self.function)

    @cached_property
    def label(self) -> str:
        return self.name or self.handler or self.function or self.block or self.kind

    def expressions(self) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Every CEL expression in the step, with the variables that it may use."""
        until = self.repeat.until if self.repeat else None
        child_input = self.run_workflow.input if self.run_workflow else self.input
        for source in filter(None, (self.when, until, *(self.compute or {}).values(), *(child_input or {}).values())):
            yield source, ("state", "run")
        if per_item := self.for_each or self.start_workflows or self.start_agents:
            yield from ((source, VAR_VARIABLES) for source in (per_item.input or {}).values())
        if wait := self.wait_for_resource:
            for source in filter(None, (wait.until, wait.fail_when, *(wait.compute or {}).values())):
                yield source, ("state", "object", "run")
        for action in (self, self.for_each, self.compensate, *(self.parallel or ())):
            if action and action.queue and action.queue.key:
                yield action.queue.key, VAR_VARIABLES if action is self.for_each else ("state", "run")
        for job in self.jobs():
            yield from ((source, VAR_VARIABLES) for source in job.expressions())

    def jobs(self) -> list[Job]:
        actions = (self, self.for_each, self.compensate, *(self.parallel or ()))
        return [action.job for action in actions if action and action.job]
