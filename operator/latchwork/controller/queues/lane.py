"""The holders and waiters of one key of a queue."""

import heapq
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from latchwork.controller.queues.rates import Permit
from latchwork.model.keys import Key
from latchwork.model.places import Place

Rank = tuple[float, ...]
_serials = itertools.count()
# A heap is rebuilt once the entries that no longer count outnumber the others by this many.
SLACK = 64


class State(Enum):
    WAITING = auto()
    # It has its place, and its start is not covered by the queue's stored status yet.
    RESERVED = auto()
    GRANTED = auto()
    GONE = auto()


@dataclass(slots=True, eq=False)
class Ticket:
    """One claim to a place, or a holder's request to make another call."""

    run: Key
    place: Place
    # Called when it is granted or superseded.
    notify: Callable[[], None]
    # A holder's further call needs only the rates, and goes ahead of all that have yet to begin.
    is_repeat: bool = False
    state: State = State.WAITING
    # The right to start once. None before it is reserved, and after it is used.
    permit: Permit | None = None
    # Whether a decision has been told of the grant.
    is_taken: bool = False
    superseded_by: str = ""
    is_in_heap: bool = False
    serial: int = field(default_factory=lambda: next(_serials))

    @property
    def rank(self) -> Rank:
        return (0, self.serial) if self.is_repeat else (1, -self.place.priority, *self.place.arrival, self.serial)


class Lane:
    """One key's tickets. The waiters are in a heap, from which those that have left are dropped lazily."""

    __slots__ = ("_heap", "_runs", "holders", "key", "offered", "size", "superseded", "superseder")

    def __init__(self, key: str) -> None:
        self.key, self.size = key, 0
        self.holders: dict[Ticket, None] = {}
        self._heap: list[tuple[Rank, Ticket]] = []
        # The rank under which the lane is among those that its line may serve.
        self.offered: Rank | None = None
        # The latest run that supersedes, the runs that it waits to see final, and the other runs.
        self.superseder: Ticket | None = None
        self.superseded: dict[Ticket, None] = {}
        self._runs: dict[Ticket, None] = {}

    def add(self, ticket: Ticket) -> None:
        self.size += 1
        self.push(ticket)
        if not ticket.place.is_for_run:
            return
        self._runs[ticket] = None
        latest, arrival = self.superseder, ticket.place.arrival
        if latest and arrival < latest.place.arrival:
            self._supersede(ticket, latest)
        elif ticket.place.supersedes:
            self.superseder = ticket
            for earlier in [other for other in self._runs if other.place.arrival < arrival]:
                self._supersede(earlier, ticket)

    def _supersede(self, earlier: Ticket, later: Ticket) -> None:
        del self._runs[earlier]
        self.superseded[earlier], earlier.superseded_by = None, later.run.name
        # It may need a place to clean up in.
        self.push(earlier)
        earlier.notify()

    def remove(self, ticket: Ticket) -> None:
        self.size -= 1
        for tickets in (self.holders, self._runs, self.superseded):
            tickets.pop(ticket, None)
        if ticket is self.superseder:
            self.superseder = None
        if self.superseder and not self.superseded:
            self.push(self.superseder)
        if len(self._heap) > 2 * self.size + SLACK:
            self._heap = sorted(entry for entry in self._heap if entry[1].state is State.WAITING)

    def push(self, ticket: Ticket) -> None:
        if ticket.state is State.WAITING and not (ticket.is_in_heap or ticket.place.is_suspended):
            ticket.is_in_heap = True
            heapq.heappush(self._heap, (ticket.rank, ticket))

    def head(self) -> Ticket | None:
        """The waiter whose turn is next."""
        while self._heap:
            ticket = self._heap[0][1]
            if ticket.state is State.WAITING and not (ticket is self.superseder and self.superseded):
                return ticket
            self.pop()
        return None

    def pop(self) -> None:
        heapq.heappop(self._heap)[1].is_in_heap = False
