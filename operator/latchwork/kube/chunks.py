"""The format of WorkflowChunks: compressed JSON in pieces, named `OWNER_UID.VERSION.HASH.N`."""

import asyncio
import base64
import hashlib
import zlib
from collections.abc import Awaitable, Callable, Sequence

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.api.phases import Reason

_MAX_PART_BYTES = 4 * MAX_STATE_BYTES


async def read_part(get: Callable[[str], Awaitable[Json | None]], chunks: Sequence[str]) -> Json:
    """Returns the object that the chunks hold. `get` reads one by name. A missing or damaged one raises StepFailure."""
    pieces = []
    for name in chunks:
        chunk = await get(name) if is_chunk_name(name) else None
        if chunk is None:
            raise StepFailure(Reason.STATE_UNREADABLE, f"the WorkflowChunk {name} is missing")
        pieces.append(chunk["spec"]["data"])
    return await asyncio.to_thread(unpack, chunks, pieces)


def unpack(chunks: Sequence[str], pieces: list[str], has_hash: bool = True) -> Json:
    """Decodes the chunks' data. A log's chunks have no hash, because they are named before their content is known."""
    try:
        packed = b"".join(map(base64.b64decode, pieces))
        if has_hash and digest(packed) != chunks[0].split(".")[2]:
            raise ValueError
        content = orjson.loads(zlib.decompressobj().decompress(packed, _MAX_PART_BYTES))
        return dict(content)
    except (ValueError, TypeError, zlib.error):
        raise StepFailure(Reason.STATE_UNREADABLE, f"the WorkflowChunk {chunks[0]} is damaged") from None


def digest(packed: bytes) -> str:
    return hashlib.sha256(packed).hexdigest()[:16]


def is_chunk_name(name: str) -> bool:
    """Whether this has the form of a chunk's name. A name from an annotation must not lead to any other path."""
    return name.count(".") == 3 and name.isascii() and name.replace(".", "").replace("-", "").isalnum()


def written_from(chunk: str) -> tuple[str, int]:
    """Returns the UID and version of the chunk's owner."""
    uid, version, _, _ = chunk.split(".")
    return uid, int(version)
