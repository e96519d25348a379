"""A workflow written in Python, and the manifests that it stands for."""

import copy
import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self, cast

from latchwork.api.amounts import BudgetArgument, budget_field
from latchwork.api.base import Json
from latchwork.api.kinds import WORKFLOW, WORKFLOW_TEMPLATE, Kind
from latchwork.api.manifest import manifest_model
from latchwork.api.names import API_VERSION, MAX_NAME
from latchwork.api.specs import ForkFrom
from latchwork.api.steps.definition import DEFINITION_FIELDS, Block
from latchwork.api.steps.inputs import input_problems
from latchwork.api.steps.step import Step
from latchwork.api.times import seconds
from latchwork.builder.actions import Work, action_fields
from latchwork.builder.arguments import (
    Duration,
    Input,
    Limits,
    Queue,
    Retry,
    Workspace,
    check,
    duration,
    fields,
    input_fields,
)
from latchwork.builder.served import ServedFunction
from latchwork.builder.step_graph import StepGraph
from latchwork.builder.steps import Child, StepMethods
from latchwork.client.inputs import json_object
from latchwork.errors import DefinitionError, one_line
from latchwork.files.documents import to_yaml
from latchwork.model.definition.plan import plan_of
from latchwork.model.values import encode

if TYPE_CHECKING:
    from latchwork.client.runs import AsyncRun, Run

_HASH_LENGTH = 16


def workflow(
    name: str,
    *,
    template: str | None = None,
    inputs: Mapping[str, Input | type[object]] | None = None,
    worker: str | None = None,
    retry: Retry | None = None,
    queue: Queue | None = None,
    deadline: Duration | None = None,
    budget: BudgetArgument | None = None,
    limits: Limits | None = None,
    job_defaults: Mapping[str, Any] | None = None,
    workspace: Workspace | None = None,
    compensate_on_failure: bool | None = None,
    ttl: Duration | None = None,
    visible_to: Sequence[str] | None = None,
    suspend: bool | None = None,
    namespace: str | None = None,
    labels: Mapping[str, str] | None = None,
    annotations: Mapping[str, str] | None = None,
) -> "Builder":
    """Begins a workflow. The names of its runs begin with `name`. With `template`, it has no steps of its own."""
    spec = fields(
        template_name=template,
        inputs=inputs and {key: input_fields(key, declared) for key, declared in inputs.items()},
        worker=worker,
        retry=retry,
        queue=queue,
        deadline=deadline,
        budget=budget and budget_field(budget),
        limits=limits,
        job_defaults=job_defaults,
        workspace=workspace,
        compensate_on_failure=compensate_on_failure,
        ttl_seconds_after_finished=None if ttl is None else _whole_seconds(ttl),
        visible_to=visible_to,
        suspend=suspend,
    )
    builder = Builder(name, fields(namespace=namespace, labels=labels, annotations=annotations), spec)
    builder._manifest(WORKFLOW, {"name": name}, spec if template else spec | {"steps": [{"set": {}}]})
    return builder


def block(name: str) -> "Builder":
    """Begins a list of steps that runs inside another run, for `run_block` and `for_each`."""
    check(Block, {"name": name, "steps": [{"set": {}}]}, f"block {name}")
    return Builder(name, {}, {})


def join(first: "Builder", *others: "Builder") -> "Builder":
    """Puts branches of one workflow together. They run side by side, and the next step needs them all."""
    joined = first
    for branch in (first, *others):
        if not isinstance(branch, Builder):
            raise DefinitionError(f"join takes builders, each as an argument, and not a {type(branch).__name__}")
        if (branch.name, branch._metadata, branch._settings) != (first.name, first._metadata, first._settings):
            raise DefinitionError(f"cannot join {branch.name} to {first.name}: begin both from one workflow(...)")
        steps, cleanup = joined._steps.join(branch._steps), joined._finally.join(branch._finally)
        joined = replace(joined._with_parts_of(branch), _steps=steps, _finally=cleanup)
    return joined


