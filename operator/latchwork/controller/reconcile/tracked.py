"""What the operator has in memory for one object that it is driving."""

import asyncio
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from typing import Any

from latchwork.api.phases import Phase
from latchwork.controller.reconcile.call_budget import Claim
from latchwork.controller.scheduling.queue import Priority
from latchwork.engine.cluster_view import Inbox, NeedsLookup
from latchwork.engine.decision import Blocked, Subject
from latchwork.engine.effects import Perform
from latchwork.model.family.spending import Meter
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot


@dataclass(slots=True, eq=False)
class HeldBack:
    """An attempt that the executor has not started yet."""

    tracked: "TrackedObject"
    effect_id: str
    # A job claims no memory.
    claim: Claim | None
    # Dropped while the run's state is unloaded. The decision that follows the grant supplies it again.
    effect: Perform | None
    is_granted: bool = False


@dataclass(slots=True, eq=False)
class TrackedObject:
    """The reconciler's state for one run, group or schedule."""

    key: Key
    # The newest copy that is known, and the version that the next write is conditional on.
    latest: Snapshot
    version: int = 0
    subject: Subject | None = None
    # The record as last acted on. It is ahead of what is stored only by progress.
    record: Any = None
    # The hash of the last checkpoint that this operator stored or read. Another value means another writer.
    checkpoint: int | None = None
    stored_bytes: int = 0
    # Whether a status write, ours or another operator's, may have begun since our last one that succeeded.
    has_doubtful_write: bool = False

    inbox: Inbox | None = None
    meter: Meter | None = None
    # When a call's report last woke it.
    reported_at: float = 0
    answers: dict[Hashable, Any] = field(default_factory=dict)
    needed_lookup: NeedsLookup | None = None
    lookup: asyncio.Task[None] | None = None
    effects: dict[str, asyncio.Task[None] | HeldBack] = field(default_factory=dict)
    blocked: Blocked | None = None
    # The children that it is creating, which count as descendants already.
    reserved: Collection[Key] = ()
    # Whether the last decision, stored or not, registered all that the object will wait for.
    knows_its_dependencies: bool = False

    # `queued` is its priority in the queue. While it is `busy` with a write or lookup, `again` holds the next one.
    queued: Priority | None = None
    busy: bool = False
    again: Priority | None = None
    # Since the last decision that was acted on: requests that may succeed later, and decisions that never can.
    failures: int = 0
    refusals: int = 0
    gone: bool = False

    def refresh_subject(self) -> None:
        """Once the cache has this operator's last write, decides about that copy, so that the older one is freed.

        A pending run keeps the older copy, whose version gives the run its order in a queue.
        """
        if self.subject and self.latest.version == self.version and self.latest.phase != Phase.PENDING:
            self.subject = Subject(self.latest, self.subject.controls)

    def open_inbox(self) -> Inbox:
        if self.inbox is None:
            self.inbox = Inbox()
        return self.inbox

    @property
    def idle(self) -> bool:
        return not (self.busy or self.failures or self.refusals) and self.queued in (None, Priority.PROGRESS)

    @property
    def priority(self) -> Priority:
        """A group's members come in thousands, so they yield to all other objects."""
        return Priority.BULK if self.latest.origin.by and not self.latest.origin.weight else Priority.URGENT
