"""Waits that can never be met are broken, and no others."""

import pytest


def waits(*names, **rule):
    return {"waitForWorkflows": {"names": list(names), **rule}}


def assert_broken(ns, cycle):
    statuses = [ns.until(name, phase="Failed") for name in cycle]
    assert {status["reason"] for status in statuses} <= {"Deadlock", "DependencyFailed"}
    messages = [status["message"] for status in statuses if status["reason"] == "Deadlock"]
    assert messages and all(name in message for name in cycle for message in messages)


@pytest.mark.parametrize("length", [1, 2, 5])
def test_a_cycle_is_broken_and_named(ns, length):
    cycle = [f"ring-{number}" for number in range(length)]
    ns.run("outsider", waits(cycle[0]))
    for name, following in zip(cycle, [*cycle[1:], cycle[0]], strict=True):
        ns.run(name, waits(following))
    assert_broken(ns, cycle)
    ns.failed("outsider", "DependencyFailed")


@pytest.mark.parametrize("rule", [{"mode": "Any"}, {"mode": "Quorum", "quorum": 1}])
def test_a_cycle_with_a_way_out_is_no_deadlock(ns, rule):
    ns.run("left", waits("right", "exit", **rule))
    ns.run("right", waits("left"))
    ns.parked("right", "left")
    ns.hold("exit")
    ns.finish("exit", {"out": True})
    assert ns.completed("left") == ns.completed("right") == {"out": True}


@pytest.mark.parametrize("ending", ["fail", "delete"])
def test_it_becomes_one_when_the_way_out_closes(ns, ending):
    ns.hold("exit")
    ns.run("left", waits("right", "exit", mode="Any"))
    ns.run("right", waits("left"))
    ns.parked("left", "right", "exit")
    ns.parked("right", "left")
    getattr(ns, ending)("exit")
    assert_broken(ns, ["left", "right"])


def test_a_quorum_that_needs_the_cycle_is_one(ns):
    ns.hold("bystander")
    ns.run("left", waits("right", "bystander", mode="Quorum", quorum=2))
    ns.run("right", waits("left"))
    assert_broken(ns, ["left", "right"])


def test_a_diamond_is_no_cycle(ns):
    ns.hold("base")
    ns.run("top", waits("left", "right"))
    ns.run("left", waits("base"))
    ns.run("right", waits("base"))
    ns.parked("right", "base")
    ns.finish("base", {"a": 1})
    assert ns.completed("top") == {"a": 1}


def test_a_child_that_waits_for_its_waiting_parent(ns):
    ns.template("child", waits("parent"))
    start = {"startAgents": {"itemsFrom": "items", "templateName": "child"}}
    ns.run("parent", start, {"waitForAgentGroup": {}}, input={"items": [0]})
    assert_broken(ns, ["parent", *ns.ended("parent")["state"]["agent_workflow_ids"]])


def test_a_run_that_must_load_its_state_to_fail_is_still_told(ns):
    ns.run("ring", waits("ring") | {"continueOnFailure": True}, input={"large": "x" * 300_000})
    assert ns.until("ring", phase="Completed")["history"][0]["outcome"] == "Failed"
