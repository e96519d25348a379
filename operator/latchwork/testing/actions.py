"""Calls the user's real handlers from virtual time."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import orjson

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.phases import Reason
from latchwork.channels.channel import Channel, pair
from latchwork.controller.reconcile.executor import News, Noter
from latchwork.controller.workers.backlog import Backlog
from latchwork.controller.workers.call_loop import call_until_answered
from latchwork.controller.workers.channel_calls import AttemptCalls
from latchwork.controller.workers.replies import CallAgain
from latchwork.engine.effects import Failed, Outcome, Perform
from latchwork.model.reports import Report
from latchwork.testing.functions import SandboxFunctions
from latchwork.testing.hold import VirtualHold
from latchwork.testing.loop import VirtualLoop
from latchwork.worker.channels import ChannelServers
from latchwork.worker.worker import Worker


class Actions:
    """Calls handlers on a real loop of their own, so that their I/O and timeouts work. Virtual time waits for them."""

    def __init__(
        self, workers: Worker | Mapping[str, Worker], loop: VirtualLoop, replay_every_step: bool = False
    ) -> None:
        self._workers, self._loop, self._real = workers, loop, asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        self._backlogs: defaultdict[Worker, Backlog] = defaultdict(Backlog)
        # Functions are served on the virtual loop, and calls on the real one.
        self._servers: dict[Worker, ChannelServers] = {}
        self._call_servers: dict[Worker, ChannelServers] = {}
        self._serving: set[asyncio.Task[None]] = set()
        self._replay_every_step = replay_every_step
        self.calls: list[dict[str, object]] = []

    def _serve(self) -> None:
        # On its way out, a Runner cancels the calls that are left, and closes the loop.
        with asyncio.Runner(loop_factory=lambda: self._real):
            self._real.run_forever()

    def close(self) -> None:
        self._real.call_soon_threadsafe(self._real.stop)
        self._thread.join()

    async def perform(self, effect: Perform, note: Noter) -> Outcome:
        name = effect.action.handler or effect.request["step"]
        try:
            worker = self._worker(effect, name)
        except LatchworkError as error:
            return Failed(Reason.STEP_FAILED, str(error))
        hold = VirtualHold(self._loop, self._real, effect.action.heartbeat_timeout)

        def on_news(news: News) -> None:
            if isinstance(news, Report):
                hold.on_report()
            note(news)

        calls = AttemptCalls(_MemoryChannels(self._server(worker), self._loop, self._real), effect, on_news)

        async def call(on_sent: Callable[[], None]) -> Outcome | CallAgain:
            self.calls.append({"handler": name} | orjson.loads(b"".join(calls.effect.body())))
            with hold:
                return await calls.call(on_sent)

        return await call_until_answered(effect, call, note, self._backlogs[worker])

    async def open(
        self, namespace: str, worker: str, first: Json, *body: bytes, key: str = ""
    ) -> Channel | CallAgain | Failed:
        """Opens a channel in memory. Virtual time waits only while a function's code or one of its steps runs."""
        try:
            named = self._named(worker)
        except LatchworkError as error:
            return Failed(Reason.STEP_FAILED, str(error))
        if named not in self._servers:
            functions = SandboxFunctions(named, self._real, self._loop, self._replay_every_step)
            self._servers[named] = ChannelServers(named, self._real, functions)
        near, far = pair(self._loop, self._loop)
        near.post(first, *body)
        serving = self._loop.create_task(self._servers[named].serve(far))
        self._serving.add(serving)
        serving.add_done_callback(self._serving.discard)
        return near

    async def close_channels(self) -> None:
        for serving in self._serving:
            serving.cancel()
        await asyncio.gather(*self._serving, return_exceptions=True)

    def _named(self, name: str) -> Worker:
        worker = self._workers if isinstance(self._workers, Worker) else self._workers.get(name)
        if worker is None:
            raise LatchworkError(f"the Sandbox was given no worker named {name}")
        return worker

    def _worker(self, effect: Perform, name: str) -> Worker:
        worker = self._named(effect.worker)
        if effect.action.job and name not in worker.handlers:
            raise LatchworkError(f"no container runs in a Sandbox: give the worker a handler named {name} for this job")
        return worker

    def _server(self, worker: Worker) -> ChannelServers:
        if worker not in self._call_servers:
            self._call_servers[worker] = ChannelServers(worker, self._real)
        return self._call_servers[worker]


@dataclass
class _MemoryChannels:
    servers: ChannelServers
    loop: VirtualLoop
    real: asyncio.AbstractEventLoop

    async def open(self, namespace: str, worker: str, first: Json, *body: bytes, key: str = "") -> Channel:
        near, far = pair(self.loop, self.real)
        near.post(first, *body)
        asyncio.run_coroutine_threadsafe(self.servers.serve(far), self.real)
        return near

    async def resume(self, namespace: str, worker: str, key: str) -> None:
        """Finds nothing. There is one pod, and a call joins the one of the same ID that the pod holds."""
