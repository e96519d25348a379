"""The engine's world: answers from the cache at once, and from the API server by way of NotYet."""

import asyncio
from collections import ChainMap
from collections.abc import Awaitable, Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NoReturn, TypeVar

from latchwork.api.amounts import Amounts
from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.names import WORKFLOWS
from latchwork.controller.cache.descendants import DescendantIndex
from latchwork.controller.cache.endings import Endings
from latchwork.controller.cache.labels import Labels
from latchwork.controller.cache.namespace_storage import NamespaceStorage
from latchwork.controller.cache.objects import Cache
from latchwork.controller.cache.resources import Resources
from latchwork.controller.cache.signals import Signals
from latchwork.controller.cache.spending import SpendingIndex
from latchwork.controller.queues import waits
from latchwork.controller.queues.arbiter import Arbiter
from latchwork.controller.reconcile.expressions import Expressions
from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.controller.scheduling.queue import Queue
from latchwork.engine.cluster_view import NeedsLookup
from latchwork.kube.api import Api
from latchwork.model.checkpoint.log import Log
from latchwork.model.family.spending import Budget
from latchwork.model.history.reader import History, read_history
from latchwork.model.keys import Key
from latchwork.model.places import Place
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Value
from latchwork.store.interface import Store

_READS_AT_ONCE = 32
_ASKED = object()
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Sources:
    resources: Resources
    api: Api
    cache: Cache
    descendant_index: DescendantIndex
    queue: Queue
    store: Store
    signals: Signals
    labels: Labels
    namespaces: Collection[str]
    expressions: Expressions
    namespace_storage: NamespaceStorage
    endings: Endings
    spending: SpendingIndex
    arbiter: Arbiter


