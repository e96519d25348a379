"""Says who holds the places that a run waits for."""

from collections import Counter

from latchwork.api.base import Json
from latchwork.api.names import QUEUES
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.places import Place, places_in
from latchwork.model.snapshot import Snapshot
from latchwork.tools.graph.reader import GraphReader

_NAMES_SHOWN = 10


async def holders_text(reader: GraphReader, run: Snapshot) -> str:
    """The words to add to what is said of the run, or none if it waits in no queue that exists."""
    awaited = {place.queue: place for place in run.places.values() if not (place.taken_at or place.is_suspended)}
    if not awaited:
        return ""
    namespace = run.key.namespace
    queues = [queue for queue in await reader.all_of(QUEUES, namespace) if queue["metadata"]["name"] in awaited]
    runs = await reader.runs_at_work(namespace) if queues else []
    return "".join(f"; {_describe(queue, awaited[queue['metadata']['name']], runs)}" for queue in queues)


def _describe(queue: Json, awaited: Place, runs: list[Json]) -> str:
    held = [
        (run["metadata"]["name"], place)
        for run in runs
        for place in places_in(run.get("status", {})).values()
        if place.queue == awaited.queue and place.taken_at
    ]
    of_key = [name for name, place in held if place.key == awaited.key]
    per_key = queue["spec"].get("perKey", NOTHING).get("concurrency")
    if of_key and (awaited.supersedes or (per_key and len(of_key) >= per_key)):
        text = f"its key in the queue {awaited.queue} is held by {_listed(of_key)}"
    elif held:
        text = f"the queue {awaited.queue} is held by {_listed([name for name, _ in held])}"
    else:
        text = f"nobody holds a place in the queue {awaited.queue}"
    message = queue.get("status", NOTHING).get("message")
    return f"{text} ({message})" if message else text


def _listed(names: list[str]) -> str:
    counted = [name if count == 1 else f"{name} ({count} places)" for name, count in sorted(Counter(names).items())]
    more = len(counted) - _NAMES_SHOWN
    return ", ".join(counted[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
