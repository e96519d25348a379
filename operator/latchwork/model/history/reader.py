"""The one reader of a run's history, for clients, the Sandbox and the operator."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.names import WORKFLOWS
from latchwork.model.checkpoint.frame import PROGRESS_VALUES
from latchwork.model.checkpoint.log import STEP_LOG, Archive, StepEntry
from latchwork.model.definition.plan import Plan, definition_in
from latchwork.model.history.entries import DETAIL_LOG, HISTORY_LOG, Entry, outputs_in_log
from latchwork.model.history.known_values import KnownValues
from latchwork.model.values import Value
from latchwork.model.views.stored_run import DEFINITION_VALUE, StoredRun, parsed_plan, snapshot_of

_TRIES = 3


class Storage(Protocol):
    """The part of a store that reads. Each method raises StepFailure for what is missing."""

    async def load(self, namespace: str, value: Value) -> None: ...

    async def read_archive(self, namespace: str, archive: Archive) -> None: ...


@dataclass
class History:
    """A run, with all that it has stored outside its status."""

    run: StoredRun
    spec: Json
    input: Json = field(default_factory=dict)
    state: Json = field(default_factory=dict)
    values: dict[str, Json] = field(default_factory=dict)
    logs: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    # Why some of that could not be read.
    problem: str = ""

    @cached_property
    def entries(self) -> list[Entry | Json]:
        """Finished steps and failed attempts, oldest first."""
        log = self.logs.get(HISTORY_LOG, {})
        return [Entry.of_stored(log[at]) if isinstance(log[at], list) else log[at] for at in sorted(log, key=int)]

    @property
    def is_whole(self) -> bool:
        """False if the run began under a release that logged no history, or if some of the log is lost."""
        record = self.run.record
        return len(self.entries) == record.history_length and len(self.entries) >= len(record.history)

    @property
    def definition(self) -> Json:
        return self.values.get(DEFINITION_VALUE) or definition_in(self.spec)

    @cached_property
    def plan(self) -> Plan | None:
        return parsed_plan(self.definition)

    @cached_property
    def known(self) -> KnownValues:
        held = [self.state, self.input, *self.values.values(), *self._logged_outputs()]
        return KnownValues(held, self.logs.get(DETAIL_LOG, {}))

    def _logged_outputs(self) -> Iterator[Any]:
        for name, log in self.logs.items():
            if name == STEP_LOG:
                yield from (StepEntry(*entry).output for entry in log.values())
            elif name not in (HISTORY_LOG, DETAIL_LOG):
                yield from outputs_in_log(log)


async def read_history(
    body: Json, read_again: Callable[[], Awaitable[Json | None]] | None, storage: Storage
) -> History:
    """Reads the run again if a chunk is missing, because a run that goes on replaces its chunks."""
    history = await _read(body, storage)
    for _ in range(_TRIES):
        newer = await read_again() if history.problem and read_again else None
        if not newer or newer["metadata"]["uid"] != body["metadata"]["uid"] or newer == body:
            break
        body, history = newer, await _read(newer, storage)
    return history


async def _read(body: Json, storage: Storage) -> History:
    run = StoredRun.of(snapshot_of(WORKFLOWS, body))
    history, record, namespace = History(run, body["spec"]), run.record, run.snapshot.key.namespace

    async def has_read(reading: Awaitable[None]) -> bool:
        try:
            await reading
        except StepFailure as failure:
            history.problem = failure.message
            return False
        return True

    async def opened(value: Value) -> Json:
        return value.data if value.loaded or await has_read(storage.load(namespace, value)) else value.inline

    history.input = await opened(run.snapshot.input(body["spec"]))
    history.state = await opened(record.state)
    for name, value in record.values.items():
        if not name.startswith(PROGRESS_VALUES):
            history.values[name] = await opened(value)
    for name, log in record.logs.items():
        if log.archive.entries is None:
            await has_read(storage.read_archive(namespace, log.archive))
        history.logs[name] = {**(log.archive.entries or {}), **log.tail}
    return history
