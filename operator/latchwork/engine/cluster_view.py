"""The engine's inputs: a view of the cluster, and an inbox of what happened since the last decision."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from latchwork.api.amounts import Amounts
from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.engine.effects import Note, Outcome
from latchwork.model.checkpoint.log import Log
from latchwork.model.family.spending import Budget, Meter
from latchwork.model.history.reader import History
from latchwork.model.keys import Key
from latchwork.model.places import Place
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Value

T = TypeVar("T")


class NeedsLookup(Exception):
    """Raised when an answer needs I/O. The step is rolled back, and runs again once `fetch` has been awaited."""

    def __init__(self, fetch: Callable[[], Awaitable[None]]) -> None:
        self.fetch = fetch

    def detached(self) -> "NeedsLookup":
        """Returns a copy that is safe to keep.

        The original's traceback holds the DecisionContext and its state in a reference cycle.
        """
        return NeedsLookup(self.fetch)


class ClusterView(Protocol):
    """The engine's read access to the cluster. Every method is synchronous."""

    def get(self, key: Key) -> Snapshot | None:
        """The object's snapshot in the cache."""

    def is_watched(self, namespace: str) -> bool: ...

    def labelled(self, topic: Key) -> Collection[Key]:
        """The runs that are indexed under one of `selection.topics_of`, or the pods under `job_pods.topic`."""

    def children(self, namespace: str, maker_id: str) -> Collection[Key]:
        """The runs and groups that the object with this ID has made."""

    def descendants(self, ancestor: str, besides: Collection[Key]) -> int:
        """How many runs count against this ancestor's maxDescendants."""

    def spent_below(self, run: Snapshot) -> tuple[Amounts, Amounts] | None:
        """What the run's descendants have spent, if anything, and the share of its deleted children in that."""

    def budgets_above(self, run: Snapshot) -> list[Budget]:
        """The ancestors' budgets that apply to the run, outermost first. Their sums leave out its own spending."""

    def is_budget_awaited(self, run: Snapshot) -> bool:
        """Whether the run's budget is holding back an action of one of its descendants."""

    def storage_shortage(self, namespace: str) -> str | None:
        """Why the namespace has no room for a new run, if it has none."""

    def unhandled_endings(self, trigger: Key) -> Collection[Key]:
        """The runs whose ending the trigger has yet to mark, in the order in which they were seen."""

    def claim(self, place_id: str, place: Place) -> bool:
        """Whether the run that is being decided has this place. If not, it is in line, and is woken when it has."""

    def superseded_by(self, place_id: str) -> str:
        """The name of a later run that supersedes the one with this place, if there is one."""

    def lines_awaited(self, place_ids: Sequence[str]) -> Collection[Key]:
        """What the search for deadlocks follows from a run that needs one of these places."""

    # The methods below may raise NeedsLookup.

    def await_triggers(self, run: Key) -> None:
        """Returns once every trigger has dealt with the ending of the run that is being decided."""

    def confirm(self, keys: Collection[Key]) -> None:
        """Returns once the cache is known to be as fresh as a read of these objects from the API server."""

    def read(self, key: Key) -> Json | None:
        """The object's body, fresh from the API server."""

    def resource_trouble(self, api_version: str, kind: str) -> str | None:
        """Why a kind in `--watch` is not being watched now, or None. Any other kind fails the step."""

    def resource(self, snapshot: Snapshot) -> Json | None:
        """The last known body of an object whose kind is in `--watch`."""

    def work_aside(self, work: Callable[[], object]) -> None:
        """Runs slow work where it delays no other run.

        The return value is discarded, so `work` must store its result.
        """

    def evaluate(self, source: str, variables: Json) -> Any:
        """The value of a CEL expression."""

    def signals(self, run: Key) -> list[Snapshot]:
        """The signals for a run of this name, oldest first, once each is bound to a run."""

    def labelled_now(self, namespace: str, selector: str) -> list[Key]:
        """The runs that match the selector, fresh from the API server."""

    def existing_signals(self, run: Key) -> list[str]:
        """The IDs of the run's signals, fresh from the API server."""

    def load(self, namespace: str, *values: Value) -> None:
        """Returns once the values' data is in memory."""

    def read_extension(self, namespace: str, name: str) -> list[Json]:
        """The changes that were stored after the checkpoint that gave this name, oldest first."""

    def examine_history(self, run: Key, examine: Callable[[History | None], T]) -> T:
        """What `examine` makes of another run's stored history. It is called where it delays no other run."""

    def read_log(self, namespace: str, log: Log) -> Mapping[str, Any]:
        """All of a log's entries."""


@dataclass(slots=True)
class Inbox:
    """What has happened since the last decision that was acted on. Delivering an item twice does no harm."""

    outcomes: dict[str, Outcome] = field(default_factory=dict)
    notes: dict[str, Note] = field(default_factory=dict)
    meter: Meter | None = None
    # The watched objects that changed, and the last snapshots of those that were deleted.
    changed: set[Key] = field(default_factory=set)
    deleted: dict[Key, list[Snapshot]] = field(default_factory=dict)
    # The description of a cycle of waits that this run must break.
    deadlock: str | None = None
    deadlock_frame: int = 0
    # Why the last decision could not be stored.
    refusal: StepFailure | None = None
    # Whether to store after a single transition, so that a refused write is blamed on the step that caused it.
    one_move: bool = False
    # The frame that the last decision moved last, and so the one that a refusal falls on. 0 stands for none.
    last_moved: int = 0
    # Whether a call's report is due, so that a change of progress is written at once.
    has_reports: bool = False
    # The engine fills these in for the executor. The IDs of the effects, and the numbers of the frames, that timed out.
    timed_out: set[str] = field(default_factory=set)
    # The worker and call ID of each attempt that another operator began, by effect ID.
    inherited: dict[str, tuple[str, str]] = field(default_factory=dict)

    def followed_by(self, later: "Inbox") -> "Inbox":
        """Merges a later inbox into this one, and returns this one."""
        self.outcomes |= later.outcomes
        self.changed |= later.changed
        for key, deleted in later.deleted.items():
            self.deleted.setdefault(key, []).extend(deleted)
        self.deadlock, self.refusal = later.deadlock or self.deadlock, later.refusal or self.refusal
        self.deadlock_frame = later.deadlock_frame or self.deadlock_frame
        self.one_move |= later.one_move
        self.has_reports |= later.has_reports
        return self
