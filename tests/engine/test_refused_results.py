"""An action has done its work even if its result cannot be stored, so the run goes on and can undo that work."""

import pytest

from latchwork.kube.api import ApiError
from latchwork.store.chunks import Chunks
from support.scripted_sandbox import act, blocks, each, undo

LARGE = {"ticket": "x" * 300 * 2**10}


@pytest.fixture(autouse=True)
def full_quota(monkeypatch):
    async def refuse(*_):
        raise ApiError(403, "exceeded quota")

    monkeypatch.setattr(Chunks, "create", refuse)


def test_an_action_whose_result_is_refused_is_compensated(box):
    box.run("w", act("book", 5, LARGE, **undo("book")), compensateOnFailure=True)
    assert box.ended("w").reason == "LimitExceeded"
    assert box.states("undo book") == [{"_interrupted": True}]


def test_a_cancel_that_comes_with_the_retry_undoes_the_refused_action_once(box):
    box.run("w", act("book", 5, LARGE, **undo("book")))
    assert box.ended("w").reason == "LimitExceeded"
    box._switch("w", retryGeneration=1, cancel=True)
    assert (box.ended("w").phase, box.done.count("undo book")) == ("Cancelled", 1)


def test_a_refusal_in_an_item_that_is_being_stopped_does_not_strand_the_run(box):
    # The log keeps the ticket for each step that can be undone, and has room in the status for it only once.
    hold = {"set": {"ticket": "x" * 150 * 2**10}, "when": "index == 1", **undo("hold")}
    book = act("book", 20, when="index == 1", **undo("book"))
    trip = blocks(trip=[hold, book, act("win", 5)])
    race = each("trip", mode="Any", parallelism=2, resultKey="trips")
    box.run("w", race, act("pay", 5), act("mail", 5), input={"items": [0, 1]}, **trip)
    status = box.ended("w")
    assert (status.phase, status.reason, box.done[:2]) == ("Failed", "LimitExceeded", ["win 0", "book 1"])
