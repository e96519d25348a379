"""Cancels a run and all that it started, but not what it only waits for or what its `finally` steps start.

A plain cancel makes the operator stop a run's descendants. This also reaches detached ones and those of finished runs.
"""

import asyncio
from contextlib import suppress

from latchwork.api.names import GROUP_LABEL, GROUPS, PARENT_LABEL, WORKFLOWS
from latchwork.api.steps.children import StartsChildren
from latchwork.client.connection import Connection
from latchwork.errors import NotFoundError
from latchwork.model.family import member_states
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.tools.graph.model import Change, NodeKind
from latchwork.tools.graph.reader import GraphReader, origin_of
from latchwork.tools.graph.waits import stored_states

# An operator that does not answer in this time is down, and starts nothing either.
_NOTICE_SECONDS, _POLL_SECONDS = 3, 0.05


async def cancel_tree(connection: Connection, name: str) -> list[Change]:
    """Cancels from the top down, because a parent whose child was cancelled first would fail instead."""
    reader = GraphReader(connection)
    changes: list[Change] = []
    level = [await reader.root(name)]
    met = {level[0].key}
    while level:
        cancelled = [snapshot for snapshot in level if _is_at_work(snapshot)]
        changes += filter(None, await asyncio.gather(*(_cancel(connection, snapshot) for snapshot in cancelled)))
        parents = await _parents(reader, level)
        await _until_noticed(connection, [snapshot for snapshot in cancelled if snapshot.id in parents])
        keys = [key for key in await _children(connection, parents) if key not in met]
        met.update(keys)
        level = [snapshot for snapshot in await asyncio.gather(*map(reader.snapshot, keys)) if snapshot]
        for key in reader.forbidden.intersection(keys):
            await connection.require(key.kind, key.name, key.namespace)
    return changes


def _is_at_work(snapshot: Snapshot) -> bool:
    """Whether a cancel would stop anything. A finished group may still have members at work."""
    return not snapshot.final or bool(
        snapshot.group and member_states.count(stored_states(snapshot), *member_states.OUTSTANDING)
    )


async def _cancel(connection: Connection, snapshot: Snapshot) -> Change | None:
    key = snapshot.key
    with suppress(NotFoundError):
        await connection.patch(key.kind, key.name, {"metadata": {"uid": snapshot.uid}, "spec": {"cancel": True}})
        return Change(NodeKind.GROUP if snapshot.group else NodeKind.RUN, key.name, key.namespace)
    return None


async def _parents(reader: GraphReader, level: list[Snapshot]) -> dict[str, Key]:
    """Returns, by ID, the runs that may have children and the groups whose members may."""
    parents = {}
    for snapshot in level:
        plan = await reader.plan(snapshot) if snapshot.group else (await reader.run(snapshot)).plan
        if plan is None or plan.has_step(StartsChildren):
            parents[snapshot.id] = snapshot.key
    return parents


async def _until_noticed(connection: Connection, cancelled: list[Snapshot]) -> None:
    """Waits until the operator has seen each cancel, because until then a run may start another child."""
    for snapshot in cancelled:
        try:
            async with asyncio.timeout(_NOTICE_SECONDS):
                while not await _has_noticed(connection, snapshot.key):  # noqa: ASYNC110
                    await asyncio.sleep(_POLL_SECONDS)
        except TimeoutError:
            return


async def _has_noticed(connection: Connection, key: Key) -> bool:
    body = await connection.get(key.kind, key.name)
    return body is None or body.get("status", {}).get("observedGeneration") == body["metadata"]["generation"]


async def _children(connection: Connection, parents: dict[str, Key]) -> list[Key]:
    """Returns the children that `finally` did not start. It makes at most three lists for any number of parents."""
    found = []
    for label, of_kind, kinds in ((PARENT_LABEL, WORKFLOWS, (GROUPS, WORKFLOWS)), (GROUP_LABEL, GROUPS, (WORKFLOWS,))):
        names = [parent.name for parent in parents.values() if parent.kind == of_kind]
        selector = f"{label}={names[0]}" if len(names) == 1 else label
        for kind in kinds if names else ():
            for listed in await connection.list(kind, labels=selector, metadata_only=True):
                metadata = listed["metadata"]
                origin = origin_of(metadata)
                if origin.by in parents and not origin.cleanup:
                    found.append(Key(kind, metadata["namespace"], metadata["name"]))
    return found
