"""All that the engine knows of the outside."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.engine.effects import Note, Outcome
from latchwork.model.checkpoint.log import Log
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Value


class NeedsLookup(Exception):
    """The world must look the answer up. The step is rolled back, and is run again once `fetch` has been awaited."""

    def __init__(self, fetch: Callable[[], Awaitable[None]]) -> None:
        self.fetch = fetch

    def detached(self) -> "NeedsLookup":
        """For keeping. Its traceback would hold the whole turn, state and all, in a cycle."""
        return NeedsLookup(self.fetch)


class ClusterView(Protocol):
    def get(self, key: Key) -> Snapshot | None:
        """The object as last watched."""

    def is_watched(self, namespace: str) -> bool: ...

    def labelled(self, topic: Key) -> Collection[Key]:
        """The runs that are indexed under one of `selection.topics_of`."""

    def children(self, namespace: str, maker_id: str) -> Collection[Key]:
        """The runs and groups that the object with this ID has made."""

    def descendants(self, ancestor: str, besides: Key) -> int:
        """How many runs count against this ancestor's maxDescendants."""

    def storage_shortage(self, namespace: str) -> str | None:
        """Why the namespace has no room for a new run, if it has none."""

    # The rest may raise NotYet.

    def confirm(self, keys: Collection[Key]) -> None:
        """Returns once `get` is known to be no older than a read of these objects."""

    def read(self, key: Key) -> Json | None:
        """The object's body, fresh from the API server."""

    def resource_trouble(self, api_version: str, kind: str) -> str | None:
        """Why a listed kind is not watched just now. Any other kind fails the step."""

    def resource(self, snapshot: Snapshot) -> Json | None:
        """The last known body of an object of a listed kind."""

    def work_aside(self, work: Callable[[], object]) -> None:
        """Has slow work done where it delays no other run. The work must keep its own result."""

    def evaluate(self, source: str, variables: Json) -> Any:
        """The value of a CEL expression."""

    def signals(self, run: Key) -> list[Snapshot]:
        """The signals for a run of this name, oldest first, once each is bound to a run."""

    def labelled_now(self, namespace: str, selector: str) -> list[Key]:
        """The runs that match, fresh from the API server."""

    def existing_signals(self, run: Key) -> list[str]:
        """Their IDs, fresh from the API server."""

    def load(self, namespace: str, *values: Value) -> None:
        """Returns once the values' data is at hand."""

    def catch_up(self, namespace: str, logs: Iterable[Log]) -> None:
        """Returns once the logs have the entries that were stored after the checkpoint that they were read from."""

    def read_log(self, namespace: str, log: Log) -> Mapping[str, Any]:
        """All of a log's entries."""


@dataclass(slots=True)
class Inbox:
    """What has happened since the last decision that was acted on. Being told twice does no harm."""

    outcomes: dict[str, Outcome] = field(default_factory=dict)
    notes: dict[str, Note] = field(default_factory=dict)
    # Watched objects that changed, and the last sight of those that were deleted.
    changed: set[Key] = field(default_factory=set)
    deleted: dict[Key, list[Snapshot]] = field(default_factory=dict)
    # A cycle of waits, written out, that this run must break.
    deadlock: str | None = None
    # Why the last decision could not be stored.
    refusal: StepFailure | None = None
    # Whether to store after a single move, so that a refusal falls on the step that caused it.
    one_move: bool = False

    def followed_by(self, later: "Inbox") -> "Inbox":
        self.outcomes |= later.outcomes
        self.changed |= later.changed
        for key, deleted in later.deleted.items():
            self.deleted.setdefault(key, []).extend(deleted)
        self.deadlock, self.refusal = later.deadlock or self.deadlock, later.refusal or self.refusal
        self.one_move |= later.one_move
        return self
