"""What has become of each member of a group or a wait: one byte each, so that thousands are counted at once."""

import base64
import re
import zlib
from collections.abc import Iterable, Iterator

MISSING = ord("?")
# Its group has yet to create it.
UNBORN = ord(".")
ACTIVE = ord("a")
COMPLETED = ord("c")
# Failed or cancelled. A retry can bring it back.
FAILED = ord("f")
# Deleted before it completed, or its name belongs to another.
LOST = ord("l")
# Its group stopped before creating it.
SKIPPED = ord("s")
# Failed, stopped or skipped, and about to be brought back by a retry of the run that started it.
RETRYING = ord("r")
# Those that may yet complete.
OUTSTANDING = (UNBORN, ACTIVE, RETRYING)

_SPAN = re.compile("([0-9]{1,9})-([0-9]{1,9})")


def pack(states: bytes | bytearray) -> str:
    return base64.b64encode(zlib.compress(states)).decode()


def unpack(packed: str) -> bytes:
    return zlib.decompressobj().decompress(base64.b64decode(packed), 2**17)


def count(states: bytes | bytearray, *kinds: int) -> int:
    return sum(map(states.count, kinds))


def first(states: bytes | bytearray, limit: int, *kinds: int) -> list[int]:
    """The lowest indices that have one of these fates."""
    found: list[int] = []
    for kind in kinds:
        index = -1
        for _ in range(limit):
            if (index := states.find(kind, index + 1)) < 0:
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
    """Each index once, however the spans overlap: the text is an annotation, which anyone may have edited."""
    spans = filter(None, map(_SPAN.fullmatch, text.split(",")))
    reached = 0
    for low, high in sorted((int(span[1]), int(span[2])) for span in spans):
        yield from range(max(low, reached), min(high + 1, size))
        reached = max(reached, high + 1)
