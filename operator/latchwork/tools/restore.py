"""Puts a backup's objects back under new UIDs. Runs know each other by the IDs in their checkpoints, which stay."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

import orjson

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.failures import Unreadable
from latchwork.api.kinds import KINDS
from latchwork.api.names import (
    API_VERSION,
    CHUNKS,
    CRONS,
    GROUPS,
    QUEUES,
    RESTORED_ANNOTATION,
    TEMPLATES,
    TRIGGERS,
    WORKFLOWS,
)
from latchwork.api.phases import Phase
from latchwork.client.connection import Connection
from latchwork.client.kinds import kind_of
from latchwork.errors import ConflictError
from latchwork.kube.client import METADATA, object_path
from latchwork.model.checkpoint.cron_record import CronRecord, cron_status
from latchwork.model.checkpoint.integrity import checkpoint_in, with_checkpoint
from latchwork.model.checkpoint.record import GroupRecord, RunRecord
from latchwork.model.checkpoint.status import group_status, run_status
from latchwork.model.checkpoint.trigger_record import TriggerRecord, trigger_status
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot, parse_snapshot
from latchwork.model.views.stored_run import StoredRun
from latchwork.tools.backup import Backup

_AT_ONCE = 16
_FIRST_STATUS: dict[str, Callable[[Snapshot], Json]] = {
    WORKFLOWS: lambda snapshot: run_status(RunRecord(id=snapshot.id), snapshot.created),
    GROUPS: lambda snapshot: group_status(GroupRecord(id=snapshot.id), snapshot.created),
    CRONS: lambda snapshot: cron_status(CronRecord(id=snapshot.id), snapshot.created),
    TRIGGERS: lambda snapshot: trigger_status(TriggerRecord(id=snapshot.id), snapshot.created),
}


async def put_back(connection: Connection, backup: Backup, namespace: str | None = None) -> int:
    """Restores a backup, and returns how many objects it created. An interrupted restore can be run again."""
    if namespace and len({body["metadata"]["namespace"] for body in backup.objects}) > 1:
        raise LatchworkError("the backup is of several namespaces, so it cannot go into one: leave out --namespace")
    return await _Restore(connection, backup, namespace).run()


def runs_that_had_files(backup: Backup, namespace: str | None = None) -> list[str]:
    """The runs that had begun, may go on, and have a workspace, each as namespace/name."""
    found = []
    for body in backup.objects:
        if kind_of(body).plural == WORKFLOWS and "checkpoint" in body.get("status", ()):
            run = StoredRun.of(_see(body, namespace, keep_body=True))
            if run.plan and run.plan.definition.workspace and (run.record.resume or not run.snapshot.final):
                found.append(f"{run.snapshot.key.namespace}/{run.snapshot.key.name}")
    return found


class _Restore:
    def __init__(self, connection: Connection, backup: Backup, namespace: str | None) -> None:
        self._connection, self._revision = connection, backup.revision
        # The saved objects, by the UIDs that they had.
        self._saved = {body["metadata"]["uid"]: body for body in backup.objects}
        self._snapshots = {uid: _see(body, namespace) for uid, body in self._saved.items()}
        self._stored: dict[str, Json] = {}

    async def run(self) -> int:
        await self._find_existing()
        missing = self._saved.keys() - self._stored.keys()
        # Owners come first, or the garbage collector would take what they own. Chunks come after all that use them.
        chunks = {uid for uid in missing if self._snapshots[uid].key.kind == CHUNKS}
        waiting = missing - chunks
        while waiting:
            ready = {uid for uid in waiting if all(owner["uid"] not in waiting for owner in self._owners(uid))}
            await _each(self._create, sorted(ready or waiting, key=lambda uid: self._snapshots[uid].created))
            waiting -= ready or waiting
        await _each(self._create, chunks)
        depths = {uid: each.origin.depth for uid, each in self._snapshots.items() if each.key.kind in _FIRST_STATUS}
        # Ancestors go first, so that no run goes on before the budgets above it are known. Holders go before the rest,
        # so that an operator that is running gives their places to no waiter.
        first = self._holders_and_ancestors()
        # A fork that has yet to begin reads its original, so it goes last.
        turns = {uid: (_is_unbegun_fork(self._saved[uid]), uid not in first, depth) for uid, depth in depths.items()}
        for turn in sorted(set(turns.values())):
            await _each(self._put_status, [uid for uid in turns if turns[uid] == turn])
        return len(missing)

    def _holders_and_ancestors(self) -> set[str]:
        """The runs that hold a place in a queue, and the runs and groups that they descend from."""
        uids, found = {snapshot.id: uid for uid, snapshot in self._snapshots.items()}, set[str]()
        for snapshot in self._snapshots.values():
            uid = uids[snapshot.id] if any(place.taken_at for place in snapshot.places.values()) else None
            while uid and uid not in found:
                found.add(uid)
                uid = uids.get(self._snapshots[uid].origin.by)
        return found

    async def _find_existing(self) -> None:
        """Finds the objects that exist already. A run that has gone on must not get older copies of its relatives."""
        uids = {snapshot.key: uid for uid, snapshot in self._snapshots.items()}
        for kind, namespace in sorted({key[:2] for key in uids}):
            for body in await self._connection.list(kind, namespace=namespace, metadata_only=kind == CHUNKS):
                metadata = body["metadata"]
                if uid := uids.get(Key(kind, namespace, metadata["name"])):
                    is_ours = metadata.get("annotations", {}).get(RESTORED_ANNOTATION) == self._mark(uid)
                    if not is_ours and kind not in (TEMPLATES, QUEUES, CHUNKS):
                        raise ConflictError(
                            f"the {KINDS[kind].name} {namespace}/{metadata['name']} exists, so nothing was restored: "
                            "delete it, or restore elsewhere"
                        )
                    self._stored[uid] = body

    def _mark(self, uid: str) -> str:
        return f"{self._snapshots[uid].id} {self._snapshots[uid].created} {self._revision}"

    def _owners(self, uid: str) -> list[Json]:
        owners: list[Json] = self._saved[uid]["metadata"].get("ownerReferences", [])
        return owners

    async def _create(self, uid: str) -> None:
        body, key = self._saved[uid], self._snapshots[uid].key
        metadata = {
            "name": key.name,
            "namespace": key.namespace,
            "labels": body["metadata"].get("labels", {}),
            "annotations": body["metadata"].get("annotations", {}) | {RESTORED_ANNOTATION: self._mark(uid)},
            "ownerReferences": [
                owner | {"uid": self._stored[owner["uid"]]["metadata"]["uid"]}
                for owner in self._owners(uid)
                if owner["uid"] in self._stored
            ],
        }
        manifest = {"apiVersion": API_VERSION, "kind": body["kind"], "metadata": metadata, "spec": body["spec"]}
        self._stored[uid] = {"metadata": (await self._connection.create(manifest))["metadata"]}

    async def _put_status(self, uid: str) -> None:
        snapshot, stored = self._snapshots[uid], self._stored[uid]
        if stored.get("status", {}).get("checkpoint"):
            return
        status = _status(snapshot, self._saved[uid].get("status", {}), stored["metadata"]["generation"])
        # Use a JSON patch, because a merge patch would drop the nulls in the state.
        patch = [
            {"op": "test", "path": "/metadata/uid", "value": stored["metadata"]["uid"]},
            {"op": "add", "path": "/status", "value": status},
        ]
        path = f"{object_path(snapshot.key)}/status?fieldValidation=Strict"
        with self._connection.explaining(snapshot.key.kind):
            await self._connection.client.request(
                "PATCH", path, orjson.dumps(patch), METADATA, "application/json-patch+json"
            )


def _is_unbegun_fork(body: Json) -> bool:
    return "forkFrom" in body["spec"] and body.get("status", {}).get("phase", Phase.PENDING) == Phase.PENDING


def _see(body: Json, namespace: str | None, keep_body: bool = False) -> Snapshot:
    metadata = body["metadata"] | {"resourceVersion": "0", "namespace": namespace or body["metadata"]["namespace"]}
    return parse_snapshot(kind_of(body).plural, body | {"metadata": metadata}, keep_body)


def _status(snapshot: Snapshot, status: Json, generation: int) -> Json:
    if "checkpoint" not in status and snapshot.unreadable:
        return status
    if "checkpoint" not in status:
        # Store the ID of an object that had not begun, because waiters, signals and its parent may know that ID.
        status = _FIRST_STATUS[snapshot.key.kind](snapshot)
    with suppress(Unreadable):
        saved = checkpoint_in(status)
        # Drop the UID that a waitForResource had pinned, because that object comes back under a new UID too.
        if [frame for frame in saved.get("frames", ()) if frame.get("state", {}).pop("uid", None)]:
            status = with_checkpoint(status, saved)
    observed = {"observedGeneration": generation if status.get("observedGeneration") == snapshot.generation else 0}
    return status | observed | {"conditions": [condition | observed for condition in status.get("conditions", ())]}


async def _each(work: Callable[[str], Awaitable[None]], uids: Iterable[str]) -> None:
    remaining = iter(uids)

    async def drain() -> None:
        for uid in remaining:
            await work(uid)

    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(_AT_ONCE):
                group.create_task(drain())
    except* LatchworkError as errors:
        raise LatchworkError(f"{errors.exceptions[0]}; the restore is incomplete, and can be run again") from None
