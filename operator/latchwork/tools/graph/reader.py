"""The reads that only a graph needs: its root, lists of children, and hints about missing runs."""

from collections.abc import Collection
from contextlib import suppress

from latchwork.api.base import Json
from latchwork.api.failures import Unreadable
from latchwork.api.names import CRONS, GROUPS, ORIGIN_ANNOTATION, TRIGGERS, WORKFLOWS
from latchwork.api.phases import FINAL, Phase
from latchwork.client.connection import Connection
from latchwork.client.reader import Reader
from latchwork.errors import NotFoundError, one_line
from latchwork.kube.client import METADATA_LIST
from latchwork.model.checkpoint.integrity import origin_in
from latchwork.model.family.lineage import NO_ORIGIN, Origin
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot, parse_snapshot
from latchwork.tools.graph.hints import history_hint, spelling_hint

# Each guess at a misspelt name takes a pass over all the names of a namespace.
_MAX_GUESSES = 8


class GraphReader(Reader):
    """A `Reader` that can also list, from the API server's cache."""

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._guesses = 0

    async def root(self, name: str) -> Snapshot:
        """Returns the run of that name, or else the group."""
        namespace = self._connection.namespace
        if body := await self._connection.get(WORKFLOWS, name):
            return parse_snapshot(WORKFLOWS, body)
        if group := await self.snapshot(Key(GROUPS, namespace, name)):
            return group
        if row := (await self._connection.table(TRIGGERS, namespace)).get(name):
            last_run, _, message, *_ = row
            latest = f"its latest run is {last_run}" if last_run else "it has started no run"
            raise NotFoundError(one_line(f"{name} is a trigger, not a run: {latest} ({message or 'no status yet'})"))
        hint = await self.hint(Key(WORKFLOWS, namespace, name))
        raise NotFoundError(one_line(f"there is no run or group named {name} in namespace {namespace}{hint}"))

    async def labelled(self, kind: str, namespace: str, labels: str) -> list[Json]:
        """Returns the metadata of the objects that have these labels."""

        async def read() -> list[Json]:
            found = await self._connection.cached_list(kind, namespace, METADATA_LIST, labelSelector=labels)
            return [each["metadata"] for each in found.get("items") or ()]

        return await self._once((kind, namespace, "labelled", labels), read)

    async def phases(self, namespace: str, kind: str = WORKFLOWS) -> dict[str, str]:
        """Returns the phase of each object in the namespace, by name."""

        async def read() -> dict[str, str]:
            table = await self._connection.table(kind, namespace)
            return {name: cells[0] or Phase.PENDING for name, cells in table.items()}

        return await self._once((kind, namespace, "phases", ""), read)

    async def hint(self, key: Key, but: Collection[Key] = ()) -> str:
        """Returns the words after "does not exist": a history limit that removed it, or a close name not in `but`."""
        phases = await self.phases(key.namespace, key.kind)
        if key.kind == WORKFLOWS and (
            removed := history_hint(key.name, phases, await self.all_of(CRONS, key.namespace))
        ):
            return removed
        self._guesses += 1
        if self._guesses > _MAX_GUESSES:
            return ""
        excluded = {other.name for other in but if other[:2] == key[:2]}
        return spelling_hint(key.name, (name for name in phases if name not in excluded))

    async def all_of(self, kind: str, namespace: str) -> list[Json]:
        """Returns the namespace's schedules, triggers or queues, or none if the user may not list them."""

        async def read() -> list[Json]:
            return (await self._connection.cached_list(kind, namespace, "application/json")).get("items") or []

        return await self._once((kind, namespace, "all", ""), read)

    async def runs_at_work(self, namespace: str) -> list[Json]:
        """Returns the runs that may hold a place in a queue."""
        phases = ",".join(f"status.phase!={phase}" for phase in (Phase.QUEUED, *sorted(FINAL)))

        async def read() -> list[Json]:
            found = await self._connection.cached_list(WORKFLOWS, namespace, "application/json", fieldSelector=phases)
            return found.get("items") or []

        return await self._once((WORKFLOWS, namespace, "at work", ""), read)


def origin_of(metadata: Json) -> Origin:
    """Says by ID who started an object. Its labels give only a name, which an earlier run may have had too."""
    with suppress(KeyError, Unreadable):
        return origin_in(metadata["annotations"][ORIGIN_ANNOTATION])
    return NO_ORIGIN
