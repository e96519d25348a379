"""The messages on a function's channel. docs/function-protocol.md gives their order and the rules of replay.

The worker runs the function's code, and the operator alone stores anything. A value travels as JSON text inside a
string, so that its keys keep their order and its numbers their digits.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from pydantic.alias_generators import to_camel

from latchwork.api.base import Json
from latchwork.api.names import StepName

CallNumber = Annotated[int, Field(ge=1, lt=2**31)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Message(BaseModel):
    """A message, or a part of one. Unknown fields are ignored, so that either side can be upgraded first."""

    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, frozen=True, defer_build=True)

    def wire(self) -> Json:
        return self.model_dump(by_alias=True, exclude_none=True)


class Error(Message):
    """Why a call or a function failed."""

    reason: Annotated[str, Field(pattern="^[A-Z][A-Za-z0-9]{0,62}$")] = "StepFailed"
    message: str
    # Files, lines and the one-line error, and no values.
    traceback: str | None = None


# From the operator.


class Start(Message):
    """The first message of the channel. Its body is a handler's request."""

    type: Literal["function"] = "function"
    function: str
    # Names one execution of the code. A worker that still has it from an earlier channel goes on with it.
    execution: str
    # Whether the code is replayed only to find its compensations. No step starts, and its end does not matter.
    undo: bool = False


class Result(Message):
    """How one call ended: with a value or with an error."""

    call: CallNumber
    name: str
    # Given for a result that a retry has kept on trial: the call must have been made with this `after`.
    after: Count | None = None
    value: str | None = None
    error: Error | None = None


class Results(Message):
    """The next entries of the log. They are stored, and the code must see them in this order, one at a time."""

    type: Literal["results"] = "results"
    results: list[Result]
    # Whether the worker must `Fetch` again. Once it is false the replay is over, and later results come unasked.
    more: bool = False
    # Whether every step must wait for its `Run`, as under a budget.
    ask_first: bool = False
    # At the end of a replay: the unfinished calls that the operator knows of. A step among them waits for its `Run`.
    open: list[CallNumber] = []


class Run(Message):
    """Starts an attempt at a step or, with `undo`, at the compensation of any call."""

    type: Literal["run"] = "run"
    call: CallNumber
    attempt: int
    idempotency_key: str
    undo: bool = False
    # What an earlier attempt saved last, and the version that the next save must exceed.
    saved: Any = None
    saved_version: int = 0


class Stop(Message):
    """Ends an attempt whose outcome is no longer wanted. The call stays open until it has a `Result`."""

    type: Literal["stop"] = "stop"
    call: CallNumber
    attempt: int
    reason: str


# From the worker. An attempt also sends a handler's `report`, with `call` and `attempt` in it.


class Fetch(Message):
    """Asks for the log after the `seen` results that the code has had. It is the first message on every connection."""

    type: Literal["fetch"] = "fetch"
    seen: Count


class Call(Message):
    """The code has made a call that the log has no result for."""

    type: Literal["call"] = "call"
    # Calls are numbered from 1, in the order in which the code makes them, and are sent in that order.
    call: CallNumber
    # What a replay compares, and what the history shows.
    name: StepName
    # The call whose result the code had seen last, or 0. A retry learns from it what followed from a failure.
    after: Count = 0
    kind: Literal["step", "now", "manifest"]
    # Of a step: `retry`, `timeout`, `heartbeatTimeout`, `queue` and `queueTimeout`. Of the kind manifest: a manifest's
    # step, in which `startWorkflows` and `runWorkflow` may have `function` in place of `templateName`.
    spec: Json = {}
    # The child's input for `runWorkflow`, and the members' inputs for `startWorkflows`.
    input: Json | None = None
    items: list[Any] | None = None
    # True if the worker has the compensation, which a `Run` with `undo` starts. An object is a handler's action.
    compensate: bool | Json = False
    # The latest attempt at this step that the worker has started. 0 means that the step waits for a `Run`.
    attempt: Count = 0


class AboutAttempt(Message):
    """What a `report` has beside the fields of a handler's."""

    call: CallNumber
    attempt: int


class Waits(Message):
    """An attempt waits for a free place in the worker or, without a text, has got one. Waiting uses no `timeout`."""

    type: Literal["waits"] = "waits"
    call: CallNumber
    attempt: int
    text: str = ""


class Ended(Message):
    """An attempt has ended, with a value or with an error. The code goes on only once the call has its `Result`."""

    type: Literal["ended"] = "ended"
    call: CallNumber
    attempt: int
    value: str | None = None
    error: Error | None = None
    # Whether no further attempt is to be made.
    permanent: bool = False
    # What the attempt has cost, written as in the header Latchwork-Spent.
    spent: str = ""


class Cancel(Message):
    """The code no longer waits for this call."""

    type: Literal["cancel"] = "cancel"
    call: CallNumber


class Idle(Message):
    """No attempt is running, and the code cannot go on until it gets more than these `seen` results."""

    type: Literal["idle"] = "idle"
    seen: Count


class Returned(Message):
    """The function has returned, and no attempt is running. Its output is the text of a JSON object."""

    type: Literal["returned"] = "returned"
    output: str = "{}"


class Raised(Message):
    """The function has failed, and no attempt is running."""

    type: Literal["raised"] = "raised"
    error: Error
    # The calls whose errors led to this one, which a retry makes again. With CodeChanged: the call that differs.
    calls: list[CallNumber] = []


FromOperator = Annotated[Results | Run | Stop, Field(discriminator="type")]
FromWorker = Annotated[Fetch | Call | Waits | Ended | Cancel | Idle | Returned | Raised, Field(discriminator="type")]
FROM_OPERATOR = TypeAdapter[FromOperator](FromOperator, config=ConfigDict(defer_build=True))
FROM_WORKER = TypeAdapter[FromWorker](FromWorker, config=ConfigDict(defer_build=True))
