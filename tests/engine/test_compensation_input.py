"""A compensation undoes what was done: what it sees, when it runs, and what a retry makes of it."""

import pytest

from latchwork.api.errors import LatchworkError
from support.scripted_sandbox import act, child, undo

FOREVER = {"waitForSignal": {"name": "never"}}
SAGA = {"compensateOnFailure": True}


def seen_by(box, name):
    return [request["state"] for request in box.requests(name)]


def book_each(**step):
    return {"forEach": act("book") | {"itemsFrom": "items", "resultKey": "booked", "parallelism": 3}, **step}


def items(*takes):
    return {"input": {"items": [{"id": index, "takes": seconds} for index, seconds in enumerate(takes)]}}


def booked(state):
    return [result["index"] for result in state["booked"]["results"]]


def test_each_round_of_a_loop_is_undone_with_its_own_output_over_the_current_state(box):
    book = {"name": "book", "compute": {"n": "state.n + 1"}, **undo("book")}
    again = {"repeat": {"backTo": "book", "until": "state.n == 3"}}
    box.run("w", book, again, {"set": {"late": True}}, {"fail": "no"}, input={"n": 0}, **SAGA)
    assert seen_by(box, "undo book") == [{"n": n, "late": True} for n in (3, 2, 1)]
    assert box.state("w")["n"] == 3


@pytest.mark.parametrize(("takes", "sees"), [(25, {"id": 7}), (3600, {"_interrupted": True})])
@pytest.mark.parametrize("by_deadline", [False, True])
def test_an_action_gets_30_seconds_to_finish_and_is_compensated_either_way(box, takes, sees, by_deadline):
    box.run("w", act("book", takes, {"id": 7}, **undo("book")), act("next"), deadline="1s", **SAGA)
    began = box.now
    if not by_deadline:
        box.cancel("w")
    assert box.ended("w").phase == ("Failed" if by_deadline else "Cancelled")
    assert min(takes, 30) <= (box.now - began).total_seconds() < 32
    assert (seen_by(box, "undo book"), box.requests("next")) == ([sees], [])
    assert "_interrupted" not in box.state("w")


@pytest.mark.parametrize("goes_on", [False, True])
def test_an_action_whose_last_attempt_timed_out_at_work_is_compensated(box, goes_on):
    book = act("book", 3600, timeout="1m", continueOnFailure=goes_on, **undo("book"))
    box.run("w", book, {"fail": "no"}, **SAGA)
    assert box.ended("w").reason == ("StepFailed" if goes_on else "Timeout")
    assert [state["_interrupted"] for state in seen_by(box, "undo book")] == [True]


def test_a_parallel_whose_action_timed_out_is_compensated(box):
    box.run("w", {"parallel": [act("book", 3600, timeout="1m")], **undo("trip")}, **SAGA)
    assert (box.ended("w").reason, seen_by(box, "undo trip")) == ("Timeout", [{"_interrupted": True}])


def test_an_action_that_fails_for_good_is_not_compensated(box):
    box.broken = {"book"}
    box.run("w", act("book", **undo("book")), **SAGA)
    assert (box.ended("w").phase, box.done) == ("Failed", [])


@pytest.mark.parametrize(
    ("takes", "succeeded", "is_interrupted"),
    [((5, 0, 5, 0), [0, 2], False), ((5, 0, 3600, 0), [0], True), ((3600, 0, 3600, 0), [], True)],
)
def test_a_failed_for_each_waits_for_the_items_in_flight_and_starts_no_more(box, takes, succeeded, is_interrupted):
    box.broken = {"book 1"}
    box.run("w", book_each(**undo("book")), **items(*takes), **SAGA)
    assert "book 1 is broken" in box.ended("w").message
    [state] = seen_by(box, "undo book")
    assert (booked(state), "_interrupted" in state, box.requests("book 3")) == (succeeded, is_interrupted, [])


@pytest.mark.parametrize("by_timeout", [False, True])
def test_a_for_each_that_is_stopped_is_compensated_for_its_part(box, by_timeout):
    box.run("w", book_each(timeout="2s", **undo("book")), **items(0, 5, 5, 5, 5), **SAGA)
    if not by_timeout:
        box.cancel("w")
    assert box.ended("w").reason == ("Timeout" if by_timeout else "Cancelled")
    [state] = seen_by(box, "undo book")
    assert (booked(state), "_interrupted" in state, box.requests("book 4")) == ([0, 1, 2, 3], False, [])


def test_a_failed_parallel_is_compensated_with_the_outputs_that_it_has(box):
    box.broken = {"car"}
    branches = [act("flight", 0, {"flight": 1}), act("car"), act("hotel", 5, {"hotel": 2})]
    box.run("w", {"parallel": branches, **undo("trip")}, **SAGA)
    assert (box.ended("w").phase, seen_by(box, "undo trip")) == ("Failed", [{"flight": 1, "hotel": 2}])


def test_the_part_of_a_for_each_that_the_run_went_past_is_undone_by_a_later_cancel(box):
    box.broken = {"book 1"}
    box.run("w", book_each(continueOnFailure=True, **undo("book")), FOREVER, **items(0, 0))
    box.cancel("w")
    assert list(map(booked, seen_by(box, "undo book"))) == [[0]]


def test_a_for_each_that_a_retry_finished_is_undone_once(box):
    box.broken = {"book 1"}
    box.run("w", book_each(**undo("book")), FOREVER, **items(0, 0))
    box.broken = set()
    box.retry("w")
    box.cancel("w")
    assert list(map(booked, seen_by(box, "undo book"))) == [[0, 1]]


def test_a_completed_child_is_undone_by_its_parent_s_step_alone(box):
    box.template("leaf", act("book", **undo("book")))
    box.run("w", child("leaf", **undo("leaf")), {"fail": "no"}, **SAGA)
    assert box.done == ["book", "undo leaf"]


@pytest.mark.parametrize(("last", "phase"), [(FOREVER, "Cancelled"), ({"fail": "no"}, "Failed")])
def test_a_retry_runs_the_compensations_that_failed_and_nothing_else(box, last, phase):
    box.broken = {"undo a", "undo c"}
    box.run("w", *(act(name, **undo(name)) for name in "abc"), last, **SAGA, **{"finally": [act("finally")]})
    if phase == "Cancelled":
        box.cancel("w")
    for broken in ({"undo a"}, set(), set()):
        box.broken = broken
        box.retry("w")
        assert box.ended("w").phase == phase
        assert ("is broken" in box.status("w").message) == bool(broken)
    assert box.done == ["a", "b", "c", "undo b", "finally", "undo c", "undo a"]
    assert (len(box.requests("undo a")), len(box.keys("undo a"))) == (3, 1)


@pytest.mark.parametrize(
    ("step", "spec"), [(act("book", 60, **undo("book")), {}), (act("book", 60), {"finally": [act("finally")]})]
)
def test_a_run_that_owes_clean_up_cannot_be_deleted_until_it_has_paid(box, step, spec):
    box.run("w", step, FOREVER, **spec)
    for _ in range(2):
        with pytest.raises(LatchworkError, match="cancel"):
            box.delete("w")
        box.advance("5m")
    box.cancel("w")
    box.delete("w")
    assert len(box.done) == 2
