"""The blocking paths from a graph's root, the root causes at their ends, and the sentence that says why."""

from collections import defaultdict
from itertools import pairwise

from latchwork.api.phases import Phase, Reason
from latchwork.tools.graph.model import Absence, Cause, Edge, Graph, Node, NodeKind, Score
from latchwork.tools.graph.phrases import at_step, command

_PREFIXES = {NodeKind.GROUP: "the group ", NodeKind.STEP: "step "}
# Nodes of these kinds get no clause of their own, because their waiter's clause names them.
_DETAILS = (NodeKind.SIGNAL, NodeKind.RESOURCE, NodeKind.TEMPLATE)
_FAILED = (Phase.FAILED, Phase.CANCELLED, Absence.DELETED, Absence.NOT_STARTED, Absence.FORBIDDEN)
# The sentence names this many runs of a chain, and goes this deep into waits for several.
_MAX_HOPS, _MAX_DEPTH, _MAX_CLAUSES = 5, 3, 24


def explain(graph: Graph) -> None:
    _keep_what_blocks_the_root(graph)
    blockers = blockers_of(graph)
    sentence = _Sentence(graph, blockers)
    graph.why = sentence.clause(graph.nodes[graph.root], (), 0)
    if graph.nodes[graph.root].blocking:
        order, closing = post_order(graph, blockers)
        # Retrying a root cause does not bring back the runs that have failed because of it.
        has_spread = any(node.retryable and blockers[node.id] for node in order)
        revived, root = revived_by_parent(graph, blockers), order[-1]
        needs_tree = any(node.retryable and node.id not in revived for node in order[:-1])
        retry_all = command("retry --tree" if needs_tree else "retry", root)
        for node in order:
            advice = retry_all if has_spread and (node.retryable or node.id in revived) else node.advice
            if not blockers[node.id] and node.kind != NodeKind.FOLD:
                graph.causes.append(Cause(node.id, f"{sentence.subject(node)} {node.says}", advice))
            elif node.id in closing:
                text = f"{sentence.subject(node)} and {sentence.subject(closing[node.id])} are on a cycle of waits"
                graph.causes.append(Cause(node.id, text))


def blockers_of(graph: Graph) -> dict[str, list[Node]]:
    found: dict[str, list[Node]] = {id: [] for id in graph.nodes}
    for edge in graph.edges:
        if edge.blocking and graph.nodes[edge.target].kind not in _DETAILS:
            found[edge.source].append(graph.nodes[edge.target])
    return found


def revived_by_parent(graph: Graph, blockers: dict[str, list[Node]]) -> set[str]:
    """Returns the IDs of the failed or stopped nodes that come back by themselves when their parent is retried."""
    waiters: defaultdict[str, set[str]] = defaultdict(set)
    for id, found in blockers.items():
        for blocker in found:
            waiters[blocker.id].add(id)
    revived: set[str] = set()
    for node in reversed(post_order(graph, blockers)[0]):
        parent = graph.nodes.get(node.started_by)
        if not (node.revivable and parent and (parent.retryable or parent.id in revived)):
            continue
        # A run that has another waiter needs a retry of its own, ahead of that waiter's.
        others = (graph.nodes[id] for id in waiters[node.id] - {parent.id})
        if node.kind == NodeKind.GROUP or (
            node.phase in (Phase.FAILED, Phase.CANCELLED)
            and all(other.kind == NodeKind.GROUP and other.id in revived for other in others)
        ):
            revived.add(node.id)
    return revived


def post_order(graph: Graph, blockers: dict[str, list[Node]]) -> tuple[list[Node], dict[str, Node]]:
    """Returns each node after its blockers, and for each node that closes a cycle, the node that it leads back to."""
    order, closing, visited, open_ids = [], {}, {graph.root}, {graph.root}
    path = [(graph.nodes[graph.root], iter(blockers[graph.root]))]
    while path:
        node, rest = path[-1]
        following = next(rest, None)
        if following is None:
            order.append(path.pop()[0])
            open_ids.remove(node.id)
        elif following.id in open_ids:
            closing[node.id] = following
        elif following.id not in visited:
            visited.add(following.id)
            open_ids.add(following.id)
            path.append((following, iter(blockers[following.id])))
    return order, closing


