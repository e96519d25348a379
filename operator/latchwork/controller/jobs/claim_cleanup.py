"""Deletes a workspace's claim once its run has ended for good.

Like the clean-up of Jobs, it compares the claims that exist with their runs, so a crash leaves none behind.
"""

from collections.abc import Coroutine
from functools import partial
from typing import Any

from latchwork.api.names import CLAIMS, GROUPS, JOBS, WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.api.steps.workspace import KEEP_LABEL
from latchwork.controller.cache.index import Index
from latchwork.controller.jobs.ownership import run_of
from latchwork.controller.reconcile.lookups import Sources
from latchwork.controller.scheduling.queue import Priority
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine.requests import maker_of
from latchwork.kube.api import ApiError
from latchwork.model.family.ownership import is_owned_by
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.views.stored_run import StoredRun

_RETRY_SECONDS = 5


class ClaimCleanup:
    """Tracks each claim with the runs that decide its fate: its own, and the ancestors that could resume that one."""

    def __init__(self, sources: Sources, timers: Timers) -> None:
        self._sources, self._cache, self._timers = sources, sources.cache, timers
        # Both are indexed by run.
        self._claims: Index[Key, Key] = Index()
        self._jobs: Index[Key, Key] = Index()

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        snapshot = new or old
        assert snapshot
        key = snapshot.key
        if key.kind == CLAIMS:
            self._claims.keep_only(key)
            if new:
                self._claims.add(key, [run_of(new)])
                self._check_soon(key)
        elif key.kind == JOBS:
            self._jobs.keep_only(key)
            if new:
                self._jobs.add(key, [run_of(new)])
            if old is None:
                self._check_claims_of(run_of(snapshot))
        elif key.kind in (WORKFLOWS, GROUPS) and (snapshot.final or old is None):
            self._check_claims_of(key)

    def _check_claims_of(self, run: Key) -> None:
        for claim in self._claims.sources(run):
            self._check_soon(claim)

    def _check_soon(self, key: Key) -> None:
        self._sources.queue.submit(key.namespace, Priority.BULK, partial(self._check, key))

    def _check(self, key: Key) -> Coroutine[Any, Any, None] | None:
        claim = self._cache.get(key)
        run = claim and self._cache.get(run_of(claim))
        if not claim or not run or not run.final or KEEP_LABEL in claim.labels or not is_owned_by(claim, run.uid):
            return None
        if self._may_resume(run, key) or StoredRun.of(run).can_retry_compensations:
            return None
        # Kubernetes keeps a claim for as long as a pod refers to it, even a finished one, so the run's Jobs go too.
        jobs = filter(None, map(self._cache.get, self._jobs.sources(run.key)))
        for job in [job for job in jobs if is_owned_by(job, run.uid)]:
            self._jobs.keep_only(job.key)
            self._delete_soon(job)
        return None if claim.deleting else self._delete(claim)

    def _may_resume(self, run: Snapshot, claim: Key) -> bool:
        """Whether a retry may still run more steps. A stopped run comes back only with the parent that stopped it."""
        while run.final and run.phase == Phase.CANCELLED:
            if run.cancel or not (run.steering.can_resume and run.origin.parent):
                return False
            parent = self._maker(run, claim)
            if parent and parent.key.kind == GROUPS:
                parent = self._maker(parent, claim)
            # The depth falls at each turn, so edited annotations cannot make this loop endless.
            if parent is None or parent.origin.depth >= run.origin.depth:
                return True
            run = parent
        return not (run.final and run.phase == Phase.COMPLETED)

    def _maker(self, child: Snapshot, claim: Key) -> Snapshot | None:
        """The run or group that made `child`. From now on, a change to the maker leads to a check of the claim."""
        key = child.key.sibling(*maker_of(child))
        self._claims.add(claim, [key])
        maker = self._cache.get(key)
        return maker if maker and maker.id == child.origin.by else None

    def _delete_soon(self, unneeded: Snapshot) -> None:
        self._sources.queue.submit(unneeded.key.namespace, Priority.BULK, partial(self._delete, unneeded))

    async def _delete(self, unneeded: Snapshot) -> None:
        try:
            await self._sources.api.delete(unneeded.key, unneeded.uid)
        except ApiError as error:
            if not error.outdated:
                self._timers.after((unneeded.key, "workspace"), _RETRY_SECONDS, partial(self._delete_soon, unneeded))
