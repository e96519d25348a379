"""A log: entries that pile up while a run goes on. Each is written a bounded number of times, however many follow.

A run has the two logs of its history, one of the steps to compensate, and one for each open step that collects results.
The engine appends to a log and reads it through the cluster view. Where older entries are kept is the store's business.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from latchwork.api.base import Json
from latchwork.model.checkpoint.fields import NOTHING, Codec

STEP_LOG = "steps"


@dataclass(slots=True)
class Archive:
    """The entries that the store has taken out of the checkpoint. All versions of a log share one such object."""

    # The store's own note of where the entries are.
    location: Mapping[str, Any] = field(default_factory=lambda: NOTHING)
    # None until the store has read them.
    entries: Json | None = None


@dataclass(slots=True, eq=False)
class Log:
    """Entries by key, oldest first. A later entry replaces an earlier one that has the same key."""

    archive: Archive = field(default_factory=lambda: Archive(entries={}))
    # The newest entries, which the checkpoint holds.
    tail: Mapping[str, Any] = field(default_factory=lambda: NOTHING)
    # Those of the tail that are not durable yet.
    unstored: Mapping[str, Any] = field(default_factory=lambda: NOTHING)

    def append(self, entries: Mapping[str, Any]) -> "Log":
        return replace(self, tail={**self.tail, **entries}, unstored={**self.unstored, **entries})

    def unloaded(self) -> "Log":
        is_loaded = self.archive.location and self.archive.entries is not None
        return replace(self, archive=Archive(self.archive.location)) if is_loaded else self


def _encode(log: Log) -> Json:
    return {name: part for name, part in (("archive", log.archive.location), ("tail", log.tail)) if part}


def _decode(data: Json) -> Log:
    location = dict(data.get("archive", ()))
    return Log(Archive(location, None if location else {}), dict(data.get("tail", ())))


LOG_CODEC = Codec(_encode, _decode)


class StepEntry(NamedTuple):
    """A step to compensate. It is stored as a list in the step log, under the position that it has in the history."""

    seq: int
    path: str
    outcome: str
    started_at: float
    finished_at: float
    attempts: int = 0
    # What the compensation sees, and the position of the one before.
    output: Json | None = None
    previous_undo: int = 0
    # And `item` and `index`, if it was in the block of a `forEach`.
    item: Json | None = None
    # The fields of its `CallSite`, if it was a function's call.
    call: Json | None = None

    def stored(self) -> list[Any]:
        return list(self[: 10 if self.call else 9 if self.output is not None or self.previous_undo else 6])
