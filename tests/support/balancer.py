"""Plays a Service: a loopback address that joins each connection to one of several ports. None is a missing pod."""

import asyncio
import random
import threading
from contextlib import contextmanager, suppress


class Balancer:
    def __init__(self, *ports):
        self.ports, self.refuses_websockets = list(ports), False
        self._rng, self._loop, self._joined = random.Random(0), asyncio.new_event_loop(), set()

    @property
    def connections(self):
        return len(self._joined)

    @contextmanager
    def running(self):
        server, stop = self._loop.run_until_complete(asyncio.start_server(self._join, "127.0.0.1", 0)), asyncio.Event()
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"

        def serve():
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(stop.wait())
                server.close()

        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield self
        finally:
            self._loop.call_soon_threadsafe(stop.set)
            thread.join()

    def cut(self):
        self._loop.call_soon_threadsafe(lambda: [caller.transport.abort() for caller in self._joined])

    async def _join(self, from_caller, caller):
        self._joined.add(caller)
        try:
            with suppress(OSError, asyncio.CancelledError):
                request = await from_caller.read(2**16)
                if self.refuses_websockets and request.startswith(b"GET"):
                    caller.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
                    return
                if (port := self._rng.choice(self.ports)) is None:
                    caller.write(b"HTTP/1.1 503 Unavailable\r\nConnection: close\r\n\r\nno healthy upstream")
                    return
                from_pod, pod = await asyncio.open_connection("127.0.0.1", port)
                pod.write(request)
                await asyncio.gather(_pump(from_caller, pod), _pump(from_pod, caller))
        finally:
            self._joined.discard(caller)
            caller.close()


async def _pump(reader, writer):
    try:
        with suppress(OSError):
            while data := await reader.read(2**16):
                writer.write(data)
                await writer.drain()
    finally:
        writer.close()
