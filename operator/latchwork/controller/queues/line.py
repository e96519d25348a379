"""One queue's line: who holds a place, and who gets the next.

Each key has a lane. A lane whose own limits would let its first waiter go is *offered*, in a heap, by that waiter's
rank. So a key that is full is never looked at, and any change takes logarithmic time.
"""

import heapq
from collections.abc import Callable

from latchwork.api.queues import MAX_RATED_KEYS, QueueSpec
from latchwork.controller.queues.lane import SLACK, Lane, Rank, State, Ticket
from latchwork.controller.queues.rates import Rates, Window
from latchwork.controller.scheduling.timers import Timers
from latchwork.model.keys import Key


class Line:
    """The state of one WorkflowQueue, whether or not that exists. Whoever changes it then calls `serve`."""

    def __init__(self, key: Key, timers: Timers, on_change: Callable[["Line"], None]) -> None:
        self.key, self._timers, self._on_change = key, timers, on_change
        # None while the queue is missing or cannot be read.
        self.spec: QueueSpec | None = None
        self.rates = Rates()
        self.lanes: dict[str, Lane] = {}
        self.holders: dict[Ticket, None] = {}
        self.waiters: dict[Ticket, None] = {}
        self.uncovered: dict[Ticket, None] = {}
        # The offered lanes, and those that are held up only by the limit on the number of keys.
        self._offers: list[tuple[Rank, str]] = []
        self._crowded: list[tuple[Rank, str]] = []
        # For the metrics: since when it has had waiters and served none, and the waits that have ended in a place.
        self.still_since, self.served, self.waited_seconds = 0.0, 0, 0.0

    def configure(self, spec: QueueSpec | None) -> None:
        """Applies an edit. What was reserved under the old limits, and is not granted yet, waits again."""
        self.spec, self.still_since = spec, self._timers.now()
        for ticket in list(self.uncovered):
            self._return_permit(ticket)
            lane, ticket.state = self.lanes[ticket.place.key], State.WAITING
            if not ticket.is_repeat:
                del self.holders[ticket], lane.holders[ticket]
                self.waiters[ticket] = None
            lane.push(ticket)
        self.rates.configure(spec or QueueSpec())
        self._offer_all()

    def add(self, ticket: Ticket) -> None:
        lane = self.lanes.get(ticket.place.key) or self.lanes.setdefault(ticket.place.key, Lane(ticket.place.key))
        if ticket.state is State.GRANTED:
            self.holders[ticket] = lane.holders[ticket] = None
        elif not (ticket.is_repeat or ticket.place.is_suspended):
            self.still_since = self.still_since if self.waiters else self._timers.now()
            self.waiters[ticket] = None
        lane.add(ticket)
        self._offer(lane)

    def remove(self, ticket: Ticket) -> None:
        self._return_permit(ticket)
        lane, ticket.state = self.lanes[ticket.place.key], State.GONE
        self.holders.pop(ticket, None)
        self.waiters.pop(ticket, None)
        lane.remove(ticket)
        self._offer(lane)
        if not lane.size:
            del self.lanes[lane.key]

    def start(self, ticket: Ticket) -> None:
        """Uses the ticket's permit: the start counts from now."""
        self._return_permit(ticket, self._timers.now())

    def _return_permit(self, ticket: Ticket, started_at: float | None = None) -> None:
        self.rates.release(ticket.permit or (), ticket not in self.uncovered, started_at)
        self.uncovered.pop(ticket, None)
        ticket.permit = None

    def on_stored(self, gains: dict[Window, int]) -> None:
        """Grants what the status that has just been stored allows for."""
        for window, gain in gains.items():
            window.credit += gain
        for ticket in list(self.uncovered):
            self._cover(ticket)

    def serve(self) -> None:
        """Gives out every place and every start that the limits allow."""
        for name in self.rates.expire(self._timers.now()):
            if lane := self.lanes.get(name):
                self._offer(lane)
        while self.rates.has_room() and (offers := self._best_offers()):
            lane = self.lanes[offers[0][1]]
            ticket = lane.head()
            assert ticket
            if not (ticket.is_repeat or self._has_place):
                break
            offer = heapq.heappop(offers)
            if self.rates.admits(lane.key):
                self._reserve(lane, ticket)
            else:
                heapq.heappush(self._crowded, offer)
        self._timers.at((self, "rate"), self.rates.next_expiry, self.serve)
        self._on_change(self)

    @property
    def concurrency_per_key(self) -> int | None:
        return self.spec.per_key.concurrency if self.spec and self.spec.per_key else None

    @property
    def _has_place(self) -> bool:
        return self.spec is not None and not self.spec.paused and _is_below(len(self.holders), self.spec.concurrency)

    def _best_offers(self) -> list[tuple[Rank, str]] | None:
        """The heap whose first offer is the best that still stands."""
        heaps = (self._offers,) if self.rates.has_too_many_keys else (self._offers, self._crowded)
        for heap in heaps:
            while heap and not ((lane := self.lanes.get(heap[0][1])) and lane.offered == heap[0][0]):
                heapq.heappop(heap)
        return min(filter(None, heaps), key=lambda heap: heap[0], default=None)

    def _offer(self, lane: Lane) -> None:
        head, rank = lane.head(), None
        has_place = _is_below(len(lane.holders), self.concurrency_per_key)
        if head and (head.is_repeat or has_place) and self.rates.has_room(lane.key):
            rank = head.rank
        if rank and rank != lane.offered:
            heapq.heappush(self._offers, (rank, lane.key))
        lane.offered = rank
        if len(self._offers) + len(self._crowded) > 2 * len(self.lanes) + SLACK:
            self._offer_all()

    def _offer_all(self) -> None:
        self._offers, self._crowded = [], []
        for lane in self.lanes.values():
            lane.offered = None
            self._offer(lane)

    def _reserve(self, lane: Lane, ticket: Ticket) -> None:
        lane.pop()
        ticket.state, ticket.permit = State.RESERVED, self.rates.reserve(lane.key)
        if not ticket.is_repeat:
            del self.waiters[ticket]
            self.holders[ticket] = lane.holders[ticket] = None
        self.uncovered[ticket] = None
        self._cover(ticket)
        self._offer(lane)

    def _cover(self, ticket: Ticket) -> None:
        if not self.rates.cover(ticket.permit or ()):
            return
        del self.uncovered[ticket]
        ticket.state = State.GRANTED
        if not ticket.is_repeat:
            self.still_since, self.served = self._timers.now(), self.served + 1
            self.waited_seconds += max(0, self.still_since - ticket.place.arrived_at)
        ticket.notify()

    def describe(self) -> str:
        """Why the waiters wait, for the queue's status."""
        spec, held = self.spec, len(self.holders)
        assert spec
        if spec.paused:
            return "paused: set spec.paused to false to go on"
        if spec.concurrency and held > spec.concurrency:
            return f"{held} hold a place, over the concurrency of {spec.concurrency}: they go on, and no other starts"
        if not self.waiters:
            return ""
        if not self._has_place:
            return "every place is taken"
        if spec.rate and not self.rates.has_room():
            return f"the rate of {spec.rate.count} per {spec.rate.per} is used up"
        if self.rates.has_too_many_keys:
            return f"{MAX_RATED_KEYS} keys have a rate in use, which is the limit: other keys wait"
        return "the waiters' keys are at their limits"


def _is_below(count: int, limit: int | None) -> bool:
    return limit is None or count < limit
