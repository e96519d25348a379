"""Actions: the steps, and parts of steps, that do work outside the operator."""

from typing import Annotated, ClassVar

from pydantic import Field

from latchwork.api.base import Json, JsonObject, Model, Rule, StateKey, exactly_one, only_with
from latchwork.api.names import DnsLabel, HandlerName
from latchwork.api.queues import QueueUse
from latchwork.api.steps.jobs import TEXT_KEY, Job
from latchwork.api.times import Duration

ACTION_KINDS = ("handler", "job")
DEFAULT_HANDLER_TIMEOUT = "1h"
HEARTBEAT_RULE = only_with(("heartbeatTimeout",), ("handler",), "heartbeatTimeout belongs to a handler")

Keys = Annotated[list[StateKey], Field(max_length=1024)]


class Retry(Model):
    attempts: int = Field(default=3, ge=1)
    """How often to try, the first time included."""
    backoff: Duration = "1s"
    """The pause before the second attempt. It doubles for each later one."""
    max_backoff: Duration | None = None
    """The longest pause. By default 5m or backoff, whichever is longer. Up to 10% of jitter is added to any pause."""


class Action(Model):
    rules: ClassVar[tuple[Rule, ...]] = (exactly_one(*ACTION_KINDS), HEARTBEAT_RULE)

    handler: HandlerName | None = None
    """The handler to call on the worker. Its output is merged into the state."""
    job: Job | None = None
    """A container to run as a Kubernetes Job, one for each attempt. Its output is merged into the state."""
    worker: DnsLabel | None = None
    """The Service that serves this handler, if it is not the definition's."""
    args: JsonObject | None = None
    """Literal values for the action, sent beside the state."""
    keys: Keys | None = None
    """Send only these state keys."""
    result_key: StateKey | None = None
    """Store the output under this key, and not at the top level of the state."""
    retry: Retry | None = None
    """Overrides the definition's retry policy, field by field."""
    timeout: Duration | None = None
    """For each attempt, from when a worker takes the call or the pod is scheduled. 1h for a handler, none for a job."""
    heartbeat_timeout: Duration | None = None
    """An attempt of a handler that neither reports progress nor saves for this long is over, as at its timeout."""
    queue_timeout: Duration = "24h"
    """How long an attempt may wait for a worker to take the call, or for its pod to be scheduled."""
    queue: QueueUse | None = None
    """A WorkflowQueue in which each attempt holds a place. Waiting there counts only for a queueTimeout that is set."""

    def keyed(self, output: Json) -> Json:
        """The output as it is merged into the state."""
        if self.result_key is None:
            return output
        return {self.result_key: output.get(TEXT_KEY) if self.job and self.job.output == "Text" else output}

    @property
    def title(self) -> str:
        return self.handler or "job"
