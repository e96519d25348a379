"""What the operator reports about a run or a group."""

from typing import Literal

from latchwork.api.base import JsonObject, Model, Timestamp
from latchwork.api.phases import Phase

MAX_HISTORY = 16
MAX_WAITING_FOR = 100


class Condition(Model):
    type: str
    """Ready (completed), Finished (in any final phase) or Stalled (failed or cancelled)."""
    status: str
    """True or False."""
    reason: str
    """A CamelCase cause."""
    message: str | None = None
    """Why it failed or was cancelled."""
    last_transition_time: Timestamp
    """When it took this status."""
    observed_generation: int | None = None
    """The generation of the spec that it describes."""


class TemplateVersion(Model):
    name: str
    """The template's name."""
    generation: int
    """Its generation when it was read."""


class HistoryEntry(Model):
    step: str
    """The step's name, handler or kind."""
    outcome: str
    """Completed, Skipped, Failed or Cancelled."""
    started_at: Timestamp
    """When it began."""
    finished_at: Timestamp
    """When it ended."""
    attempts: int | None = None
    """Of an action: how many were used."""
    log: str | None = None
    """Of a job: the last lines of its log."""


class Reported(Model):
    reason: str | None = None
    """A CamelCase cause."""
    message: str | None = None
    """One line on what is happening or what went wrong."""
    conditions: list[Condition] | None = None
    """For kubectl wait, Helm and Flux."""
    observed_generation: int | None = None
    """The generation of the spec that this status describes."""
    checkpoint: str | None = None
    """The operator's own record of where to go on from. Do not edit it."""


class _Status(Reported):
    phase: Phase | None = None
    """Completed, Failed and Cancelled are final."""
    template: TemplateVersion | None = None
    """The template that was run."""
    started_at: Timestamp | None = None
    """When it began."""
    finished_at: Timestamp | None = None
    """When it reached its final phase."""


class WorkflowStatus(_Status):
    state: JsonObject | None = None
    """The state after the last finished step. Beside stateRef, it has only the small keys."""
    state_ref: JsonObject | None = None
    """The WorkflowChunks that hold a state above 256 KiB, or the input that a member shares with its group."""
    step: str | None = None
    """The current step's name, handler or kind."""
    progress: str | None = None
    """Finished steps out of all."""
    wait_type: Literal["workflow", "signal", "resource"] | None = None
    """While parked on a wait: on what."""
    waiting_for: list[str] | None = None
    """While parked on a wait: the first 100 names still outstanding, in dependency order."""
    owes_cleanup: bool | None = None
    """True while a compensation or finally is still to run. Deleting the run is then refused: cancel it first."""
    spent: dict[str, str] | None = None
    """By unit, what the run and all that it started have spent, as exact decimals."""
    spent_error: str | None = None
    """The first report of spending that could not be counted, and why."""
    history: list[HistoryEntry] | None = None
    """The latest steps, oldest first."""


class GroupStatus(_Status):
    total: int | None = None
    """The number of items."""
    completed: int | None = None
    """Members that have completed."""
    failed: int | None = None
    """Members that failed, were cancelled, or were deleted before they completed."""
    active: int | None = None
    """Members that are started and unfinished."""
