"""Cancels a run and all that it started. What it only waits for belongs to others, and is left alone."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from latchwork.api.names import GROUP_LABEL, GROUPS, PARENT_LABEL, WORKFLOWS
from latchwork.api.steps.children import StartsChildren
from latchwork.api.steps.step import Step
from latchwork.client.connection import Connection
from latchwork.errors import NotFoundError
from latchwork.model import member_states
from latchwork.model.checkpoint.frame import FINALLY
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.tools.graph.model import Change, NodeKind
from latchwork.tools.graph.reader import Reader, started_by
from latchwork.tools.graph.runs import Run, may_start, plan_for
from latchwork.tools.graph.waits import stored_states

# An operator that does not answer in this time is down, and starts nothing either.
_NOTICE_SECONDS, _POLL_SECONDS = 3, 0.05


async def cancel_tree(connection: Connection, name: str) -> list[Change]:
    """From the top down: a parent whose child was cancelled first would fail instead."""
    reader = Reader(connection)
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
    """A group that is decided may still have members."""
    return not snapshot.final or bool(
        snapshot.group and member_states.count(stored_states(snapshot), member_states.ACTIVE, member_states.UNBORN)
    )


async def _cancel(connection: Connection, snapshot: Snapshot) -> Change | None:
    key = snapshot.key
    with suppress(NotFoundError):
        await connection.patch(key.kind, key.name, {"metadata": {"uid": snapshot.uid}, "spec": {"cancel": True}})
        return Change(NodeKind.GROUP if snapshot.group else NodeKind.RUN, key.name, key.namespace)
    return None


@dataclass(frozen=True)
class _Parent:
    key: Key
    # Those of the children that its `finally` steps start.
    cleanup_stems: frozenset[str] = frozenset()
    # The names with such a stem that its other steps may have used.
    namesakes: frozenset[str] = frozenset()

    @classmethod
    def of(cls, run: Run) -> "_Parent":
        if run.plan is None:
            return cls(run.snapshot.key)

        def starters(steps: list[Step]) -> dict[str, Step]:
            return {_stem(run.child_name(step, 0)): step for step in steps if isinstance(step.body, StartsChildren)}

        cleanup, record = starters(run.plan.finally_steps), run.record
        alike = [step for stem, step in starters(run.plan.steps).items() if stem in cleanup]
        last = record.last_seq - (record.section == FINALLY and bool(record.frames))
        namesakes = (run.child_name(step, entry) for step in alike for entry in range(1, last + 1))
        return cls(run.snapshot.key, frozenset(cleanup), frozenset(namesakes))

    def spares(self, child: str) -> bool:
        """Cancelling does not stop `finally`, so it must not stop what that starts."""
        return _stem(child) in self.cleanup_stems and child not in self.namesakes


def _stem(child: str) -> str:
    """A child's name says which run and step started it, and ends in a digest of when."""
    return child.rpartition("-")[0]


async def _parents(reader: Reader, level: list[Snapshot]) -> dict[str, _Parent]:
    """Those with something below them that the operator will not cancel by itself, by ID."""
    parents = {}
    for snapshot in level:
        run = None if snapshot.group else await Run.of(reader, snapshot)
        if may_start(run.plan if run else await plan_for(reader, snapshot)):
            parents[snapshot.id] = _Parent.of(run) if run else _Parent(snapshot.key)
    return parents


async def _until_noticed(connection: Connection, cancelled: list[Snapshot]) -> None:
    """Until then they may start another child."""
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


async def _children(connection: Connection, parents: dict[str, _Parent]) -> list[Key]:
    """Less those that clean up. At most three lists, however many parents there are."""
    found = []
    for label, of_kind, kinds in ((PARENT_LABEL, WORKFLOWS, (GROUPS, WORKFLOWS)), (GROUP_LABEL, GROUPS, (WORKFLOWS,))):
        names = [parent.key.name for parent in parents.values() if parent.key.kind == of_kind]
        selector = f"{label}={names[0]}" if len(names) == 1 else label
        for kind in kinds if names else ():
            for listed in await connection.list(kind, labels=selector, metadata_only=True):
                metadata = listed["metadata"]
                parent = parents.get(started_by(metadata) or "")
                if parent and not parent.spares(metadata["name"]):
                    found.append(Key(kind, metadata["namespace"], metadata["name"]))
    return found
