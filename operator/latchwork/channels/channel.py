"""A channel: the messages of one call or one live function, in both directions."""

import asyncio
from collections import deque
from contextlib import suppress
from enum import StrEnum
from typing import Protocol

import orjson

from latchwork.api.base import Json

MAX_MESSAGE_BYTES = 48 * 2**20


class Closure(StrEnum):
    """The reasons for closing a channel that the connection itself gives. A kind of channel may add its own."""

    DONE = "Done"
    LOST = "ConnectionLost"
    WORKER_STOPPING = "WorkerStopping"
    # The worker would not serve the channel, or failed to.
    REFUSED = "Refused"
    # The worker does not hold the call that the channel was to pick up.
    UNKNOWN = "Unknown"


class ChannelClosed(Exception):
    """No further message will come."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(f"{reason}: {detail}" if detail else reason)
        self.reason, self.detail = reason, detail


class Wire(Protocol):
    """What carries a channel's messages to the other end."""

    @property
    def is_draining(self) -> bool: ...

    def write(self, number: int, pieces: tuple[bytes, ...]) -> None: ...

    def write_close(self, number: int, reason: str, detail: str) -> None: ...

    async def wait_for_room(self) -> None: ...

    def on_read(self, size: int) -> None:
        """Told when that many bytes have left a channel's inbox."""

    def on_settled(self, number: int, is_full: bool) -> None: ...


class Channel:
    """One end of a channel. Use it only on its own event loop, and receive in one task at a time."""

    def __init__(self, wire: Wire, number: int = 0) -> None:
        self._wire, self._number = wire, number
        self._inbox: deque[bytes] = deque()
        self._arrival: asyncio.Future[None] | None = None
        self._closure: tuple[str, str] | None = None

    @property
    def is_draining(self) -> bool:
        """Whether the worker has been told to stop. Its open channels go on until its grace period ends."""
        return self._wire.is_draining

    def post(self, message: Json, *body: bytes) -> None:
        """Queues a message, which a closed channel drops. The pieces of `body` arrive joined, under the key `body`."""
        if not self._closure:
            self._wire.write(self._number, encode(message, body))

    async def send(self, message: Json, *body: bytes) -> None:
        """Posts a message once the connection has room for it."""
        await self._wire.wait_for_room()
        self.post(message, *body)

    async def receive(self) -> Json:
        """Returns the next message. Raises ChannelClosed after the last one."""
        while not self._inbox:
            if self._closure:
                raise ChannelClosed(*self._closure)
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        encoded = self._inbox.popleft()
        self._wire.on_read(len(encoded))
        try:
            return decode(encoded)
        except ValueError as error:
            self.close(Closure.REFUSED, str(error))
            raise ChannelClosed(Closure.REFUSED, str(error)) from None

    def close(self, reason: str = Closure.DONE, detail: str = "") -> None:
        """Closes both directions, and drops unread messages. The other end still gets what was posted."""
        self._wire.on_read(sum(map(len, self._inbox)))
        self._inbox.clear()
        if not self._closure:
            self.on_closed(reason, detail)
            self._wire.write_close(self._number, reason, detail)

    def settle(self, is_full: bool = False) -> None:
        """For the choice of a pod: the channel's work is over, or was refused because the pod has no free place."""
        self._wire.on_settled(self._number, is_full)

    def on_message(self, encoded: bytes) -> None:
        if not self._closure:
            self._inbox.append(encoded)
            self._wake()

    def on_closed(self, reason: str, detail: str) -> None:
        self._closure = self._closure or (reason, detail)
        self._wake()

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)


def encode(message: Json, body: tuple[bytes, ...] = ()) -> tuple[bytes, ...]:
    """A message is one line of JSON, and then its body if it has one."""
    pieces = (orjson.dumps(message), b"\n", *body) if body else (orjson.dumps(message),)
    if (size := sum(map(len, pieces))) > MAX_MESSAGE_BYTES:
        raise ValueError(f"a message of {size} bytes is over the connection's limit of {MAX_MESSAGE_BYTES >> 20} MiB")
    return pieces


def decode(encoded: bytes) -> Json:
    head, newline, body = encoded.partition(b"\n")
    message = None
    with suppress(orjson.JSONDecodeError):
        message = orjson.loads(head)
    if not isinstance(message, dict):
        raise ValueError("a message must begin with a JSON object on one line")
    message.pop("body", None)
    if newline:
        message["body"] = body
    return message


class _MemoryWire:
    peer: Channel

    def __init__(self, peer_loop: asyncio.AbstractEventLoop) -> None:
        self._peer_loop = peer_loop
        self.is_draining = False

    def write(self, number: int, pieces: tuple[bytes, ...]) -> None:
        with suppress(RuntimeError):  # the other end's loop has closed
            self._peer_loop.call_soon_threadsafe(self.peer.on_message, b"".join(pieces))

    def write_close(self, number: int, reason: str, detail: str) -> None:
        with suppress(RuntimeError):
            self._peer_loop.call_soon_threadsafe(self.peer.on_closed, reason, detail)

    async def wait_for_room(self) -> None:
        pass

    def on_read(self, size: int) -> None:
        pass

    def on_settled(self, number: int, is_full: bool) -> None:
        pass


def pair(operator_loop: asyncio.AbstractEventLoop, worker_loop: asyncio.AbstractEventLoop) -> tuple[Channel, Channel]:
    """The operator's and the worker's end of a channel in memory. The two loops may run on different threads."""
    to_worker, to_operator = _MemoryWire(worker_loop), _MemoryWire(operator_loop)
    to_operator.peer, to_worker.peer = Channel(to_worker), Channel(to_operator)
    return to_operator.peer, to_worker.peer
