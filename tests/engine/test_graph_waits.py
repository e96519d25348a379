"""Waits side by side: gates, groups, deadlocks and TTL holds. And shares as quorums, and `failuresKey`."""

import pytest

from latchwork.api.errors import LatchworkError
from support.namespace import manifest
from support.scripted_sandbox import act, after, blocks, each, join, node, start

DECISION = {"waitForDecision": {}}
ITEMS = {"input": {"items": [0, 1, 2]}}


def wait(run, **step):
    return {"waitForWorkflow": {"name": run}, **after(f"for-{run}"), **step}


def test_each_of_two_open_decisions_takes_only_its_own_answer(box):
    box.run("w", *({"waitForDecision": {"resultKey": name}, **after(name)} for name in ("legal", "money")))
    with pytest.raises(LatchworkError, match="legal"):
        box.approve("w")
    box.approve("w", {"limit": 5}, step="money")
    assert (box.status("w").step, list(box.state("w"))) == ("legal", ["money"])
    box.reject("w", step="legal")
    assert box.ended("w").reason == "Rejected"


@pytest.mark.parametrize(
    ("gate", "needs", "phase"),
    [(DECISION, "gate", "Completed"), (DECISION, "", "Failed"), ({"block": "b"}, "gate", "Failed")],
)
def test_a_rejection_goes_on_only_if_a_step_of_its_list_that_needs_it_reads_it(box, gate, needs, phase):
    reader = node("reader", needs, when="has(state.decision) && state.decision.outcome == 'rejected'")
    box.run("w", gate | after("gate"), reader, **blocks(b=[DECISION]))
    box.reject("w")
    assert box.ended("w").phase == phase


def test_a_gate_that_was_given_up_opens_again_on_a_retry(box):
    box.broken = {"bad"}
    box.run("w", DECISION, node("bad", "", 10))
    box.ended("w")
    box.broken = set()
    box.retry("w")
    box.approve("w")
    assert box.result("w")["decision"]["outcome"] == "approved"


def test_one_signal_opens_one_of_the_items_that_wait_for_it(box):
    box.run("w", each("b"), **blocks(b=[{"waitForSignal": {"name": "go"}}, act("work")]), **ITEMS)
    for count in (1, 2, 3):
        spec = {"workflowName": "w", "name": "go"}
        box.apply(manifest(f"go-{count}", spec) | {"kind": "WorkflowSignal"})
        box.advance("1s")
        assert len(box.done) == count
    assert box.status("w").phase == "Completed"


def test_branches_that_share_a_group_key_each_wait_for_their_own_group(box):
    steps = []
    for name in "ab":
        box.template(name, act(name, 10, {"by": name}))
        steps += [start(name) | after(name), {"delay": "1s"}, join(resultKey=name)]
    box.run("w", *steps, **ITEMS)
    state = box.result("w")
    assert [[member["by"] for member in state[name].values()] for name in "ab"] == [["a"] * 3, ["b"] * 3]


def test_each_item_waits_for_the_group_that_it_started(box):
    box.template("leaf", {"delay": "1s"})
    steps = [start("leaf", input={"outer": "state.own", "at": "index"}), join(resultKey="got", keys=["outer", "at"])]
    box.run("w", each("b", input={"own": "item"}), **blocks(b=steps), **ITEMS)
    for result in box.result("w")["results"]["results"]:
        assert list(result["output"]["got"].values()) == [{"outer": result["index"], "at": at} for at in range(3)]


def test_a_step_after_a_block_can_wait_for_the_block_s_group(box):
    box.template("leaf", act("leaf", 10))
    box.run("w", {"block": "b"}, join(resultKey="got"), act("end"), **blocks(b=[start("leaf")]), **ITEMS)
    box.result("w")
    assert box.done[3:] == ["end"]


