"""The search for deadlocks, against trying every order in which the runs could finish."""

import itertools
import random

from latchwork.engine import deadlock
from latchwork.engine.decision import Blocked
from latchwork.model.keys import Key


def key(number):
    return Key("workflows", "ns", str(number))


def search(waits, suspects):
    return deadlock.find(suspects, lambda run: Blocked(waits[run][0], lambda: waits[run][1]) if run in waits else None)


def can_ever_finish(runs, waits):
    able = set()
    for order in itertools.permutations(runs):
        finished = set()
        for run in order:
            if run not in waits or len(finished & set(waits[run][1])) >= waits[run][0]:
                finished.add(run)
        able |= finished
    return able


def test_exactly_the_runs_that_can_never_finish_are_stuck():
    chance, runs, with_cycles = random.Random(1), [key(number) for number in range(5)], 0
    for _ in range(500):
        blockers = {run: chance.sample(runs, chance.randint(1, 3)) for run in runs if chance.random() < 0.75}
        waits = {run: (chance.randint(1, len(on)), on) for run, on in blockers.items()}
        cycles, stuck = search(waits, runs)
        assert stuck == set(runs) - can_ever_finish(runs, waits)
        assert bool(cycles) == bool(stuck)
        with_cycles += bool(cycles)
        for cycle in cycles:
            assert set(cycle) <= stuck
            assert all(after in waits[run][1] for run, after in zip(cycle, cycle[1:] + cycle[:1], strict=True))
    assert 100 < with_cycles < 500


def test_a_cycle_behind_another_is_spared_since_breaking_that_one_may_free_it():
    a, b, x, y = map(key, range(4))
    cycles, _ = search({a: (1, [b, x]), b: (1, [a]), x: (1, [y]), y: (1, [x])}, [a])
    assert cycles == [[x, y]]


def test_a_long_ring_needs_no_recursion():
    ring = {key(number): (1, [key((number + 1) % 20_000)]) for number in range(20_000)}
    [cycle], _ = search(ring, [key(0)])
    assert len(cycle) == 20_000
