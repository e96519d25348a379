"""Deletes the unfinished Jobs that their runs no longer need, and retires the finished ones.

To retire a Job is to label it as no longer needed and give it a TTL. Clean-up compares the Jobs that exist with the
attempts in progress and does not rely on events, so a crash leaves nothing running.
"""

from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from latchwork.api.names import ATTEMPT_LABEL, JOBS, PODS
from latchwork.api.steps.jobs import ORIGINAL_TTL_LABEL, RETIRED_LABEL
from latchwork.controller.cache.index import Index
from latchwork.controller.jobs import quota
from latchwork.controller.jobs.manifests import main_container
from latchwork.controller.jobs.outcomes import container_states, has_stopped, job_has_ended
from latchwork.controller.jobs.ownership import run_of
from latchwork.controller.reconcile.lookups import Sources
from latchwork.controller.reconcile.reconciler import Reconciler
from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.controller.scheduling.queue import Priority
from latchwork.controller.scheduling.timers import Timers
from latchwork.kube.api import ApiError
from latchwork.model.family.ownership import is_owned_by
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

JOB_UID_LABEL = "batch.kubernetes.io/controller-uid"
_TTL = "ttlSecondsAfterFinished"
# How long a finished Job is kept for its logs, unless a policy of the cluster has given it a TTL.
_KEPT_SECONDS = 3600
_RETRY_SECONDS = 5


class JobCleanup:
    """Tracks each run's Jobs and their pods, and decides when a Job is deleted."""

    def __init__(self, sources: Sources, reconciler: Reconciler, timers: Timers) -> None:
        self._sources, self._reconciler, self._timers = sources, reconciler, timers
        self._pods: Index[Key, str] = Index()
        # Jobs that may still be needed are indexed by run, and retired Jobs by namespace.
        self._open: Index[Key, Key] = Index()
        self._retired: Index[Key, str] = Index()

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        snapshot = new or old
        assert snapshot
        if snapshot.key.kind == PODS:
            self._pods.keep_only(snapshot.key)
            self._pods.add(snapshot.key, [new.labels.get(JOB_UID_LABEL, "")] if new else ())
        elif snapshot.key.kind == JOBS:
            self._open.keep_only(snapshot.key)
            self._retired.keep_only(snapshot.key)
            if new is None or new.deleting:
                return
            if RETIRED_LABEL in new.labels:
                self._retired.add(new.key, [new.key.namespace])
            else:
                self._open.add(new.key, [run_of(new)])
                self._check_soon(new.key)

    def observe(self, tracked: TrackedObject) -> None:
        """Queues a check of each of the run's Jobs whose attempt is no longer in progress."""
        for key in self._open.sources(tracked.key):
            job = self._sources.cache.get(key)
            if job and job.labels.get(ATTEMPT_LABEL) not in tracked.effects:
                self._check_soon(key)

    def pod_of(self, job: Snapshot) -> Snapshot | None:
        return next(filter(None, map(self._sources.cache.get, self._pods.sources(job.uid))), None)

    async def lengthen_ttl(self, job: Snapshot) -> None:
        """Lengthens a policy's short TTL until the Job is retired, so that the result outlasts an operator restart."""
        ttl = job.body()["spec"].get(_TTL, _KEPT_SECONDS)
        if ttl < _KEPT_SECONDS and not job.labels.keys() & {ORIGINAL_TTL_LABEL, RETIRED_LABEL}:
            changes = {"metadata": {"labels": {ORIGINAL_TTL_LABEL: str(ttl)}}, "spec": {_TTL: _KEPT_SECONDS}}
            with suppress(ApiError):
                await self._sources.api.patch(job.key, job.uid, changes)

    async def make_room(self, namespace: str, refusal: str) -> bool:
        """Deletes the oldest retired Jobs if that satisfies the quota named in `refusal`. Returns whether it did."""
        missing = quota.shortfall(refusal)
        if not missing:
            return False
        retired = filter(None, map(self._sources.cache.get, self._retired.sources(namespace)))
        oldest_first = sorted(retired, key=lambda job: job.created)
        chosen = quota.jobs_to_delete(missing, ((job, bool(self.pod_of(job))) for job in oldest_first))
        for job in chosen:
            self._retired.keep_only(job.key)
        for job in chosen:
            try:
                await self._sources.api.delete(job.key, job.uid)
            except ApiError as error:
                self._retry_later(job, error)
        return bool(chosen)

    def _check_soon(self, key: Key) -> None:
        self._sources.queue.submit(key.namespace, Priority.BULK, partial(self._check, key))

    def _check(self, key: Key) -> Coroutine[Any, Any, None] | None:
        """Returns the Job's clean-up, or None if the Job is still needed or its run's needs are not yet known."""
        job = self._sources.cache.get(key)
        run = job and self._sources.cache.get(run_of(job))
        if not job or not run or key not in self._open.sources(run.key) or not is_owned_by(job, run.uid):
            return None
        tracked = self._reconciler.tracked_objects.get(run.key)
        if tracked and (
            tracked.record is None
            or tracked in self._reconciler.unexamined
            or job.labels.get(ATTEMPT_LABEL) in tracked.effects
        ):
            return None
        self._open.keep_only(key)
        return self._clean_up(job)

    async def _clean_up(self, job: Snapshot) -> None:
        pod = self.pod_of(job)
        try:
            if job_has_ended(job.body()) or (pod and (has_stopped(pod.body()) or await self._stop_sidecars(job, pod))):
                await self._retire(job)
            else:
                await self._sources.api.delete(job.key, job.uid)
        except ApiError as error:
            self._retry_later(job, error)

    async def _stop_sidecars(self, job: Snapshot, pod: Snapshot) -> bool:
        """Makes the kubelet stop the sidecars of an ended main container. Returns False if the pod must be deleted.

        The pod is given a deadline that has passed, because a pod stopped that way keeps its logs. The kubelet counts
        the deadline from `startTime`, so a pod without one cannot be stopped like this.
        """
        body = pod.body()
        main_has_ended = "terminated" in container_states(body).get(main_container(job.body()), ())
        if not main_has_ended or "startTime" not in body["status"]:
            return False
        try:
            await self._sources.api.patch(pod.key, pod.uid, {"spec": {"activeDeadlineSeconds": 1}})
        except ApiError as error:
            if error.status == 403 or error.invalid or error.outdated:
                return False
            raise
        return True

    async def _retire(self, job: Snapshot) -> None:
        original = job.labels.get(ORIGINAL_TTL_LABEL, "")
        ttl = int(original) if original.isdecimal() else job.body()["spec"].get(_TTL, _KEPT_SECONDS)
        changes = {"metadata": {"labels": {RETIRED_LABEL: "true"}}, "spec": {_TTL: ttl}}
        await self._sources.api.patch(job.key, job.uid, changes)

    def _retry_later(self, job: Snapshot, error: ApiError) -> None:
        if not error.outdated:
            self._timers.after(job.key, _RETRY_SECONDS, lambda: self.on_change(job, self._sources.cache.get(job.key)))
