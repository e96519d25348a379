"""Encodes an output or a step's result as JSON, and refuses one that JSON cannot represent exactly."""

import functools
import math
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

import orjson
from pydantic import BaseModel, Secret, SecretBytes, SecretStr, TypeAdapter
from pydantic_core import PydanticSerializationError

from latchwork.api.json_values import INT64

# This bound only stops a cycle. It is far above the limit on the state's nesting, which the operator checks.
_MAX_DEPTH = 200


class InvalidOutput(Exception):
    """The output cannot be stored exactly. The text names the place and never the value."""

    def __init__(self, problem: str) -> None:
        self.problem = problem
        self.path: list[str | int] = []

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path[:8])
        return f"output{''.join(steps)} {self.problem}"


def encode_output(output: object) -> bytes:
    plain = _plain(output, 0)
    if not isinstance(plain, dict):
        raise InvalidOutput(f"is of type {type(output).__name__}: return a dict, a pydantic model or None")
    return _dumps(plain)


def encode_value(value: object, adapter: TypeAdapter[Any] | None = None) -> bytes:
    """Encodes any JSON value, or with an adapter any value of its type."""
    if adapter is not None:
        # Write what can be read back: computed fields are left out, and a subclass keeps only its base's fields.
        value = _dump(functools.partial(adapter.dump_python, value, round_trip=True))
    return _dumps(_plain(value, 0))


def _dumps(plain: object) -> bytes:
    try:
        return orjson.dumps(plain)
    except orjson.JSONEncodeError as error:
        raise InvalidOutput(f"cannot be written as JSON: {error}") from None


def _plain(value: object, depth: int) -> Any:
    """The value in JSON's own types. Left to itself, orjson would write NaN as null and a date as a string."""
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, int):
        if int(value) not in INT64:
            raise InvalidOutput("is an integer outside signed 64 bits: return it as a string")
        return value
    if isinstance(value, float):
        return _finite(value)
    if depth > _MAX_DEPTH:
        raise InvalidOutput("is nested too deeply, or contains itself")
    if isinstance(value, (list, tuple)):
        return [_member(index, member, depth) for index, member in enumerate(value)]
    if isinstance(value, (dict, Mapping)):
        return {_key(key): _member(key, member, depth) for key, member in value.items()}
    if isinstance(value, BaseModel):
        return _plain(_dump(value.model_dump), depth)
    _refuse_secret(value)
    raise InvalidOutput(f"is of type {type(value).__name__}, which JSON lacks: convert it, or use a pydantic model")


def _member(step: str | int, value: object, depth: int) -> Any:
    try:
        return _plain(value, depth + 1)
    except InvalidOutput as error:
        error.path.insert(0, step)
        raise


def _key(key: object) -> str:
    if not isinstance(key, str):
        raise InvalidOutput(f"has a key of type {type(key).__name__}: JSON keys are strings")
    return str.__str__(key)  # orjson refuses subclasses, such as a StrEnum, as keys


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise InvalidOutput(f"is {'NaN' if math.isnan(number) else 'infinite'}, which JSON cannot hold")
    return float(number)


def _refuse_secret(value: object) -> None:
    if isinstance(value, (Secret, SecretStr, SecretBytes)):
        raise InvalidOutput(
            "is a pydantic secret, and whoever reads a run sees its state: mount it in the worker or the job instead"
        )


def _dump(dump: Callable[..., Any]) -> Any:
    """Dumps through pydantic in JSON mode.

    That mode writes secrets as asterisks and some NaNs as null, so a dump in Python mode is checked for those first.
    """
    try:
        # Turn off pydantic's warnings, which would put values in the log.
        _require_exact(dump(by_alias=True, warnings=False))
        return dump(mode="json", by_alias=True, warnings=False)
    except (PydanticSerializationError, ValueError, RecursionError) as error:
        raise InvalidOutput(f"cannot be written as JSON: {error}") from None


def _require_exact(value: object) -> None:
    _refuse_secret(value)
    if isinstance(value, float):
        _finite(value)
    elif isinstance(value, (dict, list, tuple, set, frozenset, deque)):
        for step, member in value.items() if isinstance(value, dict) else enumerate(value):
            try:
                _refuse_secret(step)
                _require_exact(member)
            except InvalidOutput as error:
                error.path.insert(0, step)
                raise
