"""The values that a builder takes, and how each is written in a manifest."""

import builtins
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, asdict, dataclass
from datetime import timedelta
from enum import StrEnum
from typing import Any, Literal, Protocol, TypeAlias, runtime_checkable

from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from latchwork.api.base import Json, Model, first_problem
from latchwork.client.inputs import json_object
from latchwork.errors import DefinitionError, one_line

# Text such as "1h30m", or a number of seconds.
Duration: TypeAlias = str | float | timedelta

_DURATION_FIELDS = {
    "timeout",
    "heartbeat_timeout",
    "queue_timeout",
    "grace_period",
    "deadline",
    "backoff",
    "max_backoff",
    "since",
}


class WaitMode(StrEnum):
    """How many dependencies or items a step needs: all, any one, or a quorum."""

    ALL = "All"
    ANY = "Any"
    QUORUM = "Quorum"


Mode: TypeAlias = WaitMode | Literal["All", "Any", "Quorum"]
# A number, or a share such as "80%".
Quorum: TypeAlias = int | str

_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", list: "array", dict: "object"}


@dataclass(frozen=True)
class Input:
    """One key of a run's input. Its type is `str`, `int`, `float`, `bool`, `list` or `dict`, or by default any."""

    type: builtins.type[object] | None = None
    _: KW_ONLY
    default: Any = None
    enum: Sequence[Any] | None = None
    description: str | None = None


def input_fields(key: str, declared: Input | type[object]) -> Json:
    given = declared if isinstance(declared, Input) else Input(declared)
    if given.type is not None and given.type not in list(_JSON_TYPES):
        raise DefinitionError(f"inputs.{key}: give str, int, float, bool, list or dict, or an Input with one of them")
    return fields(**asdict(given) | {"type": given.type and _JSON_TYPES[given.type]})


@dataclass(frozen=True)
class Retry:
    """How often an action is tried, and the pauses between its attempts."""

    attempts: int | None = None
    backoff: Duration | None = None
    max_backoff: Duration | None = None


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Lower limits for one run."""

    max_state_bytes: int | None = None
    max_items: int | None = None
    max_transitions: int | None = None
    max_descendants: int | None = None


@dataclass(frozen=True)
class Queue:
    """Names the WorkflowQueue of an action or of a whole run. `key` is CEL, and only a run can `supersede`."""

    name: str
    _: KW_ONLY
    key: str | None = None
    priority: int | None = None
    supersede: bool | None = None


@dataclass(frozen=True)
class Workspace:
    """A volume of the run's own, mounted in each of its jobs."""

    size: str
    _: KW_ONLY
    storage_class_name: str | None = None
    access_mode: Literal["ReadWriteOnce", "ReadWriteMany", "ReadWriteOncePod"] | None = None
    mount_path: str | None = None
    keep: bool | None = None


@dataclass(frozen=True)
class FromState:
    """A reference to a value in the run's state, as `from_state` returns it."""

    path: str


def from_state(path: str) -> FromState:
    """Refers to the name or names under this state key or dotted path, read when the step is reached."""
    return FromState(path)


@dataclass(frozen=True)
class Matching:
    """A selection of runs by label, as `matching` returns it."""

    fields: Json


def matching(
    labels: Mapping[str, str] | None = None,
    *,
    size: int,
    since: Duration,
    expressions: Sequence[Mapping[str, Any]] | None = None,
) -> Matching:
    """Selects the newest `size` runs with these labels, created no more than `since` before the wait began."""
    return Matching(fields(selector=fields(match_labels=labels, match_expressions=expressions), size=size, since=since))


@runtime_checkable
class Dispatched(Protocol):
    """A Run or an AsyncRun."""

    name: str
    namespace: str


Dependency: TypeAlias = str | Dispatched
Dependencies: TypeAlias = Iterable[Dependency] | FromState | Matching


def dependency_fields(run: Dependency | FromState) -> Json:
    return {"nameFrom": run.path} if isinstance(run, FromState) else {"name": _reference(run)}


def dependencies_fields(runs: Dependencies) -> Json:
    if isinstance(runs, FromState):
        return {"namesFrom": runs.path}
    if isinstance(runs, Matching):
        return runs.fields
    if isinstance(runs, str) or not isinstance(runs, Iterable):
        raise DefinitionError('give a list of runs or names, or from_state("key") for a list in the state')
    # A set is sorted, because its order differs between processes and would change the definition.
    names = [_reference(run) for run in runs]
    return {"names": sorted(names) if isinstance(runs, set | frozenset) else names}


def _reference(run: Dependency) -> str:
    if isinstance(run, str):
        return run
    if isinstance(run, Dispatched):
        return f"{run.namespace}/{run.name}"
    raise DefinitionError(f"cannot wait for a {type(run).__name__}: give a name, or the run that dispatch() returns")


def state_path(path: str | FromState) -> str:
    return path.path if isinstance(path, FromState) else path


def duration(value: Duration) -> str:
    amount = value.total_seconds() if isinstance(value, timedelta) else value
    if isinstance(amount, int | float) and not isinstance(amount, bool) and math.isfinite(amount):
        return f"{amount:f}".rstrip("0").removesuffix(".") + "s"
    return str(amount)


def fields(**given: Any) -> Json:
    """Converts keyword arguments to a manifest's fields, leaving out those that are None."""
    converted = {to_camel(name): _field(name, value) for name, value in given.items() if value is not None}
    return json_object(converted, "")


def _field(name: str, value: Any) -> Any:
    if isinstance(value, Retry | Limits | Queue | Workspace):
        return fields(**asdict(value))
    return duration(value) if name in _DURATION_FIELDS else value


def check(model: type[Model], given: Json, where: str) -> None:
    try:
        model.model_validate(given)
    except ValidationError as error:
        raise DefinitionError(one_line(f"{where}: {first_problem(error)}")) from None
