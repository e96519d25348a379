"""A loopback worker whose replies a test scripts. It shares no code with the SDK, so it checks the protocol."""

import asyncio
import json
import threading
import time
from collections import defaultdict
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field

from aiohttp import web

from support.waiting import eventually

HOLD = object()  # leave the call open until the test answers it
DROP = object()  # close the connection without a reply


@dataclass
class Reply:
    """Any HTTP reply. Bytes are sent as they are, and anything else as JSON."""

    status: int
    body: object = b""
    headers: dict = field(default_factory=dict)


def failure(error):
    return Reply(422, {"error": error})


@dataclass
class Call:
    worker: str
    handler: str
    body: dict
    headers: dict
    at: float = field(default_factory=time.monotonic)
    hung_up: bool = False
    reply: Future = field(default_factory=Future)

    @property
    def run(self):
        return self.body["workflow"]["name"]

    @property
    def state(self):
        return self.body["state"]

    @property
    def is_open(self):
        return not self.reply.done() and not self.hung_up

    def answer(self, reply):
        """A dict is an output; otherwise give a Reply or DROP."""
        self.reply.set_result(reply)

    def wait_for_hang_up(self):
        eventually(lambda: self.hung_up, f"the operator to hang up on {self.handler} of {self.run}")


class Worker:
    """The handlers of one namespace. A handler without a script holds its calls open."""

    def __init__(self):
        self._scripts, self._calls = {}, []

    def on(self, handler, *replies):
        """Give these replies in turn and repeat the last. A function is given the Call and returns the reply."""
        self._scripts[handler] = list(replies)

    def calls(self, handler=None, run=None):
        return [c for c in list(self._calls) if handler in (None, c.handler) and run in (None, c.run)]

    def wait_for_calls(self, handler, count):
        eventually(lambda: len(self.calls(handler)) >= count, lambda: f"{count} calls of {handler}: {self._calls}")
        return self.calls(handler)

    def open_call(self, handler=None, run=None, index=None):
        """Wait for a call that is being held, and return the newest."""

        def find():
            held = [c for c in self.calls(handler, run) if c.is_open and index in (None, c.body.get("index"))]
            return held and held[-1]

        return eventually(find, lambda: f"an open call ({handler=}, {run=}, {index=}) among {self._calls}")

    def receive(self, call):
        script = self._scripts.get(call.handler, [HOLD])
        reply = script.pop(0) if len(script) > 1 else script[0]
        reply = reply(call) if callable(reply) else reply
        if reply is not HOLD:
            call.answer(reply)
        self._calls.append(call)


class WorkerServer:
    """Serves a Worker for each namespace at `url_pattern`."""

    def __init__(self):
        self.workers = defaultdict(Worker)
        self.url_pattern = None

    @contextmanager
    def running(self, port=0):
        app = web.Application(client_max_size=64 * 2**20)
        app.router.add_post("/{namespace}/{worker}/handlers/{handler}", self._handle)
        runner = web.AppRunner(app, handler_cancellation=True, access_log=None, shutdown_timeout=0.1)
        loop = asyncio.new_event_loop()
        loop.run_until_complete(runner.setup())
        loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", port).start())
        self.url_pattern = url_pattern(runner.addresses[0][1])
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            yield self
        finally:
            asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            loop.close()

    async def _handle(self, request):
        route = request.match_info
        call = Call(route["worker"], route["handler"], await request.json(), dict(request.headers))
        self.workers[route["namespace"]].receive(call)
        try:
            # Shielded, so that a test may still answer after a hang-up.
            reply = await asyncio.shield(asyncio.wrap_future(call.reply))
        except asyncio.CancelledError:
            call.hung_up = True
            raise
        if reply is DROP:
            request.transport.abort()
            return web.Response()
        if not isinstance(reply, Reply):
            reply = Reply(200, reply)
        body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        return web.Response(status=reply.status, body=body, headers=reply.headers, content_type="application/json")


def url_pattern(port):
    return f"http://127.0.0.1:{port}/{{namespace}}/{{worker}}"
