"""JSON objects of any size: a run's state, and whatever else it has to remember."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Self

import orjson

from latchwork.api.base import Json
from latchwork.api.limits import MAX_INLINE_BYTES

_MAX_ESCAPED_BYTES = 400 * 2**10


def encode(data: Any) -> bytes:
    """With sorted keys, as the API server returns them, so that a restart changes nothing that a worker sees."""
    return orjson.dumps(data, option=orjson.OPT_SORT_KEYS)


def compact(data: Any) -> bytes:
    """For keeping: orjson leaves kilobytes of spare room behind its result."""
    return bytes(memoryview(orjson.dumps(data)))


def stored_size(encoded: bytes) -> int:
    """The API server writes each of a few characters as a six-byte escape."""
    escaped = sum(map(encoded.count, (b"<", b">", b"&", b"\xe2\x80\xa8", b"\xe2\x80\xa9")))
    return len(encoded) + 5 * escaped


def public(state: Json, keys: Collection[str] | None = None) -> Json:
    return {key: value for key, value in only(state, keys).items() if not key.startswith("_")}


def only(state: Json, keys: Collection[str] | None) -> Json:
    return state if keys is None else {key: state[key] for key in keys if key in state}


@dataclass(frozen=True, slots=True)
class Part:
    """Some of a value's keys, stored outside the object. Which ones is known once it has been loaded."""

    chunks: tuple[str, ...]
    keys: frozenset[str] = frozenset()


class Value:
    """An immutable object whose keys are each either inline or in one of its parts.

    A step replaces top-level keys whole, so the parts that it leaves alone are carried over, not written again.
    """

    __slots__ = ("_data", "_encoded", "_size", "inline", "parts", "sealed")

    def __init__(self, inline: Json, parts: tuple[Part, ...] = (), size: int | None = None) -> None:
        self.inline, self.parts, self._size = inline, parts, size
        self._data = None if parts else inline
        self._encoded: bytes | None = None
        # A sealed value is stored outside whatever its size, so that later writes do not repeat it.
        self.sealed = False

    @classmethod
    def from_ref(cls, ref: Json) -> Self:
        return cls(ref.get("inline", {}), tuple(Part(tuple(part)) for part in ref.get("parts", ())), ref.get("bytes"))

    def ref(self) -> Json:
        if not self.parts:
            return {"inline": self.inline}
        return {"bytes": self.size, "inline": self.inline, "parts": [list(part.chunks) for part in self.parts]}

    @property
    def loaded(self) -> bool:
        return self._data is not None

    @property
    def data(self) -> Json:
        assert self._data is not None, "open the value through the world first"
        return self._data

    def load(self, contents: Iterable[Json]) -> None:
        """Takes what the parts hold, in their order."""
        pairs = list(zip(self.parts, contents, strict=True))
        self.parts = tuple(Part(part.chunks, frozenset(content)) for part, content in pairs)
        self._data = {key: value for _, content in pairs for key, value in content.items()} | self.inline

    def unloaded(self) -> "Value":
        return Value.from_ref(self.ref()) if self.parts and self.loaded else self

    def with_layout(self, inline: Json, parts: tuple[Part, ...]) -> "Value":
        """The same object, with its keys kept in other places."""
        moved = Value(inline, parts, self.size)
        moved._data, moved._encoded = self._data, self._encoded
        return moved

    @property
    def size(self) -> int:
        if self._size is None:
            self._size = len(orjson.dumps(self.data))
        return self._size

    @property
    def encoded(self) -> bytes:
        if self._encoded is None:
            self._encoded = encode(self.data)
        return self._encoded

    @property
    def fits(self) -> bool:
        """Whether what is inline may stay in an object."""
        if self.size <= _MAX_ESCAPED_BYTES // 6:
            return True
        inline = orjson.dumps(self.inline)
        return len(inline) <= MAX_INLINE_BYTES and stored_size(inline) <= _MAX_ESCAPED_BYTES

    def merged(self, output: Json, dropping: Collection[str] = ()) -> "Value":
        replaced = only(self.data, {*output, *dropping})
        data = self.data | output
        for key in dropping:
            data.pop(key, None)
        size = max(2, 1 + (self.size - 1 if self.data else 0) - _weight(replaced) + _weight(output))
        parts = tuple(part for part in self.parts if part.keys.isdisjoint(replaced)) if size > MAX_INLINE_BYTES else ()
        outside = frozenset().union(*(part.keys for part in parts))
        result = Value(
            {key: value for key, value in data.items() if key not in outside} if parts else data, parts, size
        )
        result._data = data
        return result


def _weight(entries: Json) -> int:
    """The bytes that these entries take in an object, each with the comma or brace that follows it."""
    return len(orjson.dumps(entries)) - 1 if entries else 0


EMPTY = Value({})
