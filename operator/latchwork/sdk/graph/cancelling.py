"""Cancels a run and all that it started. What it only waits for belongs to others, and is left alone."""

import asyncio
from contextlib import suppress

from latchwork.api.children import StartsChildren
from latchwork.api.names import GROUP_LABEL, GROUPS, PARENT_LABEL, WORKFLOWS
from latchwork.engine import fates
from latchwork.engine.plan import STEPS
from latchwork.engine.seen import Key, Seen
from latchwork.sdk.connection import Connection
from latchwork.sdk.errors import NotFoundError
from latchwork.sdk.graph.model import Change, NodeKind
from latchwork.sdk.graph.reader import Reader, started_by
from latchwork.sdk.graph.runs import Run, may_start, plan_for
from latchwork.sdk.graph.waits import member_fates

# An operator that does not answer in this time is down, and starts nothing either.
_NOTICE_SECONDS, _POLL_SECONDS = 3, 0.05
# How many steps into `finally` a child is still known to be part of the cleaning up.
_FINALLY_ENTRIES = 256


async def cancel_tree(connection: Connection, name: str) -> list[Change]:
    """From the top down: a parent whose child was cancelled first would fail instead."""
    reader = Reader(connection)
    changes: list[Change] = []
    level = [await reader.root(name)]
    met = {level[0].key}
    while level:
        cancelled = [seen for seen in level if _is_at_work(seen)]
        changes += filter(None, await asyncio.gather(*(_cancel(connection, seen) for seen in cancelled)))
        parents, spared = await _parents(reader, level)
        await _until_noticed(connection, [seen for seen in cancelled if seen.id in parents])
        keys = [key for key in await _children(connection, parents) if key not in met and key.name not in spared]
        met.update(keys)
        level = [seen for seen in await asyncio.gather(*map(reader.see, keys)) if seen]
        for key in reader.forbidden.intersection(keys):
            await connection.require(key.kind, key.name, key.namespace)
    return changes


def _is_at_work(seen: Seen) -> bool:
    """A group that is decided may still have members."""
    return not seen.final or bool(seen.group and fates.count(member_fates(seen), fates.ACTIVE, fates.UNBORN))


async def _cancel(connection: Connection, seen: Seen) -> Change | None:
    key = seen.key
    with suppress(NotFoundError):
        await connection.patch(key.kind, key.name, {"metadata": {"uid": seen.uid}, "spec": {"cancel": True}})
        return Change(NodeKind.GROUP if seen.group else NodeKind.RUN, key.name, key.namespace)
    return None


async def _parents(reader: Reader, level: list[Seen]) -> tuple[dict[str, Seen], set[str]]:
    """Those with something below them that the operator will not cancel by itself, by ID. And whom to spare."""
    parents, spared = {}, set[str]()
    for seen in level:
        run = None if seen.group else await Run.of(reader, seen)
        if may_start(run.plan if run else await plan_for(reader, seen)):
            parents[seen.id] = seen
        if run and run.plan and not seen.final:
            # Cancelling does not stop `finally`, so it must not stop what that starts.
            first = run.record.entries + (run.record.section == STEPS)
            starters = (step for step in run.plan.finally_steps if isinstance(step.body, StartsChildren))
            spared.update(run.child_name(step, first + later) for step in starters for later in range(_FINALLY_ENTRIES))
    return parents, spared


async def _until_noticed(connection: Connection, cancelled: list[Seen]) -> None:
    """Until then they may start another child."""
    for seen in cancelled:
        try:
            async with asyncio.timeout(_NOTICE_SECONDS):
                while not await _has_noticed(connection, seen.key):  # noqa: ASYNC110
                    await asyncio.sleep(_POLL_SECONDS)
        except TimeoutError:
            return


async def _has_noticed(connection: Connection, key: Key) -> bool:
    body = await connection.get(key.kind, key.name)
    return body is None or body.get("status", {}).get("observedGeneration") == body["metadata"]["generation"]


async def _children(connection: Connection, parents: dict[str, Seen]) -> list[Key]:
    """At most three lists, however many parents there are."""
    found = []
    for label, of_kind, kinds in ((PARENT_LABEL, WORKFLOWS, (GROUPS, WORKFLOWS)), (GROUP_LABEL, GROUPS, (WORKFLOWS,))):
        names = [seen.key.name for seen in parents.values() if seen.key.kind == of_kind]
        selector = f"{label}={names[0]}" if len(names) == 1 else label
        for kind in kinds if names else ():
            listed = (each["metadata"] for each in await connection.list(kind, labels=selector, metadata_only=True))
            found += [Key(kind, meta["namespace"], meta["name"]) for meta in listed if started_by(meta) in parents]
    return found
