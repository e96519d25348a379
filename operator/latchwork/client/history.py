"""Reads the history of a run and of what it started, and writes forks."""

import asyncio
from collections import defaultdict
from functools import partial

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.failures import StepFailure
from latchwork.api.names import API_VERSION, PARENT_LABEL, ROOT_LABEL, WORKFLOWS
from latchwork.client.connection import Connection
from latchwork.errors import DefinitionError
from latchwork.model.checkpoint.log import Archive
from latchwork.model.history.finished_steps import FinishedStep, finished_steps
from latchwork.model.history.fork_point import fork_point, has_own_jobs
from latchwork.model.history.reader import History, read_history
from latchwork.model.values import Value
from latchwork.model.views.stored_run import snapshot_of


class _Chunks:
    """Implements `Storage` with the user's own rights."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def load(self, namespace: str, value: Value) -> None:
        await self._connection.load(value, namespace)

    async def read_archive(self, namespace: str, archive: Archive) -> None:
        pages = map(Value.from_ref, archive.location["pages"])
        read = await asyncio.gather(*(self._connection.load(page, namespace) for page in pages))
        archive.entries = {key: entry for page in read for key, entry in page.items()}


async def history_of(connection: Connection, run: Json) -> History:
    read_again = partial(connection.get, WORKFLOWS, run["metadata"]["name"], run["metadata"]["namespace"])
    return await read_history(run, read_again, _Chunks(connection))


async def steps_of(connection: Connection, run: Json, failed: bool = False, tree: bool = False) -> list[FinishedStep]:
    """The run's finished steps, and with `tree` those of each run that it started, each after its parent's."""
    runs = family(run, await _relatives(connection, run)) if tree else [run]
    histories = await asyncio.gather(*(history_of(connection, each) for each in runs))
    return listed(histories, failed)


def listed(histories: list[History], failed: bool) -> list[FinishedStep]:
    for history in histories[:1]:
        if problem := history.run.snapshot.unreadable or (history.problem if not history.is_whole else ""):
            raise LatchworkError(f"cannot read the history of {history.run.snapshot.key.name}: {problem}")
    return [step for each in histories for step in finished_steps(each) if not failed or step.outcome == "Failed"]


async def _relatives(connection: Connection, run: Json) -> list[Json]:
    own = snapshot_of(WORKFLOWS, run)
    # The children of a run that an earlier release began have no label for their root.
    selectors = f"{ROOT_LABEL}={own.root}", f"{PARENT_LABEL}={own.key.name},!{ROOT_LABEL}"
    return [
        body
        for each in selectors
        for body in await connection.list(WORKFLOWS, labels=each, namespace=own.key.namespace)
    ]


def family(run: Json, candidates: list[Json]) -> list[Json]:
    """The run and its descendants among the candidates, depth first."""
    children: defaultdict[str, list[tuple[str, Json]]] = defaultdict(list)
    for body in sorted(candidates, key=lambda body: (body["metadata"]["creationTimestamp"], body["metadata"]["name"])):
        snapshot = snapshot_of(WORKFLOWS, body)
        children[snapshot.origin.parent].append((snapshot.id, body))
    found, todo = [], [(snapshot_of(WORKFLOWS, run).id, run)]
    while todo:
        run_id, body = todo.pop()
        found.append(body)
        todo += reversed(children.pop(run_id, []))
    return found


def checked_fork_point(history: History, step: str, overlay: Json) -> Json:
    """Refuses here what the operator would fail, so that a mistake leaves no failed run behind."""
    try:
        return fork_point(history, step, overlay, None)
    except StepFailure as failure:
        raise DefinitionError(failure.message) from None


def fork_manifest(history: History, step: str, overlay: Json, name: str | None) -> Json:
    checked_fork_point(history, step, overlay)
    original = history.run.snapshot.key
    source: Json = {"name": original.name, "step": step}
    if overlay and has_own_jobs(history):
        source["allowJobs"] = True
    naming = {"generateName": f"{original.name}-fork-"} if name is None else {"name": name}
    return {
        "apiVersion": API_VERSION,
        "kind": "Workflow",
        "metadata": naming | {"namespace": original.namespace},
        "spec": {"forkFrom": source} | ({"input": overlay} if overlay else {}),
    }
