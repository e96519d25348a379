"""A run stops what it started, at every depth, before it cleans up."""

import pytest

from support.scripted_sandbox import act, child, join, start, undo

ITEMS = {"input": {"items": [1, 2, 3]}}
FOREVER = {"waitForSignal": {"name": "never"}}


def phases(box):
    return [status.phase for status in box.others()]


@pytest.mark.parametrize(
    ("spec", "last", "phase", "why"),
    [
        ({}, FOREVER, "Cancelled", "it was cancelled"),
        ({"deadline": "1m", "compensateOnFailure": True}, FOREVER, "Failed", "its deadline has passed"),
        ({"compensateOnFailure": True}, FOREVER | {"timeout": "1m"}, "Failed", "it has failed"),
    ],
)
def test_descendants_clean_up_first_and_unborn_members_never_start(box, spec, last, phase, why):
    box.template("leaf", act("book", **undo("book")), act("ship", 3600), **{"finally": [act("leaf's finally", 20)]})
    box.template("middle", child("leaf"), **{"finally": [act("middle's finally", 20)]})
    steps = act("charge", **undo("charge")), start("middle", parallelism=1), last
    box.run("w", *steps, **ITEMS, **spec, **{"finally": [act("finally")]})
    if phase == "Cancelled":
        box.cancel("w")
    assert box.ended("w").phase == phase
    box.advance("2h")
    assert box.done == [
        *("charge", "book 1", "undo book 1", "leaf's finally 1", "middle's finally 1", "undo charge", "finally")
    ]
    assert phases(box) == ["Cancelled"] * 2
    assert all(f"stopped by w: {why}" in status.message for status in box.others())


def test_members_of_a_child_that_has_completed_are_stopped_too(box):
    box.template("leaf", act("work", 3600))
    box.template("middle", start("leaf"))
    box.run("w", child("middle"), FOREVER, **ITEMS)
    box.cancel("w")
    assert box.ended("w").phase == "Cancelled"
    assert sorted(phases(box)) == ["Cancelled"] * 3 + ["Completed"]


def test_a_suspended_child_is_stopped_and_cleans_up(box):
    box.template("leaf", FOREVER, **{"finally": [act("finally")]})
    box.run("w", child("leaf"))
    box.suspend(box.others()[0].name)
    box.cancel("w")
    assert (box.ended("w").phase, phases(box), box.done) == ("Cancelled", ["Cancelled"], ["finally"])


def test_a_child_that_waits_for_its_template_is_stopped(box):
    box.run("w", child("absent"), start("absent"), **ITEMS)
    box.cancel("w")
    assert box.ended("w").phase == "Cancelled"
    box.template("absent", act("work"))
    assert (phases(box), box.done) == (["Cancelled"], [])


def test_a_timeout_stops_the_child_before_the_run_goes_on(box):
    box.template("leaf", act("ship", 3600), **{"finally": [act("finally", 20)]})
    box.run("w", child("leaf", name="fulfil", timeout="1m", continueOnFailure=True), act("refund"))
    assert box.result("w")["_error"]["reason"] == "Timeout"
    box.advance("2h")
    assert box.done == ["finally", "refund"]
    assert "stopped by w: its step fulfil timed out" in box.others()[0].message


@pytest.mark.parametrize(("detach", "last"), [(True, FOREVER), (False, {"set": {"x": 1}}), (False, {"fail": "no"})])
def test_detached_members_and_those_of_a_run_that_just_ends_go_on(box, detach, last):
    box.template("leaf", act("work", 60))
    box.run("w", start("leaf", parallelism=1, detach=detach), last, **ITEMS)
    if detach:
        box.cancel("w")
    assert box.status("w").final
    box.advance("1h")
    assert box.done == ["work 1", "work 2", "work 3"]


def test_what_finally_starts_is_not_stopped(box):
    box.template("leaf", act("notify", 60))
    box.run("w", FOREVER, **ITEMS, **{"finally": [child("leaf"), start("leaf")]})
    box.cancel("w")
    box.advance("1h")
    assert (box.status("w").phase, phases(box)) == ("Cancelled", ["Completed"] * 4)


def test_a_child_whose_clean_up_waits_for_its_stopping_parent_is_a_deadlock(box):
    box.template("leaf", FOREVER, **{"finally": [{"waitForWorkflow": {"name": "w"}}]})
    box.run("w", child("leaf"), **{"finally": [act("finally")]})
    box.cancel("w")
    assert (box.ended("w").phase, box.done) == ("Cancelled", ["finally"])
    assert "wait for each other" in box.others()[0].message


def test_a_member_that_waits_for_a_sibling_which_is_held_back_is_a_deadlock(box):
    box.template("leaf", {"waitForSignal": {"name": "go"}}, {"waitForWorkflow": {"nameFrom": "signal.sibling"}})
    box.run("w", start("leaf", parallelism=1, resultKey="members"), join(), input={"items": [1, 2]})
    first, second = box.state("w")["members"]
    box.signal(first, "go", {"sibling": second})
    assert box.ended(first).reason == "Deadlock"


def test_a_child_that_is_deleted_while_it_cleans_up_frees_its_parent(box):
    box.template("leaf", FOREVER, **{"finally": [FOREVER]})
    box.run("w", child("leaf"))
    box.cancel("w")
    [leaf] = box.others()
    assert leaf.name in box.status("w").message
    box.delete(leaf.name)
    assert box.ended("w").phase == "Cancelled"
