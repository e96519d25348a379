"""Runs that start other runs and wait for them."""

import pytest

from latchwork.model.snapshot import parse_snapshot
from support.jobs import limit
from support.namespace import Group
from support.waiting import eventually

START = {"itemsFrom": "items", "templateName": "child"}


@pytest.fixture(autouse=True)
def child_template(ns):
    ns.template("child", {"handler": "hold"})


def children(ns, key="started_workflow_ids"):
    return ns.until("parent", lambda status: key in status.get("state", {}))["state"][key]


def test_the_parent_goes_on_at_once_and_its_children_outlive_it(ns):
    state = {"plan": {"items": ["x", {"topic": "y", "_hidden": 1}]}, "topic": "parent's", "_secret": 1}
    ns.run("parent", {"startWorkflows": START | {"itemsFrom": "plan.items"}}, input=state)
    first, second = ns.completed("parent")["started_workflow_ids"]
    assert ns.finish(first) == {"topic": "parent's", "item": "x"}
    assert ns.finish(second) == {"topic": "y"}
    (group,) = ns.names(Group)
    assert ns.members(group, 2) == [first, second]


@pytest.mark.parametrize(("inherit", "inherited"), [([], {}), (["a", "_secret"], {"a": 1})])
def test_inherit(ns, inherit, inherited):
    start = START | {"inherit": inherit, "payloadKey": "task", "resultKey": "ids"}
    ns.run("parent", {"startWorkflows": start}, input={"items": [7], "a": 1, "b": 2, "_secret": 3})
    assert ns.finish(children(ns, "ids")[0]) == inherited | {"task": 7}


def test_children_do_not_inherit_what_a_later_wait_will_replace(ns):
    state = {"items": [7], "agent_results": "old", "agent_workflow_ids": ["old"], "kept": 1}
    ns.run("parent", {"startAgents": START}, {"waitForAgentGroup": {}}, input=state)
    assert ns.finish(ns.worker.open_call().run) == {"agent_task": 7, "kept": 1}


@pytest.mark.parametrize("wait", ["waitForAgents", "waitForAgentGroup"])
def test_agents_have_defaults_that_fit_together(ns, wait):
    ns.run("parent", {"startAgents": START}, {wait: {}}, input={"items": ["x", "y"]})
    first, second = children(ns, "agent_workflow_ids")
    ns.finish(second, {"n": 2})
    ns.parked("parent", first)
    ns.finish(first, {"n": 1})
    results = {first: {"agent_task": "x", "n": 1}, second: {"agent_task": "y", "n": 2}}
    assert ns.completed("parent")["agent_results"] == results


def test_a_group_key_means_the_latest_group(ns):
    start = {"startWorkflows": START | {"groupKey": "g", "inherit": []}}
    wait = {"waitForWorkflowGroup": {"groupKey": "g", "resultKey": "r"}}
    ns.run("parent", start, {"set": {"items": ["new"]}}, start, wait, input={"items": ["old"]})
    (latest,) = ns.until("parent", phase="WaitingForWorkflows")["waitingFor"]
    ns.finish(latest)
    assert ns.completed("parent")["r"] == {latest: {"item": "new"}}


def test_a_group_key_that_was_never_started(ns):
    ns.run("parent", {"waitForWorkflowGroup": {"groupKey": "typo"}})
    assert "typo" in ns.failed("parent", "InvalidReference")["message"]


@pytest.mark.parametrize("wait", ["waitForAgents", "waitForAgentGroup"])
def test_members_not_yet_created_are_not_missing(ns, wait):
    start = {"startAgents": START | {"parallelism": 1}}
    ns.run("parent", start, {wait: {"ifMissing": "Fail"}}, input={"items": [0, 1]})
    for name in children(ns, "agent_workflow_ids"):
        ns.finish(name)
    assert len(ns.completed("parent")["agent_results"]) == 2


def test_no_items_start_nothing_and_all_goes_on(ns):
    ns.run("parent", {"startAgents": START}, {"waitForAgentGroup": {}}, input={"items": []})
    assert ns.completed("parent") == {"items": [], "agent_workflow_ids": [], "agent_results": {}}


def test_cancelling_the_parent_stops_its_children_before_its_clean_up(ns, worker):
    spec = {"input": {"items": [0, 1]}, "finally": [{"handler": "tidy"}]}
    ns.run("parent", {"startAgents": START | {"parallelism": 1}}, {"waitForAgents": {}}, **spec)
    held = worker.open_call("hold")
    ns.cancel("parent")
    tidy, child = worker.open_call("tidy"), ns.get(held.run)
    assert (child["status"]["phase"], child["spec"].get("cancel", False)) == ("Cancelled", False)
    assert "stopped by parent" in child["status"]["message"]
    held.wait_for_hang_up()
    tidy.answer({})
    ns.until("parent", phase="Cancelled")
    assert ns.names() == ["parent", held.run]


def test_cancelling_the_parent_passes_over_an_unreadable_child(ns, worker):
    ns.run("parent", {"startAgents": START}, {"waitForAgents": {}}, input={"items": [0]})
    (child,) = children(ns, "agent_workflow_ids")
    ns.until(child, phase="Running")
    ns.kubectl("patch", "lw", child, "--subresource=status", "--type=merge", "-p", '{"status": {"checkpoint": "?"}}')
    ns.until(child, reason="Unreadable")
    ns.cancel("parent")
    ns.until("parent", phase="Cancelled")


