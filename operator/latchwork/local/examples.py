"""Runs example manifests on an embedded cluster and follows them to their end."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.names import API_VERSION, GROUP, GROUPS, WORKFLOWS
from latchwork.api.phases import FINAL, Phase
from latchwork.client.connection import Connection
from latchwork.kube.informer import EventQueue, Informer
from latchwork.kube.watch import SYNCED
from latchwork.local.cluster import Cluster

EXPECTED_PHASE = f"{GROUP}/demo-expect"
# How long to keep watching after the file's own runs end, to see their children finish or be cancelled.
_LINGER_SECONDS = 1
_CHECK_SECONDS = 0.2
_KINDS = {WORKFLOWS: "Workflow", GROUPS: "WorkflowGroup"}


def examples_folder() -> Path:
    """Inside the package when it comes from a wheel; beside the source root in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "examples" if (package / "examples").is_dir() else package.parents[1] / "examples"


@dataclass(frozen=True)
class Run:
    """A Workflow or WorkflowGroup, as last seen."""

    body: Json

    @property
    def kind(self) -> str:
        return str(self.body["kind"])

    @property
    def name(self) -> str:
        return str(self.body["metadata"]["name"])

    @property
    def status(self) -> Json:
        return self.body.get("status") or {}

    @property
    def phase(self) -> str:
        return str(self.status.get("phase", Phase.PENDING))

    @property
    def expected_phase(self) -> str:
        return str(self.body["metadata"].get("annotations", {}).get(EXPECTED_PHASE, Phase.COMPLETED))


@dataclass
class Example:
    """One manifest file. `applied` lists the file's own runs in order, and `runs` also holds their descendants."""

    file: Path
    runs: dict[tuple[str, str], Run] = field(default_factory=dict)
    applied: list[tuple[str, str]] = field(default_factory=list)

    def title(self) -> str:
        lines = self.file.read_text(encoding="utf-8-sig", errors="replace").splitlines()
        return next((line.lstrip("# ") for line in lines if line.startswith("#")), self.file.stem)

    def own_runs(self) -> list[Run]:
        return [self.runs[key] for key in self.applied]

    def surprises(self) -> list[Run]:
        return [run for run in self.own_runs() if run.phase != run.expected_phase]

    def follow(self, cluster: Cluster, namespace: str, timeout_seconds: float) -> Iterator[Run]:
        """Apply the file and yield every change, until its own runs are final or the time is up."""
        cluster.client.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}})
        changes = self._changes(cluster, namespace, timeout_seconds)

        async def next_change() -> Run | None:
            return await anext(changes, None)

        with asyncio.Runner() as runner:
            while run := runner.run(next_change()):
                yield run

    async def _changes(self, cluster: Cluster, namespace: str, timeout_seconds: float) -> AsyncGenerator[Run, None]:
        events = EventQueue()
        async with Connection(namespace, kubeconfig=cluster.kubeconfig) as connection, AsyncExitStack() as watches:
            for plural in _KINDS:
                await watches.enter_async_context(Informer(connection.watch(plural)).subscribe(events))
            await asyncio.to_thread(self._apply, cluster, namespace)
            deadline = time.monotonic() + timeout_seconds
            while not _are_final(self.runs.values()) and time.monotonic() < deadline:
                if _are_final(self.own_runs()):
                    deadline = min(deadline, time.monotonic() + _LINGER_SECONDS)
                cluster.check()
                try:
                    async with asyncio.timeout(_CHECK_SECONDS):
                        change, body = await events.get()
                except TimeoutError:
                    continue
                if change != SYNCED:
                    run = Run(body)
                    self.runs[run.kind, run.name] = run
                    yield run

    def _apply(self, cluster: Cluster, namespace: str) -> None:
        # Apply server-side, because the API server delays a plain create by 2 s while a CRD is under 5 s old.
        done = cluster.kubectl("apply", "--server-side", "--namespace", namespace, "--filename", self.file, "-o=json")
        if done.returncode:
            raise LatchworkError(f"cannot apply {self.file}: {' '.join(done.stderr.split())}")
        reply = json.loads(done.stdout)
        runs = [Run(body) for body in reply.get("items", [reply]) if _is_run(body)]
        self.runs = {(run.kind, run.name): run for run in runs}
        self.applied = list(self.runs)
        if not self.applied:
            raise LatchworkError(f"{self.file} holds no Workflow or WorkflowGroup to run")


def _is_run(body: Json) -> bool:
    return body["apiVersion"] == API_VERSION and body["kind"] in _KINDS.values()


def _are_final(runs: Iterable[Run]) -> bool:
    return all(run.phase in FINAL for run in runs)
