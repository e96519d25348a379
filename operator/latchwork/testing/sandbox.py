"""A cluster in memory, for tests of workflows."""

import itertools
from collections.abc import Coroutine, Mapping
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

import orjson
from pydantic import ValidationError

from latchwork.api.base import Json, first_problem
from latchwork.api.errors import LatchworkError
from latchwork.api.kinds import KINDS, WORKFLOW_SIGNAL
from latchwork.api.names import API_VERSION, WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.api.signals import APPROVED, REJECTED
from latchwork.api.times import seconds
from latchwork.controller.storage import Storage
from latchwork.engine.seen import Key, resource_kind, state_in
from latchwork.engine.status import run_status
from latchwork.sdk.errors import WorkflowFailed
from latchwork.sdk.manifests import parse_manifests, read_manifests
from latchwork.sdk.status import Status
from latchwork.sdk.worker import Worker
from latchwork.testing.actions import Actions
from latchwork.testing.applying import merge_patch, refuse_edits
from latchwork.testing.controller import InMemoryController
from latchwork.testing.loop import VirtualLoop
from latchwork.testing.store import Store, StoreApi

T = TypeVar("T")
_NAMESPACE = "default"
_PLURALS = {kind.name: plural for plural, kind in KINDS.items()}


class _Builder(Protocol):
    def manifests(self, input: Any = None, name: str | None = None) -> list[Json]: ...


