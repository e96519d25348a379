"""A frame: what a run remembers of one open step."""

from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, field, replace
from functools import lru_cache
from typing import Any

from latchwork.model.checkpoint.fields import NOTHING, Codec, nested, progress, stored
from latchwork.model.compact_set import CompactSet
from latchwork.model.keys import Key
from latchwork.model.reports import Activity
from latchwork.model.values import Value

# The sections of a run, in the order in which it passes through them.
STEPS, STOPPING, COMPENSATIONS, FINALLY = "steps", "stopping", "compensations", "finally"
# A record's values whose names begin like this are progress: a restart can work them out again.
PROGRESS_VALUES = "progress."
# The other values that last as long as a frame.
FRAME_VALUES = "frame."
# The values of a frame that hold the input of the child that it is starting, and a group's items.
CHILD_VALUES = (".input", ".items")
# The value of a selector's frame that holds each member's creation time, by name.
SELECTED_MEMBERS = "members"
# Sequence numbers from here on are derived from a frame's place. Those below count the frames of a plain list.
DERIVED_SEQ = 2**60


def compensation_path(path: str) -> str:
    """The path of the compensation of the step at this path."""
    return f"{COMPENSATIONS}/{path}"


@lru_cache(maxsize=4096)
def _index_in(path: str) -> int:
    return int(path.rpartition("/")[2])


@dataclass(frozen=True, slots=True)
class Scope:
    """How far one list of steps has come: the run's own, its `finally`, or a block for one step or item."""

    # A bit for each step that is met, by index.
    done: int = stored("done", 0, Codec(lambda mask: f"{mask:x}", lambda text: int(text, 16)))
    # By the index of each `repeat`: how often it has gone back since its loop was entered, and how often in all.
    rounds: Mapping[str, int] = stored("rounds", NOTHING)
    jumps: Mapping[str, int] = stored("jumps", NOTHING)
    transitions: int = stored("transitions", 0)
    # The latest roster started under each groupKey. In a graph they are kept by the index of the step that did so.
    groups: Mapping[str, list[Any]] = stored("groups", NOTHING)
    groups_by_step: Mapping[str, Mapping[str, list[Any]]] = stored("groups_by_step", NOTHING)
    # The `step`, `reason` and `message` of the failure that ends the list, while its actions in flight finish.
    failure: Mapping[str, str] = stored("failure", NOTHING)

    def with_groups(self, index: int | None, groups: Mapping[str, list[Any]]) -> "Scope":
        if index is None:
            return replace(self, groups={**self.groups, **groups})
        return replace(self, groups_by_step={**self.groups_by_step, str(index): groups})

    def latest_groups(self, steps: Iterable[int] | None = None) -> dict[str, list[Any]]:
        """The rosters by groupKey, as they are after these steps, or after all."""
        latest = dict(self.groups)
        for index in sorted(map(int, self.groups_by_step)) if steps is None else steps:
            latest |= self.groups_by_step.get(str(index), NOTHING)
        return latest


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
    # The progress that the step's call has last reported. In a fan-out, that of the open branch which reported first.
    activity: Activity | None = stored("activity", None, Codec(astuple, lambda data: Activity(*data)))
    branch: int = stored("branch", 0)


NO_SUMMARY = Summary()


@dataclass(frozen=True, slots=True)
class CallSite:
    """Which call of which function a frame runs, or compensates."""

    # The sequence number of the function's frame.
    function: int = stored("function", 0)
    number: int = stored("number", 0)
    # How many retries had freed this number for another call. See `engine/functions/state.py`.
    epoch: int = stored("epoch", 0)
    # The call whose result the code had seen last.
    after: int = stored("after", 0)
    # The call as a step, in JSON, since no definition has it.
    step: str = stored("step", "")


@dataclass(slots=True)
class FrameCache:
    """Whatever a kind of step keeps in memory between decisions. A rollback leaves it as it is."""

    content: Any = None
    # The state that the step runs on, and the objects that it has watched.
    input: Value | None = None
    watched: CompactSet[Key] = ()
    # Its last answer, with what that answer depends on. See `engine/run/frames.py`.
    answer: Any = None
    # The calls of a fan-out that are under way. See `engine/actions/branches.py`.
    running: Any = None


@dataclass(frozen=True, slots=True)
class Frame:
    """One visit of one step. Two frames are equal if their durable fields are."""

    # The name of the step's list and its index there, such as `steps/3` or `blocks.deploy/0`.
    path: str = stored("path", "")
    # Unique in the run. Idempotency keys and the names of children derive from it, and a retry keeps it.
    seq: int = stored("seq", 0)
    started_at: float = stored("started", 0)
    # After a retry of the run: when the step was first reached.
    first_started_at: float = stored("first_started", 0)
    # The frame of the block, item or `forEach` around it, or 0. An item's frame has its `forEach`'s path, and an index.
    parent: int = stored("parent", 0)
    item: int = stored("item", -1)
    # Of a function's call, whose frame has the function's path.
    call: CallSite | None = stored("call", None, nested(CallSite))
    # Of a block or an item that has begun: how far its own steps have come.
    scope: Scope | None = stored("scope", None, nested(Scope))
    # Failed or Cancelled, once the step has been given up. The frame is then kept only for a retry, and for `why`.
    halted: str = stored("halted", "")
    # The position in the step log of the entry that has the part of it done before it was given up.
    undo_position: int = stored("undo", 0)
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
    def list_name(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def is_item(self) -> bool:
        return self.item >= 0

    @property
    def index(self) -> int:
        return _index_in(self.path)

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


FRAME_CODEC = nested(Frame)