def test_a_retry_after_a_restart_resumes_the_child_that_a_timeout_stopped(ns, worker, operator_down):
    ns.template("slow", {"handler": "hold"})
    ns.run("parent", {"runWorkflow": {"templateName": "slow"}, "timeout": "3s"})
    first = worker.open_call("hold")
    ns.failed("parent", "Timeout")
    worker.on("hold", {"shipped": True})
    with operator_down():
        ns.patch("parent", {"spec": {"retryGeneration": 1}})
    ns.retry("parent")
    assert ns.completed("parent") == {"shipped": True}
    assert {call.body["idempotencyKey"] for call in worker.calls()} == {first.body["idempotencyKey"]}


def test_cancelling_the_parent_leaves_detached_children_running(ns):
    ns.run("parent", {"startAgents": START | {"detach": True}}, {"waitForAgents": {}}, input={"items": [0]})
    (child,) = children(ns, "agent_workflow_ids")
    ns.cancel("parent")
    ns.until("parent", phase="Cancelled")
    assert ns.finish(child) == {"agent_task": 0}


def test_deleting_the_parent_deletes_its_children(ns, worker):
    ns.run("parent", {"startWorkflows": START}, input={"items": [0, 1]})
    worker.wait_for_calls("hold", 2)
    ns.delete("parent")
    eventually(lambda: not ns.names() and not ns.names(Group), "the group and its members to go")


def test_orphaned_children_run_on(ns, worker):
    ns.run("parent", {"startWorkflows": START}, input={"items": [0]})
    child = worker.open_call().run
    ns.kubectl("delete", "workflow", "parent", "--cascade=orphan")
    assert ns.finish(child) == {"item": 0}


@pytest.mark.parametrize("wait", ["waitForAgents", "waitForAgentGroup"])
@pytest.mark.parametrize(("mode", "outcome"), [("Any", "Completed"), ("All", "Failed")])
def test_cancel_remaining_acts_however_the_wait_is_settled(ns, worker, wait, mode, outcome):
    ns.run("parent", {"startAgents": START}, {wait: {"mode": mode, "cancelRemaining": True}}, input={"items": [0, 1]})
    decisive, remaining = children(ns, "agent_workflow_ids")
    call = worker.open_call(run=remaining)
    (ns.finish if outcome == "Completed" else ns.fail)(decisive)
    ns.until("parent", phase=outcome)
    ns.until(remaining, phase="Cancelled")
    call.wait_for_hang_up()


def test_cancel_remaining_never_touches_a_run_that_another_started(ns, worker):
    ns.hold("stranger")
    worker.on("list", lambda call: {"all": [*call.state["started_workflow_ids"], "stranger"]})
    wait = {"waitForWorkflows": {"namesFrom": "all", "mode": "Any", "cancelRemaining": True}}
    ns.run("parent", {"startWorkflows": START}, {"handler": "list"}, wait, input={"items": [0, 1]})
    winner, loser = children(ns)
    worker.open_call(run=loser)
    ns.finish(winner)
    ns.until(loser, phase="Cancelled")
    assert ns.finish("stranger", {"untouched": True}) == {"untouched": True}


def test_without_cancel_remaining_the_rest_run_on(ns):
    ns.run("parent", {"startAgents": START}, {"waitForAgents": {"mode": "Any"}}, input={"items": [0, 1]})
    winner, other = children(ns, "agent_workflow_ids")
    ns.finish(winner)
    ns.completed("parent")
    assert ns.finish(other) == {"agent_task": 1}


def test_members_of_a_group_deleted_before_the_wait_are_lost_and_not_waited_for(ns, worker):
    ns.template("sleeper", {"delay": "1h"})
    start = {"startAgents": {"itemsFrom": "items", "templateName": "sleeper"}}
    ns.run("parent", start, {"handler": "hold"}, {"waitForAgents": {}}, input={"items": [1]})
    call = worker.open_call(run="parent")
    [group] = ns.names(Group)
    ns.kubectl("delete", "lwg", group, "--cascade=foreground")
    call.answer({})
    assert "was deleted" in ns.failed("parent", "DependencyFailed")["message"]


def test_a_started_group_is_completed_once_its_run_s_wait_is_met(ns):
    ns.run("parent", {"startAgents": START}, {"waitForAgentGroup": {"mode": "Any"}}, input={"items": [0, 1]})
    loser, winner = children(ns, "agent_workflow_ids")
    ns.fail(loser)
    ns.finish(winner)
    ns.completed("parent")
    ns.until(ns.names(Group)[0], kind=Group, phase="Completed")


def test_a_cancel_leaves_nothing_to_do_for_a_child_that_was_never_created(ns):
    limit(ns, "count/workflows.latchwork.dev=1")
    ns.run("parent", {"runWorkflow": {"templateName": "child"}})
    ns.saying("parent", "exceeded quota")
    ns.cancel("parent")
    ns.until("parent", phase="Cancelled")
    assert parse_snapshot("workflows", ns.get("parent")).at_rest
    assert ns.names() == ["parent"]
