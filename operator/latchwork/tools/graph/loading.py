"""Walks from a run to what it waits for and what it has started, reading only what it shows."""

import asyncio
import re
from collections import deque
from collections.abc import Callable

from latchwork.api.names import GROUPS, PARENT_LABEL, WORKFLOWS
from latchwork.api.phases import WAIT_TYPES, Phase, Reason
from latchwork.api.steps.children import RunWorkflow, StartWorkflows
from latchwork.api.steps.waits import WorkflowWait
from latchwork.client.connection import Connection
from latchwork.model import member_states
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.tools.graph import nodes, phrases
from latchwork.tools.graph.causes import explain
from latchwork.tools.graph.model import Edge, Graph, Node, Relation
from latchwork.tools.graph.reader import Reader, started_by
from latchwork.tools.graph.runs import Run, may_start
from latchwork.tools.graph.waits import Wait, current_wait, other_waits, stored_states

FOLD_ABOVE = 12
MAX_READS = 500
# Of folded runs, how many are still shown of each fate that holds something up.
_SAMPLES = 3
_AT_ONCE = 8
_FAILURES = (member_states.FAILED, member_states.LOST, member_states.SKIPPED)


async def load_graph(
    connection: Connection, name: str, fold_above: int | None = FOLD_ABOVE, blocking_only: bool = False
) -> Graph:
    """With `fold_above=None`, nothing is folded or left unread. `blocking_only` reads just enough to say why."""
    reader = Reader(connection)
    walk = _Walk(reader, await reader.root(name), fold_above, blocking_only)
    await walk.finish()
    explain(walk.graph)
    return walk.graph


