"""Work for a builder's steps: a handler or a container, with the options that any action has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict, Unpack

from latchwork.api.base import Json
from latchwork.api.steps import actions
from latchwork.builder.arguments import Duration, Queue, Retry, check, fields
from latchwork.builder.served import ServedFunction, ServedHandler
from latchwork.errors import DefinitionError


@dataclass(frozen=True)
class Action:
    """A handler or a job with its options, as `call` and `job` return it."""

    fields: Json


Work: TypeAlias = ServedHandler | str | Action


class ActionOptions(TypedDict, total=False):
    """The keyword arguments that every action takes."""

    args: Mapping[str, Any]
    keys: Sequence[str]
    result_key: str
    worker: str
    retry: Retry
    timeout: Duration
    heartbeat_timeout: Duration
    queue: Queue
    queue_timeout: Duration


def call(handler: ServedHandler | str, **options: Unpack[ActionOptions]) -> Action:
    """Describes a handler call with options of its own, for `for_each`, `parallel` and `compensate`."""
    return _checked(action_fields(handler) | fields(**options))


def job(
    image: str | None = None,
    command: Sequence[str] | None = None,
    *,
    script: str | None = None,
    image_tag: str | None = None,
    labels: Mapping[str, str] | None = None,
    annotations: Mapping[str, str] | None = None,
    container: Mapping[str, Any] | None = None,
    pod: Mapping[str, Any] | None = None,
    vars: Mapping[str, str] | None = None,
    output: Literal["File", "LastLine", "Text"] | None = None,
    **options: Unpack[ActionOptions],
) -> Action:
    """Describes a container to run as a Job. `container` and `pod` take further fields as manifests write them."""
    shared = _pod_fields(image, command, labels, annotations, container, pod)
    own = fields(script=script, image_tag=image_tag, vars=vars, output=output)
    return _checked(fields(job=shared | own, **options))


def job_defaults(
    image: str | None = None,
    command: Sequence[str] | None = None,
    *,
    labels: Mapping[str, str] | None = None,
    annotations: Mapping[str, str] | None = None,
    container: Mapping[str, Any] | None = None,
    pod: Mapping[str, Any] | None = None,
) -> Json:
    """What every `job` of a workflow starts from, for `workflow(job_defaults=...)`."""
    return _pod_fields(image, command, labels, annotations, container, pod)


def _pod_fields(
    image: str | None,
    command: Sequence[str] | None,
    labels: Mapping[str, str] | None,
    annotations: Mapping[str, str] | None,
    container: Mapping[str, Any] | None,
    pod: Mapping[str, Any] | None,
) -> Json:
    if isinstance(command, str):
        raise DefinitionError('a command is a list of words, such as ["sh", "-c", "make test"]: or give a script')
    whole = fields(image=image, command=command) | dict(container or {})
    return fields(metadata=fields(labels=labels, annotations=annotations) or None, container=whole or None, pod=pod)


def step_fields(work: Work | ServedFunction) -> Json:
    return {"function": work.name} if isinstance(work, ServedFunction) else action_fields(work)


def action_fields(work: Work | ServedFunction) -> Json:
    if isinstance(work, ServedFunction):
        raise DefinitionError(
            f"{work.name} is a function, and this takes a handler or a job: give it a step of its own"
        )
    if isinstance(work, Action):
        return work.fields
    if isinstance(work, ServedHandler | str):
        return {"handler": work if isinstance(work, str) else work.name}
    what = getattr(work, "__name__", f"a {type(work).__name__}")
    raise DefinitionError(f"{what} is no handler: decorate the function with @worker.handler, or give its name")


def _checked(given: Json) -> Action:
    check(actions.Action, given, "action")
    return Action(given)
