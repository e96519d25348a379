"""Many channels on one WebSocket. docs/connection.md describes the frames."""

import asyncio
import itertools
import math
import struct
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import aiohttp

from latchwork.api.base import Json
from latchwork.channels.channel import MAX_MESSAGE_BYTES, Channel, Closure, decode, encode

if TYPE_CHECKING:
    from aiohttp.web import WebSocketResponse

PATH = "/connect"
SUBPROTOCOL = "latchwork.v1"
# On a call over plain HTTP, says that the operator can connect instead. A worker accepts that with a 426.
OFFER_HEADER = "Latchwork-Connect"
# After this much silence an end sends a ping, and gives the connection up if half as long passes without an answer.
PING_SECONDS = 30
_PIECE_BYTES = 256 * 2**10
_HEADER = struct.Struct(">cQ")
MAX_FRAME_BYTES = _PIECE_BYTES + 2**10
_OPEN, _MESSAGE, _PIECE, _CLOSE = b"O", b"M", b"P", b"C"
# The channel of the messages that are about the whole connection.
_CONTROL = 0
_MAX_UNSENT_BYTES = 16 * 2**20
_MAX_UNREAD_BYTES = 64 * 2**20


class Connection:
    """One end of a connection. Only the operator opens channels, so only the worker gives `on_open`."""

    def __init__(
        self,
        socket: "aiohttp.ClientWebSocketResponse | WebSocketResponse",
        on_control: Callable[[Json], None],
        on_open: Callable[[Channel], None] | None = None,
    ) -> None:
        self._socket, self._on_control, self._on_open = socket, on_control, on_open
        self.is_draining = False
        self.channels: dict[int, Channel] = {}
        # The open channels that use no place in the worker any more, and when the worker last said that it is full.
        self.settled: set[int] = set()
        self.full_at = -math.inf
        # Called if the connection ends while channels are open, before they learn of it.
        self.on_lost: Callable[[], None] = lambda: None
        self._numbers = itertools.count(1)
        self._opening: set[int] = set()
        self._outbox = _Outbox()
        self._has_frames, self._has_room, self._may_read = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._pieces = bytearray()
        self._unread = 0
        self._is_closing = False

    @property
    def is_open(self) -> bool:
        return not self._is_closing

    def open(self) -> Channel:
        """A new channel. The worker learns of it with its first message."""
        number = next(self._numbers)
        channel = Channel(self, number)
        if self._is_closing:
            channel.on_closed(Closure.LOST, "it had closed")
        else:
            self.channels[number] = channel
            self._opening.add(number)
        return channel

    def post_control(self, message: Json) -> None:
        self.write(_CONTROL, encode(message))

    def close(self) -> None:
        """Makes `run` return once all that was posted has been sent. Open channels are then lost."""
        self._is_closing = True
        self._has_frames.set()

    async def run(self) -> None:
        """Carries messages until the connection ends."""
        writing, cause = asyncio.create_task(self._write_frames()), "it was closed"
        try:
            async for frame in self._socket:
                if frame.type is aiohttp.WSMsgType.ERROR:
                    cause = type(frame.data).__name__
                    break
                if frame.type is not aiohttp.WSMsgType.BINARY:
                    raise ValueError("a frame must be binary")
                self._on_frame(frame.data)
                while self._unread > _MAX_UNREAD_BYTES:
                    self._may_read.clear()
                    await self._may_read.wait()
        except (ValueError, struct.error) as error:
            cause = f"the other end broke the protocol: {error}"
        finally:
            self._is_closing = True
            self._has_room.set()
            writing.cancel()
            if self.channels:
                self.on_lost()
            while self.channels:
                self.channels.popitem()[1].on_closed(Closure.LOST, cause)
        await self._socket.close()

    def write(self, number: int, pieces: tuple[bytes, ...]) -> None:
        self._outbox.add(_OPEN if number in self._opening else _MESSAGE, number, pieces)
        self._opening.discard(number)
        self._has_frames.set()

    def write_close(self, number: int, reason: str, detail: str) -> None:
        self.channels.pop(number, None)
        self.settled.discard(number)
        self._opening.discard(number)
        self._outbox.add(_CLOSE, number, encode({"reason": reason, "detail": detail}))
        self._has_frames.set()

    async def wait_for_room(self) -> None:
        while self._outbox.size > _MAX_UNSENT_BYTES and not self._is_closing:
            self._has_room.clear()
            await self._has_room.wait()

    def on_read(self, size: int) -> None:
        self._unread -= size
        self._may_read.set()

    def on_settled(self, number: int, is_full: bool) -> None:
        self.full_at = time.monotonic() if is_full else -math.inf
        if number in self.channels:
            self.settled.add(number)

    def _on_frame(self, frame: bytes) -> None:
        kind, number = _HEADER.unpack_from(frame)
        payload = frame[_HEADER.size :]
        if kind == _PIECE:
            self._pieces += payload
            if len(self._pieces) > MAX_MESSAGE_BYTES:
                raise ValueError(f"a message is over {MAX_MESSAGE_BYTES >> 20} MiB")
            return
        if not payload:
            payload, self._pieces = bytes(self._pieces), bytearray()
        if kind == _OPEN and self._on_open and number != _CONTROL and number not in self.channels:
            self.channels[number] = Channel(self, number)
            self._on_open(self.channels[number])
        if number == _CONTROL:
            self._on_control(decode(payload))
        elif number not in self.channels:
            return  # this end has closed the channel
        elif kind == _CLOSE:
            closure = decode(payload)
            self.settled.discard(number)
            self.channels.pop(number).on_closed(str(closure.get("reason")), str(closure.get("detail", "")))
        else:
            self._unread += len(payload)
            self.channels[number].on_message(payload)

    async def _write_frames(self) -> None:
        with suppress(aiohttp.ClientError, OSError):
            while self._outbox.size or not self._is_closing:
                await self._has_frames.wait()
                for frame in self._outbox.take():
                    await self._socket.send_bytes(frame)
                if self._outbox.size <= _MAX_UNSENT_BYTES:
                    self._has_room.set()
                if self._outbox.size:
                    await asyncio.sleep(0)
                else:
                    self._has_frames.clear()
        # Shielded, because closing ends `run`, which cancels this task.
        await asyncio.shield(self._socket.close())


