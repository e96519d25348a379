"""A step's result as JSON text, and back as what the step's return annotation says."""

import functools
import inspect
import sys
from collections import abc
from collections.abc import Callable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Any, Never, NoReturn, TypeVar, Union, get_args, get_origin

import orjson
from pydantic import PydanticUserError, TypeAdapter, ValidationError

from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.errors import DefinitionError, describe_invalid, one_line
from latchwork.output import InvalidOutput, encode_value
from latchwork.worker.handler import resolve_annotation

_ANYTHING = (Any, object, NoReturn, Never)
_JSON_TYPES = (*_ANYTHING, NoneType, str, int, float, bool, list, dict, abc.Sequence, abc.Mapping, Union, UnionType)


@dataclass(frozen=True, slots=True)
class ResultType:
    """How one step's results are written and read. Without an adapter they are any JSON."""

    adapter: TypeAdapter[Any] | None = None
    # Whether the type names only JSON's own. Then pydantic must not write it, since it would turn bytes into text.
    is_json: bool = True

    def encode(self, value: object) -> str:
        """Raises InvalidOutput unless the value can be stored and read again."""
        encoded = encode_value(value, None if self.is_json else self.adapter)
        require_storable(encoded)
        try:
            if self.adapter:
                self.adapter.validate_json(encoded)
        except ValidationError as error:
            raise InvalidOutput(
                f"is not what the return annotation says: {describe_invalid(error, 'output')}"
            ) from None
        return encoded.decode()

    def decode(self, text: str) -> Any:
        return self.adapter.validate_json(text) if self.adapter else orjson.loads(text)


ANY_JSON = ResultType()


def require_storable(encoded: bytes) -> None:
    if len(encoded) > MAX_STATE_BYTES:
        raise InvalidOutput(
            f"has {len(encoded)} bytes, and maxStateBytes is at most {MAX_STATE_BYTES}: store it elsewhere, "
            "and return a reference"
        )


def unwrapped(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, method or class that a partial, a decorator or a callable object stands for."""
    function = inspect.unwrap(function)
    if isinstance(function, functools.partial):
        return unwrapped(function.func)
    return function if inspect.isroutine(function) or inspect.isclass(function) else unwrapped(function.__call__)


def result_type(function: Callable[..., Any], name: str) -> ResultType:
    function = unwrapped(function)
    declared = function if inspect.isclass(function) else _annotations(function).get("return", Any)
    if declared is Any:
        return ANY_JSON
    try:
        annotation = resolve_annotation(function, declared, "its result")
        if get_origin(annotation) in (abc.Awaitable, abc.Coroutine):
            annotation = get_args(annotation)[-1]
        return (_cached_type if _is_hashable(annotation) else _type)(annotation)
    except ValueError as error:
        raise DefinitionError(one_line(f"step {name}: {error}")) from None


def _annotations(function: Callable[..., Any]) -> dict[str, Any]:
    if sys.version_info >= (3, 14):
        import annotationlib

        # A parameter's type may be imported only for type checkers.
        return annotationlib.get_annotations(function, format=annotationlib.Format.FORWARDREF)
    return getattr(function, "__annotations__", {})


def _type(annotation: Any) -> ResultType:
    if annotation in _ANYTHING or isinstance(annotation, TypeVar):
        return ANY_JSON
    try:
        return ResultType(TypeAdapter(annotation), _is_json(annotation))
    except PydanticUserError as error:
        if error.code == "typed-dict-version":  # pydantic cannot check typing's TypedDict on Python 3.11
            return ANY_JSON
        raise ValueError(f"its return type cannot be read from JSON: {error.message.split('. ')[0]}") from None


_cached_type = functools.lru_cache(1024)(_type)


def _is_hashable(annotation: Any) -> bool:
    try:
        hash(annotation)
    except TypeError:
        return False
    return True


def _is_json(annotation: Any) -> bool:
    origin, members = get_origin(annotation) or annotation, get_args(annotation)
    if origin in (dict, abc.Mapping) and members and members[0] not in (str, Any):
        return False
    return origin in _JSON_TYPES and all(map(_is_json, members))
