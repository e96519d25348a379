"""The kinds of the API group: their models, and how kubectl shows them."""

from dataclasses import dataclass

from latchwork.api import names
from latchwork.api.base import Json, Model
from latchwork.api.cron import NAME_LENGTH_RULE, CronSpec, CronStatus
from latchwork.api.queues import QueueSpec, QueueStatus
from latchwork.api.signals import SignalSpec
from latchwork.api.specs import ChunkSpec, GroupSpec, WorkflowSpec
from latchwork.api.status import GroupStatus, WorkflowStatus
from latchwork.api.steps.definition import Definition
from latchwork.api.triggers import TriggerSpec, TriggerStatus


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
    # CEL rules that need the name as well as the spec.
    root_rules: tuple[Json, ...] = ()
    # Whether a manifest may leave the spec out, and then gets an empty one.
    is_spec_optional: bool = False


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
    selectable=(".status.phase", ".spec.templateName", ".status.template.name"),
    mutable=("cancel", "suspend", "retryGeneration", "ttlSecondsAfterFinished", "visibleTo", "budget"),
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
CRON_WORKFLOW = Kind(
    "CronWorkflow",
    names.CRONS,
    "Creates one Workflow for each tick of a schedule.",
    CronSpec,
    "lwc",
    CronStatus,
    columns=(
        ("Schedule", "string", ".spec.schedule"),
        ("Timezone", "string", ".spec.timeZone"),
        ("Last", "string", ".status.lastRun"),
        ("Message", "string", ".status.message"),
    ),
    max_name=44,
    root_rules=(NAME_LENGTH_RULE,),
)
WORKFLOW_TRIGGER = Kind(
    "WorkflowTrigger",
    names.TRIGGERS,
    "Creates one Workflow each time that a matching run of its namespace ends.",
    TriggerSpec,
    "lwtr",
    TriggerStatus,
    columns=(
        ("Last", "string", ".status.lastRun"),
        ("Pending", "integer", ".status.pending"),
        ("Message", "string", ".status.message"),
    ),
)
WORKFLOW_QUEUE = Kind(
    "WorkflowQueue",
    names.QUEUES,
    "Limits on concurrency and rate that the actions and runs of a namespace share.",
    QueueSpec,
    "lwq",
    QueueStatus,
    columns=(
        ("Concurrency", "integer", ".spec.concurrency"),
        ("Active", "integer", ".status.active"),
        ("Waiting", "integer", ".status.waiting"),
        ("Message", "string", ".status.message"),
    ),
    is_spec_optional=True,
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

KINDS = {
    kind.plural: kind
    for kind in (
        WORKFLOW,
        WORKFLOW_GROUP,
        WORKFLOW_TEMPLATE,
        WORKFLOW_SIGNAL,
        CRON_WORKFLOW,
        WORKFLOW_TRIGGER,
        WORKFLOW_QUEUE,
        WORKFLOW_CHUNK,
    )
}
