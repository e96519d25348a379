"""A cluster in memory, for tests of workflows."""

import itertools
from collections.abc import Coroutine, Mapping
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

import orjson

from latchwork.api.amounts import BudgetArgument, budget_field
from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.kinds import KINDS, WORKFLOW
from latchwork.api.manifest import GENERATED_SUFFIX
from latchwork.api.names import API_VERSION, MAX_NAME, SIGNALS, WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.api.signals import APPROVED, REJECTED
from latchwork.api.times import seconds
from latchwork.client.addressing import Recipient, Signal, already_answered, with_last_answer
from latchwork.client.history import family, fork_manifest, listed
from latchwork.client.inputs import json_object
from latchwork.controller.functions.performer import with_functions
from latchwork.errors import ConflictError, WorkflowFailed
from latchwork.files.manifests import parse_manifests, read_manifests
from latchwork.model.checkpoint.status import read_run, run_status
from latchwork.model.definition.plan import plan_of
from latchwork.model.history.finished_steps import FinishedStep
from latchwork.model.history.reader import History, read_history
from latchwork.model.keys import Key, resource_kind
from latchwork.model.snapshot import parse_snapshot, state_in
from latchwork.model.values import Value
from latchwork.model.views.run_status import Status
from latchwork.model.views.stored_run import DEFINITION_VALUE, StoredRun
from latchwork.store.cluster import ClusterStore
from latchwork.testing import admission
from latchwork.testing.actions import Actions
from latchwork.testing.applying import merge_patch
from latchwork.testing.controller import InMemoryController
from latchwork.testing.loop import VirtualLoop
from latchwork.testing.store import Store, StoreApi, patched
from latchwork.worker.worker import Worker

T = TypeVar("T")
_NAMESPACE = "default"
# The API server cuts a long generateName short.
_MAX_STEM = MAX_NAME - len(GENERATED_SUFFIX)
_PLURALS = {kind.name: plural for plural, kind in KINDS.items()}


class _Builder(Protocol):
    def manifests(
        self, input: Any = None, name: str | None = None, *, budget: BudgetArgument | None = None
    ) -> list[Json]: ...


