"""A WorkflowQueue: limits that runs share, and how an action or a definition names one."""

import re

from pydantic import Field

from latchwork.api.base import Expression, Model, Rule
from latchwork.api.names import Name
from latchwork.api.times import Duration

# How many keys of one queue may have starts that still count towards `perKey.rate`. The queue's status stores them all.
MAX_RATED_KEYS = 1000
# How many items the open steps of one run may have in queues together. The run's status stores a place for each.
MAX_QUEUED_ITEMS = 1024
_MAX_INT = 2**31 - 1


class Rate(Model):
    rules = (
        Rule(
            "per must be longer than zero",
            "self.per.matches('[1-9]')",
            lambda given: re.search("[1-9]", given["per"]) is not None,
        ),
    )

    count: int = Field(ge=1, le=100_000)
    """How many may start in any span of per."""
    per: Duration
    """The length of the span."""


class QueueLimits(Model):
    concurrency: int | None = Field(default=None, ge=1, le=_MAX_INT)
    """How many may hold a place at a time. No limit by default."""
    rate: Rate | None = None
    """How often a run may begin or a call may be made. No limit by default."""


class QueueSpec(QueueLimits):
    """The limits. Each may be edited at any time, and no edit takes a place away."""

    per_key: QueueLimits | None = None
    """Limits for each key, beside those of the whole queue. All that give no key share one."""
    paused: bool = False
    """Give out no places. The holders go on."""


class QueueStatus(Model):
    active: int | None = None
    """How many hold a place."""
    waiting: int | None = None
    """How many wait for one."""
    message: str | None = None
    """Why the waiters wait, or what is wrong."""
    observed_generation: int | None = None
    """The generation of the spec that this status describes."""
    checkpoint: str | None = None
    """The operator's own record of the starts that count towards a rate. Do not edit it."""


class QueueUse(Model):
    name: Name
    """The WorkflowQueue in this namespace. One that does not exist is waited for."""
    key: Expression | None = None
    """A CEL expression over state that gives a string, an integer or a boolean: the key for the queue's perKey."""
    priority: int = Field(default=0, ge=-_MAX_INT, le=_MAX_INT)
    """Higher goes first. Among equals, the earlier arrival does."""


class RunQueueUse(QueueUse):
    supersede: bool = False
    """Cancel the earlier runs of this key, and start when they are final."""
