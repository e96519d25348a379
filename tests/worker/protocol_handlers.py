"""The worker that test_protocol.py serves."""

from __future__ import annotations

import asyncio
import dataclasses
import datetime
import enum
import functools
import sys
import threading
import uuid
from collections import Counter
from typing import Any

from pydantic import BaseModel, Field

import latchwork

worker = latchwork.Worker()


class Order(BaseModel, strict=True):
    order_id: int = Field(alias="orderId")
    due: datetime.date
    token: uuid.UUID | None = None


class Box(BaseModel):
    anything: Any = None
    number: float = 0


class Colour(enum.StrEnum):
    RED = "red"


cycle = {}
cycle["again"] = cycle
OUTPUTS = {
    "none": None,
    "limits": {"low": -(2**63), "high": 2**63 - 1, "text": "NaN é\0", "null": None},
    "lookalikes": {"pair": (1, 2), "counts": Counter("aa"), Colour.RED: Colour.RED, "boxes": [Box(number=0.5)]},
    "nan": {"scores": [1.0, float("nan")]},
    "infinity": {"score": float("-inf")},
    "too-high": {"id": 2**63},
    "too-low": {"id": -(2**63) - 1},
    "model-nan": Box(number=float("nan")),
    "model-untyped-nan": Box(anything={"x": [float("nan")]}),
    "model-too-high": {"box": Box(anything=2**70)},
    "model-object": Box(anything=object()),
    "int-key": {"by_year": {2020: 1}},
    "date": {"due": datetime.date(2030, 1, 1)},
    "set": {"tags": {"a"}},
    "surrogate": {"text": "\ud800"},
    "cycle": cycle,
    "list": [1],
    "false": False,
}
ERRORS = {
    "plain": lambda: ValueError("what went\n  wrong"),
    "bare": KeyError,
    "surrogate": lambda: OSError("bad name \udc80"),
    "long": lambda: ValueError("x" * 100_000),
    "exit": lambda: SystemExit(3),
    "cancelled": asyncio.CancelledError,
    "stop": StopIteration,
    "group": lambda: ExceptionGroup("several", [ValueError("first"), KeyError("second")]),
    "permanent": lambda: latchwork.PermanentError("no such customer"),
    "later": lambda: latchwork.RetryLater("rendering", after=2.5),
    "much-later": lambda: latchwork.RetryLater(after=datetime.timedelta(minutes=1)),
}


def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        print("calling", function.__name__, file=sys.stderr)
        return function(*args, **kwargs)

    return wrapper


@worker.handler
@worker.handler("echo.v2")
def echo(state):
    return state


@worker.handler
@logged
async def decorated_echo(state):
    return state


@worker.handler
def show_context(state, call: latchwork.Context):
    shown = {name: getattr(call, name) for name in ("step", "attempt", "idempotency_key", "args", "item", "index")}
    return shown | {"workflow": dataclasses.asdict(call.workflow), "cancelled": call.cancelled}


@worker.handler
async def show_parts(item, unfilled=7, args=None, *, state):
    return {"item": item, "unfilled": unfilled, "args": args, "state": state}


@worker.handler(name="sizes")
def measure(state, item, args):
    return {"sizes": [len(state["text"]), len(item), len(args["text"])]}


@worker.handler()
def in_thread():
    return {"main": threading.current_thread() is threading.main_thread()}


@worker.handler
def postpone(order: Order):
    return order.model_copy(update={"due": order.due + datetime.timedelta(days=1)})


@worker.handler
def validate_inside(state):
    try:
        Order.model_validate(state)
    except ValueError as error:
        if state["wrap"]:
            raise RuntimeError("bad order") from error
        raise


@worker.handler
def give(args):
    return OUTPUTS[args["case"]]


@worker.handler
def raise_sync(args):
    raise ERRORS[args["case"]]()


@worker.handler
async def raise_async(args):
    raise ERRORS[args["case"]]()


@worker.handler
def pay(args, context):
    context.spend(usd=1e-7, tokens=900)
    context.spend(usd=args["then"])
