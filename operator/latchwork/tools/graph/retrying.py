"""Retries the failed runs that hold a run up, and then those that failed because of them."""

import asyncio
from collections import defaultdict

from latchwork.api.phases import Phase, Reason
from latchwork.client.connection import Connection
from latchwork.errors import ForbiddenError, NotFoundError
from latchwork.tools.graph.causes import blockers_of, post_order, revived_by_parent
from latchwork.tools.graph.loading import load_graph
from latchwork.tools.graph.model import Absence, Change, Node, NodeKind


async def retry_tree(connection: Connection, name: str) -> list[Change]:
    """Retries the failed runs on the blocking paths, dependencies first, except those that a parent brings back.

    A run counts as unfinished from the moment that its retry is requested, so its waiters can follow at once.
    """
    graph = await load_graph(connection, name, fold_above=None, blocking_only=True)
    root, blockers = graph.nodes[graph.root], blockers_of(graph)
    if root.failed_compensations:
        # The root's retry runs no step, so it needs none of its dependencies.
        await connection.retry(root.name, root.namespace)
        return [Change(root.kind, root.name, root.namespace)]
    heights: dict[str, int] = {}
    levels: defaultdict[int, list[Node]] = defaultdict(list)
    for node in post_order(graph, blockers)[0]:
        heights[node.id] = 1 + max((heights.get(blocker.id, 0) for blocker in blockers[node.id]), default=0)
        levels[heights[node.id]].append(node)

    revived = revived_by_parent(graph, blockers)
    # The runs that no retry will bring back.
    hopeless = {node.id for node in graph.nodes.values() if node.phase == Phase.CANCELLED} - revived

    def obstacle(node: Node) -> str:
        if not (node.retryable or node.id in revived):
            return "it cannot be retried, as it has compensateOnFailure"
        awaited = blockers[node.id]
        if awaited and (group := awaited[0]).kind == NodeKind.GROUP:
            has_ended = group.phase in (Phase.CANCELLED, Phase.FAILED) and group.reason != Reason.DEPENDENCY_FAILED
            if has_ended and group.id not in revived:
                return f"it would fail again, because of the group {group.name}"
            never = (Absence.DELETED,) if group.id in revived else (Absence.DELETED, Absence.NOT_STARTED)
            lost = [member for member in blockers[group.id] if member.id in hopeless or member.phase in never]
        else:
            lost = [blocker for blocker in awaited if blocker.id in hopeless]
        if lost and node.score and node.score.total - len(lost) < node.score.need:
            return f"it would fail again, because of {lost[0].title(node.namespace)}"
        return ""

    async def retry(node: Node) -> Change | None:
        note = obstacle(node)
        if not note and node.id in revived:
            return None
        if not note:
            try:
                await connection.retry(node.name, node.namespace)
            except (ForbiddenError, NotFoundError) as error:
                note = str(error)
        if note:
            hopeless.add(node.id)
        return Change(node.kind, node.name, node.namespace, not note, note)

    changes: list[Change] = []
    for height in sorted(levels):
        failed = (node for node in levels[height] if node.kind == NodeKind.RUN and node.phase == Phase.FAILED)
        changes += filter(None, await asyncio.gather(*map(retry, failed)))
    return changes