class Sandbox:
    """Runs workflows in memory, in virtual time, for tests.

    Each method returns once nothing more can happen at that instant. Only `advance` and `result` let time pass.

    A run is named as `name`, or outside the default namespace as `namespace/name`. With `replay_every_step`, a
    function is dropped and replayed after each result, and fails with `CodeChanged` if the replay differs.
    """

    def __init__(
        self,
        workers: Worker | Mapping[str, Worker] | None = None,
        *,
        start: datetime | None = None,
        replay_every_step: bool = False,
    ) -> None:
        self._start = (start or datetime(2030, 1, 1, tzinfo=UTC)).timestamp()
        self._loop, self._numbers = VirtualLoop(), itertools.count(1)
        self._store, self._actions = Store(self._clock), Actions(workers or Worker(), self._loop, replay_every_step)
        self._last_applied: dict[Key, Json] = {}
        self._controller = self._wait(self._make_controller())

    async def _make_controller(self) -> InMemoryController:
        perform = with_functions(self._actions.perform, self._actions.open)
        controller = InMemoryController(StoreApi(self._store), perform, self._clock)
        self._store.watchers.append(lambda event, key, body: self._loop.call_soon(controller.take, event, key, body))
        for key, body in self._store.objects.items():
            controller.take("ADDED", key, body)
        controller.start()
        return controller

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._wait(self._controller.stop())
        self._wait(self._actions.close_channels())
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
        name = metadata.get("name") or f"{metadata.get('generateName', '')[:_MAX_STEM]}{next(self._numbers)}"
        is_ours = manifest["apiVersion"] == API_VERSION
        if is_ours and kind not in _PLURALS:
            raise LatchworkError(f"{name}: there is no kind {kind}")
        plural = _PLURALS[kind] if is_ours else resource_kind(manifest["apiVersion"], kind)
        if is_ours:
            admission.check_schema(KINDS[plural], manifest | {"metadata": metadata | {"name": name}})
            manifest = manifest | {"spec": manifest.get("spec") or {}}
        key = Key(plural, metadata.get("namespace", _NAMESPACE), name)
        if stored := self._store.get(key):
            self._patch(key, stored, merge_patch(self._last_applied.get(key, {}), stored, manifest))
        else:
            self._store.create(key, manifest | {"metadata": metadata})
        self._last_applied[key] = deepcopy(manifest)
        return str(name)

    def _patch(self, key: Key, stored: Json, changes: Json) -> None:
        if key.kind in KINDS:
            admission.admit(KINDS[key.kind], stored, patched(stored, changes))
        self._store.patch(key, None, changes)

    def dispatch(
        self, builder: _Builder, input: Any = None, *, name: str | None = None, budget: BudgetArgument | None = None
    ) -> str:
        """Starts a builder's run and returns its name: the one given, or else a generated one."""
        *_, run = [self._apply(manifest) for manifest in builder.manifests(input, name, budget=budget)]
        self._loop.run_for(0)
        return run

    def advance(self, duration: str) -> None:
        """Lets time pass, written like `90s` or `24h`."""
        self._loop.pass_time(seconds(duration) + 0.001)

    def result(self, run: str, within: str = "30d") -> Json:
        """Lets time pass until the run has ended. Returns its state if it completed, and raises if not."""
        key = _key(run)

        def stop_at_the_end(*_: object) -> None:
            if (snapshot := self._controller.cache.get(key)) is None or snapshot.final:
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
        return self._open(_key(run), state_in(self._body(run)["status"]))

    def history(self, run: str, *, failed: bool = False, tree: bool = False) -> list[FinishedStep]:
        """Returns every finished step and item, oldest first. `tree` adds those of the runs that it started."""
        others = [self._body(name) for name in self.names() if tree and _key(name).namespace == _key(run).namespace]
        return listed([self._history(body) for body in family(self._body(run), others)], failed)

    def fork(self, run: str, step: str, input: Any = None, *, name: str | None = None) -> str:
        """Starts a new run at a step of this one, and returns its name."""
        overlay = {} if input is None else json_object(input, "input")
        created = self._apply(fork_manifest(self._history(self._body(run)), step, overlay, name))
        self._loop.run_for(0)
        return _key(run).sibling(WORKFLOWS, created).reference(_NAMESPACE)

    def _history(self, body: Json) -> History:
        return self._wait(read_history(body, None, ClusterStore(StoreApi(self._store), self._controller.timers)))

    def _open(self, run: Key, value: Value) -> Json:
        self._wait(ClusterStore(StoreApi(self._store), self._controller.timers).load(run.namespace, value))
        return value.data

    def names(self) -> list[str]:
        """Returns the names of all runs, children included."""
        return sorted(key.reference(_NAMESPACE) for key in self._store.objects if key.kind == WORKFLOWS)

    def _body(self, run: str) -> Json:
        body, entry = self._store.get(_key(run)), self._controller.reconciler.tracked_objects.get(_key(run))
        if body is None:
            raise LatchworkError(f"there is no run named {run}, only: {', '.join(self.names()[:10]) or 'none'}")
        if entry and entry.record and entry in self._controller.reconciler.progress:
            # Show the record in memory, because progress is stored after a delay and no time has passed.
            body["status"] = orjson.loads(orjson.dumps(run_status(entry.record, entry.latest.created)))
        return body

    def signal(
        self, run: str, name: str, data: Json | None = None, *, step: str | None = None, by: str | None = None
    ) -> None:
        """Addresses and refuses an answer as the SDK does. The run need not exist yet."""
        key, signal = _key(run), Signal(name, data, step, by)
        self.apply(self._addressed(run, signal) if self._store.get(key) else signal.manifest(key))
        # Let enough time pass for the operator to bind the signal to its run.
        self._loop.pass_time(0.01)

    def _addressed(self, run: str, signal: Signal) -> Json:
        key, body = _key(run), self._body(run)
        snapshot = parse_snapshot(WORKFLOWS, body)
        record = read_run(snapshot, body["status"])
        copied = record.values.get(DEFINITION_VALUE)
        definition = self._open(key, copied) if copied else body["spec"]
        plan = plan_of(definition) if record.started_at and "templateName" not in definition else None
        stored = StoredRun(snapshot, record, plan)
        recipient, state = Recipient(stored), {}
        if gate := recipient.correlating_gate(signal):
            wanted = stored.input_of(gate.frame)
            state = wanted.assemble([self._open(key, value) for value in wanted.values])
        try:
            manifest = recipient.address(signal, state)
        except ConflictError as refusal:
            earlier = [s for s in self._store.list(SIGNALS, key.namespace) if s["spec"]["workflowName"] == key.name]
            raise with_last_answer(refusal, earlier) from None
        if first := self._store.get(key.sibling(SIGNALS, manifest["metadata"].get("name", ""))):
            raise already_answered(manifest, first)
        return manifest

    def approve(self, run: str, data: Json | None = None, *, step: str | None = None, by: str | None = None) -> None:
        self.signal(run, APPROVED, data, step=step, by=by)

    def reject(self, run: str, data: Json | None = None, *, step: str | None = None, by: str | None = None) -> None:
        self.signal(run, REJECTED, data, step=step, by=by)

    def cancel(self, run: str) -> None:
        self._switch(run, cancel=True)

    def suspend(self, run: str) -> None:
        self._switch(run, suspend=True)

    def resume(self, run: str) -> None:
        self._switch(run, suspend=False)

    def set_budget(self, run: str, budget: BudgetArgument) -> None:
        """Changes the limits of these units, as `kubectl patch` does."""
        self._switch(run, budget=budget_field(budget))

    def retry(self, run: str) -> None:
        self._switch(run, retryGeneration=self._body(run)["spec"].get("retryGeneration", 0) + 1)

    def delete(self, run: str, *, force: bool = False) -> None:
        """Deletes as kubectl does: a run that owes a compensation or `finally` needs `force`."""
        admission.admit(WORKFLOW, self._body(run), None, {"gracePeriodSeconds": 0} if force else {})
        self._store.delete(_key(run))
        self._loop.run_for(0)

    def _switch(self, run: str, **spec: object) -> None:
        self._patch(_key(run), self._body(run), {"spec": spec})
        self._loop.run_for(0)


def _key(run: str) -> Key:
    return Key(WORKFLOWS, _NAMESPACE, "").resolve(run)
