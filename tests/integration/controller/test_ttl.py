"""`ttlSecondsAfterFinished`, and what holds it back."""

import pytest

from support.namespace import Group
from support.waiting import eventually

AT_ONCE = {"ttlSecondsAfterFinished": 0}


def let_a_later_ttl_expire(ns):
    """What is still there afterwards has been held back, not overlooked."""
    ns.run("witness", {"set": {"a": 1}}, **AT_ONCE)
    ns.gone("witness")


def test_only_finished_runs_whose_time_is_up_are_deleted(ns):
    ns.run("kept", {"set": {"a": 1}})
    ns.run("young", {"set": {"a": 1}}, ttlSecondsAfterFinished=3600)
    ns.run("running", {"handler": "hold"}, **AT_ONCE)
    ns.run("failed", {"fail": "no"}, **AT_ONCE)
    ns.gone("failed")
    let_a_later_ttl_expire(ns)
    assert ns.names() == ["kept", "running", "young"]
    ns.patch("kept", {"spec": AT_ONCE})
    ns.gone("kept")


@pytest.mark.parametrize("wait", [{"name": "source"}, {"nameFrom": "which"}])
def test_a_step_not_yet_reached_holds_it_back(ns, worker, wait):
    ns.run("reader", {"handler": "first"}, {"waitForWorkflow": wait}, input={"which": "source"})
    ns.run("source", {"set": {"a": 1}}, **AT_ONCE)
    ns.completed("source")
    let_a_later_ttl_expire(ns)
    assert ns.get("source")
    assert ns.finish("reader")["a"] == 1
    ns.gone("source")


def test_a_wait_in_finally_holds_it_back(ns):
    ns.run("reader", {"handler": "first"}, **{"finally": [{"waitForWorkflow": {"name": "source"}}]})
    ns.run("source", {"set": {"a": 1}}, **AT_ONCE)
    ns.completed("source")
    let_a_later_ttl_expire(ns)
    assert ns.finish("reader") == {"a": 1}
    ns.gone("source")


def test_deleting_the_dependant_lets_it_go(ns):
    ns.run("reader", {"waitForWorkflows": {"names": ["source", "absent"]}})
    ns.run("source", {"set": {"a": 1}}, **AT_ONCE)
    ns.parked("reader", "absent")
    let_a_later_ttl_expire(ns)
    assert ns.get("source")
    ns.delete("reader")
    ns.gone("source")


def test_unfinished_descendants_hold_it_back_and_then_go_with_it(ns, worker):
    ns.template("leaf", {"handler": "hold"})
    ns.template("middle", {"startWorkflows": {"itemsFrom": "ys", "templateName": "leaf"}})
    start = {"startWorkflows": {"itemsFrom": "xs", "templateName": "middle"}}
    ns.run("parent", start, input={"xs": [1], "ys": [1]}, **AT_ONCE)
    call = worker.open_call("hold")
    ns.completed("parent")
    let_a_later_ttl_expire(ns)
    assert ns.get("parent")
    call.answer({})
    ns.gone("parent")
    ns.gone(call.run)


def test_a_decided_group_stays_until_its_members_have_finished(ns):
    ns.group("group", [1, 2], {"handler": "hold"}, mode="Any", **AT_ONCE)
    first, second = ns.members("group", 2)
    ns.finish(first)
    ns.until("group", kind=Group, phase="Completed")
    let_a_later_ttl_expire(ns)
    assert ns.get("group", Group)
    ns.worker.open_call(run=second).answer({})
    ns.gone("group", Group)


def test_a_later_wait_for_a_group_holds_it_back(ns):
    ns.run("reader", {"handler": "first"}, {"waitForWorkflowGroup": {"name": "group"}})
    ns.group("group", [1], {"set": {"a": 1}}, **AT_ONCE)
    ns.until("group", kind=Group, phase="Completed")
    let_a_later_ttl_expire(ns)
    assert ns.finish("reader")["a"] == 1
    ns.gone("group", Group)


FLUX = {"labels": {"kustomize.toolkit.fluxcd.io/name": "apps"}}


@pytest.mark.parametrize(
    ("tool", "marks"),
    [
        ("Flux", FLUX),
        ("Argo CD", {"annotations": {"argocd.argoproj.io/tracking-id": "app:latchwork.dev/Workflow:ns/managed"}}),
        ("Helm", {"labels": {"app.kubernetes.io/managed-by": "Helm"}}),
    ],
)
def test_a_run_that_gitops_manages_stays_and_what_it_started_goes(ns, worker, tool, marks):
    worker.on("leaf", {"a": 1})
    ns.template("leaf", {"handler": "leaf"})
    start = {"startWorkflows": {"itemsFrom": "xs", "templateName": "leaf"}}
    steps = [{"runWorkflow": {"templateName": "leaf"}}, start]
    ns.create("managed", {"steps": steps, "input": {"xs": [1, 2]}, **AT_ONCE}, **marks)
    ns.completed("managed")
    worker.wait_for_calls("leaf", 3)
    eventually(lambda: ns.names() + ns.names(Group) == ["managed"], lambda: f"the children to go: {ns.names()}")
    let_a_later_ttl_expire(ns)
    assert f"kept past its TTL, because {tool} would apply it again" in ns.status("managed")["message"]
    ns.run("reader", {"waitForWorkflow": {"name": "managed"}})
    assert ns.completed("reader")["a"] == 1
    assert len(worker.calls("leaf")) == 3


def test_a_run_expires_once_gitops_lets_go_of_it(ns):
    ns.create("managed", {"steps": [{"set": {"a": 1}}], **AT_ONCE}, **FLUX)
    ns.completed("managed")
    ns.patch("managed", {"metadata": {"labels": None}})
    ns.gone("managed")


def test_a_group_that_gitops_manages_keeps_its_outcome_and_makes_no_member_again(ns, worker):
    worker.on("leaf", {})
    ns.create("managed", {"items": [1, 2], "steps": [{"handler": "leaf"}], **AT_ONCE}, Group, **FLUX)
    ns.until("managed", kind=Group, phase="Completed")
    eventually(lambda: not ns.names(), "the members to go")
    let_a_later_ttl_expire(ns)
    assert ns.status("managed", Group)["phase"] == "Completed"
    assert (ns.names(), len(worker.calls("leaf"))) == ([], 2)
