"""Stops the Jobs that their runs no longer want, and lets the finished ones expire.

It goes by what exists and what is wanted, not by what just happened, so a crash leaves nothing running.
"""

from collections.abc import Coroutine
from functools import partial
from typing import Any

from latchwork.api.names import ATTEMPT_LABEL, JOB_OF_LABEL, JOBS, PODS, WORKFLOWS
from latchwork.controller.entry import Entry
from latchwork.controller.index import Index
from latchwork.controller.job_outcomes import has_stopped, job_has_ended
from latchwork.controller.lookups import Sources
from latchwork.controller.queue import Priority
from latchwork.controller.reconciler import Reconciler
from latchwork.controller.timers import Timers
from latchwork.engine.seen import Key, Seen
from latchwork.kube.api import ApiError

JOB_UID_LABEL = "batch.kubernetes.io/controller-uid"
# How long a finished Job is kept for the sake of its logs.
_KEPT_SECONDS = 3600
_RETRY_SECONDS = 5


class JobCleanup:
    def __init__(self, sources: Sources, reconciler: Reconciler, timers: Timers) -> None:
        self._sources, self._reconciler, self._timers = sources, reconciler, timers
        self._pods: Index[Key, str] = Index()
        # Jobs that may still be needed, by their run; and those that are only kept, by their namespace.
        self._open: Index[Key, Key] = Index()
        self._kept: Index[Key, str] = Index()

    def on_change(self, old: Seen | None, new: Seen | None) -> None:
        seen = new or old
        assert seen
        if seen.key.kind == PODS:
            self._pods.keep_only(seen.key)
            self._pods.add(seen.key, [new.labels.get(JOB_UID_LABEL, "")] if new else ())
        elif seen.key.kind == JOBS:
            self._open.keep_only(seen.key)
            self._kept.keep_only(seen.key)
            if new and "ttlSecondsAfterFinished" in new.body()["spec"]:
                self._kept.add(new.key, [new.key.namespace])
            elif new and not new.deleting:
                self._open.add(new.key, [_run_of(new)])
                self._look_soon(new.key)

    def observe(self, entry: Entry) -> None:
        for key in self._open.sources(entry.key):
            job = self._sources.cache.get(key)
            if job and job.labels.get(ATTEMPT_LABEL) not in entry.effects:
                self._look_soon(key)

    def pod_of(self, job: Seen) -> Seen | None:
        return next(filter(None, map(self._sources.cache.get, self._pods.sources(job.uid))), None)

    def others_are_running(self, job: Key) -> bool:
        return any(
            pod.key.namespace == job.namespace and not has_stopped(pod.body())
            for pod in self._sources.cache.of_kind(PODS)
        )

    async def make_room(self, namespace: str) -> bool:
        """Gives up the oldest Job that is only kept for its logs. False if there is none."""
        for key in self._kept.sources(namespace):
            self._kept.keep_only(key)
            if job := self._sources.cache.get(key):
                await self._sources.api.delete(key, job.uid)
            return True
        return False

    def _look_soon(self, key: Key) -> None:
        self._sources.queue.submit(key.namespace, Priority.BULK, partial(self._look, key))

    def _look(self, key: Key) -> Coroutine[Any, Any, None] | None:
        job = self._sources.cache.get(key)
        run = job and self._sources.cache.get(_run_of(job))
        if not job or not run or key not in self._open.sources(run.key):
            return None
        if all(owner["uid"] != run.uid for owner in job.body()["metadata"].get("ownerReferences", ())):
            return None
        entry = self._reconciler.entries.get(run.key)
        if entry and (
            entry.record is None
            or entry in self._reconciler.unexamined
            or job.labels.get(ATTEMPT_LABEL) in entry.effects
        ):
            return None
        self._open.keep_only(key)
        return self._retire(job)

    async def _retire(self, job: Seen) -> None:
        pod = self.pod_of(job)
        try:
            if job_has_ended(job.body()) or (pod and has_stopped(pod.body())):
                await self._sources.api.patch(job.key, job.uid, {"spec": {"ttlSecondsAfterFinished": _KEPT_SECONDS}})
            else:
                await self._sources.api.delete(job.key, job.uid)
        except ApiError as error:
            if not error.outdated:
                self._timers.after(
                    job.key, _RETRY_SECONDS, lambda: self.on_change(job, self._sources.cache.get(job.key))
                )


def _run_of(job: Seen) -> Key:
    return job.key.sibling(WORKFLOWS, job.labels.get(JOB_OF_LABEL, ""))
