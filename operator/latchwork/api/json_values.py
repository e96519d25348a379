"""Reads JSON from outside into exactly what the API server would store, or refuses it."""

import json
import math
from typing import Any, NoReturn

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, over_limit
from latchwork.api.limits import MAX_NESTING
from latchwork.api.phases import Reason

INT64 = range(-(2**63), 2**63)
_INT64_CHARACTERS = 20
_DIGITS_TO_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_LONG_NUMBER = b"0" * len(str(2**63))
_CONTAINERS, _LONG = frozenset((dict, list)), 32


def may_exceed_int64(text: bytes | bytearray) -> bool:
    return _LONG_NUMBER in text.translate(_DIGITS_TO_ZEROS)


def _refuse(what: str) -> NoReturn:
    raise StepFailure(Reason.INVALID_OUTPUT, f"the output holds {what}, which Kubernetes cannot store exactly")


def _integer(text: str) -> int:
    if len(text) > _INT64_CHARACTERS or (value := int(text)) not in INT64:
        _refuse("an integer outside 64 bits")
    return value


def _real(text: str) -> float | int:
    """The API server returns 1.0 as 1. So does this, or a restart would change the type."""
    value = float(text)
    if not math.isfinite(value):
        _refuse("an infinite number")
    return int(value) if value.is_integer() and int(value) in INT64 else value


_DECODER = json.JSONDecoder(parse_int=_integer, parse_float=_real, parse_constant=_refuse)


def read_output(body: bytes) -> Json:
    try:
        output = _DECODER.decode(body.decode("utf-8-sig"))
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise StepFailure(Reason.INVALID_OUTPUT, "the output is not JSON: it must be a JSON object") from None
    if not isinstance(output, dict):
        raise StepFailure(Reason.INVALID_OUTPUT, f"the output is {describe(output)}: it must be a JSON object")
    check_nesting(output)
    try:
        orjson.dumps(output)
    except orjson.JSONEncodeError:
        _refuse("half of a surrogate pair")
    return output


def check_nesting(data: Json) -> None:
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        children = (node.values() if type(node) is dict else node for node in level)
        # A long group of plain values is passed over at the speed of C.
        groups = (group for group in children if len(group) < _LONG or not _CONTAINERS.isdisjoint(map(type, group)))
        level = [child for group in groups for child in group if type(child) in _CONTAINERS]
        if not level:
            return
    raise _too_deep()


def _too_deep() -> StepFailure:
    return over_limit("on nesting", MAX_NESTING, "the state would have too many levels")


def describe(value: Any) -> str:
    """A value's type and never the value, since state stays out of messages."""
    kinds = {dict: "an object", list: "a list", str: "a string", bool: "a boolean", type(None): "null"}
    return kinds.get(type(value), "a number")
