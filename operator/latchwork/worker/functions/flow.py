"""`Flow`: all that a function can do durably."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, ParamSpec, Self, TypeAlias, TypedDict, TypeVar, Unpack, overload

from pydantic import TypeAdapter

from latchwork.api.base import Json
from latchwork.api.names import MAX_NAME
from latchwork.api.steps.step import Step
from latchwork.builder.actions import Action, action_fields
from latchwork.builder.arguments import (
    Dependencies,
    Dependency,
    Duration,
    FromState,
    Mode,
    Queue,
    Retry,
    check,
    fields,
)
from latchwork.builder.served import ServedFunction, ServedHandler
from latchwork.builder.single_step import SingleStep
from latchwork.builder.steps import CountedWaitOptions, DecisionOptions, ResourceOptions, SignalOptions, WaitOptions
from latchwork.client.inputs import json_object
from latchwork.errors import DefinitionError
from latchwork.worker.functions.calls import Code, Command
from latchwork.worker.functions.execution import Execution
from latchwork.worker.functions.results import ResultType, result_type, unwrapped

P = ParamSpec("P")
T = TypeVar("T")
Pending: TypeAlias = Coroutine[Any, Any, T]
# A handler, or any function. A function with a required parameter gets the result of the call that it undoes.
Compensation: TypeAlias = ServedHandler | str | Action | Callable[..., object]

_TIME = ResultType(TypeAdapter(datetime))
_STEP = SingleStep()
_PYTHON_INSTEAD = {"needs": "await", "when": "if", "continueOnFailure": "try and except"}


class StartOptions(TypedDict, total=False):
    """The keyword arguments of `Flow.start_workflows`."""

    group_key: str
    payload_key: str
    parallelism: int
    detach: bool
    timeout: Duration


class RunOptions(TypedDict, total=False):
    """The keyword arguments of `Flow.run_workflow`."""

    keys: list[str]
    failures_key: str
    timeout: Duration


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Flow:
    """A function's first argument. Each call is recorded, and on a replay returns what it returned before.

    A call that fails raises `StepError`.
    """

    _execution: Execution
    _options: Json | None = None
    _compensate: Json | Callable[..., object] | None = None

    def with_options(
        self,
        *,
        name: str | None = None,
        retry: Retry | None = None,
        timeout: Duration | None = None,
        heartbeat_timeout: Duration | None = None,
        queue: Queue | str | None = None,
        queue_timeout: Duration | None = None,
        compensate: Compensation | None = None,
    ) -> Self:
        """Returns a flow whose calls have these options, as in `await flow.with_options(queue="llm").step(write)`."""
        given = fields(
            name=name,
            retry=retry,
            timeout=timeout,
            heartbeat_timeout=heartbeat_timeout,
            queue=Queue(queue) if isinstance(queue, str) else queue,
            queue_timeout=queue_timeout,
        )
        check(Step, {"handler": "step"} | given, "flow.with_options")
        undo = self._compensate if compensate is None else _compensation(compensate)
        return replace(self, _options=(self._options or {}) | given, _compensate=undo)

    @overload
    def step(self, function: Callable[P, Awaitable[T]], /, *args: P.args, **kwargs: P.kwargs) -> Pending[T]: ...
    @overload
    def step(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Pending[T]: ...
    def step(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Pending[Any]:
        """Calls a sync or async function in this worker, with an action's retries. Returns the stored result."""
        self._execution.require_inside("step")
        if inspect.iscoroutine(function):
            function.close()
        if not callable(function):
            raise DefinitionError(
                f"flow.step takes a function and then its arguments, as in flow.step(fetch, url), "
                f"and not a {type(function).__name__}"
            )
        if isinstance(function, ServedFunction):
            raise DefinitionError(f"{function.name} is no step: await it with this flow, or use flow.run_workflow")
        for argument in (*args, *kwargs.values()):
            self._execution.require_awaited(argument)
        name = _step_name(function)
        code = Code(function, args, kwargs)
        return self._call("step", Command(name, "step", code=code, result_type=result_type(function, name)))

    def now(self) -> Pending[datetime]:
        """The time, in UTC. It is the same on each replay."""
        if (self._options or {}).keys() - {"name"} or self._compensate:
            raise DefinitionError("flow.now takes no option but name")
        return self._call("now", Command("now", "now", result_type=_TIME))

    def sleep(self, how_long: Duration) -> Pending[None]:
        """Waits for text such as "1h30m", a number of seconds or a timedelta."""
        return self._wait("sleep", _STEP.delay(how_long))

    def wait_for_workflow(self, run: Dependency | FromState, **options: Unpack[WaitOptions]) -> Pending[Json]:
        """Waits until that run has completed, and returns its public state."""
        return self._wait("wait_for_workflow", _STEP.wait_for_workflow(run, **options))

    def wait_for_workflows(
        self, runs: Dependencies, mode: Mode | None = None, **options: Unpack[CountedWaitOptions]
    ) -> Pending[dict[str, Json]]:
        """Waits until all, any or a quorum of those runs have completed, and returns their public states by name."""
        return self._wait("wait_for_workflows", _STEP.wait_for_workflows(runs, mode, **options))

    def wait_for_workflow_group(
        self,
        group_key: str | None = None,
        mode: Mode | None = None,
        *,
        group_name: str | None = None,
        **options: Unpack[CountedWaitOptions],
    ) -> Pending[dict[str, Json]]:
        """`wait_for_workflows`, for the group that this run started under `group_key`, or for that WorkflowGroup."""
        step = _STEP.wait_for_workflow_group(group_key, mode, group_name=group_name, **options)
        return self._wait("wait_for_workflow_group", step)

    def wait_for_signal(self, signal: str | Iterable[str], **options: Unpack[SignalOptions]) -> Pending[Json]:
        """Waits for a signal, and returns its data. Of several signals, it returns the data by name."""
        return self._wait("wait_for_signal", _STEP.wait_for_signal(signal, **options))

    def wait_for_decision(self, **options: Unpack[DecisionOptions]) -> Pending[Json]:
        """Waits for an answer, and returns `outcome`, `data` and `by`. A rejection raises, unless `on_reject` says."""
        return self._wait("wait_for_decision", _STEP.wait_for_decision(**options))

    def wait_for_resource(
        self, api_version: str, kind: str, object_name: str | FromState, until: str, **options: Unpack[ResourceOptions]
    ) -> Pending[Json]:
        """Waits until a CEL expression over another object is true, and returns the values of `compute`."""
        return self._wait(
            "wait_for_resource", _STEP.wait_for_resource(api_version, kind, object_name, until, **options)
        )

    def start_workflows(
        self, child: ServedFunction | str, inputs: Iterable[object], **options: Unpack[StartOptions]
    ) -> Pending[list[str]]:
        """Starts one run of a function or template for each input, and returns their names at once."""
        if isinstance(inputs, str | Mapping | set | frozenset) or not isinstance(inputs, Iterable):
            raise DefinitionError(f"flow.start_workflows takes a list of inputs, and not a {type(inputs).__name__}")
        items = json_object({"inputs": list(inputs)}, "")["inputs"]
        step = _STEP.start_workflows("items", _template(child), **options)
        return self._wait("start_workflows", step, child, items=items)

    def run_workflow(
        self, child: ServedFunction | str, input: object = None, **options: Unpack[RunOptions]
    ) -> Pending[Json]:
        """Starts one run of a function or template, waits for it, and returns its public state."""
        step = _STEP.run_workflow(_template(child), **options)
        return self._wait("run_workflow", step, child, input={} if input is None else json_object(input, "input"))

    def _wait(self, method: str, step: SingleStep, child: object = None, **more: Any) -> Pending[Any]:
        """Makes a call of a manifest's step. The operator supplies the fields that say where data is in the state."""
        for option in _PYTHON_INSTEAD.keys() & step.fields.keys():
            raise DefinitionError(f"flow.{method} has no {option}: use {_PYTHON_INSTEAD[option]}")
        check(Step, step.fields | (self._options or {}), f"flow.{method}")
        body = step.fields[step.kind]
        if isinstance(body, dict):
            body = {key: value for key, value in body.items() if key not in ("itemsFrom", "resultKey")}
        if isinstance(child, ServedFunction):
            del body["templateName"]
            body["function"] = child.name
        spec = step.fields | {step.kind: body}
        compensate = None if step.compensate is None else _compensation(step.compensate)
        return self._call(method, Command(step.kind, "manifest", spec, compensate=compensate, **more))

    def _call(self, method: str, command: Command) -> Pending[Any]:
        spec = (self._options or {}) | command.spec
        name, compensate = spec.pop("name", command.name), command.compensate or self._compensate
        return self._execution.command(method, replace(command, name=name, spec=spec, compensate=compensate))


def _step_name(function: Callable[..., Any]) -> str:
    """The name that a handler would get."""
    if isinstance(function, ServedHandler):
        return function.name[:MAX_NAME]
    target = unwrapped(function)
    name = getattr(target, "__name__", "step")
    if name == "__call__":
        name = type(getattr(target, "__self__", None)).__name__
    return name.strip("<>_").replace("_", "-")[:MAX_NAME] or "step"


def _compensation(work: Compensation) -> Json | Callable[..., object]:
    if isinstance(work, ServedHandler | str | Action | ServedFunction) or not callable(work):
        action = action_fields(work)
        if "job" in action:
            raise DefinitionError("a function cannot ask for a job: put the job in a template, and run that as a child")
        check(Step, {"handler": "step", "compensate": action}, "compensate")
        return action
    return work


def _template(child: ServedFunction | str) -> str:
    if not isinstance(child, ServedFunction | str):
        what = getattr(child, "__name__", f"a {type(child).__name__}")
        raise DefinitionError(f"{what} cannot be a function's child: give a @worker.function, or a template's name")
    return child if isinstance(child, str) else child.object_name
