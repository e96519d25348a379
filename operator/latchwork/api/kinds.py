"""The kinds of the API group: their specs, and how kubectl shows them."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from latchwork.api import names
from latchwork.api.base import JsonObject, JsonValue, Model, StateKey
from latchwork.api.definition import Definition, DefinitionOrTemplate
from latchwork.api.limits import MAX_ITEMS
from latchwork.api.signals import SignalSpec
from latchwork.api.status import GroupStatus, WorkflowStatus
from latchwork.api.waits import QUORUM_RULE, Counted

_MAX_TTL = 2**31 - 1


class WorkflowSpec(DefinitionOrTemplate):
    """What to run, and the switches that steer the run. The definition and the input cannot be changed."""

    input: JsonObject | None = None
    """The first state."""
    cancel: bool = False
    """Stops the run and its work in flight. It does nothing to a finished run, and cannot be undone."""
    suspend: bool = False
    """Lets work in flight finish and starts nothing new, until it is false again."""
    visible_to: names.Namespaces | None = None
    """Other namespaces, or "*", that may wait on this run as namespace/name. To all others it is missing."""
    retry_generation: int = Field(default=0, ge=0)
    """Raise it to resume a Failed run at the failed step, with its state and finished branches."""
    ttl_seconds_after_finished: int | None = Field(default=None, ge=0, le=_MAX_TTL)
    """Deletes the finished run, once all that it started has finished and no unfinished run depends on it."""


class GroupSpec(DefinitionOrTemplate, Counted):
    """The items, what to run for each, and when the group counts as completed."""

    rules = (*DefinitionOrTemplate.rules, QUORUM_RULE)

    items: Annotated[list[JsonValue], Field(max_length=MAX_ITEMS)]
    """One member is made for each. An object's public keys are laid over the input."""
    input: JsonObject | None = None
    """What every member starts with."""
    payload_key: StateKey = "item"
    """The key under which a member gets an item that is not an object."""
    parallelism: int | None = Field(default=None, ge=1)
    """How many members may be started and unfinished at a time. No limit by default."""
    cancel_remaining: bool = False
    """Once the group is decided either way, cancel its unfinished members and start no more."""
    cancel: bool = False
    """Cancels the unfinished members and starts no more. It cannot be undone."""
    ttl_seconds_after_finished: int | None = Field(default=None, ge=0, le=_MAX_TTL)
    """Deletes the decided group and its members, once they have finished and no unfinished run depends on them."""


class ChunkSpec(Model):
    """A piece of compressed JSON."""

    data: str
    """The piece, in Base64."""


@dataclass(frozen=True)
class Kind:
    name: str
    plural: str
    description: str
    spec: type[Model]
    short_name: str | None = None
    status: type[Model] | None = None
    columns: tuple[tuple[str, str, str], ...] = ()
    selectable: tuple[str, ...] = ()
    # The spec fields that an edit may change, and what to do about the others. None: all may change.
    mutable: tuple[str, ...] | None = None
    instead_of_editing: str = ""
    max_name: int = names.MAX_NAME


_START_ANEW = "apply it under a new name, or delete it and apply it again"

WORKFLOW = Kind(
    "Workflow",
    names.WORKFLOWS,
    "One durable run of a list of steps, which can wait for other runs. Its name is its ID.",
    WorkflowSpec,
    "lw",
    WorkflowStatus,
    columns=(
        ("Phase", "string", ".status.phase"),
        ("Progress", "string", ".status.progress"),
        ("Step", "string", ".status.step"),
        ("Message", "string", ".status.message"),
    ),
    selectable=(".status.phase",),
    mutable=("cancel", "suspend", "retryGeneration", "ttlSecondsAfterFinished", "visibleTo"),
    instead_of_editing=_START_ANEW,
)
WORKFLOW_GROUP = Kind(
    "WorkflowGroup",
    names.GROUPS,
    "One Workflow for each item of a list, with a rule for when the whole has completed.",
    GroupSpec,
    "lwg",
    GroupStatus,
    columns=(
        ("Phase", "string", ".status.phase"),
        ("Total", "integer", ".status.total"),
        ("Completed", "integer", ".status.completed"),
        ("Failed", "integer", ".status.failed"),
        ("Active", "integer", ".status.active"),
        ("Message", "string", ".status.message"),
    ),
    selectable=(".status.phase",),
    mutable=("cancel", "ttlSecondsAfterFinished"),
    instead_of_editing=_START_ANEW,
)
WORKFLOW_TEMPLATE = Kind(
    "WorkflowTemplate",
    names.TEMPLATES,
    "A reusable definition. A run or group reads it once, when it starts.",
    Definition,
    "lwt",
)
WORKFLOW_SIGNAL = Kind(
    "WorkflowSignal",
    names.SIGNALS,
    "One message to a run, such as an approval. It is used once, and is deleted with its run.",
    SignalSpec,
    "lwsig",
    columns=(("Workflow", "string", ".spec.workflowName"), ("Signal", "string", ".spec.name")),
    selectable=(".spec.workflowName",),
    mutable=(),
    instead_of_editing="send another signal, under a new name",
)
WORKFLOW_CHUNK = Kind(
    "WorkflowChunk",
    names.CHUNKS,
    "Part of a value that is too large for a run's own object. Only the operator writes and removes these.",
    ChunkSpec,
    mutable=(),
    instead_of_editing="the operator replaces and removes chunks by itself",
    max_name=253,
)

KINDS = {kind.plural: kind for kind in (WORKFLOW, WORKFLOW_GROUP, WORKFLOW_TEMPLATE, WORKFLOW_SIGNAL, WORKFLOW_CHUNK)}
