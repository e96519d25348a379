"""How a run's history is stored.

The history log has an entry for each finished step, item and failed attempt. An entry names the values of its output by
their digests and holds none, since most are still in the state. A value that leaves the state goes into the detail log
under its digest, as does a traceback. The store may drop old details.
"""

import base64
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from latchwork.api.base import Json
from latchwork.api.times import instant, timestamp
from latchwork.model.checkpoint.log import Log
from latchwork.model.functions.log import CallEntry
from latchwork.model.values import encode

HISTORY_LOG, DETAIL_LOG = "history", "details"
SKIPPED = "Skipped"
# The path of a fork's first entry, which has what the fork began with.
FORK_PATH = "fork"
# An output with more keys has one digest for all of it, which bounds the size of an entry.
MAX_OUTPUT_KEYS = 256
# The logs whose names begin like this have the calls of a function's last visit, by its path, for forks to replay.
FUNCTION_LOGS = "calls."
# The one key of a call's output, whose value is the result as JSON text.
CALL_RESULT = "result"
_DIGEST_BYTES = 9


class Head(NamedTuple):
    """The part of an entry that `status.history` can show too."""

    name: str
    outcome: str
    started_at: float
    finished_at: float
    attempts: int = 0
    job_log: str = ""

    def shown(self) -> Json:
        shown: Json = {
            "step": self.name,
            "outcome": self.outcome,
            "startedAt": timestamp(self.started_at),
            "finishedAt": timestamp(self.finished_at),
        }
        return shown | {name: value for name, value in (("attempts", self.attempts), ("log", self.job_log)) if value}

    @classmethod
    def of_shown(cls, shown: Json) -> "Head":
        times = instant(shown["startedAt"]), instant(shown["finishedAt"])
        return cls(shown["step"], shown["outcome"], *times, shown.get("attempts", 0), shown.get("log", ""))

    def stored(self) -> list[Any]:
        return list(self if self.job_log else self[:5])


class Entry(NamedTuple):
    """A finished step or item. It is stored as a list, under its position in the history log."""

    head: Head
    path: str
    # Of its frame, or of the fan-out's for a branch that is an action. 0 for a step that had no frame.
    seq: int
    # From `output_reference`. None if the step did not count as met.
    output: Json | str | None = None
    # What few entries have: `item` or `branch` (an index), `call` (its function's frame, and its number), `error`,
    # `groups`, and `back` for a loop that goes back.
    more: Json | None = None

    def stored(self) -> list[Any]:
        return [self.head.stored(), *self[1 : 5 if self.more else 4]]

    @classmethod
    def of_stored(cls, stored: list[Any]) -> "Entry":
        return cls(Head(*stored[0]), *stored[1:])

    @property
    def branch(self) -> int | None:
        """The index of an item or a branch."""
        index: int | None = self.more.get("item", self.more.get("branch")) if self.more else None
        return index

    def get(self, name: str) -> Any:
        return self.more.get(name) if self.more else None


def digest_of(value: Any) -> str:
    return base64.b64encode(hashlib.sha256(encode(value)).digest()[:_DIGEST_BYTES]).decode()


def needs_digest(value: Any) -> bool:
    """A number, a boolean or null is no longer than its digest, and stands for itself."""
    return isinstance(value, str | list | dict)


def output_reference(output: Json) -> Json | str:
    return digest_of(output) if len(output) > MAX_OUTPUT_KEYS else references_by_key(output)


def references_by_key(output: Json) -> Json:
    return {key: digest_of(value) if needs_digest(value) else value for key, value in output.items()}


def outputs_in_log(entries: Mapping[str, Any]) -> Iterator[Json]:
    """The outputs in a frame's log: those of a fan-out's branches, or of a function's calls."""
    for entry in entries.values():
        match entry:
            case {"output": dict(output)}:
                yield output
            case [int(), str(), int(), str(), *_]:
                yield {CALL_RESULT: CallEntry(*entry).value}


def without_shown_heads(log: Log, shown: Sequence[Json]) -> Log:
    """For a status: each head in the tail that `status.history` has too is replaced by its index there."""
    names, tail, left = {each["step"] for each in shown}, dict(log.tail), len(shown)
    for position, entry in reversed(tail.items()):
        if isinstance(entry, list) and entry[0][0] in names and (own := Head(*entry[0]).shown()) in shown:
            tail[position], left = [shown.index(own), *entry[1:]], left - 1
            if not left:
                break
    return replace(log, tail=tail)


def with_shown_heads(log: Log, shown: Sequence[Json]) -> Log:
    """Undoes `without_shown_heads`. An entry is lost if its head has been removed from `status.history` by hand."""
    tail = {}
    for position, entry in log.tail.items():
        if not (isinstance(entry, list) and isinstance(entry[0], int)):
            tail[position] = entry
        elif entry[0] < len(shown):
            tail[position] = [Head.of_shown(shown[entry[0]]).stored(), *entry[1:]]
    return replace(log, tail=tail)
