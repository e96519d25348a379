"""The operator is killed, and things happen while it is down."""

import random
from collections import Counter

from support.namespace import Group, Template
from support.waiting import eventually
from support.worker import HOLD, Reply

BOTH = {"waitForWorkflows": {"names": ["a", "b"], "resultKey": "r"}}


def test_what_happened_meanwhile_is_caught_up_with(new_namespace, operator_down):
    """A restart takes seconds, so the cases share one, each in its own namespace."""
    deleted, replaced, lost, kept, cancelled, templated, cyclic, timed = (new_namespace() for _ in range(8))
    for ns in (deleted, replaced, lost, kept, cancelled):
        ns.hold("a", "b")
        ns.run("waiter", BOTH)
        ns.parked("waiter", "a", "b")
    for ns in (lost, kept):
        ns.finish("a", {"by": "a"})
        ns.parked("waiter", "b")
    before = kept.get("waiter")
    kept.delete("a")
    eventually(lambda: kept.get("waiter") != before, "the result to be stored with its waiter")
    templated.template("t", {"handler": "hold"}, {"set": {"version": 1}})
    templated.run("run", templateName="t")
    templated.worker.open_call()
    timed.run("run", {"waitForWorkflow": {"name": "never"}, "timeout": "1s"})
    timed.until("run", lambda status: status.get("phase") in ("WaitingForWorkflows", "Failed"))

    with operator_down():
        for ns in (deleted, replaced, lost):
            ns.delete("a")
        replaced.run("a", {"set": {"by": "namesake"}})
        cancelled.cancel("a")
        templated.delete("t", Template)
        cyclic.run("run", {"waitForWorkflow": {"name": "run"}})

    for ns in (deleted, replaced, cancelled):
        ns.failed("waiter", "DependencyFailed")
    assert len(cancelled.worker.calls(run="a")) == 1
    for ns in (lost, kept):
        ns.finish("b", {"by": "b"})
    whole = {"r": {"a": {"by": "a"}, "b": {"by": "b"}}}
    assert kept.completed("waiter") == whole
    status = lost.ended("waiter")
    assert status.get("reason") == "DependencyFailed" or status["state"] == whole
    assert templated.finish("run") == {"version": 1}
    cyclic.failed("run", "Deadlock")
    timed.failed("run", "Timeout")


def test_only_unrecorded_work_is_called_again_with_the_same_key_and_attempt(ns, worker, operator_down):
    worker.on("first", {"a": 1})
    worker.on("second", Reply(500), HOLD)
    ns.run("steps", {"handler": "first"}, {"handler": "second"}, retry={"attempts": 2, "backoff": "10ms"})
    ns.run("items", {"forEach": {"itemsFrom": "items", "handler": "each"}}, input={"items": [0, 1]})
    worker.open_call("each", index=0).answer({})
    ns.saying("items", "1 of 2")
    interrupted = [worker.open_call("second"), worker.open_call("each", index=1)]
    with operator_down():
        for call in interrupted:
            call.wait_for_hang_up()
    for call in interrupted:
        again = worker.open_call(call.handler)
        assert again.body == call.body
        again.answer({})
    assert ns.completed("steps") == {"a": 1}
    assert ns.completed("items")["results"]["succeeded"] == 2
    assert Counter(call.handler for call in worker.calls()) == {"first": 1, "second": 3, "each": 3}


def test_kills_at_random_moments_lose_no_wake_up_double_no_child_and_repeat_no_recorded_step(ns, worker, cluster):
    chance, parents, width = random.Random(2), 12, 4
    for handler in ("plan", "study", "write", "sum"):
        worker.on(handler, lambda call: {call.handler: call.run})
    ns.template("child", {"handler": "study"}, {"handler": "write"})
    steps = [
        {"handler": "plan"},
        {"startAgents": {"itemsFrom": "items", "templateName": "child", "inherit": []}},
        {"waitForAgentGroup": {"keys": ["agent_task"]}},
        {"handler": "sum"},
    ]

    def call_counts():
        return Counter((call.run, call.handler) for call in worker.calls())

    def kill_after(calls):
        eventually(lambda: len(worker.calls()) >= calls, "work to be under way")
        cluster.kill("operator")

    when_recorded, cut_short = {}, 0
    try:
        for batch in range(0, parents, 3):
            target = len(worker.calls()) + chance.randint(1, 20)
            for number in range(batch, batch + 3):
                ns.run(f"reader-{number}", {"waitForWorkflow": {"name": f"parent-{number}", "keys": ["sum"]}})
                ns.run(f"parent-{number}", *steps, input={"items": list(range(width))})
            kill_after(target)
            stored = {
                (run["metadata"]["name"], key) for run in ns.list() for key in run.get("status", {}).get("state", {})
            }
            cut_short += any(run["status"].get("phase") != "Completed" for run in ns.list())
            when_recorded = {step: count for step, count in call_counts().items() if step in stored} | when_recorded
            cluster.restart("operator")
    finally:
        if not cluster.processes["operator"].pid:
            cluster.restart("operator")

    for number in range(parents):
        assert ns.completed(f"reader-{number}") == {"sum": f"parent-{number}"}
        state = ns.completed(f"parent-{number}")
        assert state["agent_results"] == {name: {"agent_task": i} for i, name in enumerate(state["agent_workflow_ids"])}
    assert len(ns.names(Group)) == parents
    assert len(ns.names()) == parents * (2 + width)
    assert cut_short, "no kill interrupted anything"
    assert when_recorded and when_recorded.items() <= call_counts().items()
    identities = {
        (c.run, c.handler, c.body["workflow"]["uid"], c.body["idempotencyKey"], c.body["attempt"])
        for c in worker.calls()
    }
    assert len(identities) == len(call_counts()) == parents * (2 + 2 * width)
