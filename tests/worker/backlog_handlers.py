"""The worker that test_full_worker.py serves. Its calls end once the test has made a file in its directory."""

import asyncio
import itertools
from pathlib import Path

import latchwork

worker = latchwork.Worker(concurrency=4)
starts = itertools.count()


@worker.handler
async def work(args):
    position = next(starts)
    while not Path("release").exists():  # noqa: ASYNC110, ASYNC240
        await asyncio.sleep(0.01)
    await asyncio.sleep(args.get("seconds", 0))
    return {"position": position}
