"""Keeps the calls that a full worker cannot take yet, and sends them in order of arrival as its places come free.

They wait here and not at the worker, so a waiting call has no connection, can be withdrawn, and can go to any pod.
"""

import asyncio
import bisect
import math
from collections.abc import Awaitable, Callable

from latchwork.controller.workers.replies import CallAgain
from latchwork.engine.effects import Outcome

# For each pod, the further probes that a newly found place earns. A probe reaches a given pod only by chance.
_PROBES_PER_GAIN = 4
# A proxy may send a call to a full pod while another has a freed place, so this many refusals do not narrow the window.
_SPARE_TRIES = 3


class Backlog:
    """The calls to one worker. Once the worker says that it is full, only a window of them is in flight.

    A refusal narrows the window. Probes widen it at intervals, to find new pods and places that came free unseen.
    """

    def __init__(self) -> None:
        # The waiting calls, sorted by ticket, each with the future that gives it its turn.
        self._waiting: list[tuple[int, asyncio.Future[None]]] = []
        self._in_flight = 0
        # None while the worker is not known to be full.
        self._window: int | None = None
        self._pod_concurrency = 1
        self._probe_interval = 0.0
        # Estimated only before a probe, because until then the window counts calls whose refusal is on its way.
        self._pods = 1
        self._spare_tries = 0

    def __len__(self) -> int:
        return len(self._waiting)

    async def call(
        self,
        ticket: int,
        send: Callable[[], Awaitable[Outcome | CallAgain]],
        on_waiting: Callable[[int], None],
        has_place: bool = False,
    ) -> Outcome | CallAgain:
        """Sends a call in its turn, until the reply is not that of a full worker. A lower ticket goes first.

        `on_waiting` gets the concurrency of one pod, whenever the call has to wait. A call that `has_place` in the
        worker already is sent at once.
        """
        while True:
            turn, has_place = self._adopt() if has_place else self._join(ticket), False
            try:
                if not turn.done():
                    on_waiting(self._pod_concurrency)
                await turn
                reply = await send()
            except BaseException:
                self._withdraw(ticket, turn)
                raise
            if not isinstance(reply, CallAgain) or reply.concurrency is None:
                self._spare_tries = _SPARE_TRIES if self._pods > 1 else 0
                self._free_place()
                return reply
            # No turn is given until this call has joined again, or a later call would overtake it.
            self._on_full(reply.concurrency, reply.pause(0))

    def _join(self, ticket: int) -> asyncio.Future[None]:
        turn = asyncio.get_running_loop().create_future()
        bisect.insort(self._waiting, (ticket, turn))
        self._give_turns()
        return turn

    def _adopt(self) -> asyncio.Future[None]:
        self._in_flight += 1
        if self._window is not None:
            self._window += 1
        turn = asyncio.get_running_loop().create_future()
        turn.set_result(None)
        return turn

    def _withdraw(self, ticket: int, turn: asyncio.Future[None]) -> None:
        if turn.done() and not turn.cancelled():
            self._free_place()
            return
        index = bisect.bisect_left(self._waiting, (ticket,))
        if self._waiting[index : index + 1] == [(ticket, turn)]:
            del self._waiting[index]

    def _free_place(self) -> None:
        self._in_flight -= 1
        self._give_turns()

    def _give_turns(self) -> None:
        while self._waiting and (self._window is None or self._in_flight < self._window):
            _, turn = self._waiting.pop(0)
            if not turn.cancelled():
                self._in_flight += 1
                turn.set_result(None)

    def _on_full(self, pod_concurrency: int, probe_interval: float) -> None:
        self._in_flight -= 1
        self._pod_concurrency, self._probe_interval = pod_concurrency, probe_interval
        if self._window is None:
            self._window, self._pods, self._spare_tries = self._in_flight, 1, 0
            self._probe_later(self._window)
        elif self._spare_tries:
            self._spare_tries -= 1
        else:
            self._window -= 1

    def _probe_later(self, window_before: int) -> None:
        asyncio.get_running_loop().call_later(self._probe_interval, self._probe, window_before)

    def _probe(self, window_before: int) -> None:
        """Sends a few calls beyond the window, and more if the last probes were taken."""
        assert self._window is not None
        if not self._waiting:
            self._window = None
            return
        self._probe_later(self._window)
        self._pods = max(1, math.ceil(self._window / self._pod_concurrency))
        gain = max(0, self._window - window_before)
        self._window += min(self._pods * (1 + _PROBES_PER_GAIN * gain), len(self._waiting))
        self._give_turns()
