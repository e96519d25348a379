"""All that the operator does to the world passes here, to be counted and to be held back once it no longer leads."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

from latchwork.api.base import Json
from latchwork.controller.executor import Noter, Performer
from latchwork.controller.metrics import Traffic
from latchwork.engine.effects import Outcome, Perform, Succeeded
from latchwork.kube import credentials
from latchwork.kube.api import ApiError
from latchwork.kube.client import Client

# A process that was frozen may wake to other work before it finds that its Lease has run out, so each act asks.
MayAct = Callable[[], bool]


class OperatorClient(Client):
    def __init__(self, traffic: Traffic, may_act: MayAct) -> None:
        super().__init__(credentials.load)
        self._traffic, self._may_act = traffic, may_act
        self.on_throttled: Callable[[], None] = lambda: None

    async def request(self, method: str, *args: Any, **options: Any) -> Json:
        if method == "GET":
            return await super().request(method, *args, **options)
        if not self._may_act():
            await _until_cancelled()
        began, result = time.monotonic(), "ok"
        try:
            return await super().request(method, *args, **options)
        except ApiError as error:
            result = _result_of(error)
            if error.status == 429:
                self.on_throttled()
            raise
        finally:
            self._traffic.writes[result] += 1
            self._traffic.write_seconds.add(time.monotonic() - began)


def _result_of(error: ApiError) -> str:
    if error.outdated:
        return "conflict"
    return "refused" if error.invalid or error.status == 403 else "error"


def counted(perform: Performer, traffic: Traffic, may_act: MayAct) -> Performer:
    async def attempt(effect: Perform, note: Noter) -> Outcome:
        if not may_act():
            await _until_cancelled()
        began, result = time.monotonic(), "abandoned"
        traffic.calls_open += 1
        try:
            outcome = await perform(effect, note)
            result = "succeeded" if isinstance(outcome, Succeeded) else "failed"
            return outcome
        finally:
            traffic.calls_open -= 1
            traffic.calls[result] += 1
            traffic.call_seconds.add(time.monotonic() - began)

    return attempt


async def _until_cancelled() -> None:
    await asyncio.Event().wait()
