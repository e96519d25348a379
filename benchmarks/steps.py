"""The step code that every system runs."""

import asyncio
import base64
import random
import time
from collections import defaultdict

_reached, _released = defaultdict(asyncio.Event), defaultdict(asyncio.Event)


def first_state(size_bytes):
    """Its text is noise, so that a store gains little by compressing it."""
    text = base64.b64encode(random.Random(0).randbytes(size_bytes)).decode()[:size_bytes]
    return {"text": text, "steps": 0}


def rotated(text, steps):
    return text[steps:] + text[:steps]


async def step(state):
    """Replaces the whole state, so that every system has to store it again. Processes share the monotonic clock."""
    return {"text": rotated(state["text"], 1), "steps": state["steps"] + 1, "at": time.monotonic()}


async def held_step(name, state):
    _reached[name].set()
    await _released[name].wait()
    return await step(state)


async def until_held(name):
    await _reached[name].wait()


async def release(name):
    _released[name].set()
