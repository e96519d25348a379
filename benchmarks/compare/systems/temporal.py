"""Temporal's dev server, with a worker in this process. A dependency is told its waiters, and signals them."""

import asyncio
import logging
from collections import defaultdict
from contextlib import asynccontextmanager
from datetime import timedelta

from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.runtime import Runtime, TelemetryConfig
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from benchmarks import steps
from benchmarks.compare.servers import temporal_server

_QUEUE, _AT_ONCE = "bench", 1000
# The commands of one workflow task go in one message, of at most 4 MB.
_BATCH_BYTES = 2_000_000
_waiting = defaultdict(asyncio.Event)


@activity.defn
async def step(state):
    return await steps.step(state)


@activity.defn
async def held_step(state):
    return await steps.held_step(activity.info().workflow_id, state)


async def _do(work, state, local=True):
    """A local activity is faster, and as durable if it is a run's last step: its result is stored with the run's."""
    execute = workflow.execute_local_activity if local else workflow.execute_activity
    return await execute(work, state, start_to_close_timeout=timedelta(hours=1))


@workflow.defn
class Chain:
    @workflow.run
    async def run(self, state, local):
        for _ in range(2):
            state = await _do(step, state, local)
        return await _do(step, state)


@workflow.defn
class Dependency:
    @workflow.run
    async def run(self, state, waiters):
        state = await _do(held_step, state)
        handles = map(workflow.get_external_workflow_handle, waiters)
        await asyncio.gather(*(handle.signal("ended", state["at"]) for handle in handles))
        return state


@workflow.defn
class Waiter:
    at = None

    @workflow.signal
    def ended(self, at):
        self.at = at

    @workflow.run
    async def run(self, state):
        _waiting[workflow.info().workflow_id].set()
        await workflow.wait_condition(lambda: self.at is not None)
        return await _do(step, state) | {"dependency": {"at": self.at}}


@workflow.defn
class Child:
    @workflow.run
    async def run(self, state, item):
        return {"item": item, "steps": (await _do(step, state))["steps"]}


@workflow.defn
class Parent:
    @workflow.run
    async def run(self, state, count):
        handles, batch = [], max(1, _BATCH_BYTES // (len(state["text"]) + 1000))
        for first in range(0, count, batch):
            items = range(count)[first : first + batch]
            handles += await asyncio.gather(
                *(workflow.start_child_workflow(Child.run, args=[state, item]) for item in items)
            )
        children = {handle.id: await handle for handle in handles}
        return await _do(step, state) | {"children": children}


class Temporal:
    def __init__(self, client, local):
        self._client, self._local = client, local
        self.release = steps.release

    async def start_chain(self, name, state):
        await self._start(name, Chain, state, self._local)

    async def start_dependency(self, name, state, waiters):
        await self._start(name, Dependency, state, waiters)

    async def start_waiter(self, name, state, dependency):
        await self._start(name, Waiter, state)

    async def start_parent(self, name, state, count):
        await self._start(name, Parent, state, count)

    async def until_parked(self, dependency, waiters):
        await steps.until_held(dependency)
        for name in waiters:
            await _waiting[name].wait()

    async def result(self, name):
        return await self._client.get_workflow_handle(name).result()

    async def _start(self, name, definition, *args):
        await self._client.start_workflow(
            definition.run,
            args=args,
            id=name,
            task_queue=_QUEUE,
            request_eager_start=True,
            # At the default of 10 s, a task that only queues behind others on a loaded server is done again.
            task_timeout=timedelta(seconds=60),
        )


servers = temporal_server


@asynccontextmanager
async def connected(address, local=False):
    logging.getLogger("temporalio").setLevel(logging.ERROR)
    client = await Client.connect(address, runtime=Runtime(telemetry=TelemetryConfig(logging=None)))
    worker = Worker(
        client,
        task_queue=_QUEUE,
        workflows=[Chain, Dependency, Waiter, Child, Parent],
        activities=[step, held_step],
        workflow_runner=UnsandboxedWorkflowRunner(),
        max_cached_workflows=10_000,
        max_concurrent_workflow_tasks=_AT_ONCE,
        max_concurrent_activities=_AT_ONCE,
        max_concurrent_local_activities=_AT_ONCE,
        max_concurrent_workflow_task_polls=16,
    )
    # No graceful stop: after a cell that passed its bound, that would wait for the cell's runs.
    working = asyncio.create_task(worker.run())
    yield Temporal(client, local)
    assert not working.done(), working.exception()
