"""The format of WorkflowChunks: compressed JSON in pieces, named `OWNER_UID.VERSION.HASH.N`."""

import base64
import hashlib
import zlib

import orjson

from latchwork.api.base import Json
from latchwork.api.limits import MAX_STATE_BYTES

_MAX_PART_BYTES = 4 * MAX_STATE_BYTES


def unpack(chunks: tuple[str, ...], pieces: list[str]) -> Json:
    packed = b"".join(map(base64.b64decode, pieces))
    if not chunks or digest(packed) != chunks[0].split(".")[2]:
        raise ValueError("the hash does not match")
    content: Json = orjson.loads(zlib.decompressobj().decompress(packed, _MAX_PART_BYTES))
    return content


def digest(packed: bytes) -> str:
    return hashlib.sha256(packed).hexdigest()[:16]