class Lookups:
    __slots__ = ("_answers", "_sources", "_tracked")

    def __init__(self, sources: Sources, tracked: TrackedObject) -> None:
        self._sources, self._tracked, self._answers = sources, tracked, tracked.answers

    def get(self, key: Key) -> Snapshot | None:
        return self._sources.cache.get(key)

    def is_watched(self, namespace: str) -> bool:
        return not self._sources.namespaces or namespace in self._sources.namespaces

    def labelled(self, topic: Key) -> Collection[Key]:
        return self._sources.labels.under(topic)

    def children(self, namespace: str, maker_id: str) -> Collection[Key]:
        return self._sources.descendant_index.children(namespace, maker_id)

    def descendants(self, ancestor: str, besides: Collection[Key]) -> int:
        return self._sources.descendant_index.descendants(ancestor, besides)

    def spent_below(self, run: Snapshot) -> tuple[Amounts, Amounts] | None:
        return self._sources.spending.spent_below(run)

    def budgets_above(self, run: Snapshot) -> list[Budget]:
        return self._sources.spending.budgets_above(run)

    def is_budget_awaited(self, run: Snapshot) -> bool:
        return self._sources.spending.is_awaited(run)

    def storage_shortage(self, namespace: str) -> str | None:
        return self._sources.namespace_storage.shortage(self._tracked.key)

    def unhandled_endings(self, trigger: Key) -> Collection[Key]:
        return self._sources.endings.backlog(trigger)

    def claim(self, place_id: str, place: Place) -> bool:
        return self._sources.arbiter.claim(self._tracked.key, place_id, place)

    def superseded_by(self, place_id: str) -> str:
        return self._sources.arbiter.superseded_by(self._tracked.key, place_id)

    def lines_awaited(self, place_ids: Sequence[str]) -> Collection[Key]:
        return waits.awaited(self._sources.arbiter, self._tracked.key, place_ids)

    def await_triggers(self, run: Key) -> None:
        endings, version = self._sources.endings, self._tracked.version
        if endings.blocks_retry(run, version):
            raise NeedsLookup(partial(endings.until_retry_is_free, run, version))

    def confirm(self, keys: Collection[Key]) -> None:
        if unconfirmed := [key for key in dict.fromkeys(keys) if ("confirmed", key) not in self._answers]:
            raise NeedsLookup(partial(self._confirm_all, unconfirmed))

    async def _confirm_all(self, keys: list[Key]) -> None:
        for start in range(0, len(keys), _READS_AT_ONCE):
            await asyncio.gather(*map(self._confirm, keys[start : start + _READS_AT_ONCE]))

    async def _confirm(self, key: Key) -> None:
        stored = await self._get(key, metadata_only=True)
        version = stored and int(stored["metadata"]["resourceVersion"])
        # If the cache is behind, the watch is about to bring it up to date. If not, the engine asks again.
        for pause in (0.005, 0.02, 0.1, 0.5, 0):
            cached = self.get(key)
            if (cached.version >= version) if cached and version else not (cached or version):
                self._answers["confirmed", key] = True
                return
            await asyncio.sleep(pause)

    def read(self, key: Key) -> Json | None:
        answer: Json | None = self._answers.get(key, _ASKED)
        if answer is _ASKED:
            self._answers[key] = _ASKED
            raise NeedsLookup(partial(self._read, key))
        return answer

    async def _read(self, key: Key) -> None:
        body = await self._get(key)
        # A change of the object takes the question away. Then only a copy that has seen that change will do.
        cached = self.get(key)
        if key in self._answers or (body and cached and int(body["metadata"]["resourceVersion"]) >= cached.version):
            self._answers[key] = body

    async def _get(self, key: Key, metadata_only: bool = False) -> Json | None:
        request = partial(self._sources.api.get, key, metadata_only)
        return await self._sources.queue.run(self._tracked.key.namespace, self._tracked.priority, request)

    def resource_trouble(self, api_version: str, kind: str) -> str | None:
        return self._sources.resources.trouble(api_version, kind, self._tracked.key.namespace)

    def resource(self, snapshot: Snapshot) -> Json | None:
        return self._sources.resources.body(snapshot)

    def work_aside(self, work: Callable[[], object]) -> None:
        async def fetch() -> None:
            await asyncio.to_thread(work)

        raise NeedsLookup(fetch)

    def evaluate(self, source: str, variables: Json) -> Any:
        return self._sources.expressions.evaluate(source, variables, self._tracked.key.namespace, self._answers)

    def signals(self, run: Key) -> list[Snapshot]:
        signals = self._sources.signals.sent_to(run)
        if signals is None:
            raise NeedsLookup(partial(self._sources.signals.until_bound, run))
        return signals

    def labelled_now(self, namespace: str, selector: str) -> list[Key]:
        listed = self._once(
            "labelled", lambda: self._sources.api.list(WORKFLOWS, namespace, labels=selector, metadata_only=True)
        )
        return [Key(WORKFLOWS, namespace, item["metadata"]["name"]) for item in listed]

    def existing_signals(self, run: Key) -> list[str]:
        return self._once("signals", partial(self._sources.signals.existing, run))

    def _once(self, needed_lookup: str, ask: Callable[[], Awaitable[T]]) -> T:
        async def fetch() -> None:
            self._answers[needed_lookup] = await ask()

        if needed_lookup not in self._answers:
            raise NeedsLookup(fetch)
        answer: T = self._answers[needed_lookup]
        return answer

    def load(self, namespace: str, *values: Value) -> None:
        for value in values:
            if not value.loaded:
                self._from_store(value.parts, partial(self._sources.store.load, namespace, value))

    def read_extension(self, namespace: str, name: str) -> list[Json]:
        return self._once(name, partial(self._sources.store.read_extension, namespace, name))

    def examine_history(self, run: Key, examine: Callable[[History | None], T]) -> T:
        async def read() -> None:
            body = await self._get(run)
            history = await read_history(body, partial(self._get, run), self._sources.store) if body else None
            self._answers["examined"] = await asyncio.to_thread(examine, history)

        if "examined" not in self._answers:
            self._from_store("history", read)
        answer: T = self._answers["examined"]
        return answer

    def read_log(self, namespace: str, log: Log) -> Mapping[str, Any]:
        archive = log.archive
        if archive.entries is None:
            self._from_store(id(archive), partial(self._sources.store.read_archive, namespace, archive))
        return ChainMap(dict(log.tail), archive.entries) if archive.entries else log.tail

    def _from_store(self, name: Hashable, read: Callable[[], Awaitable[None]]) -> NoReturn:
        """Raises NotYet for a read that has not been tried, and the failure of one that has."""
        if failure := self._answers.get(name):
            raise failure

        async def fetch() -> None:
            try:
                await read()
            except StepFailure as failure:
                self._answers[name] = failure

        raise NeedsLookup(fetch)
