"""The effects that the engine asks for, and the outcomes and notes that come back.

A decision lists every effect that should be under way. The executor starts the new ones and stops the rest.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from latchwork.api.base import Json
from latchwork.api.steps.actions import Action
from latchwork.api.steps.jobs import JobDefaults
from latchwork.api.steps.workspace import Workspace
from latchwork.model.family.lineage import Origin
from latchwork.model.family.spending import Spend
from latchwork.model.keys import Key
from latchwork.model.reports import Report, Saved
from latchwork.model.values import Value, encode


@dataclass(frozen=True, slots=True)
class Execution:
    """A function's code on a worker, and how far the run has come with it. Each decision gives the latest."""

    # The sequence number of the function's frame.
    function: int
    # The name under which the worker holds the code. Every operator works out the same one.
    name: str
    # How many results the log has, and the newest of them by position.
    length: int
    recent: Mapping[str, Any]
    # Whether no step may start before the engine has opened its attempt.
    asks_first: bool
    # The highest call that has been taken in, the lower ones that the code must make again, and the open ones.
    last_call: int = 0
    to_repeat: frozenset[int] = frozenset()
    open_calls: frozenset[int] = frozenset()
    # The first call that the replay must make after the same result as before, or 0.
    unproven_from: int = 0
    # The serial of the news that the decision has taken in.
    taken: int = 0
    # Whether the code is replayed only for its compensations.
    is_undo: bool = False


@dataclass(frozen=True, slots=True)
class CallRef:
    """The call of a function whose step, or whose compensation, an attempt runs."""

    function: int
    number: int
    is_undo: bool = False


@dataclass(frozen=True, slots=True)
class Perform:
    """One attempt at an action, or at executing a function."""

    action: Action
    worker: str
    # The worker protocol's request, without the state.
    request: Json
    # `state` is the part that is sent. `whole_state` is all of it, which a job's `vars` may read.
    state: Value
    whole_state: Value
    # Unique among the attempts of one run.
    attempt_id: str
    # Set for a job that is about to be stopped: nothing is started, and the outcome carries only the `log`.
    log_only: bool = False
    # What only a job needs: the run's ID, the name of its root run, and its definition's settings for jobs.
    run_id: str = ""
    root: str = ""
    job_defaults: JobDefaults | None = None
    workspace: Workspace | None = None
    # Set for a function's code, and for an attempt at one of its steps. `action.handler` is then the function's name.
    execution: Execution | None = None
    call: CallRef | None = None
    # Set by the executor beside `execution`: where the later versions of that arrive.
    feed: object = None
    # Set by the controller under a queue, and awaited just before each call of the attempt.
    before_call: Callable[[], Awaitable[None]] | None = None
    opened_at: float = 0
    # The last value that a call for this action has saved.
    saved: Saved | None = None

    @property
    def namespace(self) -> str:
        return str(self.request["workflow"]["namespace"])

    @property
    def call_id(self) -> str:
        return call_id(self.request["workflow"]["uid"], self.request["idempotencyKey"], self.attempt_id)

    def body(self) -> tuple[bytes, ...]:
        """Returns the request's JSON in pieces, so that the branches of a step share one copy of a large state."""
        saved = f',"saved":{self.saved.text},"savedVersion":{self.saved.version}' if self.saved else ""
        return encode(self.request)[:-1] + saved.encode() + b',"state":', self.state.encoded, b"}"


def call_id(run_uid: str, idempotency_key: str, attempt_id: str) -> str:
    """The name under which a worker holds an attempt's call. Every operator works out the same one."""
    return f"{run_uid}/{idempotency_key}/{attempt_id}"


@dataclass(frozen=True, slots=True)
class Create:
    """Creates an object. The engine repeats this effect until the object appears in the cache."""

    key: Key
    manifest: Json
    origin: Origin


@dataclass(frozen=True, slots=True)
class Patch:
    """A merge patch for the object with this UID only. The engine repeats it until the cache shows the change."""

    key: Key
    uid: str
    changes: Json


Effect = Perform | Create | Patch


@dataclass(frozen=True, slots=True)
class Succeeded:
    """The outcome of an effect that succeeded."""

    output: Json
    # The tail of a job's log, which the run's history keeps.
    log: str = ""
    spend: Spend | None = None


@dataclass(frozen=True, slots=True)
class Failed:
    """The outcome of an effect that failed. `for_good` means that no further attempt is made."""

    reason: str
    message: str
    for_good: bool = True
    log: str = ""
    spend: Spend | None = None
    # Where the handler raised its error, for the run's history.
    traceback: str = ""


Outcome = Succeeded | Failed


class Stage(Enum):
    """How far an attempt has come. Only time spent RUNNING counts towards the action's `timeout`."""

    # No worker has taken the call, or no Job exists. The attempt can be withdrawn without a trace.
    WAITING = auto()
    # The Job exists, and its pod has not been scheduled.
    SUBMITTED = auto()
    RUNNING = auto()


@dataclass(frozen=True, slots=True)
class Note:
    """Why an effect has not finished yet. An attempt that has no note is running."""

    text: str
    stage: Stage = Stage.WAITING
    # The next call waits for the rate of a WorkflowQueue. The stage is the one that the attempt had before.
    is_paced: bool = False
    # What the attempt's calls have reported so far. The executor adds it.
    report: Report | None = None


@dataclass(frozen=True, slots=True)
class OnStop:
    """Asks for a callback, with a CancelReason, once a stored decision no longer lists the effect.

    After an outcome, the callback means that the outcome is stored. An operator that shuts down makes no callback.
    """

    callback: Callable[[str], None]