@pytest.mark.parametrize(
    "spec",
    [
        {"steps": [wait("absent"), wait("other")]},
        {"steps": [{"waitForSignal": {"name": "go"}}, wait("other")]},
        {"steps": [node("slow", "", 3000), wait("other")]},
        {"steps": [{"block": "b"}], **blocks(b=[wait("absent"), wait("other")])},
        {"steps": [each("b")], **blocks(b=[wait("other")]), **ITEMS},
    ],
    ids=["beside a wait", "beside a gate", "beside an action", "in a block", "in items"],
)
def test_a_cycle_through_any_open_wait_is_a_deadlock(box, spec):
    box.apply(manifest("w", spec))
    box.run("other", wait("w"))
    statuses = [box.ended("w"), box.ended("other")]
    assert {status.phase for status in statuses} == {"Failed"}
    assert "Deadlock" in {status.reason for status in statuses}


def test_an_item_on_a_cycle_is_no_deadlock_while_the_others_can_meet_the_quorum(box):
    steps = [{"waitForWorkflow": {"nameFrom": "run"}}]
    box.run("w", each("b", mode="Any", input={"run": "item"}), **blocks(b=steps), input={"items": ["other", "late"]})
    box.run("other", wait("w"))
    box.advance("1h")
    box.run("late", act("late"))
    assert box.ended("other").phase == "Completed"


@pytest.mark.parametrize(
    "spec",
    [
        {"steps": [wait("absent"), {"delay": "1h", **after("pause")}, wait("short", needs=["pause"])]},
        {"steps": [{"delay": "1h"}, {"block": "b"}], **blocks(b=[wait("short")])},
        {"steps": [each("b", parallelism=1)], **blocks(b=[wait("short"), {"delay": "20m"}]), **ITEMS},
        {
            "steps": [{"block": "b", "input": {"run": "'short'"}}],
            **blocks(b=[{"delay": "1h"}, {"waitForWorkflow": {"nameFrom": "run"}}]),
        },
    ],
    ids=["in a branch", "in a later block", "in later items", "by a name that only the block has"],
)
def test_a_ttl_spares_what_a_later_wait_needs(box, spec):
    box.apply(manifest("w", spec))
    box.run("short", act("short"), ttlSecondsAfterFinished=1)
    box.advance("30m")
    assert "short" in box.names()
    box.run("absent", act("absent"))
    box.result("w")
    box.advance("1m")
    assert "short" not in box.names()


@pytest.mark.parametrize(("share", "phase"), [("66%", "Completed"), ("67%", "Failed")])
@pytest.mark.parametrize("kind", ["actions", "blocks", "group", "names"])
def test_a_share_is_rounded_up(box, kind, share, phase):
    box.broken, rule = {"work 1"}, {"mode": "Quorum", "quorum": share}
    box.template("leaf", act("work"))
    steps = {
        "actions": [{"forEach": act("work") | {"itemsFrom": "items", **rule}}],
        "blocks": [each("b", **rule)],
        "group": [start("leaf"), join(**rule)],
        "names": [start("leaf", resultKey="names"), {"waitForWorkflows": {"namesFrom": "names", **rule}}],
    }
    box.run("w", *steps[kind], **blocks(b=[act("work")]), **ITEMS)
    assert box.ended("w").phase == phase


@pytest.mark.parametrize("mode", ["Any", "All"])
def test_failures_key_has_those_that_had_failed_and_only_the_phase_of_a_stranger(box, mode):
    box.run("bad", {"name": "oops", "fail": "no"})
    box.apply(manifest("far", {"steps": [{"fail": "secret"}], "visibleTo": ["default"]}, namespace="there"))
    box.run("good", act("good"))
    names = ["bad", "there/far", "good", "absent"]
    box.run("w", {"waitForWorkflows": {"names": names, "mode": mode, "failuresKey": "lost"}, "continueOnFailure": True})
    bad = {"phase": "Failed", "reason": "StepFailed", "message": "step oops: no"}
    assert box.result("w")["lost"] == {"bad": bad, "there/far": {"phase": "Failed"}}
