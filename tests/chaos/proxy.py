"""A loopback proxy between the operator and the API server. It opens TLS, so that it can tell watches from writes."""

import asyncio
import ssl
import threading
from collections import Counter
from contextlib import contextmanager, suppress

from latchwork.local.process import free_port


class Proxy:
    def __init__(self, cluster):
        self._cluster, self._port = cluster, free_port()
        self.url = f"https://127.0.0.1:{self._port}"
        self._trust = ssl.create_default_context(cafile=cluster.folder / "ca.crt")
        # The kind that each open watch is of, by its connection to the operator.
        self._watches = {}
        self.stalled_kinds = ()
        self.replies_to_lose = 0
        self.counts = Counter()

    @contextmanager
    def running(self):
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        identity = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        identity.load_cert_chain(self._cluster.folder / "serving.pem")
        server = self._loop.run_until_complete(asyncio.start_server(self._join, "127.0.0.1", self._port, ssl=identity))

        def serve():
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._stop.wait())
                server.close()

        thread = threading.Thread(target=serve)
        thread.start()
        try:
            yield self
        finally:
            self._loop.call_soon_threadsafe(self._stop.set)
            thread.join()

    def cut_watches(self):
        """Whatever a stall was holding back is lost with them."""

        async def cut():
            for operator in self._watches:
                operator.transport.abort()
                self.counts["watches cut"] += 1

        asyncio.run_coroutine_threadsafe(cut(), self._loop).result()

    async def _join(self, from_operator, operator):
        server, pumps, is_writing = None, [], False

        async def pass_requests():
            nonlocal is_writing
            while data := await from_operator.read(2**16):
                method, _, target = data[:500].partition(b"\r\n")[0].partition(b" /")
                if method in (b"GET", b"PUT", b"POST", b"PATCH", b"DELETE"):
                    is_writing = method != b"GET"
                    self._watches.pop(operator, None)
                    if b"watch=true" in target:
                        self._watches[operator] = target.partition(b"?")[0].rpartition(b"/")[2].decode()
                server.write(data)

        async def pass_replies():
            while data := await from_server.read(2**16):
                if data.startswith((b"HTTP/1.1 401", b"HTTP/1.1 403")):
                    self.counts[f"replies {data[9:12].decode()}"] += 1
                if is_writing and self.replies_to_lose and data.startswith(b"HTTP/1.1 20"):
                    self.replies_to_lose -= 1
                    self.counts["replies lost to stored writes"] += 1
                    return
                if self._watches.get(operator) in self.stalled_kinds:
                    # It stops in the middle of an event.
                    operator.write(data[: len(data) // 2])
                    data = data[len(data) // 2 :]
                    self.counts["watches stalled"] += 1
                    while self._watches.get(operator) in self.stalled_kinds:  # noqa: ASYNC110 (another thread sets it)
                        await asyncio.sleep(0.02)
                operator.write(data)
                await operator.drain()

        try:
            with suppress(OSError, asyncio.CancelledError):
                from_server, server = await asyncio.open_connection("127.0.0.1", self._cluster.port, ssl=self._trust)
                pumps = [asyncio.create_task(pump()) for pump in (pass_requests, pass_replies)]
                await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._watches.pop(operator, None)
            for pump in pumps:
                pump.cancel()
            for side in filter(None, (operator, server)):
                side.transport.abort()
            for ending in await asyncio.gather(*pumps, return_exceptions=True):
                if isinstance(ending, Exception) and not isinstance(ending, OSError):
                    raise ending
