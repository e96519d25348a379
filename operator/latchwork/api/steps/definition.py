"""A definition: what a template holds, and what a run or group holds in place of a template's name."""

from typing import Annotated, ClassVar

from pydantic import Field

from latchwork.api.base import Model, Rule, exactly_one, only_with
from latchwork.api.limits import MAX_BLOCKS, MAX_STEPS, Limits
from latchwork.api.names import DnsLabel, Name
from latchwork.api.queues import RunQueueUse
from latchwork.api.steps.actions import Retry
from latchwork.api.steps.inputs import Inputs
from latchwork.api.steps.jobs import JobDefaults
from latchwork.api.steps.step import Step
from latchwork.api.steps.workspace import Workspace
from latchwork.api.times import Duration

Steps = Annotated[list[Step], Field(min_length=1, max_length=MAX_STEPS)]


class Block(Model):
    """A list of steps that runs inside the run that uses it."""

    name: DnsLabel
    """What a step's or a forEach's block names."""
    steps: Steps
    """Its steps. They count towards the 256 of the definition."""


class _Settings(Model):
    inputs: Inputs | None = None
    """The keys that the input must have, with their types and defaults. Other keys pass."""
    blocks: Annotated[list[Block], Field(max_length=MAX_BLOCKS)] | None = None
    """Named lists of steps, for a step's block or a forEach's. They may use each other, but not in a circle."""
    worker: DnsLabel = "latchwork-worker"
    """The Service in this namespace, on port 80, that serves the handlers."""
    retry: Retry | None = None
    """The retry policy of actions: 3 attempts, and a pause of 1s that doubles up to 5m."""
    job_defaults: JobDefaults | None = None
    """The metadata, container and pod that each job's own are laid over."""
    workspace: Workspace | None = None
    """A volume of the run's own, mounted in each of its jobs. It goes when the run completes or is cancelled."""
    limits: Limits | None = None
    """Lower limits for this run."""
    queue: RunQueueUse | None = None
    """A WorkflowQueue in which the run holds a place from its first step until it is final."""
    deadline: Duration | None = None
    """For the whole run, parked time included."""
    finally_: Steps | None = Field(default=None, alias="finally")
    """Steps that run after any outcome and any compensations. They see it in the state as _outcome."""
    compensate_on_failure: bool = False
    """Also run compensations after a failure. Such a run cannot be retried."""


class Definition(_Settings):
    """The steps of a run and their settings."""

    steps: Steps
    """The steps. Each follows the one before it, unless it has needs."""


DEFINITION_FIELDS = tuple(field.alias or name for name, field in Definition.model_fields.items())


class DefinitionOrTemplate(_Settings):
    rules: ClassVar[tuple[Rule, ...]] = (
        exactly_one("steps", "templateName"),
        only_with(
            tuple(name for name in DEFINITION_FIELDS if name != "steps"),
            ("steps",),
            "with templateName the whole definition comes from the template: give one or the other, never both",
        ),
    )

    steps: Steps | None = None
    """The steps. Each follows the one before it, unless it has needs."""
    template_name: Name | None = None
    """The WorkflowTemplate to run in place of a definition. It is read once, at the start."""
