"""forEach: one call per item, settled as a wait is."""

import pytest

from support.worker import Reply, failure


def for_each(ns, items, **fields):
    ns.run("run", {"forEach": {"itemsFrom": "plan.items", "handler": "h", **fields}}, input={"plan": {"items": items}})


def test_results_are_in_item_order_whatever_order_they_arrive_in(ns, worker):
    for_each(ns, ["a", {"b": 1}, None])
    calls = [worker.open_call(index=index) for index in range(3)]
    calls[2].answer({"item": calls[2].body["item"]})
    ns.saying("run", "1 of 3")
    for call in calls[1::-1]:
        call.answer({"item": call.body["item"]})
    assert ns.completed("run")["results"] == {
        "total": 3,
        "succeeded": 3,
        "failed": 0,
        "results": [{"index": i, "output": {"item": item}} for i, item in enumerate(["a", {"b": 1}, None])],
        "failures": [],
    }
    assert len({call.body["idempotencyKey"] for call in calls}) == 3


@pytest.mark.parametrize(("fields", "width"), [({"parallelism": 2}, 2), ({}, 32)])
def test_parallelism(ns, worker, fields, width):
    for_each(ns, list(range(40)), **fields)
    worker.wait_for_calls("h", width)
    worker.open_call(index=0).answer({})
    worker.open_call(index=width)
    ns.saying("run", "1 of 40")
    assert len(worker.calls()) == width + 1


def test_many_items_each_run_once(ns, worker):
    worker.on("h", lambda call: {"double": call.body["item"] * 2})
    for_each(ns, list(range(300)), resultKey="out")
    assert [result["output"]["double"] for result in ns.completed("run")["out"]["results"]] == list(range(0, 600, 2))
    assert len(worker.calls()) == 300


def test_one_failure_fails_all_and_stops_the_rest(ns, worker):
    for_each(ns, [0, 1])
    other = worker.open_call(index=1)
    worker.open_call(index=0).answer(failure("bad item"))
    assert "bad item" in ns.failed("run", "StepFailed")["message"]
    other.wait_for_hang_up()


def test_any_takes_the_first_and_stops_the_rest(ns, worker):
    for_each(ns, [0, 1], mode="Any")
    loser = worker.open_call(index=0)
    worker.open_call(index=1).answer({"won": True})
    assert ns.completed("run")["results"]["results"] == [{"index": 1, "output": {"won": True}}]
    loser.wait_for_hang_up()


def test_a_quorum_lists_its_failures(ns, worker):
    for_each(ns, [0, 1, 2], mode="Quorum", quorum=2, parallelism=1)
    for index, reply in enumerate([{}, failure("bad item"), {}]):
        worker.open_call(index=index).answer(reply)
    results = ns.completed("run")["results"]
    assert (results["total"], results["succeeded"], results["failed"]) == (3, 2, 1)
    assert [(entry["index"], "bad item" in entry["error"]) for entry in results["failures"]] == [(1, True)]


def test_only_the_failing_item_is_retried(ns, worker):
    worker.on("h", lambda call: Reply(500) if (call.body["index"], call.body["attempt"]) == (1, 1) else {})
    for_each(ns, [0, 1], retry={"backoff": "10ms"})
    ns.completed("run")
    assert sorted((call.body["index"], call.body["attempt"]) for call in worker.calls()) == [(0, 1), (1, 1), (1, 2)]


def test_no_items_complete_all(ns):
    for_each(ns, [])
    assert ns.completed("run")["results"] == {"total": 0, "succeeded": 0, "failed": 0, "results": [], "failures": []}


def test_no_items_fail_any(ns):
    for_each(ns, [], mode="Any")
    ns.failed("run", "StepFailed")


@pytest.mark.parametrize("state", [{}, {"plan": 1}, {"plan": {"items": None}}, {"plan": {"items": "abc"}}])
def test_items_must_be_a_list(ns, state):
    ns.run("run", {"forEach": {"itemsFrom": "plan.items", "handler": "h"}}, input=state)
    assert "plan.items" in ns.failed("run", "InvalidReference")["message"]


def test_too_many_items_are_refused_before_any_call(ns, worker):
    for_each(ns, [0] * 10_001)
    assert "maxItems" in ns.failed("run", "LimitExceeded")["message"]
    assert worker.calls() == []
