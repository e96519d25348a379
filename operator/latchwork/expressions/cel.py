"""Checks and evaluates CEL. Nothing here bounds an evaluation: `controller/reconcile/expressions.py` does."""

import functools
import json
import re
from datetime import datetime, timedelta
from importlib import import_module
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.json_values import describe, read_output
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.api.phases import Reason
from latchwork.expressions import outlines, syntax
from latchwork.expressions.rewrite import SORTED_KEYS, rewrite

_EXTENSIONS = ("bindings", "encoders", "lists", "math", "optional", "strings")
_CHEAP_SOURCE_LENGTH, _CHEAP_ARITHMETIC, _CHEAP_BYTES = 512, 8, 16 * 2**10

_SYNTAX = re.compile(r"<input>:(\d+):(\d+): (?:Syntax error: )?(.*)")
_MISSING_KEY = re.compile(r'Key not found in map : (?:"(.*)"$)?', re.DOTALL)
_NO_OVERLOAD = re.compile(r"\w+: No matching overloads found(?: : ([^\s(]+)(\([\w, .<>]*\))?)?")
# Maps parts of the library's errors to fixed texts, because the library's own messages may quote the state.
_CAUSES = {
    "Iteration budget exceeded": "it loops over too many items, over the limit of 10000 iterations",
    "Applying SELECT to non-message": "it reads a field of a value that is not an object",
    "divide by zero": "it divides by zero",
    "modulus by zero": "it divides by zero",
    "overflow": "a number or a time overflows",
    "out of range": "a value is out of range",
    "regular expression": "a regular expression is invalid or too large",
    "duplicate key": "a map has the same key twice",
    "Unimplemented type": "its result holds an optional: end it with orValue()",
    "optional.none() dereference": "it takes the value of an empty optional",
    "same type": "it sorts values of different types (for numbers, convert each with double())",
    "conver": "a value cannot be converted to the type asked for",
    "substring": "a substring is out of range",
    "slice": "a slice is out of range",
}
_NOT_JSON = {bytearray: "bytes", bytes: "bytes", datetime: "a timestamp", timedelta: "a duration"}


class AbsentField(StepFailure):
    """An expression read a key or an index that does not exist. Either name is None when the source does not tell."""

    def __init__(self, message: str, field: str | None = None, variable: str | None = None) -> None:
        super().__init__(Reason.EXPRESSION_ERROR, message)
        self.field, self.variable = field, variable


def failure(cause: str) -> StepFailure:
    return StepFailure(Reason.EXPRESSION_ERROR, f"the expression cannot be evaluated: {cause}")


def check(source: str, variables: tuple[str, ...]) -> None:
    if unknown := outline(source).unknown(variables):
        raise StepFailure(Reason.EXPRESSION_ERROR, f"the expression has an {unknown}")


