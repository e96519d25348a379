"""The state of one attempt at a `job` action, and the progress that the attempt reports to its run."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

from latchwork.api.failures import one_line
from latchwork.controller.jobs import outcomes
from latchwork.controller.jobs.outcomes import Exited, Waiting
from latchwork.controller.reconcile.executor import Noter
from latchwork.engine.effects import Failed, Note, Stage
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

# How long a refusal, or a container that cannot start, may last before the attempt fails.
GRACE_SECONDS = 10


class AttemptFailed(Exception):
    """Fails this attempt only. A StepFailure fails the step, whatever attempts are left."""


@dataclass
class JobAttempt:
    """An attempt in progress. `job` and `pod` are the last versions seen, and outlast the objects' deletion."""

    key: Key
    # The name of the action's container.
    main: str
    note: Noter
    job: Snapshot | None = None
    pod: Snapshot | None = None
    state: Exited | Failed | Waiting | None = field(default_factory=lambda: Waiting(""))
    # The claim of the run's workspace, if it has one.
    claim: Key | None = None
    # Whether the Job gets the defaults of the `restricted` Pod Security level.
    restricted: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    failing_since: float | None = None
    made_room_at: float = -inf

    @property
    def result(self) -> Exited | Failed | None:
        return self.state if isinstance(self.state, Exited | Failed) else None

    @property
    def is_scheduled(self) -> bool:
        return bool(self.pod and outcomes.is_scheduled(self.pod.body()))

    def observe_pod(self, pod: Snapshot | None) -> None:
        """Updates the state from the pod. The first result is final, so deleting a finished pod changes nothing."""
        if pod and not self.result:
            self.pod, self.state = pod, outcomes.of_pod(pod.body(), self.main)

    def report(self, obstacle: str = "", stage: Stage | None = None) -> None:
        """Tells the run what blocks the attempt, if anything.

        By default, the stage is RUNNING once the pod is scheduled.
        """
        if stage is None:
            stage = Stage.RUNNING if self.is_scheduled else Stage.SUBMITTED
        text = obstacle and one_line(f"the Job {self.key.name}: {obstacle}")
        self.note(Note(text, stage) if text or stage is not Stage.RUNNING else None)

    def report_or_fail(self, obstacle: str, stage: Stage | None = None) -> None:
        """Reports an obstacle, and fails the attempt once obstacles have lasted for the grace period."""
        now = asyncio.get_running_loop().time()
        self.failing_since = now if self.failing_since is None else self.failing_since
        if now - self.failing_since >= GRACE_SECONDS:
            raise AttemptFailed(f"the Job {self.key.name} cannot start: {obstacle}")
        self.report(obstacle, stage)

    async def next_change(self, within: float | None) -> bool:
        """Waits up to `within` seconds for the Job or its pod to change. Returns whether either did."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.changed.wait(), within)
        changed = self.changed.is_set()
        self.changed.clear()
        return changed
