"""JSON objects of any size: a run's state, and whatever else it has to remember."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import orjson

from latchwork.api.base import Json
from latchwork.api.limits import MAX_INLINE_BYTES

_MAX_ESCAPED_BYTES = 400 * 2**10
# A part is kept while the values in it that one merge replaces are no larger than this.
_MAX_HIDDEN_BYTES = 4 * 2**10
# Shared by all values that have no parts, and never changed.
_NO_KEYS: Json = {}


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
    keys: Collection[str] = field(default=(), compare=False)


class Value:
    """An immutable object whose keys are inline or in its parts. An inline key, or a later part, hides an earlier one.

    A step replaces top-level keys whole, so a merge takes time for the inline keys only, and carries the parts over.
    """

    __slots__ = ("_data", "_encoded", "_narrowed", "_outside", "_size", "inline", "inline_limit", "parts")

    def __init__(self, inline: Json, parts: tuple[Part, ...] = (), size: int | None = None) -> None:
        self.inline, self.parts, self._size = inline, parts, size
        # How many bytes may stay inline, if that is less than usual.
        self.inline_limit: int | None = None
        # What the parts hold, once they have been loaded.
        self._outside: Json | None = None if parts else _NO_KEYS
        self._data = None if parts else inline
        self._encoded: bytes | None = None
        self._narrowed: dict[tuple[str, ...], Value] | None = None

    @classmethod
    def from_ref(cls, ref: Json) -> Self:
        return cls(ref.get("inline", {}), tuple(Part(tuple(part)) for part in ref.get("parts", ())), ref.get("bytes"))

    def ref(self) -> Json:
        if not self.parts:
            return {"inline": self.inline}
        return {"bytes": self.size, "inline": self.inline, "parts": [list(part.chunks) for part in self.parts]}

    @property
    def loaded(self) -> bool:
        return self._outside is not None

    @property
    def data(self) -> Json:
        if self._data is None:
            assert self._outside is not None, "load the value first"
            self._data = self._outside | self.inline
        return self._data

    def load(self, contents: Iterable[Json]) -> None:
        """Takes what the parts hold, in their order."""
        pairs = list(zip(self.parts, contents, strict=True))
        self.parts = tuple(Part(part.chunks, content.keys()) for part, content in pairs)
        self._outside = {}
        for _, content in pairs:
            self._outside |= content

    def unloaded(self) -> "Value":
        self._narrowed = None
        return Value.from_ref(self.ref()) if self.parts and self.loaded else self

    def with_inline_limit(self, limit: int) -> "Value":
        """The same object, to be stored outside at a smaller size than usual, so that writes do not repeat it."""
        limited = self._derived(self.inline, self.parts, self._outside, self._size)
        limited.inline_limit = limit
        return limited

    def with_new_parts(self, inline: Json, added: Sequence[Part]) -> "Value":
        """The same object, after all but these inline keys have been stored in the added parts."""
        outside = None
        if self._outside is not None:
            outside = self._outside | self.inline
            for key in inline.keys() - self._outside.keys():
                del outside[key]
        moved = self._derived(inline, (*self.parts, *added), outside, self.size)
        moved._encoded = self._encoded
        return moved

    @staticmethod
    def _derived(inline: Json, parts: tuple[Part, ...], outside: Json | None, size: int | None) -> "Value":
        value = Value(inline, parts, size)
        if parts:
            value._outside = outside
        return value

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
        limit = MAX_INLINE_BYTES if self.inline_limit is None else self.inline_limit
        if self.size <= min(limit, _MAX_ESCAPED_BYTES // 6):
            return True
        if self.size > limit and not self.parts:
            return False
        inline = orjson.dumps(self.inline)
        return len(inline) <= limit and stored_size(inline) <= _MAX_ESCAPED_BYTES

    def narrowed(self, keys: Sequence[str]) -> "Value":
        """Only these keys. All the branches of a fan-out get the same object, and so share one encoding of it."""
        self._narrowed = self._narrowed or {}
        if (wanted := tuple(keys)) not in self._narrowed:
            self._narrowed[wanted] = Value(self._pick(wanted))
        return self._narrowed[wanted]

    def _pick(self, keys: Collection[str]) -> Json:
        assert self._outside is not None, "load the value first"
        return only(self._outside, keys) | only(self.inline, keys)

    def merged(self, output: Json, dropping: Collection[str] = ()) -> "Value":
        assert self._outside is not None, "load the value first"
        # Intersecting two views takes time for the smaller one only, and an output may have very many keys.
        replaced = self._pick(
            {*(output.keys() & self._outside.keys()), *(output.keys() & self.inline.keys()), *dropping}
        )
        size = max(2, 1 + (self.size - 1 if self.size > len("{}") else 0) - _weight(replaced) + _weight(output))
        inline, parts, outside = self.inline | output, self.parts, self._outside
        hidden = {key: value for key, value in replaced.items() if key not in self.inline}
        if parts and (_weight(hidden) > _MAX_HIDDEN_BYTES or any(key in p.keys for p in parts for key in dropping)):
            # The parts that hold a replaced key are given up, and their other keys come inline.
            parts = tuple(part for part in parts if not any(key in part.keys for key in replaced))
            freed = {key for part in self.parts if part not in parts for key in part.keys}
            inline = self._pick(freed) | inline
            outside = self._outside_of(parts)
        for key in dropping:
            inline.pop(key, None)
        return self._derived(inline, parts, outside, size)

    def _outside_of(self, parts: tuple[Part, ...]) -> Json:
        assert self._outside is not None
        return {key: self._outside[key] for part in parts for key in part.keys}


def _weight(entries: Json) -> int:
    """The bytes that these entries take in an object, each with the comma or brace that follows it."""
    return len(orjson.dumps(entries)) - 1 if entries else 0


EMPTY = Value({})
