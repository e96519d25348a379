"""A frame: what a run remembers of one open step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from latchwork.model.checkpoint.fields import NOTHING, nested, progress, stored

# The sections of a run, in the order in which it passes through them. A frame belongs to any but STOPPING.
STEPS, STOPPING, COMPENSATIONS, FINALLY = "steps", "stopping", "compensations", "finally"
# A record's values whose names begin like this are progress: a restart can work them out again.
PROGRESS_VALUES = "progress."
# The other values that last as long as a frame.
FRAME_VALUES = "frame."
# The value of a selector's frame that holds each member's creation time, by name.
SELECTED_MEMBERS = "members"


def path_of(section: str, index: int) -> str:
    """Where a step stands in the definition. A compensation has the index of the step that it undoes."""
    return f"{section}/{index}"


@dataclass(frozen=True, slots=True)
class Summary:
    """How an open step stands, for `why`, `tree`, progress bars and the page. The engine never reads it."""

    # Of a single action.
    attempt: int = stored("attempt", 0)
    # Of a step that needs k of n. The total counts a selector's open places too.
    mode: str = stored("mode", "")
    need: int = stored("need", 0)
    total: int = stored("total", 0)
    succeeded: int = stored("succeeded", 0)
    failed: int = stored("failed", 0)
    # Of a wait for runs: each dependency's member state, packed, in the order of the step's distinct names.
    # A selector's members are in the frame's value SELECTED_MEMBERS, and their states are in order of age.
    states: str = stored("states", "")
    # The name and ID of the group, if the dependencies are exactly its members.
    group: str = stored("group", "")
    group_id: str = stored("group_id", "")
    # Of `runWorkflow`.
    child: str = stored("child", "")


NO_SUMMARY = Summary()


@dataclass(slots=True)
class FrameCache:
    """Whatever a kind of step keeps in memory between decisions. A rollback leaves it as it is."""

    content: Any = None


@dataclass(frozen=True, slots=True)
class Frame:
    """One visit of one step. Two frames are equal if their durable fields are."""

    path: str = stored("path", "")
    # Counts the frames of a run. Idempotency keys and the names of children derive from it, and a retry keeps it.
    seq: int = stored("seq", 0)
    started_at: float = stored("started", 0)
    # After a retry of the run: when the step was first reached.
    first_started_at: float = stored("first_started", 0)
    # Whether a status has shown it as waiting.
    parked: bool = stored("parked", False)
    # The fields of the kind's own state, split into the durable ones and the progress.
    state: Mapping[str, Any] = stored("state", NOTHING)
    progress_state: Mapping[str, Any] = progress("progress", NOTHING)
    summary: Summary = progress("summary", NO_SUMMARY, nested(Summary))

    # Never stored. A frame that was read from a checkpoint is not live: its progress may be behind its log.
    is_live: bool = field(default=False, compare=False)
    cache: FrameCache = field(default_factory=FrameCache, compare=False)

    @property
    def section(self) -> str:
        return self.path.partition("/")[0]

    @property
    def index(self) -> int:
        return int(self.path.partition("/")[2])

    @property
    def is_retried(self) -> bool:
        return bool(self.first_started_at)

    @property
    def log_name(self) -> str:
        """The name, among the record's logs, of the one that holds the frame's item results."""
        return str(self.seq)

    def value_name(self, name: str, is_progress: bool = False) -> str:
        """The name, among the record's values, of one that lasts as long as the frame."""
        return f"{PROGRESS_VALUES if is_progress else FRAME_VALUES}{self.seq}.{name}"