class Sandbox:
    """Each method returns once all that can happen at that instant has. Only `advance` and `result` let time pass.

    A run is named as `name`, or outside the default namespace as `namespace/name`.
    """

    def __init__(self, workers: Worker | Mapping[str, Worker] | None = None, *, start: datetime | None = None) -> None:
        self._start = (start or datetime(2030, 1, 1, tzinfo=UTC)).timestamp()
        self._loop, self._numbers = VirtualLoop(), itertools.count(1)
        self._store, self._actions = Store(self._clock), Actions(workers or Worker(), self._loop)
        self._last_applied: dict[Key, Json] = {}
        self._controller = self._wait(self._make_controller())

    async def _make_controller(self) -> InMemoryController:
        controller = InMemoryController(StoreApi(self._store), self._actions.perform, self._clock)
        self._store.watchers.append(lambda event, key, body: self._loop.call_soon(controller.take, event, key, body))
        controller.start()
        return controller

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._wait(self._controller.stop())
        self._actions.close()
        self._loop.close()

    def _clock(self) -> float:
        return self._start + self._loop.time()

    def _wait(self, work: Coroutine[Any, Any, T]) -> T:
        task = self._loop.create_task(work)
        self._loop.run_for(0)
        return task.result()

    @property
    def now(self) -> datetime:
        return datetime.fromtimestamp(self._clock(), UTC)

    @property
    def calls(self) -> list[Json]:
        """Every request that a handler was sent, in order, with its name under `handler`."""
        return self._actions.calls

    def apply(self, manifests: Path | str | Json | list[Json]) -> None:
        """Takes a file as a Path, YAML text, or objects. One that exists is changed as by `kubectl apply`."""
        if isinstance(manifests, Path | str):
            manifests = (
                read_manifests(manifests) if isinstance(manifests, Path) else parse_manifests(manifests, "the text")
            )
        for manifest in [manifests] if isinstance(manifests, dict) else manifests:
            self._apply(manifest)
        self._loop.run_for(0)

    def _apply(self, manifest: Json) -> str:
        kind, metadata = manifest["kind"], manifest.get("metadata", {})
        name = metadata.get("name") or f"{metadata.get('generateName', '')}{next(self._numbers)}"
        is_ours = manifest["apiVersion"] == API_VERSION
        if is_ours and kind not in _PLURALS:
            raise LatchworkError(f"{name}: there is no kind {kind}")
        plural = _PLURALS[kind] if is_ours else resource_kind(manifest["apiVersion"], kind)
        try:
            if is_ours:
                KINDS[plural].spec.model_validate(manifest.get("spec"))
        except ValidationError as error:
            raise LatchworkError(f"{kind} {name}: spec: {first_problem(error)}") from None
        key = Key(plural, metadata.get("namespace", _NAMESPACE), name)
        if stored := self._store.get(key):
            refuse_edits(key, stored, manifest)
            self._store.patch(key, None, merge_patch(self._last_applied.get(key, {}), stored, manifest))
        else:
            self._store.create(key, manifest | {"metadata": metadata})
        self._last_applied[key] = deepcopy(manifest)
        return str(name)

    def dispatch(self, builder: _Builder, input: Any = None, *, name: str | None = None) -> str:
        """Starts a builder's run and returns its name: the one given, or else a generated one."""
        *_, run = [self._apply(manifest) for manifest in builder.manifests(input, name)]
        self._loop.run_for(0)
        return run

    def advance(self, duration: str) -> None:
        """Lets time pass, written like `90s` or `24h`."""
        self._loop.pass_time(seconds(duration) + 0.001)

    def result(self, run: str, within: str = "30d") -> Json:
        """Lets time pass until the run has ended. Returns its state if it completed, and raises if not."""
        key = _key(run)

        def stop_at_the_end(*_: object) -> None:
            if (seen := self._controller.cache.get(key)) is None or seen.final:
                self._loop.stop_time()

        self._controller.cache.listeners.append(stop_at_the_end)
        try:
            if not self.status(run).final:
                self._loop.run_for(seconds(within))
        finally:
            self._controller.cache.listeners.remove(stop_at_the_end)
        status = self.status(run)
        if not status.final:
            raise TimeoutError(f"after {within}, {run} is still {status.phase}: {status.message}")
        if status.phase != Phase.COMPLETED:
            raise WorkflowFailed.of(status)
        return self.state(run)

    def status(self, run: str) -> Status:
        return Status.of(self._body(run))

    def state(self, run: str) -> Json:
        state = state_in(self._body(run)["status"])
        self._wait(Storage(StoreApi(self._store), self._controller.timers).load(_key(run).namespace, state))
        return state.data

    def names(self) -> list[str]:
        """Of all runs, children included."""
        return sorted(key.reference(_NAMESPACE) for key in self._store.objects if key.kind == WORKFLOWS)

    def _body(self, run: str) -> Json:
        body, entry = self._store.get(_key(run)), self._controller.reconciler.entries.get(_key(run))
        if body is None:
            raise LatchworkError(f"there is no run named {run}, only: {', '.join(self.names()[:10]) or 'none'}")
        if entry and entry.record and entry in self._controller.reconciler.progress:
            # Progress is stored a little later, and no time has passed.
            body["status"] = orjson.loads(orjson.dumps(run_status(entry.record, entry.latest.created)))
        return body

    def signal(self, run: str, name: str, data: Json | None = None) -> None:
        key = _key(run)
        metadata = {"generateName": "signal-", "namespace": key.namespace}
        spec = {"workflowName": key.name, "name": name, "data": data or {}}
        self.apply({"apiVersion": API_VERSION, "kind": WORKFLOW_SIGNAL.name, "metadata": metadata, "spec": spec})
        # Long enough for the operator to bind it to its run.
        self._loop.pass_time(0.01)

    def approve(self, run: str, data: Json | None = None) -> None:
        self.signal(run, APPROVED, data)

    def reject(self, run: str, data: Json | None = None) -> None:
        self.signal(run, REJECTED, data)

    def cancel(self, run: str) -> None:
        self._switch(run, cancel=True)

    def suspend(self, run: str) -> None:
        self._switch(run, suspend=True)

    def resume(self, run: str) -> None:
        self._switch(run, suspend=False)

    def retry(self, run: str) -> None:
        self._switch(run, retryGeneration=self._body(run)["spec"].get("retryGeneration", 0) + 1)

    def delete(self, run: str) -> None:
        self._store.delete(_key(run), self._body(run)["metadata"]["uid"])
        self._loop.run_for(0)

    def _switch(self, run: str, **spec: object) -> None:
        self._store.patch(_key(run), self._body(run)["metadata"]["uid"], {"spec": spec})
        self._loop.run_for(0)


def _key(run: str) -> Key:
    return Key(WORKFLOWS, _NAMESPACE, "").resolve(run)
