"""Submits manifests, and follows their runs and groups to the end."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.manifest import KINDS_BY_NAME
from latchwork.api.names import GROUP_LABEL, GROUPS, PARENT_LABEL, TEMPLATES, WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.cli.options import as_shown, print_data, print_object
from latchwork.cli.views.run import ProgressView
from latchwork.client.connection import Connection
from latchwork.client.submission import submit
from latchwork.errors import ForbiddenError
from latchwork.kube.informer import EventQueue, Informer
from latchwork.kube.watch import SYNCED
from latchwork.model.keys import Key
from latchwork.model.views.run_status import Status

# With more runs than this, one watch of the namespace is cheaper than one for each.
_MAX_SINGLE_WATCHES = 8


async def submit_only(connection: Connection, manifests: list[Json], output: str | None) -> None:
    await _require_templates(connection, manifests)
    submitted = await submit(connection, manifests)
    runs = [body for body in submitted if _key(connection, body).kind in (WORKFLOWS, GROUPS)]
    if output and len(runs) == 1:
        print_object(runs[0], output)
    elif output:
        print_data({"apiVersion": "v1", "kind": "List", "items": list(map(as_shown, runs))}, output)
    else:
        print("\n".join(body["metadata"]["name"] for body in runs))


async def submit_and_follow(
    connection: Connection, manifests: list[Json], patience: float | None, output: str | None
) -> bool:
    """Follows the runs and groups to their end, prints their states, and returns whether all completed."""
    await _require_templates(connection, manifests)
    keys = [key for manifest in manifests if (key := _key(connection, manifest)).kind in (WORKFLOWS, GROUPS)]
    with ProgressView() as view:
        ended = await _Follower(connection, keys, view).follow(manifests, patience)
    states = {key.reference(connection.namespace): await _result(connection, key, ended[key]) for key in keys}
    print_data(states if len(states) > 1 else next(iter(states.values())), output)
    return all(body["status"]["phase"] == Phase.COMPLETED for body in ended.values())


def _key(connection: Connection, manifest: Json) -> Key:
    metadata = manifest["metadata"]
    namespace = metadata.get("namespace") or connection.namespace
    return Key(KINDS_BY_NAME[manifest["kind"]].plural, namespace, metadata.get("name", ""))


async def _require_templates(connection: Connection, manifests: list[Json]) -> None:
    """Refuses a template that does not exist, because a run would wait for a mistyped one for ever."""
    known = {_key(connection, manifest) for manifest in manifests}
    for manifest in manifests:
        key = _key(connection, manifest).sibling(TEMPLATES, manifest["spec"].get("templateName") or "")
        if key.name and key not in known:
            known.add(key)
            with suppress(ForbiddenError):
                await connection.require(TEMPLATES, key.name, key.namespace)


async def _result(connection: Connection, key: Key, body: Json) -> Json:
    if key.kind == WORKFLOWS:
        return await connection.state(body)
    members = await connection.list(WORKFLOWS, labels=f"{GROUP_LABEL}={key.name}", namespace=key.namespace)
    return {
        member["metadata"]["name"]: await connection.state(member)
        for member in members
        if member.get("status", {}).get("phase") == Phase.COMPLETED and body["metadata"]["uid"] in _owners(member)
    }


def _owners(body: Json) -> set[str]:
    return {owner["uid"] for owner in body.get("metadata", {}).get("ownerReferences", ())}


class _Follower:
    def __init__(self, connection: Connection, keys: list[Key], view: ProgressView) -> None:
        self._connection, self._keys, self._view = connection, dict.fromkeys(keys), view
        self._events = EventQueue()
        self._uids: dict[Key, str] = {}
        self._ended: dict[Key, Json] = {}

    async def follow(self, manifests: list[Json], patience: float | None) -> dict[Key, Json]:
        tasks: list[asyncio.Task[None]] = []
        try:
            async with asyncio.timeout(patience), AsyncExitStack() as subscriptions:
                # The watches start first, so that nothing is submitted that could not be followed.
                await self._start_watches(subscriptions)
                await self._submit(manifests)
                tasks += (asyncio.create_task(self._watch_groups(each)) for each in self._parents())
                while len(self._ended) < len(self._keys):
                    self._take(*await self._events.get())
                await self._show_last_counts()
        except TimeoutError:
            raise LatchworkError(f"gave up waiting: {self._left_behind() or 'the cluster did not answer'}") from None
        except asyncio.CancelledError:
            self._view.note(self._left_behind())
            raise
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        return self._ended

    async def _submit(self, manifests: list[Json]) -> None:
        for body in await submit(self._connection, manifests):
            if (key := _key(self._connection, body)) in self._keys:
                self._uids[key] = body["metadata"]["uid"]
                if "phase" in body.get("status", {}):
                    self._view.note(f"{key.name} exists already, so it is not started again")
                self._take("ADDED", body)

    def _left_behind(self) -> str:
        names = [key.name for key in self._uids if key not in self._ended]
        return f"not stopped: {', '.join(names)}; see `latchwork why {names[0]}`" if names else ""

    def _watches(self) -> Iterator[tuple[str, str, str]]:
        names = defaultdict(list)
        for key in self._keys:
            names[key.kind, key.namespace].append(f"metadata.name={key.name}")
        for (kind, namespace), fields in names.items():
            yield from ((kind, namespace, each) for each in (fields if len(fields) <= _MAX_SINGLE_WATCHES else [""]))

    def _parents(self) -> set[str]:
        return {key.namespace for key in self._keys if key.kind == WORKFLOWS}

    def _started_groups(self, namespace: str) -> str:
        names = [key.name for key in self._keys if (key.kind, key.namespace) == (WORKFLOWS, namespace)]
        return f"{PARENT_LABEL} in ({','.join(names)})" if len(names) <= _MAX_SINGLE_WATCHES else PARENT_LABEL

    async def _start_watches(self, subscriptions: AsyncExitStack) -> None:
        """Return once every watch has listed its objects."""
        unsynced = 0
        for kind, namespace, fields in self._watches():
            informer = Informer(self._connection.watch(kind, fields=fields, namespace=namespace))
            await subscriptions.enter_async_context(informer.subscribe(self._events))
            unsynced += 1
        while unsynced:
            change, _ = await self._events.get()
            unsynced -= change == SYNCED

    async def _watch_groups(self, namespace: str) -> None:
        """Shows a bar for each group that the runs start. A user who may not read groups gets no bars."""
        with suppress(LatchworkError):
            async for _, body in self._connection.watch(
                GROUPS, labels=self._started_groups(namespace), namespace=namespace
            ):
                self._show_group(body)

    async def _show_last_counts(self) -> None:
        for namespace in self._parents():
            with suppress(LatchworkError):
                labels = self._started_groups(namespace)
                for body in await self._connection.list(GROUPS, labels=labels, namespace=namespace):
                    self._show_group(body)

    def _show_group(self, body: Json) -> None:
        if not _owners(body).isdisjoint(self._uids.values()):
            self._view.show_members(body)

    def _take(self, change: str, body: Json) -> None:
        metadata, key = body["metadata"], _key(self._connection, body)
        if self._uids.get(key) != metadata["uid"] or key in self._ended:
            return
        if Status.of(body).final:
            self._ended[key] = body
        elif change == "DELETED":
            raise LatchworkError(f"{key.name} was deleted before it finished")
        self._view.show(key.reference(self._connection.namespace), body)
        if key.kind == GROUPS:
            self._view.show_members(body)
