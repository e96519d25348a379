"""Parses what the API server sends. One object that is nested too deeply must not spoil a list or a watch."""

import json
import re

import orjson

from latchwork.api.base import Json
from latchwork.api.json_values import INT64, may_exceed_int64

# Values nested this deeply are replaced by null. The depth is within orjson's limit, and well past the limit on state,
# so a run that is cut here still fails by that limit.
_MAX_DEPTH = 200
_STRING_OR_BRACKET = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"|[][{}]')


def loads(text: bytes | bytearray) -> Json:
    return _parse(text)[0]


def normalize(text: bytes | bytearray) -> tuple[Json, bytes | bytearray]:
    """Returns the parsed object, and a text from which the standard `json` module gets that same object."""
    parsed, is_plain = _parse(text)
    return parsed, text if is_plain else orjson.dumps(parsed)


def _parse(text: bytes | bytearray) -> tuple[Json, bool]:
    """Returns the object, and whether the text was plain: not too deep, and with no number that may exceed int64."""
    is_plain = True
    try:
        parsed: Json = orjson.loads(text)
        if len(text) > _MAX_DEPTH and text.count(b"[") + text.count(b"{") > _MAX_DEPTH:
            orjson.dumps(parsed)  # Check the depth: orjson can read deeper values than it can write.
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        parsed, is_plain = orjson.loads(text := _cut(bytes(text))), False
    if may_exceed_int64(text):
        parsed, is_plain = json.loads(text, parse_int=_number), False
    return parsed, is_plain


def _number(digits: str) -> int | float:
    """Reads an integer beyond int64 as a float.

    The API server writes a double such as 1e19 in full, which orjson would take for an unsigned integer.
    """
    return value if (value := int(digits)) in INT64 else float(digits)


def _cut(text: bytes) -> bytes:
    """Replaces every array or object at _MAX_DEPTH with null."""
    pieces, depth, kept_from = [], 0, 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in b"[{":
            depth += 1
            if depth == _MAX_DEPTH:
                pieces += [text[kept_from : token.start()], b"null"]
        elif token[0] in b"]}":
            if depth == _MAX_DEPTH:
                kept_from = token.end()
            depth -= 1
    return b"".join([*pieces, text[kept_from:]])
