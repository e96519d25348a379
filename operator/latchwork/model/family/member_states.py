"""The state of each member of a group or a wait, as one byte each, so that thousands are counted quickly."""

import base64
import re
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache

MISSING = ord("?")
# The member's group has not created it yet.
UNBORN = ord(".")
ACTIVE = ord("a")
COMPLETED = ord("c")
# Failed or cancelled. A retry can bring it back.
FAILED = ord("f")
# Deleted before it completed, or another object has its name.
LOST = ord("l")
# The member's group stopped before creating it.
SKIPPED = ord("s")
# Failed, stopped or skipped, and about to be brought back by a retry of the run that started it.
RETRYING = ord("r")
# The states from which a member may still complete.
OUTSTANDING = (UNBORN, ACTIVE, RETRYING)

_SPAN = re.compile("([0-9]{1,9})-([0-9]{1,9})")


# Cached because most waits have the same few states, and zlib sets up 256 KiB of buffers for each call.
@lru_cache(maxsize=32)
def pack(states: bytes) -> str:
    return base64.b64encode(zlib.compress(states)).decode()


def unpack(packed: str) -> bytes:
    return zlib.decompressobj().decompress(base64.b64decode(packed), 2**17)


def count(states: bytes | bytearray, *wanted: int) -> int:
    return sum(map(states.count, wanted))


def first(states: bytes | bytearray, limit: int, *wanted: int) -> list[int]:
    """The lowest `limit` indices of the members that are in one of the wanted states."""
    found: list[int] = []
    for state in wanted:
        index = -1
        for _ in range(limit):
            if (index := states.find(state, index + 1)) < 0:
                break
            found.append(index)
    return sorted(found)[:limit]


def to_ranges(indices: Iterable[int]) -> str:
    spans: list[list[int]] = []
    for index in sorted(indices):
        if spans and spans[-1][1] == index - 1:
            spans[-1][1] = index
        else:
            spans.append([index, index])
    return ",".join(f"{low}-{high}" for low, high in spans)


def from_ranges(text: str, size: int) -> Iterator[int]:
    """Yields each index in ranges like `0-3,7-7` once.

    Ranges may overlap or be malformed, because the text is an annotation that anyone may have edited.
    """
    spans = filter(None, map(_SPAN.fullmatch, text.split(",")))
    reached = 0
    for low, high in sorted((int(span[1]), int(span[2])) for span in spans):
        yield from range(max(low, reached), min(high + 1, size))
        reached = max(reached, high + 1)
