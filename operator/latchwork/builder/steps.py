"""A builder's methods, one for each kind of step. Their arguments are the manifest's fields in snake_case."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Self, TypeAlias, TypedDict, Unpack

from latchwork.api.base import Json
from latchwork.builder.actions import Work, action_fields, step_fields
from latchwork.builder.arguments import (
    Dependencies,
    Dependency,
    Duration,
    FromState,
    Mode,
    Queue,
    Quorum,
    Retry,
    dependencies_fields,
    dependency_fields,
    duration,
    fields,
    state_path,
)
from latchwork.builder.served import ServedFunction
from latchwork.client.inputs import json_object
from latchwork.errors import DefinitionError

# A builder, a function, or the name of a template.
Child: TypeAlias = "StepMethods | ServedFunction | str"


class StepOptions(TypedDict, total=False):
    """The keyword arguments that every step takes."""

    name: str
    needs: Sequence[Work | ServedFunction]
    when: str
    timeout: Duration
    continue_on_failure: bool
    compensate: Work


class FunctionOptions(StepOptions, total=False):
    """The keyword arguments of `function`."""

    args: Mapping[str, Any]
    keys: Sequence[str]
    result_key: str
    worker: str


class ThenOptions(FunctionOptions, total=False):
    """The keyword arguments of `then`."""

    retry: Retry
    heartbeat_timeout: Duration
    queue: Queue
    queue_timeout: Duration


class BlockOptions(StepOptions, total=False):
    """The keyword arguments of `run_block`."""

    input: Mapping[str, str]


class ForEachOptions(BlockOptions, total=False):
    """The keyword arguments of `for_each`."""

    mode: Mode
    quorum: Quorum
    grace_period: Duration
    parallelism: int


class StartOptions(StepOptions, total=False):
    """The keyword arguments of `start_workflows` and `start_agents`."""

    group_key: str
    payload_key: str
    inherit: Sequence[str]
    input: Mapping[str, str]
    parallelism: int
    detach: bool


class RunOptions(StepOptions, total=False):
    """The keyword arguments of `run_workflow`."""

    inherit: Sequence[str]
    input: Mapping[str, str]
    keys: Sequence[str]
    failures_key: str


class WaitOptions(StepOptions, total=False):
    """The keyword arguments of every wait for workflows."""

    keys: Sequence[str]
    failures_key: str
    if_missing: Literal["Wait", "Fail"]
    cancel_remaining: bool


class CountedWaitOptions(WaitOptions, total=False):
    """The keyword arguments of a wait for several workflows."""

    quorum: Quorum
    grace_period: Duration


class ResourceOptions(StepOptions, total=False):
    """The keyword arguments of `wait_for_resource`."""

    fail_when: str
    compute: Mapping[str, str]


class FilterOptions(StepOptions, total=False):
    """The keyword arguments that say which signals a step takes."""

    match: Mapping[str, Any]
    correlation_key: str


class DecisionOptions(FilterOptions, total=False):
    """The keyword arguments of `wait_for_decision`."""

    on_reject: Literal["Fail", "Continue"]


class SignalOptions(FilterOptions, total=False):
    """The keyword arguments of `wait_for_signal`."""

    mode: Mode
    quorum: Quorum


class StepMethods(ABC):
    """The methods that add a step. Each returns a new builder, and leaves this one as it is."""

    @abstractmethod
    def _add(self, step: Json, options: Mapping[str, Any], back_to: Work | ServedFunction | None = None) -> Self: ...

    @abstractmethod
    def _adopt(self, child: Child) -> tuple[Self, str]:
        """Returns a builder that includes the child's template, and that template's name."""

    @abstractmethod
    def _declare(self, block: "StepMethods") -> tuple[Self, str]:
        """Returns a builder that includes the block, and the block's name."""

    def _add_kind(
        self,
        kind: str,
        body: Json,
        options: Mapping[str, Any],
        back_to: Work | ServedFunction | None = None,
        **more: Any,
    ) -> Self:
        own = {key: value for key, value in options.items() if key not in StepOptions.__annotations__}
        common = {key: value for key, value in options.items() if key not in own}
        return self._add({kind: body | fields(**more, **own)}, common, back_to)

    def then(self, work: Work | ServedFunction, **options: Unpack[ThenOptions]) -> Self:
        """Runs a handler, a job or a function, and merges its output into the state."""
        return self._add(step_fields(work), options)

    def function(self, function: ServedFunction | str, **options: Unpack[FunctionOptions]) -> Self:
        """`then`, for a function that may be known only by its name."""
        return self._add({"function": function.name if isinstance(function, ServedFunction) else function}, options)

    def set(self, values: Mapping[str, Any], **options: Unpack[StepOptions]) -> Self:
        """Merges literal values."""
        return self._add({"set": json_object(values, "set")}, options)

    def compute(self, expressions: Mapping[str, str], **options: Unpack[StepOptions]) -> Self:
        """Merges the values of CEL expressions over state."""
        return self._add({"compute": json_object(expressions, "compute")}, options)

    def fail(self, message: str, **options: Unpack[StepOptions]) -> Self:
        return self._add({"fail": message}, options)

    def delay(self, how_long: Duration, **options: Unpack[StepOptions]) -> Self:
        return self._add({"delay": duration(how_long)}, options)

    def parallel(self, *work: Work, **options: Unpack[StepOptions]) -> Self:
        """Runs these at once, and merges their outputs in order."""
        return self._add({"parallel": [action_fields(each) for each in work]}, options)

    def repeat(
        self,
        back_to: Work | ServedFunction,
        until: str,
        *,
        max_iterations: int | None = None,
        **options: Unpack[StepOptions],
    ) -> Self:
        """Goes back to an earlier step until a CEL expression is true."""
        # The step's name is filled in when the manifest is written.
        body = {"backTo": "earlier"}
        return self._add_kind("repeat", body, options, back_to, until=until, max_iterations=max_iterations)

    def run_block(self, block: "StepMethods", result_key: str | None = None, **options: Unpack[BlockOptions]) -> Self:
        """Runs another builder's steps inside this run. Its output is the public keys that they wrote."""
        parent, name = self._declare(block)
        return parent._add(fields(block=name, result_key=result_key), options)

    def for_each(
        self,
        items: str | FromState,
        work: "Work | StepMethods",
        result_key: str | None = None,
        *,
        item_timeout: Duration | None = None,
        **options: Unpack[ForEachOptions],
    ) -> Self:
        """Runs a handler, a job or a block once for each item of the list under that state key."""
        if isinstance(work, StepMethods):
            parent, name = self._declare(work)
            body = {"block": name}
        else:
            parent, body = self, action_fields(work)
        if "resultKey" in body:
            raise DefinitionError("give result_key to for_each, and not to the work that it runs for each item")
        body = {"itemsFrom": state_path(items)} | body | fields(timeout=item_timeout)
        return parent._add_kind("forEach", body, options, result_key=result_key)

    def start_workflows(
        self, items: str | FromState, child: Child, result_key: str | None = None, **options: Unpack[StartOptions]
    ) -> Self:
        """Starts one run for each item, and goes on at once. `child` may be a template's name."""
        return self._start("startWorkflows", child, options, items_from=state_path(items), result_key=result_key)

    def start_agents(
        self, items: str | FromState, child: Child, result_key: str | None = None, **options: Unpack[StartOptions]
    ) -> Self:
        """`start_workflows`, with defaults for agents."""
        return self._start("startAgents", child, options, items_from=state_path(items), result_key=result_key)

    def run_workflow(self, child: Child, result_key: str | None = None, **options: Unpack[RunOptions]) -> Self:
        """Starts one child and waits for it."""
        return self._start("runWorkflow", child, options, result_key=result_key)

    def _start(self, kind: str, child: Child, options: Mapping[str, Any], **more: Any) -> Self:
        parent, template = self._adopt(child)
        return parent._add_kind(kind, {"templateName": template}, options, **more)

    def wait_for_workflow(
        self, run: Dependency | FromState, result_key: str | None = None, **options: Unpack[WaitOptions]
    ) -> Self:
        """Parks until that run has completed."""
        return self._add_kind("waitForWorkflow", dependency_fields(run), options, result_key=result_key)

    def wait_for_workflows(
        self,
        runs: Dependencies,
        mode: Mode | None = None,
        result_key: str | None = None,
        **options: Unpack[CountedWaitOptions],
    ) -> Self:
        """Parks until all, any or a quorum of those runs have completed."""
        return self._add_kind("waitForWorkflows", dependencies_fields(runs), options, mode=mode, result_key=result_key)

    def wait_for_agents(
        self,
        runs: Dependencies | None = None,
        mode: Mode | None = None,
        result_key: str | None = None,
        **options: Unpack[CountedWaitOptions],
    ) -> Self:
        """`wait_for_workflows`, by default for those of `start_agents`."""
        body = {} if runs is None else dependencies_fields(runs)
        return self._add_kind("waitForAgents", body, options, mode=mode, result_key=result_key)

    def wait_for_workflow_group(
        self,
        group_key: str | None = None,
        mode: Mode | None = None,
        result_key: str | None = None,
        *,
        group_name: str | None = None,
        **options: Unpack[CountedWaitOptions],
    ) -> Self:
        """Parks on the group that this run started under `group_key`, or on the WorkflowGroup `group_name`."""
        body = fields(group_key=group_key, name=group_name, mode=mode, result_key=result_key)
        return self._add_kind("waitForWorkflowGroup", body, options)

    def wait_for_agent_group(
        self,
        group_key: str | None = None,
        mode: Mode | None = None,
        result_key: str | None = None,
        *,
        group_name: str | None = None,
        **options: Unpack[CountedWaitOptions],
    ) -> Self:
        """`wait_for_workflow_group`, by default for the group of `start_agents`."""
        body = fields(group_key=group_key, name=group_name, mode=mode, result_key=result_key)
        return self._add_kind("waitForAgentGroup", body, options)

    def wait_for_resource(
        self, api_version: str, kind: str, object_name: str | FromState, until: str, **options: Unpack[ResourceOptions]
    ) -> Self:
        """Parks until a CEL expression over another object is true."""
        body = fields(api_version=api_version, kind=kind, until=until) | dependency_fields(object_name)
        return self._add_kind("waitForResource", body, options)

    def wait_for_signal(
        self, signal: str | Iterable[str], result_key: str | None = None, **options: Unpack[SignalOptions]
    ) -> Self:
        """Parks until that signal, or all, any or a quorum of those, has arrived."""
        body: Json = {"name": signal} if isinstance(signal, str) else {"names": list(signal)}
        return self._add_kind("waitForSignal", body, options, result_key=result_key)

    def wait_for_decision(self, result_key: str | None = None, **options: Unpack[DecisionOptions]) -> Self:
        """Parks until the run is approved or rejected."""
        return self._add_kind("waitForDecision", {}, options, result_key=result_key)
