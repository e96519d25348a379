"""Handles on one run. `AsyncRun` has the logic, and `Run` is its blocking form."""

import asyncio
from collections.abc import Callable
from datetime import timedelta
from typing import Any, Protocol

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.api.signals import APPROVED, REJECTED
from latchwork.client.addressing import Signal
from latchwork.client.background import blocking, in_background, wait_for
from latchwork.client.connection import Connection
from latchwork.client.history import fork_manifest, history_of, steps_of
from latchwork.client.inputs import json_object
from latchwork.client.signalling import send
from latchwork.client.submission import submit
from latchwork.client.waiting import Waits
from latchwork.errors import ResultTimeout, WorkflowFailed, one_line
from latchwork.model.history.finished_steps import FinishedStep
from latchwork.model.views.run_status import Status

_CATCH_UP_SECONDS = 2


class _Client(Protocol):
    """What a run's handle needs of the client that made it."""

    async def connection(self) -> Connection: ...

    async def waits(self, namespace: str) -> Waits: ...


class AsyncRun:
    """A handle on one run. It never stands for a later run of the same name."""

    def __init__(self, client: _Client, body: Json) -> None:
        self._client = client
        self.name: str = body["metadata"]["name"]
        self.namespace: str = body["metadata"]["namespace"]
        self.uid: str = body["metadata"]["uid"]

    def __repr__(self) -> str:
        return f"<AsyncRun {self.namespace}/{self.name}>"

    @in_background
    async def status(self) -> Status:
        """Returns the status. Right after a change, it waits up to two seconds for the operator to see that."""
        return Status.of(await self._until(lambda status: status.current, _CATCH_UP_SECONDS))

    @in_background
    async def result(self, timeout: float | timedelta | None = None) -> Json:
        """Waits for the final state. Raises WorkflowFailed unless the run completed, or ResultTimeout at `timeout`."""
        patience = timeout.total_seconds() if isinstance(timeout, timedelta) else timeout
        body = await self._until(lambda status: status.final, patience)
        status = Status.of(body)
        if not status.final:
            detail = f": {status.message}" if status.message else ""
            raise ResultTimeout(one_line(f"after {patience:g}s, {self.name} is still {status.phase}{detail}"))
        if status.phase != Phase.COMPLETED:
            raise WorkflowFailed.of(status)
        return await (await self._client.connection()).state(body)

    @in_background
    async def state(self) -> Json:
        """Returns the state as it was last stored, in any phase."""
        return await (await self._client.connection()).state(await self._read())

    @in_background
    async def history(self, *, failed: bool = False, tree: bool = False) -> list[FinishedStep]:
        """Returns every finished step and item, oldest first. `tree` adds those of the runs that it started."""
        return await steps_of(await self._client.connection(), await self._read(), failed, tree)

    @in_background
    async def fork(self, step: str, input: Any = None, *, name: str | None = None) -> "AsyncRun":
        """Starts a new run at this step, with the state that the step had, overlaid with `input`."""
        connection, overlay = await self._client.connection(), {} if input is None else json_object(input, "input")
        manifest = fork_manifest(await history_of(connection, await self._read()), step, overlay, name)
        return AsyncRun(self._client, (await submit(connection, [manifest]))[0])

    @in_background
    async def signal(self, name: str, data: Any = None, *, step: str | None = None) -> None:
        """Sends a signal to the run. With `step`, only the step of that name may take it."""
        checked = None if data is None else json_object(data, "the signal's data")
        await send(await self._client.connection(), await self._read(), Signal(name, checked, step))

    async def approve(self, data: Any = None, *, step: str | None = None) -> None:
        """Answers the open gate. Raises ConflictError if it has an answer already."""
        await self.signal(APPROVED, data, step=step)

    async def reject(self, data: Any = None, *, step: str | None = None) -> None:
        """Answers the open gate. Raises ConflictError if it has an answer already."""
        await self.signal(REJECTED, data, step=step)

    @in_background
    async def cancel(self) -> None:
        await (await self._steering()).cancel(self.name, self.namespace)

    @in_background
    async def suspend(self) -> None:
        await (await self._steering()).suspend(self.name, True, self.namespace)

    @in_background
    async def resume(self) -> None:
        await (await self._steering()).suspend(self.name, False, self.namespace)

    @in_background
    async def retry(self) -> None:
        """Resumes a Failed run at the step that failed, or runs a finished run's failed compensations again."""
        await (await self._steering()).retry(self.name, self.namespace)

    async def _read(self) -> Json:
        return await (await self._client.waits(self.namespace)).read(self.name, self.uid)

    async def _steering(self) -> Connection:
        await self._read()
        return await self._client.connection()

    async def _until(self, holds: Callable[[Status], bool], patience: float | None) -> Json:
        """Returns the run once its status meets the condition, or else as it is when time is up."""
        waits = await self._client.waits(self.namespace)
        if holds(Status.of(body := await self._read())):
            return body
        try:
            async with asyncio.timeout(patience):
                return await waits.until(self.name, self.uid, holds)
        except TimeoutError:
            return await self._read()


class Run:
    """The methods of AsyncRun, blocking. `aio` is the same run as an AsyncRun."""

    def __init__(self, aio: AsyncRun) -> None:
        self.aio, self.name, self.namespace, self.uid = aio, aio.name, aio.namespace, aio.uid

    def __repr__(self) -> str:
        return f"<Run {self.namespace}/{self.name}>"

    status = blocking(AsyncRun.status)
    result = blocking(AsyncRun.result)
    state = blocking(AsyncRun.state)
    history = blocking(AsyncRun.history)
    signal = blocking(AsyncRun.signal)
    approve = blocking(AsyncRun.approve)
    reject = blocking(AsyncRun.reject)
    cancel = blocking(AsyncRun.cancel)
    suspend = blocking(AsyncRun.suspend)
    resume = blocking(AsyncRun.resume)
    retry = blocking(AsyncRun.retry)

    def fork(self, step: str, input: Any = None, *, name: str | None = None) -> "Run":
        """Starts a new run at this step, with the state that the step had, overlaid with `input`."""
        return Run(wait_for(self.aio.fork(step, input, name=name)))