class _Walk:
    """It marks as blocking each edge that holds up its own source. `explain` keeps those that hold up the root."""

    def __init__(self, reader: Reader, root: Snapshot, fold_above: int | None, blocking_only: bool) -> None:
        self.reader, self.fold_above, self.blocking_only = reader, fold_above, blocking_only
        node = nodes.of(root)
        self.graph = Graph(node.id, {node.id: node})
        self._objects = {node.id: root}
        self._edges: dict[str, dict[str, Edge]] = {}
        # By waiter: the runs of its current wait.
        self._counted: dict[str, set[Key]] = {}
        self._urgent, self._others = deque([node.id]), deque[str]()

    async def finish(self) -> None:
        while queue := self._urgent or self._others:
            if self.fold_above is not None and self.reader.reads > max(MAX_READS, self.fold_above):
                self.graph.truncated = any(id not in self._edges for id in (*self._urgent, *self._others))
                break
            batch = {queue.popleft(): None for _ in range(min(_AT_ONCE, len(queue)))}
            fresh = [id for id in batch if id not in self._edges]
            self._edges |= {id: {} for id in fresh}
            await asyncio.gather(*(self._expand(self.graph.nodes[id], self._objects[id]) for id in fresh))
        # Replies come in any order, and a graph that has not changed should look the same.
        self.graph.edges = [edge for id in sorted(self._edges) for edge in self._edges[id].values()]
        self.graph.nodes = dict(
            sorted(self.graph.nodes.items(), key=lambda item: (item[0] != self.graph.root, item[0]))
        )

    def _link(self, source: Node, target: Node, relation: Relation, blocking: bool = False) -> None:
        self.graph.nodes.setdefault(target.id, target)
        self._edges[source.id].setdefault(target.id, Edge(source.id, target.id, relation, blocking))
        if target.id in self._objects and (blocking or not self.blocking_only):
            (self._urgent if blocking else self._others).append(target.id)

    def _present(self, snapshot: Snapshot) -> Node:
        node = nodes.of(snapshot)
        self._objects[node.id] = snapshot
        return node

    async def _expand(self, node: Node, snapshot: Snapshot) -> None:
        if snapshot.reason == Reason.TEMPLATE_NOT_FOUND:
            self._link(node, nodes.template_of(snapshot), Relation.WAITS, blocking=True)
        if snapshot.group:
            await self._expand_group(node, snapshot)
            return
        run = await Run.of(self.reader, snapshot)
        node.retryable = run.failed and run.record.can_retry
        phrases.refine(node, run)
        step = run.step if run.failed or snapshot.phase in WAIT_TYPES else None
        if step and (wait := await current_wait(self.reader, run, step)):
            missing_fails = isinstance(step.body, WorkflowWait) and step.body.if_missing == "Fail"
            await self._link_wait(node, snapshot, wait, missing_fails)
        elif step and not run.failed:
            for awaited in nodes.awaited_by(run, step):
                self._link(node, awaited, Relation.WAITS, blocking=True)
        if not self.blocking_only:
            for relation, keys in await other_waits(self.reader, run):
                await self._link_some(
                    node, snapshot, [key for key in keys if not self._is_counted(node, key)], relation
                )
            await self._link_children(node, run)

    def _is_counted(self, node: Node, key: Key) -> bool:
        return key in self._counted.get(node.id, ())

    async def _expand_group(self, node: Node, group: Snapshot) -> None:
        assert group.group
        roster = group.group.roster
        tallied = stored_states(group)
        # Otherwise the cause lies with the group itself: it was cancelled, or cannot create its members.
        is_up_to_members = group.reason in (Phase.RUNNING, Phase.COMPLETED, Reason.DEPENDENCY_FAILED)
        await self._link_many(
            node,
            group,
            lambda index: group.key.sibling(WORKFLOWS, roster.member(index)),
            tallied,
            (member_states.ACTIVE, *_FAILURES) if is_up_to_members else (),
            Relation.MEMBER,
        )

    async def _link_wait(self, node: Node, waiter: Snapshot, wait: Wait, missing_fails: bool) -> None:
        gave_up = waiter.reason == Reason.DEPENDENCY_FAILED
        awaits_missing = missing_fails or not gave_up
        if wait.group:
            group = await self.reader.snapshot(wait.group)
            if group and wait.group_id in ("", group.id):
                node.score = wait.score(stored_states(group))
                # The members that failed it may have been retried since.
                is_cause = not gave_up or member_states.count(stored_states(group), *_FAILURES) > 0
                self._link(node, self._present(group), Relation.WAITS, is_cause)
            else:
                absent = await self._absent(
                    waiter, wait.group, member_states.LOST if wait.group_id else member_states.MISSING
                )
                self._link(node, absent, Relation.WAITS, blocking=True)
            return
        node.score = wait.score(wait.states)
        # The operator has also counted the runs that the user may not read.
        if self.reader.forbidden and (counted := re.match(r"(?:Any|Quorum) (\d+)/", waiter.message)):
            node.score.completed = int(counted[1])
        unmet = (
            *_FAILURES,
            *([member_states.MISSING] * awaits_missing),
            *(() if gave_up else (member_states.ACTIVE, member_states.UNBORN)),
        )
        self._counted[node.id] = set(wait.keys)
        await self._link_many(node, waiter, wait.keys.__getitem__, wait.states, unmet, Relation.WAITS)
        if wait.vacancies:
            self._link(node, nodes.vacancies(node, wait.vacancies, wait.selector), Relation.WAITS, awaits_missing)

    async def _link_many(
        self,
        node: Node,
        snapshot: Snapshot,
        key_at: Callable[[int], Key],
        tallied: bytes,
        unmet: tuple[int, ...],
        relation: Relation,
    ) -> None:
        if self.fold_above is None:
            shown = [
                index
                for index, member_state in enumerate(tallied)
                if member_state != member_states.COMPLETED or not self.blocking_only
            ]
        elif len(tallied) <= self.fold_above:
            shown = list(range(len(tallied)))
        else:
            shown = sorted(
                index for member_state in unmet for index in member_states.first(tallied, _SAMPLES, member_state)
            )
        targets = await asyncio.gather(*(self._node(snapshot, key_at(index), tallied[index]) for index in shown))
        for index, target in zip(shown, targets, strict=True):
            # A group's own record of a member may lag.
            member_state = self._objects[target.id].member_state if target.id in self._objects else tallied[index]
            self._link(node, target, relation, member_state in unmet)
        taken = set(shown)
        if rest := bytes(member_state for index, member_state in enumerate(tallied) if index not in taken):
            self._link(
                node, nodes.fold(node, relation, nodes.counts(rest)), relation, member_states.count(rest, *unmet) > 0
            )

    async def _link_some(self, node: Node, snapshot: Snapshot, keys: list[Key], relation: Relation) -> None:
        """For those that hold nothing up just now, so that the folded ones need not even be counted by phase."""
        shown = keys if self.fold_above is None or len(keys) <= self.fold_above else keys[-_SAMPLES:]
        for target in await asyncio.gather(*(self._node(snapshot, key, None) for key in shown)):
            self._link(node, target, relation)
        if len(shown) < len(keys):
            fold = nodes.fold(node, relation, {"unread": len(keys) - len(shown)}, keys[0].name)
            self._link(node, fold, relation)

    async def _link_children(self, node: Node, run: Run) -> None:
        here = run.snapshot.key
        for kind, step_kind in ((GROUPS, StartWorkflows), (WORKFLOWS, RunWorkflow)):
            if run.record.started_at and may_start(run.plan, step_kind):
                listed = await self.reader.labelled(kind, here.namespace, f"{PARENT_LABEL}={here.name}")
                own = sorted(
                    (meta["creationTimestamp"], meta["name"]) for meta in listed if started_by(meta) == run.snapshot.id
                )
                await self._link_some(
                    node, run.snapshot, [here.sibling(kind, name) for _, name in own], Relation.STARTED
                )

    async def _node(self, source: Snapshot, key: Key, member_state: int | None) -> Node:
        if member_state in (None, member_states.ACTIVE, member_states.FAILED, member_states.COMPLETED):
            snapshot = await self.reader.snapshot(key)
            is_stranger = source.group and snapshot and snapshot.origin.by != source.id
            if snapshot and snapshot.visible_from(source.key.namespace) and not is_stranger:
                return self._present(snapshot)
        return await self._absent(source, key, member_state)

    async def _absent(self, source: Snapshot, key: Key, member_state: int | None) -> Node:
        if key in self.reader.forbidden:
            return nodes.forbidden(key)
        if member_state not in (None, member_states.MISSING):
            return nodes.gone(key, member_state)
        if key.namespace != source.key.namespace and await self.reader.snapshot(key):
            return nodes.hidden(key, source.key.namespace)
        others = {source.key, *self._counted.get(nodes.id_of(source.key), ())}
        return nodes.missing(key, await self.reader.hint(key, others) if member_state else "")
