"""A retry brings back what its failed step needs among the runs that it started."""

import pytest

from support.scripted_sandbox import act, child, join, start, undo

ITEMS = {"input": {"items": [1, 2, 3]}}


def test_failed_descendants_are_retried_at_every_depth(box):
    box.template("leaf", act("first"), act("work"))
    box.template("middle", start("leaf"), join())
    box.broken = {"work 2"}
    box.run("w", child("middle"), **ITEMS)
    assert box.ended("w").phase == "Failed"
    box.broken = set()
    box.retry("w")
    box.result("w")
    assert sorted(box.done) == ["first 1", "first 2", "first 3", "work 1", "work 2", "work 3"]
    assert len(box.keys("work 2")) == 1


def test_a_descendant_that_fails_again_is_retried_once_for_each_retry(box):
    box.template("leaf", act("work"))
    box.broken = {"work 2"}
    box.run("w", start("leaf"), join(), **ITEMS)
    for retries in range(3):
        assert (box.ended("w").phase, len(box.requests("work 2"))) == ("Failed", retries + 1)
        box.retry("w")


@pytest.mark.parametrize(("spec", "step"), [({"deadline": "150s"}, {}), ({}, {"timeout": "150s"})])
def test_what_a_deadline_or_timeout_stopped_resumes_with_its_keys(box, spec, step):
    box.template("leaf", act("work", 100))
    box.template("middle", start("leaf", parallelism=1), join())
    box.run("w", child("middle", **step), **ITEMS, **spec)
    assert (box.ended("w").phase, box.done) == ("Failed", ["work 1"])
    box.advance("1h")
    box.retry("w")
    box.result("w")
    assert (box.done, len(box.keys("work 2"))) == (["work 1", "work 2", "work 3"], 1)


def test_what_cancel_remaining_stopped_or_never_created_comes_back(box):
    box.template("leaf", act("check"), act("work", 100))
    box.broken = {"check 2"}
    box.run("w", start("leaf", parallelism=2), join(cancelRemaining=True), **ITEMS)
    box.advance("1m")
    assert box.status("w").phase == "Failed"
    assert "work 1" not in box.done
    box.broken = set()
    box.retry("w")
    box.result("w")
    assert sorted(box.done) == ["check 1", "check 2", "check 3", "work 1", "work 2", "work 3"]
    assert len(box.keys("work 1")) == 1


def test_a_group_that_a_later_step_needs_comes_back_when_that_step_is_reached(box):
    box.template("leaf", act("work", 100))
    box.run("w", start("leaf"), {"waitForSignal": {"name": "go"}}, join(), deadline="1m", **ITEMS)
    assert box.ended("w").reason == "DeadlineExceeded"
    box.advance("1h")
    box.retry("w")
    box.signal("w", "go")
    box.result("w")
    assert sorted(box.done) == ["work 1", "work 2", "work 3"]


@pytest.mark.parametrize("by_a_person", [True, False])
def test_a_child_that_compensated_or_was_cancelled_stays_and_is_named(box, by_a_person):
    box.template("leaf", act("book", **({} if by_a_person else undo("book"))), act("work", 100))
    box.run("w", child("leaf", timeout="1m"))
    [leaf] = box.others()
    if by_a_person:
        box.cancel(leaf.name)
    box.ended("w")
    calls = len(box.calls)
    box.retry("w")
    status = box.ended("w")
    assert (status.reason, len(box.calls)) == ("DependencyFailed", calls)
    assert f"{leaf.name} {'was cancelled' if by_a_person else 'has been compensated'}" in status.message


def test_a_child_with_compensate_on_failure_that_undid_nothing_comes_back_only_with_its_parent(box):
    box.template("leaf", act("book", **undo("book")), compensateOnFailure=True)
    box.broken = {"book"}
    box.run("w", child("leaf"))
    box.broken = set()
    box.retry(box.others()[0].name)
    assert (box.others()[0].phase, box.done) == ("Failed", [])
    box.retry("w")
    box.result("w")
    assert box.done == ["book"]


def test_a_dependency_that_the_run_did_not_start_is_left_failed(box):
    box.broken = {"work"}
    box.run("other", act("work"))
    box.run("w", {"waitForWorkflow": {"name": "other"}})
    box.broken = set()
    box.retry("w")
    assert (box.ended("w").reason, box.done) == ("DependencyFailed", [])


def test_a_run_that_was_brought_back_is_stopped_again_by_a_cancel(box):
    box.template("leaf", act("work", 3600))
    box.run("w", start("leaf"), join(), deadline="1m", **ITEMS)
    box.ended("w")
    box.retry("w")
    assert [status.phase for status in box.others()] == ["Running"] * 3
    box.cancel("w")
    assert [status.phase for status in (box.ended("w"), *box.others())] == ["Cancelled"] * 4
