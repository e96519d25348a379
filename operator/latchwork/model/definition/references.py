"""Fields that end in `From`, and the names that they lead to."""

import re
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.json_values import describe
from latchwork.api.names import MAX_NAME, NAME_PATTERN, OBJECT_NAME_PATTERN
from latchwork.api.phases import Reason

_NAME = re.compile(NAME_PATTERN)


def lookup(state: Json, path: str) -> Any:
    """Returns the value at a key or dotted path. A key with dots in it wins over the path that it looks like."""
    value: Any = state
    for key in [path] if path in state else path.split("."):
        if not isinstance(value, dict) or key not in value:
            raise StepFailure(Reason.INVALID_REFERENCE, f"the state has no {path}")
        value = value[key]
    return value


def list_at(state: Json, path: str) -> list[Any]:
    value = lookup(state, path)
    if not isinstance(value, list):
        raise StepFailure(Reason.INVALID_REFERENCE, f"{path} must be a list, but is {describe(value)}")
    return value


def name_at(state: Json, path: str) -> str:
    return as_name(lookup(state, path), path)


def names_at(state: Json, path: str) -> list[str]:
    return [as_name(value, f"{path}[{index}]") for index, value in enumerate(list_at(state, path))]


def object_name_at(state: Json, path: str) -> str:
    """Returns the name at this path, which is that of an object of any kind, in the run's own namespace."""
    value = lookup(state, path)
    if type(value) not in (str, int) or not re.fullmatch(OBJECT_NAME_PATTERN, str(value)):
        raise StepFailure(Reason.INVALID_REFERENCE, f"{path} is no valid name of an object in this namespace")
    return str(value)


def as_name(value: Any, where: str) -> str:
    if type(value) not in (str, int):
        raise StepFailure(Reason.INVALID_REFERENCE, f"{where} must be a name, but is {describe(value)}")
    name = str(value)
    *namespace, _ = parts = name.split("/", 1)
    if not all(len(part) <= MAX_NAME and _NAME.fullmatch(part) for part in parts) or "." in "".join(namespace):
        raise StepFailure(
            Reason.INVALID_REFERENCE,
            f"{where} is no valid name or namespace/name: at most {MAX_NAME} lower-case letters, digits, '-' and '.'",
        )
    return name