@dataclass(frozen=True)
class Builder(StepMethods):
    """A workflow written in Python. A builder never changes, so it can be shared, extended and dispatched again."""

    name: str
    _metadata: Json = field(repr=False)
    # The fields of the spec that hold no steps.
    _settings: Json = field(repr=False)
    _steps: StepGraph = field(default=StepGraph(), repr=False)
    _finally: StepGraph = field(default=StepGraph(), repr=False)
    # The steps of the blocks that it uses at any depth, by name.
    _blocks: Mapping[str, list[Json]] = field(default_factory=dict, repr=False)
    # The definitions of children at any depth, by template name.
    _templates: Mapping[str, Json] = field(default_factory=dict, repr=False)

    def finally_(self, cleanup: "Builder | Work | ServedFunction") -> Self:
        """Adds what runs after any outcome: one handler, job or function, or the steps of another builder."""
        self._refuse_if_template()
        if not isinstance(cleanup, Builder):
            cleanup = Builder(self.name, {}, {}).then(cleanup)
        steps = cleanup._only_steps(f"{self.name}: finally_")
        return replace(self._with_parts_of(cleanup), _finally=self._finally.followed_by(steps))

    def fork_from(self, run: str, step: str, *, allow_jobs: bool | None = None) -> Self:
        """Starts at a step of another run. A builder without steps or a template takes over that run's definition."""
        source = fields(name=run, step=step, allow_jobs=allow_jobs)
        check(ForkFrom, source, f"{self.name}: fork_from")
        return replace(self, _settings=self._settings | {"forkFrom": source})

    def manifests(
        self,
        input: Any = None,
        name: str | None = None,
        *,
        idempotency_key: str | None = None,
        budget: BudgetArgument | None = None,
    ) -> list[Json]:
        """Returns the children's templates, then the run. Without a name or key, the run has a `generateName`."""
        if idempotency_key is not None:
            if name is not None or not isinstance(idempotency_key, str) or not idempotency_key:
                raise DefinitionError("give either a name or an idempotency_key, as a string that is not empty")
            name = _hashed_name(self.name, [self.name, idempotency_key])
        spec = self._checked_spec() | ({} if input is None else {"input": json_object(input, "input")})
        if budget is not None:
            spec["budget"] = budget_field(budget)
        if "inputs" in spec and "forkFrom" not in spec:
            for _, problem in input_problems(plan_of(spec).definition.inputs or {}, spec.get("input", {})):
                raise DefinitionError(one_line(f"{self.name}: {problem}"))
        naming = {"generateName": f"{self.name}-"} if name is None else {"name": name}
        return [*self._child_templates(), self._manifest(WORKFLOW, naming, spec)]

    def to_yaml(self, input: Any = None, *, name: str | None = None) -> str:
        """Returns YAML for `kubectl apply` or GitOps. The run has the builder's name, unless another is given."""
        return to_yaml(*self.manifests(input, name or self.name))

    def to_template_yaml(self) -> str:
        """Returns the definition as the YAML of a WorkflowTemplate with the builder's name."""
        own = self._manifest(WORKFLOW_TEMPLATE, {"name": self.name}, self._definition())
        return to_yaml(*self._child_templates(), own)

    def dispatch(
        self,
        input: Any = None,
        *,
        name: str | None = None,
        idempotency_key: str | None = None,
        budget: BudgetArgument | None = None,
    ) -> "Run":
        """Starts a fresh run where kubectl points. With `name` or `idempotency_key`, returns it if it exists."""
        from latchwork.client.client import default_client

        return default_client().dispatch(self, input, name=name, idempotency_key=idempotency_key, budget=budget)

    async def dispatch_async(
        self,
        input: Any = None,
        *,
        name: str | None = None,
        idempotency_key: str | None = None,
        budget: BudgetArgument | None = None,
    ) -> "AsyncRun":
        from latchwork.client.client import default_client

        return await default_client().aio.dispatch(
            self, input, name=name, idempotency_key=idempotency_key, budget=budget
        )

    def _add(self, step: Json, options: Mapping[str, Any], back_to: Work | ServedFunction | None = None) -> Self:
        self._refuse_if_template()
        given, where = dict(options), f"{self.name}, step {len(self._steps.nodes) + 1}"
        needs = given.pop("needs", None)
        if given.get("compensate") is not None:
            given["compensate"] = action_fields(given["compensate"])
        step = step | fields(**given)
        check(Step, step, where)
        return replace(self, _steps=self._steps.add(step, needs, back_to, where))

    def _refuse_if_template(self) -> None:
        if "templateName" in self._settings:
            raise DefinitionError(f"{self.name} runs a template, so it takes no steps")

    def _declare(self, block: StepMethods) -> tuple[Self, str]:
        if not isinstance(block, Builder):
            raise DefinitionError(f'{self.name}: a block is a builder, such as block("deploy").then(push)')
        steps = block._only_steps(f"{self.name}: the block {block.name}").written()
        return self._with_parts_of(block)._with_blocks({block.name: steps}), block.name

    def _only_steps(self, use: str) -> StepGraph:
        if self._metadata or self._settings or self._finally.nodes or not self._steps.nodes:
            raise DefinitionError(f"{use} takes a builder with steps and nothing else")
        return self._steps

    def _with_parts_of(self, other: "Builder") -> Self:
        """Takes over the blocks and templates that the other's steps use."""
        return replace(self._with_blocks(other._blocks), _templates={**self._templates, **other._templates})

    def _with_blocks(self, blocks: Mapping[str, list[Json]]) -> Self:
        for name, steps in blocks.items():
            if encode(self._blocks.get(name, steps)) != encode(steps):
                raise DefinitionError(f"{self.name}: two different blocks have the name {name}")
        return replace(self, _blocks={**self._blocks, **blocks})

    def _adopt(self, child: Child) -> tuple[Self, str]:
        if isinstance(child, ServedFunction):
            child = workflow(child.object_name, worker=self._settings.get("worker")).then(child)
        if not isinstance(child, Builder):
            return self, cast(str, child)
        if child._metadata:
            raise DefinitionError(f"{child.name} is used as a child, which has no {', '.join(child._metadata)}")
        definition = child._definition()
        name = _hashed_name(child.name, definition)
        return replace(self, _templates={**self._templates, **child._templates, name: definition}), name

    def _checked_spec(self) -> Json:
        is_bare_fork = "forkFrom" in self._settings and not (self._steps.nodes or self._finally.nodes)
        if "templateName" in self._settings or is_bare_fork:
            return self._settings
        if not self._steps.nodes:
            raise DefinitionError(f"{self.name} has no steps: each method returns a new builder, so keep its result")
        steps = self._steps.written([node.fields for node in self._finally.nodes])
        blocks = [{"name": name, "steps": inner} for name, inner in self._blocks.items()]
        lists = {"steps": steps, "finally": self._finally.written(steps), "blocks": blocks}
        spec = self._settings | {name: listed for name, listed in lists.items() if listed}
        check(WORKFLOW.spec, spec, self.name)
        for problem in plan_of(spec).problems():
            raise DefinitionError(one_line(f"{self.name}: {problem.message}"))
        return spec

    def _definition(self) -> Json:
        if extra := [key for key in self._settings if key not in DEFINITION_FIELDS]:
            raise DefinitionError(f"{self.name} becomes a template, which has no {', '.join(extra)}")
        return self._checked_spec()

    def _child_templates(self) -> list[Json]:
        place = fields(namespace=self._metadata.get("namespace"))
        return [_manifest(WORKFLOW_TEMPLATE, {"name": name} | place, spec) for name, spec in self._templates.items()]

    def _manifest(self, kind: Kind, naming: Json, spec: Json) -> Json:
        manifest = _manifest(kind, naming | self._metadata, spec)
        check(manifest_model(kind.name), manifest, str(self.name))
        return manifest


def _manifest(kind: Kind, metadata: Json, spec: Json) -> Json:
    return copy.deepcopy({"apiVersion": API_VERSION, "kind": kind.name, "metadata": metadata, "spec": spec})


def _hashed_name(stem: str, content: object) -> str:
    digest = hashlib.sha256(encode(content)).hexdigest()[:_HASH_LENGTH]
    return f"{stem[: MAX_NAME - _HASH_LENGTH - 1].rstrip('.-')}-{digest}"


def _whole_seconds(ttl: Duration) -> int:
    try:
        return math.ceil(seconds(duration(ttl)))
    except (ValueError, TypeError):
        raise DefinitionError(f"ttl: {ttl!r} is no duration: write it like 90s or 7d") from None
