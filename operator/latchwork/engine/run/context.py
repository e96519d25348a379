"""The decision context of a run: its definition, its frames, its limits, and the moves that it has made."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any, Protocol

from latchwork.api.base import Json
from latchwork.api.failures import over_limit
from latchwork.api.limits import Limits
from latchwork.engine.cluster_view import ClusterView, Inbox
from latchwork.engine.decision import DecisionContext, Subject
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.checkpoint.frame import STEPS, STOPPING, Frame
from latchwork.model.checkpoint.frame_tree import FrameTree
from latchwork.model.checkpoint.log import Log
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.compact_set import CompactSet, extended
from latchwork.model.definition.plan import DEFAULT_LIMITS, Plan
from latchwork.model.family.spending import Budget
from latchwork.model.keys import Key
from latchwork.model.places import Places

# A run that never has to wait opens no further step after this many moves, and so gives the other runs a turn. A move
# counts once more for each `_KEYS_PER_MOVE` inline keys of the state, because merging an output copies them.
_MAX_MOVES, _KEYS_PER_MOVE = 200, 2000


class CutShort(Exception):
    """Ends a decision after its first move, because the inbox asks for one move at a time."""


class Watcher(Protocol):
    """A part of a run that watches objects for as long as it lasts, such as a frame's cache."""

    watched: CompactSet[Key]


class RunContext(DecisionContext[RunRecord]):
    """What all the moves of one decision about a run share."""

    plan: Plan
    # Whether the run is suspended, so that nothing new may start.
    is_suspended = False
    # Whether a restart would make every move of this decision again, with the same result.
    is_replayable = True

    def __init__(self, subject: Subject, record: RunRecord, cluster: ClusterView, inbox: Inbox, now: float) -> None:
        super().__init__(subject, record, cluster, inbox, now)
        self._tree, self._moves_left = FrameTree(()), _MAX_MOVES
        # What this decision has watched outside any frame, and where the next watch is noted.
        self._watched = self.unattributed_watches = set[Key]()
        # The children that this decision asks for, with how many runs each stands for.
        self.new_children: dict[Key, int] = {}
        # The budgets that have held an attempt back in this decision, by frame.
        self.held_frames: dict[int, Budget] = {}
        # The places in queues that each waiting frame has claimed, by its sequence number.
        self.claims: dict[int, Places] = {}
        self.keep()

    def keep(self) -> None:
        """Marks the record as it is now as the one that a rollback returns to."""
        self._kept = copy(self.record), self.is_replayable, self.inbox.refusal

    def roll_back(self) -> None:
        plan = self.record.plan
        self.record, self.is_replayable, self.inbox.refusal = self._kept
        if self.record.started_at is not None:
            self.record.plan = plan

    def end_move(self) -> None:
        self.keep()
        self._moves_left -= 1 + len(self.record.state.inline) // _KEYS_PER_MOVE
        if self.inbox.one_move and self.inbox.refusal is None:
            raise CutShort

    @property
    def is_out_of_moves(self) -> bool:
        return self._moves_left <= 0

    def raise_refusal(self, seq: int) -> None:
        """Notes which frame is about to move, with 0 for none, and raises if its last move could not be stored."""
        inbox = self.inbox
        if inbox.refusal is None:
            inbox.last_moved = seq
        elif inbox.last_moved == seq:
            refusal, inbox.refusal = inbox.refusal, None
            raise refusal

    def watch(self, key: Key) -> None:
        super().watch(key)
        self._watched.add(key)

    @contextmanager
    def watching(self, watcher: Watcher) -> Iterator[None]:
        """Notes in the watcher what is watched inside the block, so that those watches can end with their frame."""
        outer, self._watched = self._watched, set()
        try:
            yield
        finally:
            if self._watched:
                watcher.watched = extended(watcher.watched, self._watched)
            self._watched = outer

    @property
    def tree(self) -> FrameTree:
        if self._tree.frames is not self.record.frames:
            self._tree = FrameTree(self.record.frames)
        return self._tree

    def put_frames(self, *frames: Frame) -> None:
        self.record.frames = self.tree.put(frames)

    @property
    def limits(self) -> Limits:
        """Cleaning up has the default limits, because the run's own may be what ended it."""
        return self.plan.limits if self.record.section in (STEPS, STOPPING) else DEFAULT_LIMITS

    @property
    def variables(self) -> Json:
        """What every expression of the run can read beside `state`."""
        return {"run": {"name": self.key.name, "namespace": self.key.namespace}}

    def read_log(self, name: str) -> Mapping[str, Any]:
        log = self.record.logs.get(name)
        return self.cluster.read_log(self.key.namespace, log) if log else NOTHING

    def append_to_log(self, name: str, entries: Json) -> None:
        logs = self.record.logs
        self.record.logs = {**logs, name: (logs.get(name) or Log()).append(entries)}

    def check_items(self, count: int, what: str) -> None:
        if count > self.limits.max_items:
            raise over_limit("maxItems", self.limits.max_items, f"there are {count} {what}")

    def check_size(self, size: int) -> None:
        allowed = self.limits.max_state_bytes
        if size > allowed:
            raise over_limit("maxStateBytes", allowed, f"the state would be {size} bytes or more")
