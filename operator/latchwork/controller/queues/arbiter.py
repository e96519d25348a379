"""Decides who holds the places of every WorkflowQueue.

The runs' own statuses are the record of the places, so there is no counter to contend for. The first list fills the
lines, and nothing is granted before it is whole. After that a place is reserved here when a decision claims it, and is
freed when a decision that no longer claims it has been stored and acted on.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from pydantic import ValidationError

from latchwork.api.base import first_problem
from latchwork.api.names import QUEUES, WORKFLOWS
from latchwork.api.queues import QueueSpec
from latchwork.controller.queues.lane import State, Ticket
from latchwork.controller.queues.line import Line
from latchwork.controller.queues.status import StatusWriter
from latchwork.controller.reconcile.executor import News, Noter, Performer
from latchwork.controller.scheduling.queue import Queue
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine.effects import Note, Outcome, Perform, Stage
from latchwork.kube.api import Api
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.keys import Key
from latchwork.model.places import Place, Places
from latchwork.model.snapshot import Snapshot


class Arbiter:
    """Keeps a line for each queue that exists or is waited for, and a ticket for each place of each run."""

    def __init__(self, api: Api, work: Queue, timers: Timers) -> None:
        self._api, self._work, self._timers = api, work, timers
        self.lines: dict[Key, Line] = {}
        self._writers: dict[Key, StatusWriter] = {}
        self._tickets: dict[Key, dict[str, Ticket]] = {}
        self._is_open = False
        self._to_wake: dict[Key, None] = {}
        self.wake: Callable[[Key], None] = lambda run: None
        # Whether the reconciler knows the run as well as this snapshot does, and so reports the run's places itself.
        self.is_driven: Callable[[Snapshot], bool] = lambda snapshot: False

    def open(self, queues: Sequence[Snapshot]) -> None:
        """Begins to give out places. Every run has been listed by now."""
        self._is_open = True
        for snapshot in queues:
            self._on_queue(snapshot.key, snapshot)

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        snapshot = new or old
        assert snapshot
        if snapshot.key.kind == QUEUES and self._is_open:
            self._on_queue(snapshot.key, new)
        elif snapshot.key.kind != WORKFLOWS or not (snapshot.places or snapshot.key in self._tickets):
            return
        elif new is None or new.deleting or new.at_rest:
            self.sync(snapshot.key, NOTHING)
        elif self.is_driven(new):
            return
        elif new.is_left_alone:
            self.leave_alone(new)
        else:
            self.sync(new.key, new.places, trusts_holders=not self._is_open)

    def _on_queue(self, key: Key, snapshot: Snapshot | None) -> None:
        line, writer = self._line(key), self._writers.get(key)
        if writer and snapshot:
            is_edited, writer.snapshot = snapshot.generation != writer.snapshot.generation, snapshot
            if not is_edited:
                return
        # A waiter's message says whether its queue exists. After an edit, a holder may be part of a new deadlock.
        for ticket in self._all_tickets(line) if not (writer and snapshot) else line.holders:
            self._wake_soon(ticket.run)
        if snapshot is None:
            self._writers.pop(key).close()
            line.configure(None)
        else:
            self._configure(line, snapshot)
        line.serve()

    def _configure(self, line: Line, snapshot: Snapshot) -> None:
        if line.key not in self._writers:
            self._writers[line.key] = StatusWriter(self._api, self._work, self._timers, line, snapshot)
        body, writer = snapshot.body(), self._writers[line.key]
        try:
            spec, writer.problem = QueueSpec.model_validate(body.get("spec", {})), ""
        except ValidationError as error:
            spec, writer.problem = None, f"no place is given out, because of spec.{first_problem(error)}"
        is_new = line.spec is None
        line.configure(spec)
        if spec and is_new:
            line.rates.restore(spec, body.get("status", {}).get("checkpoint", ""), self._timers.now())
            line.configure(spec)

    def _all_tickets(self, line: Line) -> Iterator[Ticket]:
        yield from line.holders
        yield from line.waiters
        yield from (ticket for lane in line.lanes.values() for ticket in lane.superseded)

    def _line(self, key: Key) -> Line:
        return self.lines.get(key) or self.lines.setdefault(key, Line(key, self._timers, self._on_served))

    def line_of(self, ticket: Ticket) -> Line:
        return self._line(ticket.run.sibling(QUEUES, ticket.place.queue))

    def _on_served(self, line: Line) -> None:
        if writer := self._writers.get(line.key):
            writer.request()
        elif not line.lanes:
            self.lines.pop(line.key, None)

    def tickets(self, run: Key) -> dict[str, Ticket]:
        return self._tickets.get(run) or {}

    def claim(self, run: Key, place_id: str, place: Place) -> bool:
        """Joins the line if need be, and returns whether the place is granted."""
        ticket = self.tickets(run).get(place_id)
        if ticket is None or ticket.place.is_suspended != place.is_suspended:
            was_due = run in self._to_wake
            ticket = self._add(run, place_id, place)
            line = self.line_of(ticket)
            served = line.served
            line.serve()
            # The decision that is being made learns of this grant, and needs no other to follow it.
            if ticket.state is State.GRANTED and line.served == served + 1 and not was_due:
                self._to_wake.pop(run, None)
        ticket.is_taken = ticket.state is State.GRANTED
        return ticket.is_taken

    def superseded_by(self, run: Key, place_id: str) -> str:
        ticket = self.tickets(run).get(place_id)
        return ticket.superseded_by if ticket and self.line_of(ticket).spec else ""

    def sync(self, run: Key, places: Places, trusts_holders: bool = False) -> None:
        """Makes the run's tickets those of these places, which are stored."""
        if not (places or run in self._tickets):
            return
        changed = {}
        for place_id, ticket in list(self.tickets(run).items()):
            # A run starts with the write that takes its place, and may have ended in the same write.
            has_started = ticket.place.is_for_run and ticket.is_taken and ticket.permit is not None
            if has_started or place_id not in places:
                changed[line := self.line_of(ticket)] = True
                if has_started:
                    line.start(ticket)
                if place_id not in places:
                    line.remove(self._tickets[run].pop(place_id))
        for place_id, place in places.items():
            known, is_held = self.tickets(run).get(place_id), trusts_holders and bool(place.taken_at)
            if known is None or (is_held and known.state is State.WAITING):
                changed[self.line_of(self._add(run, place_id, place, is_held))] = True
        if not places:
            del self._tickets[run]
        for line in changed:
            line.serve()

    def leave_alone(self, run: Snapshot) -> None:
        """A run that cannot be read makes no calls and takes no place. It keeps its own, as its work is half done."""
        own = {place_id: place for place_id, place in run.places.items() if place.is_for_run and place.taken_at}
        self.sync(run.key, own, trusts_holders=True)

    def _add(self, run: Key, place_id: str, place: Place, is_held: bool = False) -> Ticket:
        ticket = Ticket(run, place, partial(self._wake_soon, run), state=State.GRANTED if is_held else State.WAITING)
        tickets, line, ticket.is_taken = self._tickets.setdefault(run, {}), self.line_of(ticket), is_held
        if earlier := tickets.get(place_id):
            line.remove(earlier)
            ticket.superseded_by = earlier.superseded_by
        tickets[place_id] = ticket
        line.add(ticket)
        return ticket

    def _wake_soon(self, run: Key) -> None:
        """Not at once, because the run may be the one that is being decided."""
        if not self._to_wake:
            asyncio.get_running_loop().call_soon(self._wake_all)
        self._to_wake[run] = None

    def _wake_all(self) -> None:
        runs, self._to_wake = self._to_wake, {}
        for run in runs:
            self.wake(run)

    def paced(self, perform: Performer) -> Performer:
        """Wraps `perform`, so that each call of an attempt under a queue counts towards the rates when it is made."""

        async def attempt(effect: Perform, note: Noter) -> Outcome:
            if effect.action.queue is None or effect.log_only:
                return await perform(effect, note)
            workflow = effect.request["workflow"]
            holder = self.tickets(Key(WORKFLOWS, workflow["namespace"], workflow["name"])).get(effect.attempt_id)
            if holder is None:
                # The attempt has been withdrawn, and the executor has yet to cancel it.
                raise asyncio.CancelledError
            if effect.action.job:
                # A place from before a restart has no permit, and its Job is not made again.
                self._start(holder)
                return await perform(effect, note)
            latest: Note | None = None
            has_called = False

            def remember(new: News) -> None:
                nonlocal latest
                if new is None or isinstance(new, Note):
                    latest = new
                note(new)

            async def before_call() -> None:
                nonlocal has_called
                if holder.permit is None:
                    stage = latest.stage if latest else Stage.RUNNING if has_called else Stage.WAITING
                    await self._repeat(holder, note, stage, latest)
                else:
                    self._start(holder)
                has_called = True

            return await perform(replace(effect, before_call=before_call), remember)

        return attempt

    def _start(self, holder: Ticket) -> None:
        line = self.line_of(holder)
        line.start(holder)
        line.serve()

    async def _repeat(self, holder: Ticket, note: Noter, stage: Stage, after: Note | None) -> None:
        """Returns once the rates let a holder make another call. A wait is noted, and then replaced by `after`."""
        granted = asyncio.Event()
        ticket, line = Ticket(holder.run, holder.place, granted.set, is_repeat=True), self.line_of(holder)
        line.add(ticket)
        try:
            line.serve()
            if not granted.is_set():
                note(Note(f"waiting for the rate of the queue {holder.place.queue}", stage, is_paced=True))
                await granted.wait()
                note(after)
            line.start(ticket)
        finally:
            line.remove(ticket)
            if self._work.is_open:
                line.serve()
