"""An ordered set that is a tuple while it is small.

A parked run has several sets of one key. Each takes over 200 bytes as a `set` or a `dict`, and under 50 as a tuple.
"""

from collections.abc import Hashable, Iterable
from typing import TypeAlias, TypeVar

T = TypeVar("T", bound=Hashable)
CompactSet: TypeAlias = tuple[T, ...] | dict[T, None]

_MAX_TUPLE = 8


def extended(members: CompactSet[T], more: Iterable[T]) -> CompactSet[T]:
    """Returns the set with these added. A large set is changed in place, so the time does not depend on its size."""
    grown = members if isinstance(members, dict) else dict.fromkeys(members)
    grown.update(dict.fromkeys(more))
    return tuple(grown) if len(grown) <= _MAX_TUPLE else grown


def compact_set(members: Iterable[T]) -> CompactSet[T]:
    return extended((), members)
