"""`cancel --tree` and `retry --tree`"""

import pytest

from latchwork.tools.graph import cancel_tree, retry_tree
from support.namespace import Group
from support.waiting import eventually
from support.worker import failure

FOREVER = {"delay": "24h"}


def on(*names):
    return {"waitForWorkflows": {"names": list(names)}}


def start(template, key="g"):
    return {"startWorkflows": {"itemsFrom": "items", "templateName": template, "groupKey": key, "inherit": ["items"]}}


def phases(ns):
    return {run["metadata"]["name"]: run.get("status", {}).get("phase") for run in ns.list()}


def test_retry_goes_from_the_failed_runs_up_through_groups_and_diamonds(ns, worker, call):
    worker.on("flaky", failure("not now"))
    ns.run("base", {"handler": "flaky"})
    ns.run("unrelated", {"handler": "flaky"})
    ns.template("member", on("base"))
    ns.run("fan", start("member"), {"waitForWorkflowGroup": {"groupKey": "g"}}, input={"items": list(range(15))})
    ns.run("top", on("base", "fan"))
    eventually(lambda: list(phases(ns).values()) == ["Failed"] * 19, lambda: phases(ns))
    [group] = ns.names(Group)
    ns.until(group, kind=Group, failed=15)
    worker.on("flaky", {})
    changes = call(retry_tree, "top")
    assert [change.name for change in changes if change.done] == ["base", "fan", "top"]
    eventually(lambda: ns.status("top")["phase"] == "Completed", lambda: phases(ns))
    assert [name for name, phase in phases(ns).items() if phase != "Completed"] == ["unrelated"]


def test_retry_leaves_a_run_that_would_only_fail_again(ns, call):
    ns.run("cancelled", FOREVER, cancel=True)
    ns.run("undone", {"fail": "no"}, compensateOnFailure=True)
    ns.run("middle", on("cancelled"))
    ns.run("top", on("middle", "undone"))
    eventually(lambda: set(phases(ns).values()) == {"Failed", "Cancelled"}, lambda: phases(ns))
    assert {change.name: (change.done, change.note) for change in call(retry_tree, "top")} == {
        "undone": (False, "it cannot be retried, as it has compensateOnFailure"),
        "middle": (False, "it would fail again, because of cancelled"),
        "top": (False, "it would fail again, because of middle"),
    }
    assert not any("retryGeneration" in run["spec"] for run in ns.list())


def test_cancel_reaches_all_that_was_started_and_nothing_else(ns, call):
    ns.template("leaf", FOREVER)
    ns.template("branch", start("leaf"), {"waitForWorkflowGroup": {"groupKey": "g"}})
    ns.run("shared", FOREVER)
    ns.create("lookalike", {"steps": [FOREVER]}, labels={"latchwork.dev/parent": "top"})
    cleanup = [{"runWorkflow": {"templateName": "leaf"}}]
    ns.run("top", start("branch"), on("shared"), input={"items": [1, 2]}, **{"finally": cleanup})
    eventually(lambda: list(phases(ns).values()).count("Delayed") == 6, lambda: phases(ns))
    ns.parked("top", "shared")
    started = set(phases(ns)) - {"top", "shared", "lookalike"}
    changes = call(cancel_tree, "top")
    assert changes[0].name == "top"
    eventually(lambda: {phases(ns)[name] for name in started} == {"Cancelled"}, lambda: phases(ns))
    [cleaner] = eventually(lambda: set(phases(ns)) - started - {"top", "shared", "lookalike"}, "finally's child")
    assert not any("cancel" in ns.get(name)["spec"] for name in ("shared", "lookalike", cleaner))


@pytest.mark.parametrize(
    ("then", "phase"), [([{"waitForSignal": {"name": "done"}}], "WaitingForSignal"), ([], "Completed")]
)
def test_cancel_spares_what_an_earlier_step_of_finally_started(ns, call, then, phase):
    ns.template("leaf", FOREVER)
    ns.run("top", start("leaf", "work"), input={"items": [1]}, **{"finally": [start("leaf", "tidy"), *then]})
    ns.until("top", phase=phase)
    _, work = ns.names(Group)
    assert [change.name for change in call(cancel_tree, "top") if change.name != "top"] == [work]


def test_cancel_tells_a_step_s_group_from_one_of_finally_with_the_same_key(ns, call):
    ns.template("leaf", FOREVER)
    ns.run("top", start("leaf"), FOREVER, input={"items": [1]}, **{"finally": [start("leaf")]})
    ns.until("top", phase="Delayed")
    [work] = ns.names(Group)
    assert [change.name for change in call(cancel_tree, "top")] == ["top", work]
    assert ns.ended("top")["phase"] == "Cancelled"
    assert sorted(group["spec"].get("cancel", False) for group in ns.list(Group)) == [False, True]


def test_cancel_reaches_the_members_that_a_finished_run_left_behind(ns, call):
    ns.template("leaf", FOREVER)
    ns.run("top", start("leaf"), input={"items": [1, 2]})
    members = ns.completed("top")["started_workflow_ids"]
    ns.members(ns.names(Group)[0], 2)
    assert [change.kind for change in call(cancel_tree, "top")] == ["WorkflowGroup"]
    for member in members:
        ns.until(member, phase="Cancelled")
