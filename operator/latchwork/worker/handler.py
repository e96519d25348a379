"""A function served under a name, and how a request fills its parameters."""

import functools
import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from inspect import Parameter
from types import SimpleNamespace
from typing import Any, ClassVar, Generic, ParamSpec, TypeVar, get_type_hints

import pydantic_core
from pydantic import PydanticUserError, TypeAdapter, ValidationError

from latchwork.api.errors import LatchworkError
from latchwork.api.names import HandlerName
from latchwork.builder.served import ServedHandler
from latchwork.errors import PermanentError, describe, describe_invalid, one_line
from latchwork.worker.context import Context
from latchwork.worker.model_fields import refuse_underscore_fields
from latchwork.worker.request import Request

P = ParamSpec("P")
R = TypeVar("R")

_NAMES = TypeAdapter(HandlerName)
SOURCES = {"state": "state", "item": "item", "args": "args", "context": "context", "ctx": "context"}
_UNCHECKED = (Parameter.empty, Any, dict[str, Any])


@dataclass(frozen=True, slots=True)
class _Input:
    parameter: Parameter
    source: str
    adapter: TypeAdapter[Any] | None

    def value(self, request: Request, context: Context) -> Any:
        if self.source == "context":
            return context
        if self.source == "item" and "item" not in request.model_fields_set:
            if self.parameter.default is Parameter.empty:
                raise PermanentError("the handler takes an item, so call it from a forEach step")
            return self.parameter.default
        value = getattr(request, self.source)
        if self.adapter is None:
            return value
        try:
            # Validate the value as JSON, so that a strict model accepts a string for a date.
            return self.adapter.validate_json(pydantic_core.to_json(value))
        except ValidationError as error:
            raise PermanentError(describe_invalid(error, self.source)) from None


class Served(Generic[P, R]):
    """A handler or a function. Calling it calls the Python function; `name` is what manifests call it."""

    noun: ClassVar[str]
    # How many parameters come before those that a request fills.
    leading_parameters: ClassVar[int] = 0

    def __init__(self, function: Callable[P, R], name: str | None = None) -> None:
        if isinstance(function, Served):
            function = function.function
        if not callable(function):
            raise LatchworkError(f"a {self.noun} must be a function, not {type(function).__name__}")
        functools.update_wrapper(self, function, updated=())
        self.function: Callable[P, R] = function
        self.name = getattr(function, "__name__", repr(function)).replace("_", "-") if name is None else name
        try:
            _NAMES.validate_python(self.name)
        except ValidationError as error:
            problem = describe_invalid(error, f"{self.noun} name {self.name!r} is invalid")
            raise LatchworkError(f'{problem}; give another with @worker.{self.noun}("NAME")') from None
        self.is_async = inspect.iscoroutinefunction(function)
        try:
            self._check(function)
            self._inputs = _read_signature(function, self.leading_parameters)
            _check_return_type(function)
        except ValueError as error:
            raise LatchworkError(one_line(f"{self.noun} {self.name}: {error}")) from None

    def _check(self, function: Callable[..., Any]) -> None:
        """Raises ValueError if the function cannot be served as this kind."""

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(*args, **kwargs)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def invoke(self, request: Request, context: Context, *leading: object) -> Any:
        """Call the function with its parameters filled from the request."""
        positional, named = list(leading), {}
        for each in self._inputs:
            if each.parameter.kind is Parameter.KEYWORD_ONLY:
                named[each.parameter.name] = each.value(request, context)
            else:
                positional.append(each.value(request, context))
        function: Callable[..., Any] = self.function
        return function(*positional, **named)


class Handler(ServedHandler, Served[P, R]):
    """What `@worker.handler` returns. Calling it calls the function; `name` is what manifests call it."""

    noun = "handler"


def _read_signature(function: Callable[..., Any], leading: int) -> list[_Input]:
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise ValueError("it must return its output, not yield it")
    inputs: list[_Input] = []
    skipped = False
    for position, parameter in enumerate(list(inspect.signature(function).parameters.values())[leading:]):
        source = _source(function, parameter, first=position == 0)
        if source is None:
            skipped = True
            continue
        if any(source == earlier.source for earlier in inputs):
            raise ValueError(f"two parameters would get the {source}; the second is {parameter.name!r}")
        if skipped:
            if parameter.kind is Parameter.POSITIONAL_ONLY:
                raise ValueError(f"put {parameter.name!r} before the parameters that keep their defaults")
            parameter = parameter.replace(kind=Parameter.KEYWORD_ONLY)
        inputs.append(_Input(parameter, source, None if source == "context" else _adapter(function, parameter)))
    return inputs


def _check_return_type(function: Callable[..., Any]) -> None:
    declared = inspect.signature(function).return_annotation
    annotation = None
    # Ignore a return type that cannot be resolved. The worker does not need it, and only type checkers may import it.
    with suppress(ValueError):
        annotation = _annotation(function, Parameter("output", Parameter.KEYWORD_ONLY, annotation=declared))
    refuse_underscore_fields(annotation, _module(function))


def _module(function: Callable[..., Any]) -> str:
    return getattr(function, "__module__", None) or ""


def _source(function: Callable[..., Any], parameter: Parameter, first: bool) -> str | None:
    """The part of the call that the parameter gets, or None if it keeps its default."""
    if parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
        raise ValueError(f"{parameter} cannot be filled: take any of state, item, args and context by name")
    if parameter.name == "self":
        raise ValueError("register a method of an instance, as in worker.handler(instance.method)")
    if parameter.name in SOURCES:
        return SOURCES[parameter.name]
    if parameter.default is not Parameter.empty:
        return None
    if _annotation(function, parameter) is Context:
        return "context"
    if first:
        return "state"
    raise ValueError(f"nothing fills parameter {parameter.name!r}: name it state, item, args or context")


def _annotation(function: Callable[..., Any], parameter: Parameter) -> Any:
    return resolve_annotation(function, parameter.annotation, repr(parameter.name))


def resolve_annotation(function: Callable[..., Any], annotation: Any, owner: str) -> Any:
    # Resolve one annotation at a time, so that a name imported only for type checkers fails only where it is needed.
    holder = SimpleNamespace(__annotations__={"it": annotation})
    try:
        return get_type_hints(holder, getattr(inspect.unwrap(function), "__globals__", {}), include_extras=True)["it"]
    except Exception as error:
        raise ValueError(f"define the type of {owner} above the function ({describe(error)})") from None


def _adapter(function: Callable[..., Any], parameter: Parameter) -> TypeAdapter[Any] | None:
    annotation = _annotation(function, parameter)
    if annotation in _UNCHECKED:
        return None
    refuse_underscore_fields(annotation, _module(function))
    try:
        return TypeAdapter(annotation)
    except PydanticUserError as error:
        reason = error.message.split(". ")[0]
        raise ValueError(f"the type of {parameter.name!r} cannot be read from JSON: {reason}") from None
