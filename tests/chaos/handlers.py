"""The worker under test. It logs each call to the file that CHAOS_CALLS names, before it does the work.

Each output holds a receipt that no other call gives, so a state shows which call's result was recorded.
"""

import asyncio
import hashlib
import json
import os
import re
import secrets

import latchwork

worker = latchwork.Worker(concurrency=500)
# Unbuffered, so that SIGKILL loses no line.
LOG = os.open(os.environ["CHAOS_CALLS"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
RECEIPT = re.compile(r"receipt-[0-9a-f]{16}")


@worker.handler
async def work(state, args, context):
    given = json.dumps([state, args, context.item, context.index], sort_keys=True)
    receipt = f"receipt-{secrets.token_hex(8)}"
    call = {
        "namespace": context.workflow.namespace,
        "run": context.workflow.name,
        "uid": context.workflow.uid,
        "key": context.idempotency_key,
        "input": hashlib.sha256(given.encode()).hexdigest(),
        "receipt": receipt,
        "saw": RECEIPT.findall(given),
    }
    os.write(LOG, json.dumps(call).encode() + b"\n")
    await asyncio.sleep(args.get("seconds", 0.05))
    if args.get("refuse"):
        raise latchwork.PermanentError("made to fail")
    # The value depends on the whole input, so that a wrong input shows in the final state.
    digest = hashlib.shake_128(RECEIPT.sub("", given).encode())
    return {args["into"]: {"value": digest.hexdigest(args.get("bytes", 16) // 2), "receipt": receipt}}
