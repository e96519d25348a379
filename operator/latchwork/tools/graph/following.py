"""A graph as it changes."""

import asyncio
import time
from collections.abc import AsyncIterator

from latchwork.api.phases import FINAL
from latchwork.client.connection import Connection
from latchwork.tools.graph.loading import FOLD_ABOVE, load_graph
from latchwork.tools.graph.model import Graph

_MIN_PAUSE_SECONDS = 1
_PAUSE_PER_READ = 3


async def follow_graph(connection: Connection, name: str, fold_above: int = FOLD_ABOVE) -> AsyncIterator[Graph]:
    """Yields the run's graph each time that it changes, until the run has ended.

    It polls, because a watch would take either every run of several namespaces, or a connection for each node.
    """
    last = None
    while True:
        began = time.monotonic()
        graph = await load_graph(connection, name, fold_above)
        pause = max(_MIN_PAUSE_SECONDS, _PAUSE_PER_READ * (time.monotonic() - began))
        if graph != last:
            yield (last := graph)
        if graph.nodes[graph.root].phase in FINAL:
            return
        await asyncio.sleep(pause)