def _keep_what_blocks_the_root(graph: Graph) -> None:
    edges, root = graph.edges_by_source(), graph.nodes[graph.root]
    kept: set[tuple[str, str]] = set()
    visited: set[tuple[str, bool]] = set()
    is_settled = root.phase in (Phase.COMPLETED, Phase.CANCELLED) and not root.failed_compensations
    # Each node comes with whether only failures count there: members that are still at work have failed nobody.
    unvisited = [] if is_settled else [(root.id, _gave_up(root))]
    while unvisited:
        id, only_failures = visit = unvisited.pop()
        if visit in visited:
            continue
        visited.add(visit)
        node = graph.nodes[id]
        node.blocking = True
        for edge in edges[id]:
            if edge.blocking and not (only_failures and node.kind == NodeKind.GROUP and not _has_failed(graph, edge)):
                kept.add((id, edge.target))
                unvisited.append((edge.target, _gave_up(node)))
    for edge in graph.edges:
        edge.blocking = (edge.source, edge.target) in kept


def _gave_up(node: Node) -> bool:
    return node.reason == Reason.DEPENDENCY_FAILED


def _has_failed(graph: Graph, edge: Edge) -> bool:
    member = graph.nodes[edge.target]
    return member.phase in _FAILED or bool({"failed", "deleted", "never started"} & member.counts.keys())


class _Sentence:
    def __init__(self, graph: Graph, blockers: dict[str, list[Node]]) -> None:
        self._blockers, self._namespace = blockers, graph.nodes[graph.root].namespace
        self._told: set[str] = set()

    def subject(self, node: Node) -> str:
        if node.kind in (NodeKind.FOLD, NodeKind.SELECTOR):
            return node.name
        return _PREFIXES.get(node.kind, "") + node.title(self._namespace)

    def clause(self, node: Node, above: tuple[str, ...], depth: int) -> str:
        """Follows a chain of single waits, and then tells how its last link stands."""
        chain, ids = [node], {*above}
        while (last := chain[-1]).id not in ids and last.id not in self._told and self._is_single(last):
            ids.add(last.id)
            chain.append(self._blockers[last.id][0])
        hops = [f"{_link(source)} {self.subject(target)}, which " for source, target in pairwise(chain)]
        if len(hops) > _MAX_HOPS:
            hops[2:] = [f"depends, through {len(hops) - 3} more, on {self.subject(last)}, which "]
        if last.id in ids:
            ending = "closes a cycle"
        elif not self._blockers[last.id]:
            ending = last.says
        elif last.id in self._told:
            ending = "is held up as above"
        else:
            # A wait for a group goes by the waiter's rule, which need not be the group's.
            by_waiter = len(chain) > 1 and last.kind == NodeKind.GROUP
            ending = self._several(last, chain[-2] if by_waiter else last, (*ids, last.id), depth)
        self._told.update(link.id for link in chain)
        return f"{self.subject(node)} {''.join(hops)}{ending}"

    def _is_single(self, node: Node) -> bool:
        blockers = self._blockers[node.id]
        if node.kind == NodeKind.GROUP or len(blockers) != 1 or blockers[0].kind == NodeKind.FOLD:
            return False
        return blockers[0].kind == NodeKind.GROUP or (
            blockers[0].kind == NodeKind.RUN and (node.score is None or node.score.total == 1)
        )

    def _several(self, node: Node, judge: Node, above: tuple[str, ...], depth: int) -> str:
        score = judge.score or node.score or Score("All", 0, 0, 0)
        standing = f"{score.completed:,} of {score.need:,}"
        failed = node.kind == NodeKind.RUN and node.phase == Phase.FAILED
        head = f"{_failure(node)} with {standing}" if failed else f"has {standing}"
        if node.stopping:
            head = "is stopping what it started"
        elif self._blockers[node.id][0].kind == NodeKind.STEP:
            count = sum(sum(step.counts.values()) or 1 for step in self._blockers[node.id])
            head = f"has {count:,} open {'step' if count == 1 else 'steps'}"
        if depth >= _MAX_DEPTH or len(self._told) > _MAX_CLAUSES:
            return head
        clauses = "; ".join(self.clause(blocker, above, depth + 1) for blocker in self._blockers[node.id])
        return f"{head} [{clauses}]" if depth else f"{head}: {clauses}"


def _failure(node: Node) -> str:
    how = {Reason.TIMEOUT.value: "timed out", Reason.DEADLINE_EXCEEDED.value: "passed its deadline"}
    how[Reason.BUDGET_EXCEEDED] = "ran out of budget"
    how[Reason.DEADLOCK] = "was failed to break a deadlock"
    return how.get(node.reason, "failed") + at_step(node)


def _link(node: Node) -> str:
    if node.phase != Phase.FAILED:
        return "is stopping" if node.stopping else "waits for"
    return "failed because of" if _gave_up(node) else f"{_failure(node)} while it waited for"
