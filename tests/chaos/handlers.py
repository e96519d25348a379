"""The worker under test. It logs to the file that CHAOS_CALLS names: each call, before it does the work, and each
result that a function is given, live or in a replay.

Each output holds a receipt that no other call gives, so a state shows which call's result was recorded.
"""

import asyncio
import hashlib
import itertools
import json
import os
import re
import secrets
from pathlib import Path

import latchwork

worker = latchwork.Worker(concurrency=500)
# Unbuffered, so that SIGKILL loses no line.
LOG = os.open(os.environ["CHAOS_CALLS"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
RECEIPT = re.compile(r"receipt-[0-9a-f]{16}")
PROCESS = secrets.token_hex(4)


def exists(path):
    return Path(path).exists()


def log(kind, run, given, **fields):
    entry = {"kind": kind, "namespace": run.namespace, "run": run.name, "uid": run.uid, "process": PROCESS}
    entry |= {"input": hashlib.sha256(given.encode()).hexdigest(), "saw": RECEIPT.findall(given)}
    os.write(LOG, json.dumps(entry | fields).encode() + b"\n")


async def act(given, seconds=0.05, pages=0, until=None, size=16):
    """The work of a handler or a step. It saves after each of its `pages`, or until the file `until` exists."""
    context, given = latchwork.current_context(), json.dumps(given, sort_keys=True)
    receipt = f"receipt-{secrets.token_hex(8)}"
    # The value depends on the whole input and on each page, so that a wrong input or save shows in the final state.
    page, value = context.saved or (0, RECEIPT.sub("", given))
    log("call", context.workflow, given, key=context.idempotency_key, receipt=receipt, page=page)
    await asyncio.sleep(seconds)
    while page < pages or (until and not exists(until)):
        await asyncio.sleep(0.1)
        page += 1
        value = hashlib.sha256(f"{value} {page}".encode()).hexdigest()
        context.save([page, value])
        context.progress("reading", done=page)
    return {"value": hashlib.shake_128(value.encode()).hexdigest(size // 2), "receipt": receipt}


@worker.handler
async def work(state, args, context):
    pace = {name: args[name] for name in args.keys() & {"seconds", "pages", "until", "size"}}
    result = await act([state, args, context.item, context.index], **pace)
    if args.get("refuse"):
        raise latchwork.PermanentError("made to fail")
    return {args["into"]: result}


def witness():
    """Returns a function that awaits a call of the flow, and logs its result and its place among the results."""
    run, places = latchwork.current_context().workflow, itertools.count()

    async def seen(call):
        result = await call
        log("result", run, repr(result), place=next(places))
        return result

    return seen


@worker.function
async def step_loop(flow, state, args):
    seen, results = witness(), [state]
    for _ in range(args["turns"]):
        results.append(await seen(flow.step(act, results[-1], size=args["size"])))
    await seen(flow.now())
    return {"results": results}


@worker.function
async def side_by_side(flow, state):
    """Which call gets which number depends on the order of the results, so a replay must keep that order."""
    seen = witness()

    async def lane(number):
        first = await seen(flow.step(act, [state, number], seconds=0.2))
        return await seen(flow.step(act, first, pages=0 if number else 20))

    lanes = await asyncio.gather(*map(lane, range(4)))
    return {"lanes": lanes, "end": await seen(flow.step(act, lanes))}


@worker.function
async def lasting(flow, state, args):
    """A loop of unknown length, beside one long step that saves."""
    seen, last = witness(), state
    reading = asyncio.create_task(seen(flow.step(act, state, until=args["until"])))
    while not reading.done():
        last = await seen(flow.step(act, last, seconds=0.5))
    return {"read": await reading, "last": last}


@worker.function
async def waiter(flow, state):
    seen = witness()
    first = await seen(flow.step(act, state))
    found = await seen(flow.wait_for_workflows(state["others"]))
    return {"first": first, "end": await seen(flow.step(act, [first, found]))}


@worker.function
async def parent(flow, state):
    seen = witness()
    plan = await seen(flow.step(act, state))
    names = await seen(flow.with_options(name="agents").start_workflows("looping", [plan | {"n": n} for n in (0, 1)]))
    found = await seen(flow.wait_for_workflows(names))
    child = await seen(flow.with_options(name="child").run_workflow("child", plan))
    return {"end": await seen(flow.step(act, [[found[name]["results"][1:] for name in names], child]))}
