"""Dataclass fields that are stored in the checkpoint. Each has a wire name, so a rename never changes the format."""

from collections.abc import Callable, Container, Hashable, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from types import MappingProxyType
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import Unreadable

NOTHING: Mapping[Any, Any] = MappingProxyType({})
# The JSON types that a field may have, by the type of its default.
_JSON_TYPES: dict[type, tuple[type, ...]] = {int: (int, float), tuple: (list,), MappingProxyType: (dict,)}


@dataclass(frozen=True, slots=True)
class Codec:
    """Turns a field's value into JSON and back."""

    encode: Callable[[Any], Any]
    decode: Callable[[Any], Any]


@dataclass(frozen=True, slots=True)
class _Wire:
    name: str
    default: Any
    is_progress: bool
    codec: Codec | None


def stored(name: str, default: Any, codec: Codec | None = None) -> Any:
    """A durable field: a change of it is written before anything that follows from it happens."""
    return _field(_Wire(name, default, False, codec))


def progress(name: str, default: Any, codec: Codec | None = None) -> Any:
    """A field that a restart can work out again, so its write may lag. `==` ignores it."""
    return _field(_Wire(name, default, True, codec))


def _field(wire: _Wire) -> Any:
    # A factory costs a call for each instance, so it is used only for the defaults that `dataclass` would refuse.
    default: Json = (
        {"default": wire.default} if isinstance(wire.default, Hashable) else {"default_factory": lambda: wire.default}
    )
    return field(**default, compare=not wire.is_progress, metadata={"wire": wire})


def encode_fields(source: object, is_progress: bool | None = None, only: Container[str] | None = None) -> Json:
    """The stored fields that differ from their defaults: all, the progress or the durable ones, or `only` some."""
    kind: type = type(source)
    encoded = {}
    for attribute, wire in _wires(kind):
        value = getattr(source, attribute)
        if value is wire.default or value == wire.default or not (value or wire.default):
            continue
        if is_progress in (None, wire.is_progress) and (only is None or attribute in only):
            encoded[wire.name] = wire.codec.encode(value) if wire.codec else value
    return encoded


def decode_fields(kind: type, data: Mapping[str, Any]) -> Json:
    """The keyword arguments for `kind`. Raises Unreadable for a field that is unknown or has the wrong type."""
    known, arguments = _by_wire_name(kind), {}
    for name, value in data.items():
        if name not in known:
            raise Unreadable(f"its checkpoint has the field {name}, which this release does not know")
        attribute, wire = known[name]
        expected = type(wire.default)
        if wire.codec:
            value = wire.codec.decode(value)
        elif wire.default is not None and type(value) not in _JSON_TYPES.get(expected, (expected,)):
            raise Unreadable(f"the field {name} of its checkpoint is damaged")
        arguments[attribute] = value
    return arguments


def nested(kind: type) -> Codec:
    """For a field that holds a dataclass with stored fields of its own."""
    return Codec(encode_fields, lambda data: kind(**decode_fields(kind, data)))


def list_of(item: Codec) -> Codec:
    return Codec(lambda items: list(map(item.encode, items)), lambda data: tuple(map(item.decode, data)))


def mapping_of(item: Codec) -> Codec:
    return Codec(
        lambda items: {name: item.encode(value) for name, value in items.items()},
        lambda data: {name: item.decode(value) for name, value in data.items()},
    )


@cache
def field_getter(kind: type, is_progress: bool, without: tuple[str, ...] = ()) -> Callable[[Any], object]:
    """Reads all the progress fields of an object, or all the durable ones, for comparing two versions of it."""
    names = [
        attribute for attribute, wire in _wires(kind) if wire.is_progress == is_progress and attribute not in without
    ]
    return attrgetter(*names) if names else lambda _: None


@cache
def _wires(kind: type) -> tuple[tuple[str, _Wire], ...]:
    return tuple((each.name, each.metadata["wire"]) for each in fields(kind) if "wire" in each.metadata)


@cache
def _by_wire_name(kind: type) -> dict[str, tuple[str, _Wire]]:
    return {wire.name: (attribute, wire) for attribute, wire in _wires(kind)}
