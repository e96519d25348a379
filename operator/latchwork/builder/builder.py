"""A workflow written in Python, and the manifests that it stands for."""

import copy
import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self, cast

from latchwork.api.base import Json
from latchwork.api.kinds import WORKFLOW, WORKFLOW_TEMPLATE, Kind
from latchwork.api.manifest import manifest_model
from latchwork.api.names import API_VERSION, MAX_NAME
from latchwork.api.steps.definition import DEFINITION_FIELDS
from latchwork.api.steps.step import Step
from latchwork.api.times import seconds
from latchwork.builder.actions import Work, action_fields
from latchwork.builder.arguments import Duration, Limits, Retry, Workspace, check, duration, fields
from latchwork.builder.steps import Child, StepMethods
from latchwork.client.inputs import json_object
from latchwork.errors import DefinitionError, one_line
from latchwork.files.documents import to_yaml
from latchwork.model.plan import plan_of
from latchwork.model.values import encode

if TYPE_CHECKING:
    from latchwork.client.runs import AsyncRun, Run

_HASH_LENGTH = 16


def workflow(
    name: str,
    *,
    template: str | None = None,
    worker: str | None = None,
    retry: Retry | None = None,
    deadline: Duration | None = None,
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
        worker=worker,
        retry=retry,
        deadline=deadline,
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


@dataclass(frozen=True)
class Builder(StepMethods):
    """A workflow written in Python. A builder never changes, so it can be shared, extended and dispatched again."""

    name: str
    _metadata: Json = field(repr=False)
    _spec: Json = field(repr=False)
    # The definitions of children at any depth, by template name.
    _templates: Mapping[str, Json] = field(default_factory=dict, repr=False)

    def finally_(self, cleanup: "Builder | Work") -> Self:
        """Adds what runs after any outcome: one handler or job, or the steps of another builder."""
        if not isinstance(cleanup, Builder):
            cleanup = Builder(self.name, {}, {}).then(cleanup)
        if cleanup._metadata or cleanup._spec.keys() != {"steps"}:
            raise DefinitionError(f"{self.name}: finally_ takes a builder with steps and nothing else")
        steps = [*self._spec.get("finally", ()), *cleanup._spec["steps"]]
        return replace(
            self, _spec=self._spec | {"finally": steps}, _templates={**self._templates, **cleanup._templates}
        )

    def manifests(
        self, input: Any = None, name: str | None = None, *, idempotency_key: str | None = None
    ) -> list[Json]:
        """Returns the children's templates, then the run. Without a name or key, the run has a `generateName`."""
        if idempotency_key is not None:
            if name is not None or not isinstance(idempotency_key, str) or not idempotency_key:
                raise DefinitionError("give either a name or an idempotency_key, as a string that is not empty")
            name = _hashed_name(self.name, [self.name, idempotency_key])
        spec = self._checked_spec() | ({} if input is None else {"input": json_object(input, "input")})
        naming = {"generateName": f"{self.name}-"} if name is None else {"name": name}
        return [*self._child_templates(), self._manifest(WORKFLOW, naming, spec)]

    def to_yaml(self, input: Any = None, *, name: str | None = None) -> str:
        """Returns YAML for `kubectl apply` or GitOps. The run has the builder's name, unless another is given."""
        return to_yaml(*self.manifests(input, name or self.name))

    def to_template_yaml(self) -> str:
        """Returns the definition as the YAML of a WorkflowTemplate with the builder's name."""
        own = self._manifest(WORKFLOW_TEMPLATE, {"name": self.name}, self._definition())
        return to_yaml(*self._child_templates(), own)

    def dispatch(self, input: Any = None, *, name: str | None = None, idempotency_key: str | None = None) -> "Run":
        """Starts a fresh run where kubectl points. With `name` or `idempotency_key`, returns it if it exists."""
        from latchwork.client.client import default_client

        return default_client().dispatch(self, input, name=name, idempotency_key=idempotency_key)

    async def dispatch_async(
        self, input: Any = None, *, name: str | None = None, idempotency_key: str | None = None
    ) -> "AsyncRun":
        from latchwork.client.client import default_client

        return await default_client().aio.dispatch(self, input, name=name, idempotency_key=idempotency_key)

    def _add(self, step: Json, options: Mapping[str, Any]) -> Self:
        if "templateName" in self._spec:
            raise DefinitionError(f"{self.name} runs a template, so it takes no steps")
        given = dict(options)
        if given.get("compensate") is not None:
            given["compensate"] = action_fields(given["compensate"])
        step, steps = step | fields(**given), self._spec.get("steps", ())
        check(Step, step, f"{self.name}, step {len(steps) + 1}")
        return replace(self, _spec=self._spec | {"steps": [*steps, step]})

    def _adopt(self, child: Child) -> tuple[Self, str]:
        if not isinstance(child, Builder):
            return self, cast(str, child)
        if child._metadata:
            raise DefinitionError(f"{child.name} is used as a child, which has no {', '.join(child._metadata)}")
        definition = child._definition()
        name = _hashed_name(child.name, definition)
        return replace(self, _templates={**self._templates, **child._templates, name: definition}), name

    def _checked_spec(self) -> Json:
        if "templateName" in self._spec:
            return self._spec
        if "steps" not in self._spec:
            raise DefinitionError(f"{self.name} has no steps: each method returns a new builder, so keep its result")
        check(WORKFLOW.spec, self._spec, self.name)
        for problem in plan_of(self._spec).problems():
            raise DefinitionError(one_line(f"{self.name}: {problem.message}"))
        return self._spec

    def _definition(self) -> Json:
        if extra := [key for key in self._spec if key not in DEFINITION_FIELDS]:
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
