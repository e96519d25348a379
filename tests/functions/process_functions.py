"""The worker of test_processes.py. A step notes its number in a file, and step 2 waits until the test says go."""

import asyncio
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
