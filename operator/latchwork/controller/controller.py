"""Assembles the controller. Its owner feeds the cache, and calls `start` once every kind has been listed."""

import asyncio
import time
from collections.abc import Awaitable, Collection
from contextlib import suppress

from latchwork.api.names import QUEUES
from latchwork.controller.cache.descendants import DescendantIndex
from latchwork.controller.cache.endings import Endings
from latchwork.controller.cache.labels import Labels
from latchwork.controller.cache.namespace_storage import DEFAULT_LIMIT, NamespaceStorage
from latchwork.controller.cache.objects import Cache
from latchwork.controller.cache.resources import Resources
from latchwork.controller.cache.signals import Signals
from latchwork.controller.cache.spending import SpendingIndex
from latchwork.controller.cleanup.chunks import ChunkCollector
from latchwork.controller.cleanup.ttl import TtlCleaner
from latchwork.controller.jobs.claim_cleanup import ClaimCleanup
from latchwork.controller.jobs.cleanup import JobCleanup
from latchwork.controller.jobs.runner import Jobs
from latchwork.controller.queues.arbiter import Arbiter
from latchwork.controller.reconcile.deadlocks import Deadlocks
from latchwork.controller.reconcile.executor import Noter, Performer
from latchwork.controller.reconcile.expressions import Expressions
from latchwork.controller.reconcile.lookups import Sources
from latchwork.controller.reconcile.reconciler import Reconciler
from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.controller.scheduling.queue import Queue
from latchwork.controller.scheduling.timers import Clock, Timers
from latchwork.engine.effects import Outcome, Perform
from latchwork.kube.api import Api
from latchwork.model.snapshot import Snapshot
from latchwork.store.cluster import ClusterStore

_STORE_SUMS_SECONDS, _RECHECK_SECONDS = 2, 0.02


class Controller:
    """The cache, the work queue and the reconciler, with the cleaners that listen to them."""

    # The parts that use a clock, a process or a watch of their own. The in-memory controller replaces them.
    timers_type, expressions_type, resources_type = Timers, Expressions, Resources

    def __init__(
        self,
        api: Api,
        perform: Performer,
        clock: Clock = time.time,
        namespaces: Collection[str] = (),
        storage_limit: int = DEFAULT_LIMIT,
    ) -> None:
        self.namespace_storage = NamespaceStorage(storage_limit)
        self.cache, self.queue, self.timers = Cache(), Queue(), self.timers_type(clock)
        descendant_index, labels = DescendantIndex(self.cache), Labels()
        self._expressions, signals = self.expressions_type(), Signals(api, self.cache, self.queue, self.timers)
        self.resources = self.resources_type(api, self.cache, self.timers)
        self.endings = Endings(self.cache, labels, self.timers)
        self._spending = spending = SpendingIndex(descendant_index)
        self.arbiter = Arbiter(api, self.queue, self.timers)
        sources = Sources(
            self.resources,
            api,
            self.cache,
            descendant_index,
            self.queue,
            ClusterStore(api, self.timers),
            signals,
            labels,
            namespaces,
            self._expressions,
            self.namespace_storage,
            self.endings,
            spending,
            self.arbiter,
        )
        collector = ChunkCollector(api, self.cache, self.queue, self.timers)
        self.reconciler = Reconciler(sources, self.timers, collector, self.arbiter.paced(self._perform))
        job_cleanup = JobCleanup(sources, self.reconciler, self.timers)
        self._call_worker, self._jobs = perform, Jobs(sources, job_cleanup)
        ttl_cleaner = TtlCleaner(sources, self.reconciler, self.timers)
        self.cache.listeners += [
            descendant_index.on_change,
            spending.on_change,
            self.reconciler.on_change,
            self.arbiter.on_change,
            collector.on_change,
            ttl_cleaner.on_change,
        ]
        self.cache.listeners += [signals.on_change, job_cleanup.on_change, self._jobs.on_change]
        self.cache.listeners += [ClaimCleanup(sources, self.timers).on_change]
        self.cache.listeners += [labels.on_change, self.namespace_storage.on_change, self.endings.on_change]
        signals.notify = labels.notify = self.namespace_storage.notify = self.reconciler.notify
        self.endings.notify, self.endings.on_released = self.reconciler.notify, ttl_cleaner.release
        spending.revisit = self.reconciler.revisit
        self.arbiter.wake, self.arbiter.is_driven = self.reconciler.wake_by_key, self._is_driven
        self.resources.waiters = self.reconciler.watches.sources
        self.reconciler.observers += [
            Deadlocks(self.reconciler, self.timers, self.arbiter).observe,
            ttl_cleaner.observe,
            job_cleanup.observe,
        ]

    def _is_driven(self, snapshot: Snapshot) -> bool:
        """Whether a decision has taken this version of the object into account, or goes on from an earlier one."""
        tracked = self.reconciler.tracked_objects.get(snapshot.key)
        return tracked is not None and (tracked.record is not None or snapshot.version <= tracked.version)

    def _perform(self, effect: Perform, note: Noter) -> Awaitable[Outcome]:
        return (self._jobs.perform if effect.action.job else self._call_worker)(effect, note)

    def start(self) -> None:
        self.reconciler.is_catching_up = False
        self.queue.open()
        self.arbiter.open(list(self.cache.of_kind(QUEUES)))

    async def store_sums(self) -> None:
        """Before a planned stop, brings each run's sums up to date, as a child may be deleted before the next start."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_STORE_SUMS_SECONDS):
                while self.queue.is_open and (runs := self._runs_with_sums_to_store()):
                    for tracked in runs:
                        self.reconciler.progress.hurry(tracked)
                    await asyncio.sleep(_RECHECK_SECONDS)

    def _runs_with_sums_to_store(self) -> list[TrackedObject]:
        runs = map(self.reconciler.tracked_objects.get, self._spending.behind())
        return [tracked for tracked in runs if tracked and not tracked.latest.is_left_alone]

    async def stop(self) -> None:
        await self.queue.stop()
        self.timers.stop()
        await self._expressions.close()
