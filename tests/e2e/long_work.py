"""A worker whose work goes on until it has reached a pod of the second revision. It prints all that it does."""

import asyncio
import json
import os
import secrets
import time

import latchwork

worker = latchwork.Worker()
IS_UPDATED = os.environ["REVISION"] == "2"


def note(**event):
    os.write(1, json.dumps(event).encode() + b"\n")


@worker.handler
def index_pages(context):
    first = page = context.saved or 0
    while not (context.cancelled or (IS_UPDATED and page == first + 3)):
        time.sleep(0.1)
        page += 1
        context.save(page)
        context.progress(f"page {page}")
    note(call={"first": first, "end": page, "reason": context.cancel_reason})
    return {"pages": page}


async def think(turn):
    thought = {"turn": turn, "receipt": secrets.token_hex(8), "isLast": IS_UPDATED}
    note(thought=thought)
    await asyncio.sleep(0.3)
    return thought


@worker.function
async def agent(flow):
    thoughts = []
    while not (thoughts and thoughts[-1]["isLast"]):
        thoughts.append(await flow.with_options(name=f"turn-{len(thoughts)}").step(think, len(thoughts)))
    return {"thoughts": thoughts} | await flow.wait_for_workflow("handler")
