"""Bounds the bytes that one namespace's runs, groups and chunks take in etcd, which the whole cluster shares."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from kubernetes.utils import parse_quantity

from latchwork.api.errors import LatchworkError
from latchwork.api.names import BYTES_LABEL, CHUNKS, GROUPS, WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

DEFAULT_LIMIT = 2**30
WARNING_SHARE = 0.8
# The warning is repeated only after the usage has fallen below this share.
_REARM_SHARE = 0.7
# The size assumed for a chunk without a size label, and the overhead added for every chunk.
_FULL_CHUNK_BYTES, _CHUNK_METADATA_BYTES = 960 * 2**10, 512


def parse_limit(quantity: str) -> int:
    """Converts the value of --namespace-storage to bytes."""
    with suppress(ValueError, ArithmeticError):
        if 1 <= (limit := parse_quantity(quantity)) < 2**63:  # type: ignore[no-untyped-call]
            return int(limit)
    raise LatchworkError(f"--namespace-storage takes a positive quantity like 500Mi or 2Gi, not {quantity!r}")


class NamespaceStorage:
    """Counts each namespace's stored bytes, and admits new runs and groups while the count is below the limit.

    An object counts only once it has been admitted. Otherwise waiting objects could block each other forever.
    """

    def __init__(self, limit: int = DEFAULT_LIMIT) -> None:
        self.limit = limit
        self._used: Counter[str] = Counter()
        # The objects that are still stored as Pending, with their sizes.
        self._waiting: dict[Key, int] = {}
        self._admitted: dict[Key, int] = {}
        self._warned: set[str] = set()
        self.notify: Callable[[Key], None] = lambda topic: None
        # Called with the object that took its namespace past the warning share.
        self.on_nearly_full: Callable[[Snapshot], None] = lambda snapshot: None

    def shortage(self, new: Key) -> str | None:
        """Returns why the new object must wait, or admits it and returns None.

        An admitted object counts at once, so that a burst cannot overshoot the limit.
        """
        if new in self._admitted:
            return None
        if self._used[new.namespace] >= self.limit:
            return (
                f"the namespace's runs and chunks have reached the operator's --namespace-storage of {self.limit:,} "
                "bytes: delete finished runs or give them ttlSecondsAfterFinished, and this will start"
            )
        if new in self._waiting:
            self._admitted[new] = self._waiting.pop(new)
            self._used[new.namespace] += self._admitted[new]
        return None

    @property
    def fullest_share(self) -> float:
        return max(self._used.values(), default=0) / self.limit

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        snapshot = new or old
        assert snapshot
        if snapshot.key.kind not in (WORKFLOWS, GROUPS, CHUNKS):
            return
        key, namespace = snapshot.key, snapshot.key.namespace
        before = used = self._used.pop(namespace, 0)
        was_admitted = self._admitted.pop(key, None) is not None
        if old and self._waiting.pop(key, None) is None:
            used -= _size(old)
        if new and _is_new(new):
            (self._admitted if was_admitted else self._waiting)[key] = _size(new)
        if new and key not in self._waiting:
            used += _size(new)
        if used:
            self._used[namespace] = used
        if used < self.limit <= before:
            self.notify(Key("storage", namespace, ""))
        if used < _REARM_SHARE * self.limit:
            self._warned.discard(namespace)
        elif new and used >= WARNING_SHARE * self.limit and namespace not in self._warned:
            self._warned.add(namespace)
            self.on_nearly_full(new)


def _is_new(snapshot: Snapshot) -> bool:
    return (
        snapshot.key.kind != CHUNKS
        and snapshot.phase == Phase.PENDING
        and not snapshot.origin.by
        and not snapshot.unreadable
    )


def _size(snapshot: Snapshot) -> int:
    if snapshot.key.kind != CHUNKS:
        return len(snapshot.raw)
    stated = snapshot.labels.get(BYTES_LABEL, "")
    return _CHUNK_METADATA_BYTES + (int(stated) if stated.isdecimal() else _FULL_CHUNK_BYTES)
