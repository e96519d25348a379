"""A CronWorkflow: runs on a schedule."""

from typing import Annotated, Literal

from pydantic import Field

from latchwork.api.base import Model, Timestamp
from latchwork.api.names import MAX_NAME
from latchwork.api.specs import NO_FORK_RULE, WorkflowSpec
from latchwork.api.status import Reported
from latchwork.api.steps.selectors import LabelValue

DEFAULT_NAME_FORMAT = "%Y%m%d-%H%M"
_MACRO = "@(yearly|annually|monthly|weekly|daily|midnight|hourly)"
_FIELD = "[-0-9A-Za-z*?,/]+"
_ALPHANUMERIC = "([a-z0-9]|%[YyGmdHIMSjUVWuwF])"
_WORD = f"{_ALPHANUMERIC}(-*{_ALPHANUMERIC})*"
# The directives that are not two characters wide.
_WIDTHS = {"Y": 4, "G": 4, "j": 3, "F": 10, "u": 1, "w": 1}
_FORMATTED = " + ".join(
    f"{width - 2} * (size(self.spec.nameFormat.split('%{letter}')) - 1)" for letter, width in _WIDTHS.items()
)
NAME_LENGTH_RULE = {
    "rule": "!has(self.spec.nameFormat) || "
    f"size(self.metadata.name) + size(self.spec.nameFormat) + {_FORMATTED} < {MAX_NAME}",
    "message": f"with this nameFormat, the names of runs would be longer than {MAX_NAME} characters",
}


class RunMetadata(Model):
    labels: dict[str, LabelValue] | None = None
    """Labels for each run."""


class RunTemplate(Model):
    rules = (NO_FORK_RULE,)

    metadata: RunMetadata | None = None
    """What each run is labelled with, beside latchwork.dev/cron."""
    spec: WorkflowSpec
    """The spec of each run. Its state also gets _scheduled_at."""


class CronSpec(Model):
    """When to run what. An edit applies from the next tick."""

    schedule: Annotated[str, Field(pattern=f"^ *({_MACRO}|({_FIELD} +){{4}}{_FIELD}) *$", max_length=256)]
    """Five cron fields, or a macro such as @daily."""
    time_zone: Annotated[str, Field(max_length=64)] = "UTC"
    """The zone of the schedule and of the runs' names, such as Europe/Oslo."""
    concurrency_policy: Literal["Allow", "Forbid", "Replace"] = "Allow"
    """While an earlier run is unfinished: start anyway, hold the tick back, or cancel that run first."""
    starting_deadline_seconds: int | None = Field(default=None, ge=0, le=2**31)
    """Skip a tick that could not be started within this long."""
    suspend: bool = False
    """Start no runs. Those under way go on."""
    successful_jobs_history_limit: int = Field(default=10, ge=0)
    """How many completed runs to keep. One that an unfinished run depends on is kept regardless."""
    failed_jobs_history_limit: int = Field(default=10, ge=0)
    """How many failed or cancelled runs to keep."""
    name_format: Annotated[str, Field(pattern=rf"^-*{_WORD}(\.{_WORD})*$", max_length=MAX_NAME)] = DEFAULT_NAME_FORMAT
    """A run is named NAME- plus its tick in this strftime format."""
    workflow: RunTemplate
    """What to create at each tick."""


class CronStatus(Reported):
    last_schedule_time: Timestamp | None = None
    """The latest tick that was started or skipped."""
    last_run: str | None = None
    """The latest run that it started."""
    next_schedule_time: Timestamp | None = None
    """The next tick."""
    next_run: str | None = None
    """The name that the next run will have."""
    active: list[str] | None = None
    """The first 100 of its unfinished runs."""
