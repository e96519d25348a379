"""The bounds on the bytes of calls and writes in flight."""

import asyncio
from itertools import count, takewhile

from latchwork.controller.reconcile.call_budget import CallBudget, Claim
from latchwork.controller.scheduling.outbound import WriteBudget
from latchwork.testing.loop import VirtualLoop

KIB, MIB = 2**10, 2**20


def claim(namespace="a", worker="w", run=0, shared=0):
    return Claim(namespace, worker, MIB, run, shared)


def fill(budget, **fields):
    """Takes claims of 1 MiB, each for a run of its own, until one is refused. Returns how many were granted."""
    return len(list(takewhile(budget.take, (claim(run=run, **fields) for run in count()))))


def test_calls_are_bounded_for_a_worker_a_namespace_and_in_all_and_a_newcomer_still_starts():
    budget = CallBudget()
    assert fill(budget) == 96
    assert fill(budget, worker="second") == 128 - 96
    assert fill(budget, namespace="b") == 192 - 128
    assert fill(budget, namespace="c") == 4
    budget.release(claim())
    assert not budget.take(claim(namespace="c"))
    assert budget.take(claim(namespace="d"))


def test_a_large_state_counts_once_for_its_run_and_delays_no_small_call():
    budget, large = CallBudget(), claim(run="wide", shared=16 * MIB)
    assert [budget.take(large) for _ in range(81)] == [True] * 80 + [False]
    assert fill(budget) == 96
    for _ in range(80):
        budget.release(large)
    assert fill(budget, shared=15 * MIB) == 6


def test_large_writes_take_turns_within_their_collection_only():
    loop, budget, started = VirtualLoop(), WriteBudget(), {}

    async def write(name, collection, size):
        async with budget.hold(collection, size):
            started[name] = round(loop.time())
            await asyncio.sleep(1)

    async def write_all():
        sizes = {"first": 400 * KIB, "second": 400 * KIB, "oversized": 2 * MIB, "last": 100 * KIB}
        await asyncio.gather(*(write(name, "a", size) for name, size in sizes.items()), write("other", "b", MIB))

    loop.run_until_complete(write_all())
    loop.close()
    assert started == {"first": 0, "second": 0, "other": 0, "oversized": 1, "last": 2}
