"""Serves the steps to Latchwork."""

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
