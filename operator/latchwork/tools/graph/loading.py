"""Walks from a run to what it waits for and what it has started, reading only what it shows."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable

from latchwork.api.names import GROUPS, PARENT_LABEL, TRIGGERS, WORKFLOWS
from latchwork.api.phases import WAIT_TYPES, Phase, Reason
from latchwork.api.steps.children import RunWorkflow, StartWorkflows
from latchwork.api.steps.waits import WorkflowWait
from latchwork.client.connection import Connection
from latchwork.model.family import member_states
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.views.outline import SAMPLES, sample
from latchwork.model.views.stored_run import StepView, StoredRun
from latchwork.tools.graph import nodes, phrases, queues, triggers
from latchwork.tools.graph.causes import explain
from latchwork.tools.graph.model import Edge, Graph, Node, Relation
from latchwork.tools.graph.reader import GraphReader, origin_of
from latchwork.tools.graph.steps import add_steps
from latchwork.tools.graph.waits import Wait, other_waits, stored_states, wait_of

FOLD_ABOVE = 12
MAX_READS = 500
_AT_ONCE = 8
_FAILURES = (member_states.FAILED, member_states.LOST, member_states.SKIPPED)
# The reasons for which a failed run's dependencies may be the cause.
_ENDS_A_WAIT = (Reason.DEPENDENCY_FAILED, Reason.DEADLOCK, Reason.TIMEOUT, Reason.DEADLINE_EXCEEDED)


async def load_graph(
    connection: Connection,
    name: str,
    fold_above: int | None = FOLD_ABOVE,
    blocking_only: bool = False,
    with_steps: bool = False,
) -> Graph:
    """Reads a run's graph: all of it with `fold_above=None`, and only enough to say why with `blocking_only`.

    `with_steps` adds all the steps of the named run, if they form a graph or use blocks.
    """
    reader = GraphReader(connection)
    root = await reader.root(name)
    walk = _Walk(reader, root, fold_above, blocking_only)
    await walk.finish()
    explain(walk.graph)
    walk.graph.why += triggers.provenance(root)
    if with_steps and not root.group:
        add_steps(walk.graph, await reader.run(root))
    return walk.graph


class _Walk:
    """Builds a graph, marking each edge that holds up its own source. `explain` keeps the marks that reach the root."""

    def __init__(self, reader: GraphReader, root: Snapshot, fold_above: int | None, blocking_only: bool) -> None:
        self.reader, self.fold_above, self.blocking_only = reader, fold_above, blocking_only
        node = nodes.of(root)
        self.graph = Graph(node.id, {node.id: node})
        self._objects = {node.id: root}
        self._edges: dict[str, dict[str, Edge]] = {}
        # By waiter: the runs that its open or failed steps wait for.
        self._counted: defaultdict[Key, set[Key]] = defaultdict(set)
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
        node_ids = {snapshot.id: id for id, snapshot in self._objects.items()}
        for id, snapshot in self._objects.items():
            self.graph.nodes[id].started_by = node_ids.get(snapshot.origin.parent, "")
        # Sort the graph, because replies come in any order and an unchanged graph must compare equal.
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
        run = await self.reader.run(snapshot)
        phrases.describe_run(node, run)
        if snapshot.ending and snapshot.steering.has_pending_retry:
            held_by = triggers.retry_hold(snapshot, await self.reader.all_of(TRIGGERS, snapshot.key.namespace))
            node.says = held_by or node.says
        if run.is_stopping:
            await self._link_stopping(node, run)
        elif run.failed_step and snapshot.reason in _ENDS_A_WAIT:
            await self._link_step(node, run, run.failed_step)
        elif snapshot.phase != Phase.SUSPENDED:
            await self._link_open_steps(node, run)
        node.says += await queues.holders_text(self.reader, snapshot)
        if not self.blocking_only:
            for relation, keys in await other_waits(self.reader, run):
                counted = self._counted[snapshot.key]
                await self._link_some(node, snapshot, [key for key in keys if key not in counted], relation)
            await self._link_children(node, run)

    async def _link_open_steps(self, node: Node, run: StoredRun) -> None:
        """Links what each open step waits for. A lone step shares its run's node, and several get a node each."""
        views, folded = sample(run.innermost_steps, self.fold_above)
        for view in views:
            # The run's message says how a function's only step or delay stands, and a node of its own would hide that.
            is_only_call = view.frame.call and len(run.innermost_steps) == 1
            is_lone = len(run.open_steps) == 1 or (is_only_call and view.phase in (Phase.RUNNING, Phase.DELAYED))
            waiter = node if is_lone else nodes.open_step(node, view)
            if waiter is not node:
                self._edges[waiter.id] = {}
                self._link(node, waiter, Relation.AT, blocking=True)
            phrases.describe_step(waiter, run, view)
            if view.phase in WAIT_TYPES:
                await self._link_step(waiter, run, view)
        if folded:
            self._link(node, nodes.fold(node, Relation.AT, folded), Relation.AT, blocking=True)

    async def _link_step(self, node: Node, run: StoredRun, view: StepView) -> None:
        if wait := await wait_of(self.reader, run, view):
            body = view.step.body if view.step else None
            await self._link_wait(
                node, run.snapshot, wait, isinstance(body, WorkflowWait) and body.if_missing == "Fail"
            )
        elif view.phase in (Phase.WAITING_FOR_SIGNAL, Phase.WAITING_FOR_RESOURCE):
            for awaited in nodes.awaited_by(node, run, view):
                self._link(node, awaited, Relation.WAITS, blocking=True)

    async def _link_stopping(self, node: Node, run: StoredRun) -> None:
        """Links the descendants that a stopping run still waits for. Its status names them, without their kinds."""
        here, children = run.snapshot.key, [view.frame.summary.child for view in run.open_steps]
        names = list(dict.fromkeys(filter(None, (*children, *run.record.waiting_for))))
        shown = names if self.fold_above is None or len(names) <= self.fold_above else names[:SAMPLES]
        for name in shown:
            for kind in (WORKFLOWS, GROUPS):
                if found := await self.reader.snapshot(here.sibling(kind, name)):
                    self._link(node, self._present(found), Relation.STOPPING, blocking=True)
                    break
        if len(shown) < len(names):
            fold = nodes.fold(node, Relation.STOPPING, {"active": len(names) - len(shown)})
            self._link(node, fold, Relation.STOPPING, blocking=True)

    async def _expand_group(self, node: Node, group: Snapshot) -> None:
        assert group.group
        roster = group.group.roster
        states = stored_states(group)
        # Members hold nothing up if the group itself was cancelled, or cannot create them.
        is_up_to_members = group.reason in (Phase.RUNNING, Phase.COMPLETED, Reason.DEPENDENCY_FAILED)
        await self._link_many(
            node,
            group,
            lambda index: group.key.sibling(WORKFLOWS, roster.member(index)),
            states,
            (member_states.ACTIVE, member_states.RETRYING, *_FAILURES) if is_up_to_members else (),
            Relation.MEMBER,
        )

    async def _link_wait(self, node: Node, waiter: Snapshot, wait: Wait, missing_fails: bool) -> None:
        gave_up = waiter.reason == Reason.DEPENDENCY_FAILED
        node.score, awaits_missing = wait.score, missing_fails or not gave_up
        if wait.group:
            group = await self.reader.snapshot(wait.group)
            if group and wait.group_id in ("", group.id):
                # The members that failed the wait may have been retried since.
                is_cause = not gave_up or member_states.count(stored_states(group), *_FAILURES) > 0
                self._link(node, self._present(group), Relation.WAITS, is_cause)
            else:
                absent = await self._absent(
                    waiter, wait.group, member_states.LOST if wait.group_id else member_states.MISSING
                )
                self._link(node, absent, Relation.WAITS, blocking=True)
            return
        unmet = (
            *_FAILURES,
            *([member_states.MISSING] * awaits_missing),
            *(() if gave_up else member_states.OUTSTANDING),
        )
        self._counted[waiter.key].update(wait.keys)
        await self._link_many(node, waiter, wait.keys.__getitem__, wait.states, unmet, Relation.WAITS)
        if wait.vacancies:
            self._link(node, nodes.vacancies(node, wait.vacancies, wait.selector), Relation.WAITS, awaits_missing)

    async def _link_many(
        self,
        node: Node,
        snapshot: Snapshot,
        key_at: Callable[[int], Key],
        states: bytes,
        unmet: tuple[int, ...],
        relation: Relation,
    ) -> None:
        if self.fold_above is None:
            shown = [
                index
                for index, member_state in enumerate(states)
                if member_state != member_states.COMPLETED or not self.blocking_only
            ]
        elif len(states) <= self.fold_above:
            shown = list(range(len(states)))
        else:
            shown = sorted(
                index for member_state in unmet for index in member_states.first(states, SAMPLES, member_state)
            )
        targets = await asyncio.gather(*(self._node(snapshot, key_at(index), states[index]) for index in shown))
        for index, target in zip(shown, targets, strict=True):
            # The live object decides, because the stored state may be older.
            member_state = self._objects[target.id].member_state if target.id in self._objects else states[index]
            self._link(node, target, relation, member_state in unmet)
        taken = set(shown)
        if rest := bytes(member_state for index, member_state in enumerate(states) if index not in taken):
            self._link(
                node, nodes.fold(node, relation, nodes.counts(rest)), relation, member_states.count(rest, *unmet) > 0
            )

    async def _link_some(self, node: Node, snapshot: Snapshot, keys: list[Key], relation: Relation) -> None:
        """Links runs that hold nothing up just now. The folded ones are not read, or counted by phase."""
        shown = keys if self.fold_above is None or len(keys) <= self.fold_above else keys[-SAMPLES:]
        for target in await asyncio.gather(*(self._node(snapshot, key, None) for key in shown)):
            self._link(node, target, relation)
        if len(shown) < len(keys):
            fold = nodes.fold(node, relation, {"unread": len(keys) - len(shown)}, keys[0].name)
            self._link(node, fold, relation)

    async def _link_children(self, node: Node, run: StoredRun) -> None:
        here = run.snapshot.key
        for kind, step_kind in ((GROUPS, StartWorkflows), (WORKFLOWS, RunWorkflow)):
            if run.record.started_at and (run.plan is None or run.plan.has_step(step_kind)):
                listed = await self.reader.labelled(kind, here.namespace, f"{PARENT_LABEL}={here.name}")
                own = sorted(
                    (meta["creationTimestamp"], meta["name"])
                    for meta in listed
                    if origin_of(meta).by == run.snapshot.id
                )
                await self._link_some(
                    node, run.snapshot, [here.sibling(kind, name) for _, name in own], Relation.STARTED
                )

    async def _node(self, source: Snapshot, key: Key, member_state: int | None) -> Node:
        """Returns the node of a dependency or member. `member_state` is what `source` has stored of it, if anything."""
        is_uncreated = source.group and member_state in (member_states.UNBORN, member_states.SKIPPED)
        found = None if is_uncreated or member_state == member_states.LOST else await self.reader.snapshot(key)
        if found and found.visible_from(source.key.namespace) and not _is_outdated(source, found, member_state):
            return self._present(found)
        return await self._absent(source, key, member_state)

    async def _absent(self, source: Snapshot, key: Key, member_state: int | None) -> Node:
        if key in self.reader.forbidden:
            return nodes.forbidden(key)
        if member_state not in (None, member_states.MISSING):
            return nodes.from_member_state(key, member_state)
        if key.namespace != source.key.namespace and await self.reader.snapshot(key):
            return nodes.hidden(key, source.key.namespace)
        others = {source.key, *self._counted[source.key]}
        return nodes.missing(key, await self.reader.hint(key, others) if member_state else "")


def _is_outdated(source: Snapshot, found: Snapshot, member_state: int | None) -> bool:
    """Whether the object would mislead: it has only taken the name, or it shows a failure that a retry is undoing."""
    if source.group and found.origin.by != source.id:
        return True
    if member_state == member_states.RETRYING:
        return found.member_state == member_states.FAILED
    return member_state == member_states.COMPLETED and found.member_state != member_states.COMPLETED
