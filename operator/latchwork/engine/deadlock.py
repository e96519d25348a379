"""Finds waits that can never be met, in time that is linear in the waits that it looks at."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator

from latchwork.api.names import GROUPS, QUEUES
from latchwork.engine.decision import Blocked
from latchwork.model.keys import Key

Graph = dict[Key, list[Key]]


def find(suspects: Iterable[Key], blocked: Callable[[Key], Blocked | None]) -> tuple[list[list[Key]], set[Key]]:
    """Returns the cycles to break, each starting with the run that should fail, and all that are stuck.

    Only a knot that waits for nothing outside itself is cut. Those behind it may yet be freed by that.
    """
    graph, waits = _stuck(suspects, blocked)
    cycles = []
    for knot in _closed_knots(graph):
        runs = [key for key in knot if key.kind not in (GROUPS, QUEUES)]
        cycles.append(
            _shortest_cycle(graph, min(runs, key=lambda key: (not waits[key].can_fail, not waits[key].forgiving, key)))
        )
    return cycles, set(graph)


def _stuck(suspects: Iterable[Key], blocked: Callable[[Key], Blocked | None]) -> tuple[Graph, dict[Key, Blocked]]:
    waits: dict[Key, Blocked] = {}
    graph: Graph = {}
    waiters: defaultdict[Key, list[Key]] = defaultdict(list)
    free: list[Key] = []
    unvisited, visited = list(suspects), set()
    while unvisited:
        key = unvisited.pop()
        if key in visited:
            continue
        visited.add(key)
        wait = blocked(key)
        blockers = list(wait.on()) if wait else []
        if wait is None or not blockers or (wait.need or 0) > len(blockers):
            free.append(key)
            continue
        waits[key], graph[key] = wait, blockers
        unvisited += blockers
        for blocker in blockers:
            waiters[blocker].append(key)

    # Suppose that everything that can finish completes, and see whom that lets go on.
    need = {key: wait.need or len(graph[key]) for key, wait in waits.items()}
    while free:
        for waiter in waiters[free.pop()]:
            need[waiter] -= 1
            if need[waiter] == 0:
                free.append(waiter)
    return {key: [b for b in blockers if need.get(b, 0) > 0] for key, blockers in graph.items() if need[key] > 0}, waits


def _closed_knots(graph: Graph) -> Iterator[set[Key]]:
    """The strongly connected components that no edge leaves, by Kosaraju's two passes."""
    reverse: Graph = {key: [] for key in graph}
    for key, blockers in graph.items():
        for blocker in blockers:
            reverse[blocker].append(key)
    visited: set[Key] = set()
    order = [key for start in graph for key in _post_order(reverse, start, visited)]
    assigned: set[Key] = set()
    for start in reversed(order):
        component = set(_post_order(graph, start, assigned))
        if component and all(blocker in component for key in component for blocker in graph[key]):
            yield component


def _post_order(graph: Graph, start: Key, visited: set[Key]) -> Iterator[Key]:
    if start in visited:
        return
    visited.add(start)
    path = [(start, iter(graph[start]))]
    while path:
        following = next((key for key in path[-1][1] if key not in visited), None)
        if following is None:
            yield path.pop()[0]
        else:
            visited.add(following)
            path.append((following, iter(graph[following])))


def _shortest_cycle(graph: Graph, start: Key) -> list[Key]:
    came_from: dict[Key, Key] = {}
    queue = deque([start])
    while start not in came_from:
        key = queue.popleft()
        for blocker in graph[key]:
            if blocker not in came_from:
                came_from[blocker] = key
                queue.append(blocker)
    cycle = [came_from[start]]
    while cycle[-1] != start:
        cycle.append(came_from[cycle[-1]])
    return cycle[::-1]
