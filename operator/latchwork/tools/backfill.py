"""Makes the runs of a CronWorkflow's past ticks."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from pydantic import ValidationError

from latchwork.api.base import Json, first_problem
from latchwork.api.cron import CronSpec
from latchwork.api.errors import LatchworkError
from latchwork.api.kinds import WORKFLOW
from latchwork.api.names import API_VERSION, CRONS, WORKFLOWS
from latchwork.client.connection import Connection
from latchwork.client.waiting import Waits
from latchwork.errors import ConflictError, NotFoundError
from latchwork.model.ticks import Ticks, labels_and_input

MAX_TICKS = 10_000
_EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class PastTick:
    """One tick of a backfill, and what became of it."""

    name: str
    scheduled_at: str
    # False if a run had the name already. In a dry run, True means that the run would be created.
    is_created: bool


async def backfill(
    connection: Connection, name: str, first: str, last: str, parallelism: int | None = None, dry_run: bool = False
) -> AsyncIterator[PastTick]:
    """Yields each tick from `first` to `last` once its run exists. If it is interrupted, it can be run again."""
    schedule = await connection.require(CRONS, name)
    try:
        spec = CronSpec.model_validate(schedule["spec"])
    except ValidationError as error:
        raise LatchworkError(f"the schedule {name} is invalid: {first_problem(error)}") from None
    ticks = Ticks(spec.schedule, spec.time_zone)
    by_name: dict[str, datetime] = {}
    for tick in _past_ticks(ticks, first, last):
        # As in the schedule, the first of the ticks that share a name gets it.
        by_name.setdefault(ticks.run_name(name, spec.name_format, tick), tick.astimezone(ticks.zone))
    if not by_name:
        raise LatchworkError(f"the schedule {name} ({spec.schedule}) has no past tick from {first} to {last}")

    listed = await connection.list(WORKFLOWS, metadata_only=True)
    uids = {run["metadata"]["name"]: run["metadata"]["uid"] for run in listed}
    # Forbid and Replace say that the schedule's runs must not overlap.
    limit = parallelism or (None if spec.concurrency_policy == "Allow" else 1)
    async with _Slots(connection, None if dry_run else limit) as slots:
        for run, tick in by_name.items():
            is_created = run not in uids
            if is_created and not dry_run:
                await slots.until_one_is_free()
                try:
                    created = await connection.create(_manifest(schedule, run, tick))
                except ConflictError:
                    is_created, created = False, await connection.require(WORKFLOWS, run)
                uids[run] = created["metadata"]["uid"]
            if not dry_run:
                slots.fill(run, uids[run])
            yield PastTick(run, tick.isoformat(), is_created)


def _past_ticks(ticks: Ticks, first: str, last: str) -> Iterator[datetime]:
    start, end = _moment("--from", first, ticks.zone, time.min), _moment("--to", last, ticks.zone, time.max)
    if start > end:
        raise LatchworkError(f"--from {first} is later than --to {last}")
    end = min(end, datetime.now(UTC))
    tick = ticks.after(start - timedelta(microseconds=1)) if start <= end else None
    for _ in range(MAX_TICKS):
        if tick is None or tick > end:
            return
        yield tick
        tick = ticks.after(tick)
    if tick and tick <= end:
        raise LatchworkError(f"there are more than {MAX_TICKS:,} ticks from {first} to {last}: backfill them in parts")


def _moment(option: str, text: str, zone: tzinfo, time_of_day: time) -> datetime:
    """Reads a date, which gets `time_of_day`, or a date and time. One without an offset is in the schedule's zone."""
    try:
        try:
            moment = datetime.combine(date.fromisoformat(text), time_of_day)
        except ValueError:
            moment = datetime.fromisoformat(text)
        return max(moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC), _EARLIEST)
    except (ValueError, OverflowError):
        raise LatchworkError(f"{option} takes a date like 2027-03-01 or 2027-03-01T06:00, not {text!r}") from None


def _manifest(schedule: Json, name: str, tick: datetime) -> Json:
    """The run has no owner and no origin, so the schedule neither counts nor deletes it."""
    template = schedule["spec"]["workflow"]
    labels, run_input = labels_and_input(schedule["metadata"]["name"], template, tick)
    metadata, spec = {"name": name, "labels": labels}, template["spec"] | {"input": run_input}
    return {"apiVersion": API_VERSION, "kind": WORKFLOW.name, "metadata": metadata, "spec": spec}


class _Slots:
    """Counts the unfinished runs of a backfill, if there is a limit. A run that ends or is deleted frees its slot."""

    def __init__(self, connection: Connection, limit: int | None) -> None:
        self._waits, self._limit = Waits(connection, connection.namespace), limit
        self._unchecked: list[tuple[str, str]] = []
        self._waiting: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> "_Slots":
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._waiting:
            task.cancel()
        await asyncio.gather(*self._waiting, return_exceptions=True)

    def fill(self, name: str, uid: str) -> None:
        if self._limit:
            self._unchecked.append((name, uid))

    async def until_one_is_free(self) -> None:
        while self._limit and len(self._waiting) + len(self._unchecked) >= self._limit:
            while self._unchecked and len(self._waiting) < self._limit:
                self._waiting.add(asyncio.create_task(self._until_over(*self._unchecked.pop())))
            done, self._waiting = await asyncio.wait(self._waiting, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)

    async def _until_over(self, name: str, uid: str) -> None:
        with suppress(NotFoundError):
            await self._waits.until(name, uid, lambda status: status.final)
