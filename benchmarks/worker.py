"""Serves the steps to Latchwork."""

import asyncio
import gc
import secrets

import latchwork
from benchmarks import steps

worker = latchwork.Worker(concurrency=1000)
worker.handler(steps.step)


@worker.handler
async def held_step(state, context):
    return await steps.held_step(context.workflow.name, state)


@worker.handler
async def make_state(args):
    return steps.first_state(args["bytes"])


@worker.handler
async def double(item):
    return {"doubled": item * 2}


# The benchmark calls these two itself, because the held steps are in this process.


@worker.handler
async def until_held(args):
    await steps.until_held(args["name"])


@worker.handler
async def release(args):
    await steps.release(args["name"])


async def text(size):
    """Random, so that compression hides none of its bytes."""
    return secrets.token_urlsafe(size)[:size]


@worker.function
async def long(flow: latchwork.Flow, args):
    calls = (flow.step(text, args["bytes"]) for _ in range(args["steps"]))
    if args.get("parks"):
        # Side by side, since only the replay is measured.
        texts = await asyncio.gather(*calls)
        await flow.wait_for_signal("go")
    else:
        texts = [await call for call in calls]
    return {"bytes": sum(map(len, texts))}


@worker.function
async def park(flow: latchwork.Flow):
    await flow.wait_for_workflow("never")


def live_tasks():
    """Of every event loop. Each open channel has one, and so has each function's code."""
    return sum(isinstance(each, asyncio.Task) and not each.done() for each in gc.get_objects())


@worker.function
async def count_tasks(flow: latchwork.Flow):
    return {"tasks": await flow.step(live_tasks)}
