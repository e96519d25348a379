"""Serving the page on loopback."""

import asyncio
import os
import secrets
import signal
import socket
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

from latchwork.api.errors import LatchworkError
from latchwork.client.connection import Connection
from latchwork.ui import guards
from latchwork.ui.routes import errors_as_one_line, routes
from latchwork.ui.run_list import RunList

_STATIC = Path(__file__).with_name("static")
_CHECK_SECONDS = 0.5


async def serve(
    connection: Connection, port: int, announce: Callable[[str], None], check: Callable[[], None] = lambda: None
) -> None:
    """Serves the page until SIGTERM, or until `check` raises. `announce` gets the address once the runs are listed."""
    stop = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    runs, token = RunList(connection), secrets.token_urlsafe(24)
    with _listen(port) as listener:
        port = listener.getsockname()[1]
        app = _application(connection, runs, port, token)
        runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await runner.setup()

        async def open_and_check() -> None:
            await runs.loaded.wait()
            await web.SockSite(runner, listener).start()
            announce(f"http://{guards.HOST}:{port}/#token={token}")
            while True:
                check()
                await asyncio.sleep(_CHECK_SECONDS)

        tasks = [asyncio.create_task(work) for work in (runs.follow(), open_and_check(), stop.wait())]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await runner.cleanup()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((guards.HOST, port))
    except OSError as error:
        raise LatchworkError(f"cannot listen on {guards.HOST}:{port}: {os.strerror(error.errno or 0)}") from None


def _application(connection: Connection, runs: RunList, port: int, token: str) -> web.Application:
    async def index(_: web.Request) -> web.FileResponse:
        return web.FileResponse(_STATIC / "index.html")

    api = web.Application(middlewares=[guards.only_with_token(token), errors_as_one_line])
    api.add_routes(routes(connection, runs))
    app = web.Application(middlewares=[guards.only_our_page(port)])
    app.add_routes([web.get("/", index), web.static("/static", _STATIC)])
    app.add_subapp("/api", api)
    app.on_response_prepare.append(guards.add_headers)
    return app
