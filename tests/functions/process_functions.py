"""The worker of test_processes.py. A step notes its number in a file, and step 2 waits until the test says go."""

import asyncio
import os
import time
from pathlib import Path

import latchwork

worker = latchwork.Worker()


def turn(folder: Path, number: int):
    with (folder / "notes").open("a") as notes:
        notes.write(f"{number} ")
    while number == 2 and not (folder / "go").exists():
        time.sleep(0.01)
    return {"z": number, "a": 0}


@worker.function
async def agent(flow: latchwork.Flow, state):
    first = await asyncio.gather(*(flow.step(turn, Path(state["folder"]), 0) for _ in range(2)))
    rest = [await flow.step(turn, Path(state["folder"]), number) for number in (1, 2, 3)]
    return {"sum": sum(each["z"] for each in rest), "order": "".join(first[0])}


def note(folder: str, text: str):
    with Path(folder, "notes").open("a") as notes:
        notes.write(f"{text} ")
    return text


def die(folder: str):
    note(folder, "died")
    os._exit(1)


@worker.function
async def fatal(flow: latchwork.Flow, state):
    """Its step kills the worker at each attempt, and then its own code does."""
    try:
        await flow.with_options(retry=latchwork.Retry(attempts=1)).step(die, state["folder"])
    except latchwork.StepError as error:
        await flow.step(note, state["folder"], "caught" if "was lost" in error.message else error.message)
    die(state["folder"])


async def hold(folder: str):
    try:
        note(folder, "holding")
        await asyncio.Event().wait()
    finally:
        note(folder, latchwork.current_context().cancel_reason)


@worker.function
async def booking(flow: latchwork.Flow, state):
    for part in "ab":
        undo = flow.with_options(compensate=lambda booked: note(state["folder"], f"undo-{booked}"))
        await undo.step(note, state["folder"], part)
    await flow.step(hold, state["folder"])


def era(padding: int = 0):
    latchwork.current_context().spend(calls=1)
    return {"z": os.environ.get("ERA", "now"), "a": "x" * padding}


@worker.function
async def stored(flow: latchwork.Flow):
    """tests/stored has runs of this function, so its calls never change."""
    eras = [(await flow.step(era, 5000))["z"] for _ in range(3)]
    await flow.with_options(compensate=era).step(era)
    _, child = await asyncio.gather(flow.wait_for_signal("go"), flow.run_workflow("stored-child", {"n": 1}))
    return {"eras": [*eras, (await flow.step(era))["z"]], "child": child}


@worker.function
async def held_up(flow: latchwork.Flow, state):
    await (flow.sleep("1h") if state["naps"] else flow.with_options(queue="absent").step(era))
