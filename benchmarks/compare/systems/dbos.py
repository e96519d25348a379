"""DBOS on PostgreSQL. It is a library, so its workflows and steps run in this process."""

import asyncio
import logging
from collections import defaultdict
from contextlib import asynccontextmanager

from dbos import DBOS, SetWorkflowID

from benchmarks import steps
from benchmarks.compare.servers import postgresql

_SHORTEST_INTERVAL = 0.001
_SETTINGS = {
    "name": "bench",
    "log_level": "WARNING",
    "enable_otlp": False,
    "notification_coalesce_sec": _SHORTEST_INTERVAL,
}
_FOREVER = 3600
_waiting = defaultdict(asyncio.Event)

step = DBOS.step()(steps.step)
held_step = DBOS.step()(steps.held_step)


@DBOS.workflow()
async def chain(state):
    return await step(await step(await step(state)))


@DBOS.workflow()
async def dependency(state, polled):
    state = await held_step(DBOS.workflow_id, state)
    if not polled:
        await DBOS.set_event_async("ended", state["at"])
    return state


@DBOS.workflow()
async def waiter(state, name, polled):
    _waiting[DBOS.workflow_id].set()
    if polled:
        handle = await DBOS.retrieve_workflow_async(name, existing_workflow=False)
        at = (await handle.get_result(polling_interval_sec=_SHORTEST_INTERVAL))["at"]
    else:
        at = await DBOS.get_event_async(name, "ended", _FOREVER)
    return await step(state) | {"dependency": {"at": at}}


@DBOS.workflow()
async def child(state, item):
    return {"item": item, "steps": (await step(state))["steps"]}


@DBOS.workflow()
async def parent(state, count):
    handles = [await DBOS.start_workflow_async(child, state, item) for item in range(count)]
    children = {handle.workflow_id: await handle.get_result() for handle in handles}
    return await step(state) | {"children": children}


class Dbos:
    """A lone waiter wakes soonest by polling for the result, and many by an event, which uses LISTEN/NOTIFY."""

    def __init__(self):
        self._polled, self._handles = {}, {}
        self.release = steps.release

    async def start_chain(self, name, state):
        await self._start(name, chain, state)

    async def start_dependency(self, name, state, waiters):
        self._polled[name] = len(waiters) == 1
        await self._start(name, dependency, state, self._polled[name])

    async def start_waiter(self, name, state, dependency):
        await self._start(name, waiter, state, dependency, self._polled[dependency])

    async def start_parent(self, name, state, count):
        await self._start(name, parent, state, count)

    async def until_parked(self, dependency, waiters):
        await steps.until_held(dependency)
        for name in waiters:
            await _waiting[name].wait()

    async def result(self, name):
        return await self._handles.pop(name).get_result()

    async def _start(self, name, workflow, *args):
        with SetWorkflowID(name):
            self._handles[name] = await DBOS.start_workflow_async(workflow, *args)


servers = postgresql


@asynccontextmanager
async def connected(url):
    DBOS(config=_SETTINGS | {"system_database_url": url})
    DBOS.launch()
    try:
        yield Dbos()
    finally:
        logging.disable()  # its threads would report the database's end
