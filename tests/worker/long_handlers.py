"""Handlers that run until a file appears, and note what happens to them in the file `notes`."""

import asyncio
import json
import os
from pathlib import Path

import latchwork

worker = latchwork.Worker(concurrency=6)


def note(context, event):
    with Path("notes").open("a") as notes:
        print(json.dumps([context.workflow.name, context.index, event, os.getpid()]), file=notes)


@worker.handler
async def hold(context):
    note(context, "started")
    context.spend(usd=1)
    context.progress("holding", done=1, total=2)
    try:
        while not Path(context.args.get("until", "release")).exists():  # noqa: ASYNC110, ASYNC240
            await asyncio.sleep(0.01)
    except asyncio.CancelledError:
        context.save(context.cancel_reason)
        note(context, context.cancel_reason)
        raise
    note(context, "finished")
    return {"pid": os.getpid(), "attempt": context.attempt, "saved": context.saved}


@worker.handler
def echo(state):
    return state | {"pid": os.getpid()}
