"""Random programs make the same calls and end the same way, live and on a replay of any part of their log."""

import asyncio
import json
import random

import pytest

import latchwork
from latchwork.model.functions.protocol import Error, Result, Returned
from latchwork.worker.functions.execution import Execution
from support.functions import result


def tree(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(["step", "step", "step", "sleep", "yield"]), rng.randrange(1000)
    kinds = ["sequence", "gather", "race", "drain", "group", "timeout", "pool", "completed", "finally"]
    return rng.choice(kinds), [tree(rng, depth - 1) for _ in range(rng.randint(2, 3))]


def work(label, trace_length):
    if label in range(900, 1000):
        raise latchwork.PermanentError("no")
    return label


async def interpret(flow, node, trace):
    """Runs a tree. All its tasks append to one trace, so any change in their order changes the calls and the output."""
    kind, inner = node

    def tasks():
        return [asyncio.create_task(interpret(flow, each, trace)) for each in inner]

    try:
        if kind == "step":
            trace.append(await flow.step(work, inner, len(trace)))
        elif kind == "sleep":
            await flow.sleep(inner + 1)
        elif kind == "yield":
            await asyncio.sleep(0)
        elif kind == "sequence":
            for each in inner:
                await interpret(flow, each, trace)
        elif kind == "gather":
            await asyncio.gather(*tasks())
        elif kind == "race":
            done, pending = await asyncio.wait(tasks(), return_when=asyncio.FIRST_COMPLETED)
            trace.extend(task.result() for task in done)
            for task in pending:
                task.cancel()
        elif kind == "drain":
            pending = tasks()
            while pending:
                done, pending = await asyncio.wait(pending, timeout=60, return_when=asyncio.FIRST_COMPLETED)
                trace.extend(task.result() for task in done)
        elif kind == "group":
            async with asyncio.TaskGroup() as group:
                group.create_task(flow.step(work, "member", len(trace)))
                for each in inner:
                    group.create_task(interpret(flow, each, trace))
        elif kind == "timeout":
            await asyncio.wait_for(interpret(flow, inner[0], trace), 30)
        elif kind == "pool":
            places = asyncio.Semaphore(2)

            async def limited(each):
                async with places:
                    await interpret(flow, each, trace)

            await asyncio.gather(*map(limited, inner))
        elif kind == "completed":
            for first in asyncio.as_completed([flow.step(work, number, len(trace)) for number in range(4)]):
                trace.append(await first)
        else:
            try:
                await interpret(flow, inner[0], trace)
            finally:
                await flow.step(work, "clean-up", len(trace))
    except* (latchwork.StepError, TimeoutError):
        trace.append("caught")
    trace.append(kind)
    return len(trace)


def execution_of(program):
    async def main(execution):
        trace = []
        await interpret(latchwork.Flow(execution), program, trace)
        return {"trace": trace}

    execution, made = Execution("random", main), []
    execution.on_call = lambda call: made.append(
        (call.number, call.after, call.command.name, call.command.code and call.command.code.args)
    )
    return execution, made


@pytest.mark.parametrize("seed", range(40))
def test_a_replay_does_what_the_live_run_did(seed):
    rng = random.Random(seed)
    program = "gather", [tree(rng, 3), tree(rng, 2)]
    live, made = execution_of(program)
    advance, waiting, log, calls_after = live.advance([]), {}, [], []
    while not advance.ending:
        waiting |= advance.calls
        calls_after.append(len(made))
        # Calls end in any order, cancelled ones too.
        call = waiting.pop(rng.choice(list(waiting)))
        code = call.command.code
        fails = code and rng.random() < 0.2
        outcome = {"error": Error(message="no")} if fails else {"value": json.dumps(code and code.args[0])}
        log.append(Result(call=call.number, name=call.command.name, **outcome))
        advance = live.advance(log[-1:])
    live.close()
    assert isinstance(advance.ending, Returned), advance.ending

    for length in {*rng.sample(range(len(log)), min(len(log), 4)), len(log)}:
        replay, again = execution_of(program)
        ending = replay.advance(log[:length]).ending
        replay.close()
        assert (again, ending) == (
            (made, advance.ending) if length == len(log) else (made[: calls_after[length]], None)
        )


@pytest.mark.parametrize("seed", range(8))
def test_a_random_program_runs_on_the_sandbox_with_a_replay_after_every_step(seed):
    program = "gather", [tree(rng := random.Random(seed), 2), tree(rng, 2)]

    async def random_program(flow):
        trace = []
        await interpret(flow, program, trace)
        await flow.sleep("1h")
        return {"trace": trace}

    assert "gather" in result(random_program, replay_every_step=True)["trace"]


def test_dropping_a_function_makes_no_call_and_leaves_no_task():
    seen = []

    async def main(execution):
        flow = latchwork.Flow(execution)
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(flow.sleep("1h"))
                await flow.wait_for_decision()
        except Exception:
            seen.append("swallowed")
        finally:
            await flow.step(work, "clean-up", 0)
            seen.append("went on")

    execution, made = Execution("parks", main), []
    execution.on_call = lambda call: made.append(call.command.name)
    execution.advance([])
    tasks = execution._loop.tasks
    execution.close()
    assert (made, seen) == (["waitForDecision", "delay"], [])
    assert [task.cancelled() for task in tasks] == [True, True]
