"""/healthz, /readyz and /metrics. They are served on the controller's own loop, so a loop that is stuck fails them."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest

from latchwork.api.errors import LatchworkError
from latchwork.controller.cache.streams import Stream
from latchwork.controller.telemetry.metrics import Metrics
from latchwork.kube.api import ApiError
from latchwork.kube.listening import ANY_ADDRESS, listen

# The timeout of the liveness probe's trial list. It is below the kubelet's default timeout for a probe.
_ASK_SECONDS = 0.8


class Probes:
    """The operator's HTTP server."""

    def __init__(self, streams: list[Stream], metrics: Metrics, try_list: Callable[[Stream], Awaitable[None]]) -> None:
        self._streams, self._metrics, self._try_list = streams, metrics, try_list
        self._registry = CollectorRegistry()
        self._registry.register(metrics)
        ProcessCollector(registry=self._registry)
        self.has_access = False

    @asynccontextmanager
    async def serving(self, address: str) -> AsyncIterator[None]:
        host, colon, port = address.rpartition(":")
        if not (colon and port.isdecimal() and 0 < int(port) < 2**16):
            raise LatchworkError(f"--http-address must be HOST:PORT, like 127.0.0.1:8080, not {address!r}")
        app = web.Application()
        app.add_routes([web.get("/healthz", self._live), web.get("/readyz", self._ready)])
        app.add_routes([web.get("/metrics", self._scrape)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                if (host := host.strip("[]")) in ANY_ADDRESS:
                    await web.SockSite(runner, listen(host, int(port))).start()
                else:
                    await web.TCPSite(runner, host, int(port)).start()
            except OSError as error:
                raise LatchworkError(f"cannot listen on {address}: {error.strerror}") from None
            yield
        finally:
            await runner.cleanup()

    async def _live(self, _: web.Request) -> web.Response:
        """Fails only where a restart would help: a watch is silent although the API server would serve it."""
        silent = next((stream for stream in self._streams if stream.is_silent), None)
        if silent and self._metrics.is_leader:
            with suppress(ApiError, TimeoutError):
                async with asyncio.timeout(_ASK_SECONDS):
                    await self._try_list(silent)
                return _response(f"the watch of {silent.watched.kind} is stuck")
        return _response(None)

    async def _ready(self, _: web.Request) -> web.Response:
        if not self.has_access:
            return _response("the API server has not answered yet")
        down = sorted({stream.watched.kind for stream in self._streams if not stream.is_current})
        return _response(f"not watching {', '.join(down)}" if down and self._metrics.is_leader else None)

    async def _scrape(self, _: web.Request) -> web.Response:
        return web.Response(body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST})


def _response(problem: str | None) -> web.Response:
    return web.Response(status=503 if problem else 200, text=f"{problem or 'ok'}\n")