class _Outbox:
    """Frames to send. Large messages go one at a time and in pieces, and those of other channels pass between."""

    def __init__(self) -> None:
        self.size = 0
        self._small: deque[bytes] = deque()
        self._large: deque[tuple[int, int, Iterator[bytes]]] = deque()
        # By channel, how many messages are in `_large`. A small message joins them there, to keep its channel's order.
        self._queued: Counter[int] = Counter()

    def add(self, kind: bytes, number: int, pieces: tuple[bytes, ...]) -> None:
        size = _HEADER.size + sum(map(len, pieces))
        self.size += size
        if size <= _PIECE_BYTES and number not in self._queued:
            self._small.append(b"".join((_HEADER.pack(kind, number), *pieces)))
        else:
            self._queued[number] += 1
            self._large.append((number, size, _in_pieces(kind, number, pieces)))

    def take(self) -> Iterator[bytes]:
        """Yields every small message, and one frame of a large one."""
        while self._small:
            self.size -= len(self._small[0])
            yield self._small.popleft()
        if not self._large:
            return
        number, size, frames = self._large[0]
        if frame := next(frames, None):
            yield frame
            return
        self._large.popleft()
        self.size -= size
        self._queued[number] -= 1
        if not self._queued[number]:
            del self._queued[number]


def _in_pieces(kind: bytes, number: int, pieces: tuple[bytes, ...]) -> Iterator[bytes]:
    for piece in pieces:
        for start in range(0, len(piece), _PIECE_BYTES):
            yield _HEADER.pack(_PIECE, number) + memoryview(piece)[start : start + _PIECE_BYTES]
    yield _HEADER.pack(kind, number)
