"""The worker that test_lifecycle.py serves. It and the test signal each other with files in its directory."""

import asyncio
import multiprocessing
import threading
import time
from pathlib import Path

import latchwork

worker = latchwork.Worker(concurrency=1)


def exists(name):
    return Path(name).exists()


def touch(name):
    Path(name).touch()


@worker.handler
async def ping():
    return {}


@worker.handler
async def hold_async(context):
    touch("started")
    try:
        while not exists("release"):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    except asyncio.CancelledError:
        if context.cancelled:
            touch("cancelled")
        raise
    return {"done": True}


@worker.handler
def hold_sync(context):
    touch("started")
    while not exists("release"):
        if context.wait_cancelled(0.01):
            touch("cancelled")
            return None
    return {"done": True}


@worker.handler
async def block_loop(context):
    stubborn(context)
    return {"on_main_thread": threading.current_thread() is threading.main_thread()}


def linger():
    touch("started")
    time.sleep(90)


@worker.handler
def terminate_fork():
    child = multiprocessing.get_context("fork").Process(target=linger)
    child.start()
    while not exists("started"):
        time.sleep(0.01)
    child.terminate()
    child.join()
    return {"exit": child.exitcode}


@worker.handler
def stubborn(context):
    touch("started")
    while not exists("release"):
        if context.cancelled:
            touch("cancelled")
        time.sleep(0.01)
