"""Binds each signal to the first run of its name, before any step may take it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from latchwork.api.kinds import WORKFLOW
from latchwork.api.names import API_VERSION, BINDING_ANNOTATION, SIGNALS, WORKFLOWS
from latchwork.controller.cache.index import Index
from latchwork.controller.cache.objects import Cache
from latchwork.controller.scheduling.queue import Priority, Queue
from latchwork.controller.scheduling.timers import Timers
from latchwork.kube.api import Api, ApiError
from latchwork.model.keys import Key, signals_topic
from latchwork.model.snapshot import NOBODY, Snapshot, signal_id

logger = logging.getLogger(__name__)
_RETRY_SECONDS, _REFUSED_RETRY_SECONDS = 1, 10
# After this many failures in a row to bind a signal, the run's timeouts stop waiting for the binding.
_TRIES = 5


class Signals:
    """Indexes signals by the name of the run that they address, and binds them to that run."""

    def __init__(self, api: Api, cache: Cache, queue: Queue, timers: Timers) -> None:
        self._api, self._cache, self._queue, self._timers = api, cache, queue, timers
        self._addressees: Index[Key, Key] = Index()
        # For each unbound signal: how often binding has failed, and the error once that count reaches _TRIES.
        self._failures: Counter[Key] = Counter()
        self._refusals: dict[Key, str] = {}
        self.notify: Callable[[Key], None] = lambda topic: None

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        if new and new.signal:
            run = new.key.sibling(WORKFLOWS, new.signal.workflow)
            self._addressees.add(new.key, [run])
            if new.signal.owner == NOBODY:
                logger.warning("ignoring the signal %s/%s: its %s is damaged", *new.key[1:], BINDING_ANNOTATION)
            if new.signal.owner:
                self._forget_failures(new.key)
                self.notify(signals_topic(run))
            elif self._cache.get(run):
                self._bind_soon(new.key)
        elif old and old.signal:
            self._addressees.keep_only(old.key)
            self._forget_failures(old.key)
            self.notify(signals_topic(old.key.sibling(WORKFLOWS, old.signal.workflow)))
        elif new and not old:
            for key in self._addressees.sources(new.key):
                self._bind_soon(key)

    def sent_to(self, run: Key) -> list[Snapshot] | None:
        """Returns the run's signals, oldest first, or None while one is being bound.

        A signal that cannot be bound carries the error in `message`.
        """
        rows = []
        for key in self._addressees.sources(run):
            signal = self._cache.get(key)
            if signal and signal.signal and signal.signal.owner:
                rows.append((signal.created, signal.signal.sequence, signal))
            elif signal and key in self._refusals:
                rows.append((signal.created, signal.version, replace(signal, message=self._refusals[key])))
            else:
                return None
        return [signal for *_, signal in sorted(rows, key=lambda row: row[:2])]

    async def until_bound(self, run: Key) -> None:
        for pause in (0.005, 0.01, 0.02, 0.05, 0.2, 1):
            if self.sent_to(run) is None:
                await asyncio.sleep(pause)

    async def existing(self, run: Key) -> list[str]:
        """The IDs of the signals for a run, fresh from the API server."""
        listed = await self._api.list(
            SIGNALS, run.namespace, fields=f"spec.workflowName={run.name}", metadata_only=True
        )
        return [signal_id(item["metadata"]["uid"], item["metadata"].get("annotations", {})) for item in listed]

    def _bind_soon(self, key: Key) -> None:
        self._queue.submit(key.namespace, Priority.URGENT, partial(self._bind, key))

    async def _bind(self, key: Key) -> None:
        signal = self._cache.get(key)
        if signal is None or signal.signal is None or signal.signal.owner:
            return
        run = self._cache.get(key.sibling(WORKFLOWS, signal.signal.workflow))
        if run is None:
            return
        try:
            # Check that the cached run still exists. A signal meant for a newer run of the same name would otherwise be
            # bound to the deleted run, and be garbage-collected.
            stored = await self._api.get(run.key, metadata_only=True)
            if stored and stored["metadata"]["uid"] == run.uid:
                await self._api.patch(key, signal.uid, _binding(signal, run))
        except ApiError as error:
            if self._cache.get(key) is signal:
                self._note_failure(key, run.key, error)
            pause = _REFUSED_RETRY_SECONDS if key in self._refusals else _RETRY_SECONDS
            self._timers.after(key, pause, partial(self._bind_soon, key))

    def _note_failure(self, key: Key, run: Key, error: ApiError) -> None:
        self._failures[key] += 1
        if self._failures[key] == _TRIES:
            logger.warning("cannot bind the signal %s/%s to its run: %s", key.namespace, key.name, error)
            self._refusals[key] = str(error)
            self.notify(signals_topic(run))

    def _forget_failures(self, key: Key) -> None:
        self._failures.pop(key, None)
        self._refusals.pop(key, None)


def _binding(signal: Snapshot, run: Snapshot) -> dict[str, object]:
    """Builds the patch that binds a signal to a run.

    The patch records the signal's resourceVersion to order signals by, because creation times are whole seconds.
    """
    owner = {"apiVersion": API_VERSION, "kind": WORKFLOW.name, "name": run.key.name, "uid": run.uid}
    metadata = {
        "resourceVersion": str(signal.version),
        "annotations": {BINDING_ANNOTATION: f"{run.id} {signal.version} {signal.id}"},
        "ownerReferences": [owner],
    }
    return {"metadata": metadata}
