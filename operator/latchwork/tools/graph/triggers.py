"""What triggers have to do with a run: the one that started it, and those that hold its retry back."""

import time
from collections.abc import Iterable

from latchwork.api.base import Json
from latchwork.api.names import TRIGGER_LABEL, TRIGGERS
from latchwork.model.snapshot import Snapshot
from latchwork.model.views.stored_run import snapshot_of


def provenance(run: Snapshot) -> str:
    """The words that end the sentence about a triggered run. Empty for any other run."""
    if not run.origin.upstream:
        return ""
    trigger = f"the trigger {run.labels[TRIGGER_LABEL]}" if TRIGGER_LABEL in run.labels else "a trigger"
    return f"; {trigger} started {run.key.name} when {run.origin.upstream} ended"


def retry_hold(run: Snapshot, triggers: Iterable[Json]) -> str:
    """Says which trigger a run's retry waits for, if any."""
    from latchwork.model.trigger_scope import scope_of  # Imported late, because it loads every model.

    for trigger in (snapshot_of(TRIGGERS, body) for body in triggers):
        if (scope := scope_of(trigger, time.time())) and scope.duty(run):
            standing = trigger.message or "it has no status yet"
            return f"will be retried once the trigger {trigger.key.name} has dealt with its last end ({standing})"
    return ""
