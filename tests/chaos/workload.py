"""Small graphs of runs, each with only one right outcome however its events are ordered."""

import itertools
import random
from dataclasses import dataclass

from support.namespace import Template, Workflow, manifest
from support.signals import Signal

# A connection that is lost mid-call uses an attempt.
RETRY = {"attempts": 100, "backoff": "100ms", "maxBackoff": "1s"}
LARGE_BYTES = 300 * 2**10


@dataclass
class Graph:
    documents: list
    children: int = 0
    failures: int = 0

    @property
    def runs(self):
        return self.children + sum(document["kind"] == Workflow.kind for document in self.documents)


def work(into, **args):
    return {"handler": "work", "args": {"into": into, **args}}


def run(name, *steps, **given):
    return manifest(name, {"steps": list(steps), "retry": RETRY, "input": {"origin": name, **given}})


def wait(*names, **fields):
    return {"waitForWorkflows": {"names": list(names), "resultKey": "found", **fields}}


def function(name, **args):
    return {"function": name, "args": args}


TEMPLATES = [
    manifest("child", {"steps": [work("first"), work("second")], "retry": RETRY}, Template),
    manifest("looping", {"steps": [function("step-loop", turns=2, size=16)], "retry": RETRY}, Template),
]


def chain(name):
    return Graph([run(name, work("a"), work("b", seconds=0.5), {"parallel": [work("c"), work("d")]}, work("e"))])


def relay(name):
    a, b, c = (f"{name}-{part}" for part in "abc")
    return Graph([run(c, wait(b), work("c")), run(b, wait(a), work("b")), run(a, work("a"))])


def wait_all(name):
    a, b = f"{name}-a", f"{name}-b"
    return Graph([run(name, wait(a, b), work("end")), run(a, work("a")), run(b, work("b", seconds=0.5))])


def wait_any(name):
    """The loser cannot end before the waiter has."""
    winner, loser = f"{name}-winner", f"{name}-loser"
    waiter = run(name, wait(loser, winner, mode="Any"), work("end"))
    return Graph([run(loser, wait(name), work("late")), waiter, run(winner, work("won"))])


def wait_quorum(name):
    a, b, bad = f"{name}-a", f"{name}-b", f"{name}-bad"
    waiter = run(name, wait(a, bad, b, mode="Quorum", quorum=2), work("end"))
    return Graph([waiter, run(a, work("a")), run(bad, work("bad", refuse=True)), run(b, work("b"))], failures=1)


def failed_dependency(name):
    bad = f"{name}-bad"
    return Graph([run(name, wait(bad), work("never")), run(bad, work("a"), work("bad", refuse=True))], failures=2)


def fan_out(name):
    start = {"startAgents": {"itemsFrom": "tasks", "templateName": "child", "parallelism": 3}}
    # Its last step takes no children's names, which are new in every run.
    last = work("end") | {"keys": ["plan"]}
    return Graph([run(name, work("plan"), start, {"waitForAgentGroup": {}}, last, tasks=[0, 1, 2, 3])], children=4)


def call_child(name):
    child = {"runWorkflow": {"templateName": "child", "resultKey": "child"}}
    return Graph([run(name, work("a"), child, work("end"))], children=1)


def for_each(name):
    each = {"forEach": {"itemsFrom": "items", "parallelism": 3, **work("item", seconds=0.2)}}
    return Graph([run(name, each, work("end"), items=list(range(8)))])


def large_state(name):
    large = work("large", size=LARGE_BYTES)
    reader = run(f"{name}-reader", wait(name), work("read"), {"set": {"found": None}})
    return Graph([reader, run(name, large, large, work("end"))])


def signalled(name):
    signal = manifest(name, {"workflowName": name, "name": "go", "data": {"for": name}}, Signal)
    return Graph([run(name, work("a"), {"waitForSignal": {"name": "go"}}, work("end")), signal])


def delayed(name):
    return Graph([run(name, work("a"), {"delay": "1s"}, work("end"))])


def saving(name):
    each = {"forEach": {"itemsFrom": "items", **work("item", pages=20)}}
    return Graph([run(name, work("a", pages=30)), run(f"{name}-items", each, items=[0, 1])])


def step_loop(name):
    """Its log outgrows the run's object."""
    return Graph([run(name, function("step-loop", turns=15, size=4096))])


def side_by_side(name):
    return Graph([run(name, function("side-by-side"), work("after"))])


def parked_function(name):
    """It waits for long enough to leave the worker, so it is replayed even without a fault."""
    slow, quick = f"{name}-slow", f"{name}-quick"
    waiter = run(name, function("waiter"), others=[slow, quick])
    return Graph([waiter, run(slow, work("a", pages=35)), run(quick, function("step-loop", turns=2, size=16))])


def function_with_children(name):
    return Graph([run(name, function("parent"))], children=3)


SMALL = [chain, relay, wait_all, wait_any, wait_quorum, failed_dependency, fan_out, call_child, for_each]
LONG = [saving, step_loop, side_by_side, parked_function, function_with_children]
SHAPES = [*SMALL, *SMALL, *LONG, *LONG, signalled, signalled, delayed, delayed, large_state]


def graphs(seed):
    """Without end. Each round has every shape, and the order of a graph's objects varies."""
    chance, numbers = random.Random(seed), itertools.count()
    while True:
        for shape in chance.sample(SHAPES, len(SHAPES)):
            graph = shape(f"{shape.__name__.replace('_', '-')}-{next(numbers)}")
            chance.shuffle(graph.documents)
            yield graph


def at_least(runs, seed):
    taken, source = [], graphs(seed)
    while runs > 0:
        taken.append(next(source))
        runs -= taken[-1].runs
    return taken
