"""Whether what is stored is as an operator left it. Each check raises Unreadable, with the cause."""

import re
import zlib
from collections.abc import Iterator, Mapping

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import Unreadable
from latchwork.api.names import RESTORED_ANNOTATION
from latchwork.model.checkpoint.migration import from_format_1
from latchwork.model.family.lineage import Origin

FORMAT = 2
STATUS_LOST = (
    "its status was lost, as in a restore without it, and it may have run already: "
    "put the status back, or delete it and apply its source to run it again"
)
_SUM = ',"sum":'
_CHUNK_NAME = re.compile(rb"[0-9a-f-]{36}\.\d+\.[0-9a-f]{16}\.\d+")
_LAST_APPLIED, _VELERO_LABEL = "kubectl.kubernetes.io/last-applied-configuration", "velero.io/restore-name"


def with_checkpoint(status: Json, saved: Json) -> Json:
    text = orjson.dumps({"format": FORMAT} | saved).decode()[:-1]
    return status | {"checkpoint": f"{text}{_SUM}{_sum(status, text)}}}"}


def checkpoint_in(status: Json) -> Json:
    """The stored fields, in the current format. A checksum gives away an edit, which could skip or repeat work."""
    text = status.get("checkpoint")
    if not text:
        raise Unreadable(STATUS_LOST)
    try:
        saved: Json = orjson.loads(text)
        version, stated = saved.pop("format"), saved.pop("sum", None)
    except (ValueError, TypeError, KeyError, AttributeError):
        raise Unreadable("its checkpoint is damaged") from None
    if version not in (1, FORMAT):
        shown = version if isinstance(version, int) else "unknown"
        raise Unreadable(f"its checkpoint has format {shown}, and this release reads formats up to {FORMAT}")
    if stated is not None and stated != _sum(status, text.removesuffix(f"{_SUM}{stated}}}")):
        raise Unreadable("its checkpoint, phase or stateRef has been edited")
    try:
        return saved if version == FORMAT else from_format_1(saved)
    except (ValueError, TypeError, KeyError, AttributeError, IndexError):
        raise Unreadable("its checkpoint is damaged") from None


def _sum(status: Json, text: str) -> int:
    """Part of the stored format. It covers the fields of the status that the checkpoint means nothing without."""
    present = [name for name in ("startedAt", "finishedAt", "state") if name in status]
    facts = [status.get("phase", ""), *present, *chunks_of(status.get("stateRef", {})), text]
    return zlib.crc32(" ".join(facts).encode())


def chunks_of(reference: Json) -> Iterator[str]:
    """The chunks of a stored value, whose shape is checked on the way."""
    if not reference:
        return
    inline, parts = reference.get("inline"), reference.get("parts", [])
    is_whole = isinstance(inline, dict) and isinstance(parts, list) and bool(parts) == ("bytes" in reference)
    if not is_whole or type(reference.get("bytes", 0)) is not int or reference.keys() - {"inline", "parts", "bytes"}:
        raise Unreadable("a reference to one of its values is damaged")
    for part in parts:
        if not (isinstance(part, list) and part and all(isinstance(name, str) for name in part)):
            raise Unreadable("a reference to one of its values is damaged")
        yield from part


def chunks_mentioned(*anything: object) -> tuple[str, ...]:
    """For an object whose references cannot be followed."""
    return tuple(name.decode() for name in _CHUNK_NAME.findall(orjson.dumps(anything)))


def origin_in(annotation: str) -> Origin:
    try:
        origin = Origin(**orjson.loads(annotation))
        numbers = (origin.depth, origin.weight, origin.chain, *origin.budgets.values())
        if (
            all(type(number) is int and 0 <= number < 2**17 for number in numbers)
            and isinstance(origin.by, str)
            and isinstance(origin.parent, str)
            and isinstance(origin.upstream, str)
            and isinstance(origin.template, dict | None)
            and all(list(chunks_of(reference)) for reference in origin.large.values())
        ):
            return origin
    except (ValueError, TypeError, AttributeError):
        pass
    raise Unreadable("its origin annotation is damaged, or is from a newer release")


def has_had_a_status(labels: Mapping[str, str], annotations: Mapping[str, str]) -> bool:
    """By the marks that a restore leaves. `kubectl apply` keeps a copy of what it was given, status included."""
    if RESTORED_ANNOTATION in annotations or _VELERO_LABEL in labels:
        return True
    applied = annotations.get(_LAST_APPLIED, "")
    try:
        return '"checkpoint"' in applied and "checkpoint" in orjson.loads(applied)["status"]
    except (ValueError, TypeError, KeyError):
        return False