def as_condition(source: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise StepFailure(Reason.EXPRESSION_ERROR, f"`{source}` must be true or false, but is {describe(value)}")
    return value


@functools.lru_cache(maxsize=512)
def outline(source: str) -> outlines.Outline:
    try:
        parsed = syntax.decode(_parse(source).serialize())
    except RuntimeError as error:
        place = _SYNTAX.search(str(error))
        cause = f"at line {place[1]}, column {place[2]}: {place[3]}" if place else "(it is nested too deeply)"
        raise StepFailure(Reason.EXPRESSION_ERROR, f"the expression has a syntax error {cause}") from None
    return outlines.outline(parsed.expr)


def is_cheap(source: str, input_bytes: int) -> bool:
    """Whether the expression is small enough to evaluate in the operator's own process.

    Without a loop or a function that amplifies, no value exceeds the input's size times the mentions of a variable.
    """
    shape = outline(source)
    # Count arithmetic operators, because each may have to be rewritten for mixed ints and doubles.
    arithmetic = sum(map(source.count, ("+", "-", "*", "/", "math")))
    short = len(source) <= _CHEAP_SOURCE_LENGTH and arithmetic <= _CHEAP_ARITHMETIC
    return shape.linear and short and input_bytes * len(shape.paths) <= _CHEAP_BYTES


def evaluate(source: str, encoded_variables: bytes) -> Any:
    if b"\\u0000" in encoded_variables and b"\\u0000" in encoded_variables.replace(b"\\\\", b""):
        raise failure("it reads a string that holds a NUL character, which CEL would cut short")
    variables = orjson.loads(encoded_variables)
    result, error = _run(source, variables, mixed_numbers=False)
    if error and _NO_OVERLOAD.match(error) and "int64" in error:
        result, error = _run(source, variables, mixed_numbers=True)
    if error:
        raise _explain(error, outline(source), variables)
    return _as_stored(result)


@functools.cache
def environment() -> Any:
    cel = import_module("cel_expr_python.cel")
    modules = {name: import_module(f"cel_expr_python.ext.ext_{name}") for name in _EXTENSIONS}
    keys = cel.Overload(SORTED_KEYS, cel.Type.LIST, [cel.Type.MAP], impl=_sorted_keys)
    return cel.NewEnv(
        variables=dict.fromkeys(("state", "item", "index", "object", "run"), cel.Type.DYN),
        extensions=[getattr(module, f"Ext{name.title()}")() for name, module in modules.items()],
        functions=[cel.FunctionDecl(SORTED_KEYS, [keys])],
    )


def _sorted_keys(mapping: dict[Any, Any]) -> list[Any]:
    if any("\0" in key for key in mapping if isinstance(key, str)):
        raise ValueError("the key would be cut short")
    return sorted(mapping)


def _parse(source: str) -> Any:
    # Skip the type checker. It takes exponential time on a chain like `.map(x, {x: x})`, and the variables are untyped.
    return environment().compile(source, disable_check=True)


@functools.lru_cache(maxsize=256)
def _program(source: str, mixed_numbers: bool) -> Any:
    if not mixed_numbers and not outline(source).loops:
        return _parse(source)
    try:
        return environment().deserialize(rewrite(source, lambda text: _parse(text).serialize(), mixed_numbers))
    except RuntimeError:
        raise failure("it is nested too deeply") from None


def _run(source: str, variables: Json, mixed_numbers: bool) -> tuple[Any, str | None]:
    try:
        value = _program(source, mixed_numbers).eval(data=variables)
        return (None, value.value()) if value.type().name() == "ERROR" else (value.plain_value(), None)
    except (RuntimeError, ValueError, TypeError, OverflowError, SystemError) as error:
        return None, str(error.__cause__ or error) or type(error).__name__


def _explain(error: str, shape: outlines.Outline, variables: Json) -> StepFailure:
    sole_variable = next(iter(variables)) if len(variables) == 1 else None
    if key := _MISSING_KEY.search(error):
        if key[1] not in shape.literals:
            return AbsentField("the expression reads a key that does not exist", None, sole_variable)
        reached = {path[: outlines.follow(path, variables)[0] + 1] for path in shape.paths if path[0] in variables}
        absent = {path for path in reached if path[-1] == key[1] and outlines.follow(path, variables)[0] < len(path)}
        name = ".".join(min(absent)) if len(absent) == 1 else f"the key {key[1]}"
        roots = {path[0] for path in absent}
        variable = roots.pop() if len(roots) == 1 else sole_variable
        return AbsentField(f"the expression reads {name}, which does not exist", key[1], variable)
    if "Index error" in error or "index out of bounds" in error:
        return AbsentField("the expression reads a list index that does not exist", None, sole_variable)
    if overload := _NO_OVERLOAD.match(error):
        function = (overload[1] or "an operator").strip("_@")
        return failure(f"{function} does not apply to {overload[2] or 'these types'}")
    return failure(next((cause for sign, cause in _CAUSES.items() if sign in error), "a function refused its argument"))


def _as_stored(result: Any) -> Any:
    _require_json(result)
    encoded = json.dumps({"": result}, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()
    if len(encoded) > MAX_STATE_BYTES:
        raise failure(f"its result is over the limit maxStateBytes of {MAX_STATE_BYTES}")
    try:
        return read_output(encoded)[""]
    except StepFailure as refusal:
        raise failure(refusal.message.replace("the output", "its result")) from None


def _require_json(result: Any) -> None:
    pending = [result]
    while pending:
        value = pending.pop()
        if type(value) is list:
            pending += value
        elif type(value) is dict:
            if any(type(key) is not str for key in value):
                raise failure("its result holds a map with a key that is not a string")
            pending += value.values()
        elif value is not None and type(value) not in (str, int, float, bool):
            advice = ": convert it with string()" if type(value) in _NOT_JSON else ""
            raise failure(f"its result holds {_NOT_JSON.get(type(value), 'a type')}, which is not JSON{advice}")
