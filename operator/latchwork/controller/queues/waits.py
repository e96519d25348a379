"""What a queue's waiters wait for, as nodes in the search for deadlocks.

A waiter waits for the node `QUEUE/lane/KEY`, which needs room in the whole queue, `QUEUE/whole/`, and in the key,
`QUEUE/key/KEY`. Each of those needs enough of its holders to finish. The waiters share the nodes, so the search stays
linear. A run that supersedes waits for `QUEUE/earlier/KEY`: the runs that it has cancelled.
"""

from collections.abc import Collection, Sequence

from latchwork.api.names import QUEUES
from latchwork.controller.queues.arbiter import Arbiter
from latchwork.controller.queues.lane import State, Ticket
from latchwork.engine.decision import Blocked
from latchwork.model.keys import Key


def awaited(arbiter: Arbiter, run: Key, place_ids: Sequence[str]) -> Collection[Key]:
    """The nodes of which one must let the run through. None, if it has been given one of the places."""
    nodes = {}
    for ticket in map(arbiter.tickets(run).get, place_ids):
        if ticket is None or ticket.state is not State.WAITING:
            return ()
        lane = arbiter.line_of(ticket).lanes[ticket.place.key]
        part = "earlier" if ticket is lane.superseder and lane.superseded else "lane"
        nodes[run.sibling(QUEUES, f"{ticket.place.queue}/{part}/{lane.key}")] = True
    return nodes


def queue_of(node: Key) -> Key:
    return node.sibling(QUEUES, node.name.partition("/")[0])


def blocked(arbiter: Arbiter, node: Key) -> Blocked | None:
    name, part, key = node.name.split("/")
    line = arbiter.lines.get(queue_of(node))
    # A queue that is missing may yet be applied, with any limits.
    if line is None or line.spec is None:
        return None
    if part == "whole":
        return _by_holders(line.holders, line.spec.concurrency)
    if part == "lane":
        both = [node.sibling(QUEUES, f"{name}/whole/"), node.sibling(QUEUES, f"{name}/key/{key}")]
        return Blocked(None, lambda: both, can_fail=False)
    if (lane := line.lanes.get(key)) is None:
        return None
    if part == "key":
        return _by_holders(lane.holders, line.concurrency_per_key)
    return Blocked(None, lambda: [ticket.run for ticket in lane.superseded], can_fail=False)


def _by_holders(holders: Collection[Ticket], limit: int | None) -> Blocked | None:
    """Only whole runs can hold a place for good. An attempt ends by itself."""
    runs = list(dict.fromkeys(ticket.run for ticket in holders if ticket.place.is_for_run))
    if limit is None or len(runs) < limit:
        return None
    return Blocked(len(runs) - limit + 1, lambda: runs, can_fail=False)
