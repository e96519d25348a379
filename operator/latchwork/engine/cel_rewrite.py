"""Rewrites a parsed expression where the library's own behaviour would not do for JSON.

The library shows its syntax tree only as a serialized `cel.expr.ParsedExpr`. The numbers here are that schema's fields.
"""

import re
from collections.abc import Callable
from typing import Any

# Each field's values: numbers, bytes, or the messages that `_NESTED` names.
Message = dict[int, list[Any]]
Parse = Callable[[str], bytes]

SORTED_KEYS = "__sorted_keys"

_CONSTANT, _IDENT, _CALL, _LIST, _LOOP = 3, 4, 6, 7, 9
_FUNCTION, _ARGUMENTS = 2, 3
_VARIABLE, _RANGE, _ACCUMULATOR, _INITIAL = 1, 2, 3, 4
_STRING = 6
_NESTED = {
    "any": {2: "parsed"},
    "parsed": {2: "expr"},
    "expr": {3: "leaf", 4: "leaf", 5: "select", 6: "call", 7: "list", 8: "struct", 9: "loop"},
    "select": {1: "expr"},
    "call": {1: "expr", 3: "expr"},
    "list": {1: "expr"},
    "struct": {2: "entry"},
    "entry": {3: "expr", 4: "expr"},
    "loop": dict.fromkeys((2, 4, 5, 6, 7), "expr"),
    "leaf": {},
}

# The library's order of a map's keys differs from one process to the next.
_ITEMS = f"type(__r) == type({{}}) ? {SORTED_KEYS}(__r) : __r"
_IN_ORDER = f"cel.bind(__r, __0, {_ITEMS})"
# The library copies a list for each item that `map` or `filter` adds: 1.6 GB for 10,000. Batches keep the copies short.
_IN_BATCHES = f"cel.bind(__r, __0, cel.bind(__l, {_ITEMS}, lists.range(size(__l) / 128 + 1).map(__b, __1).flatten(1)))"
_BATCH = "__l.slice(__b * 128, math.least(size(__l), __b * 128 + 128))"
# Kubernetes stores 1.0 as 1, so an int must do wherever a double does.
_MIXED = (
    "cel.bind(__p, [__0, __1], [type(__p[0]), type(__p[1])] in [[type(0), type(0.0)], [type(0.0), type(0)]]"
    " ? double(__p[0]) {0} double(__p[1]) : __p[0] {0} __p[1])"
)
_WHOLE = "cel.bind(__n, __0, type(__n) == type(0) ? __n : math.{0}(__n))"
_NUMERIC = {f"_{sign}_".encode(): (2, _MIXED.format(sign)) for sign in "+-*/"} | {
    name.encode(): (1, _WHOLE.format(name)) for name in ("ceil", "floor", "round", "trunc")
}
# The templates' variables are renamed to what no source can spell, or they would hide an author's own.
_OWN_VARIABLE = re.compile(rb"__(?=[blnpr])")


def rewrite(source: str, parse: Parse, mixed_numbers: bool) -> bytes:
    def fill(template: str, *parts: Message) -> Message:
        holes = {f"__{index}".encode(): part for index, part in enumerate(parts)}
        parsed = _read(_OWN_VARIABLE.sub(b"@_", parse(template)), "any")
        filled = _transform(parsed, "any", lambda node: holes.get(_name(node), node))
        expression: Message = filled[2][0][2][0]
        return expression

    def improve(node: Message) -> Message:
        if _LOOP in node and node[_LOOP][0][_ACCUMULATOR] == [b"@result"]:
            loop = node[_LOOP][0]
            items = loop[_RANGE][0]
            builds_list = _LIST in loop[_INITIAL][0]
            loop[_RANGE] = [fill(_BATCH) if builds_list else fill(_IN_ORDER, items)]
            return fill(_IN_BATCHES, items, node) if builds_list else node
        if mixed_numbers and _CALL in node:
            arity, template = _NUMERIC.get(node[_CALL][0][_FUNCTION][0], (0, ""))
            arguments = node[_CALL][0].get(_ARGUMENTS, [])
            if template and len(arguments) == arity and all(map(_may_be_number, arguments)):
                return fill(template, *arguments)
        return node

    improved = _transform(_read(parse(source), "any"), "any", improve)
    return _write(_transform(improved, "any", _bind_at_once))


def _bind_at_once(node: Message) -> Message:
    """An `all` or `exists` that ends early leaves its item behind, and a later lazy binding takes that for its value.

    The library binds lazily where a loop's variable has this name.
    """
    if _LOOP in node and node[_LOOP][0][_VARIABLE] == [b"#unused"]:
        node[_LOOP][0][_VARIABLE] = [b"@unused"]
    return node


def _name(node: Message) -> bytes:
    return node[_IDENT][0][1][0] if _IDENT in node else b""


def _may_be_number(node: Message) -> bool:
    return _LIST not in node and _STRING not in node.get(_CONSTANT, [{}])[0]


def _transform(message: Message, kind: str, change: Callable[[Message], Message]) -> Message:
    """Changes each expression, innermost first."""
    for field, inner in _NESTED[kind].items():
        if field in message:
            message[field] = [_transform(child, inner, change) for child in message[field]]
    return change(message) if kind == "expr" else message


def _read(data: bytes, kind: str) -> Message:
    message: Message = {}
    at = 0
    while at < len(data):
        tag, at = _read_number(data, at)
        field, encoding = divmod(tag, 8)
        value: Any
        if encoding == 0:
            value, at = _read_number(data, at)
        elif encoding == 1:
            value, at = bytearray(data[at : at + 8]), at + 8
        else:
            length, at = _read_number(data, at)
            value, at = data[at : at + length], at + length
            if field in _NESTED[kind]:
                value = _read(value, _NESTED[kind][field])
        message.setdefault(field, []).append(value)
    return message


def _write(message: Message) -> bytes:
    pieces: list[bytes | bytearray] = []
    for field, values in message.items():
        for value in values:
            if isinstance(value, int):
                pieces += _number(field * 8), _number(value)
            elif isinstance(value, bytearray):  # The eight bytes of a double.
                pieces += _number(field * 8 + 1), value
            else:
                body = _write(value) if isinstance(value, dict) else value
                pieces += _number(field * 8 + 2), _number(len(body)), body
    return b"".join(pieces)


def _read_number(data: bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while True:
        value |= (data[at] & 127) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 128:
            return value, at


def _number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _number(value >> 7)
