"""`suspend`: work in flight finishes, and nothing new starts."""

from support.worker import Reply


def test_a_run_created_suspended_starts_nothing(ns, worker):
    worker.on("work", {"done": True})
    ns.run("run", {"handler": "work"}, suspend=True)
    ns.until("run", phase="Suspended")
    assert not worker.calls()
    ns.suspend("run", False)
    assert ns.completed("run") == {"done": True}


def test_the_action_in_flight_finishes_and_the_next_waits(ns, worker):
    worker.on("second", {"b": 2})
    ns.run("run", {"handler": "first"}, {"handler": "second"})
    call = worker.open_call("first")
    ns.suspend("run")
    ns.saying("run", "suspending")
    call.answer({"a": 1})
    assert ns.until("run", phase="Suspended")["state"] == {"a": 1}
    assert not worker.calls("second")
    ns.suspend("run", False)
    assert ns.completed("run") == {"a": 1, "b": 2}
    assert len(worker.calls("first")) == 1


def test_for_each_starts_no_more_items(ns, worker):
    ns.run("run", {"forEach": {"itemsFrom": "xs", "handler": "work", "parallelism": 1}}, input={"xs": [0, 1]})
    call = worker.open_call(index=0)
    ns.suspend("run")
    ns.saying("run", "suspending")
    call.answer({"n": 0})
    ns.until("run", phase="Suspended")
    assert len(worker.calls()) == 1
    ns.suspend("run", False)
    worker.open_call(index=1).answer({"n": 1})
    assert [result["output"] for result in ns.completed("run")["results"]["results"]] == [{"n": 0}, {"n": 1}]


def test_a_failed_attempt_is_not_followed_by_another(ns, worker):
    ns.run("run", {"handler": "work"}, retry={"backoff": "1ms"})
    call = worker.open_call()
    ns.suspend("run")
    ns.saying("run", "suspending")
    call.answer(Reply(500))
    ns.until("run", phase="Suspended")
    assert len(worker.calls()) == 1
    ns.suspend("run", False)
    assert worker.open_call().body["attempt"] == 2


def test_a_suspended_wait_keeps_the_result_of_a_deleted_dependency(ns):
    ns.hold("source")
    ns.run("run", {"waitForWorkflow": {"name": "source"}})
    ns.parked("run", "source")
    ns.suspend("run")
    ns.until("run", phase="Suspended")
    ns.finish("source", {"a": 1})
    ns.delete("source")
    ns.suspend("run", False)
    assert ns.completed("run") == {"a": 1}


def test_cancel_ends_a_suspended_run_and_its_finally_runs(ns, worker):
    worker.on("tidy", {})
    ns.run("run", {"handler": "work"}, suspend=True, **{"finally": [{"handler": "tidy"}]})
    ns.until("run", phase="Suspended")
    ns.cancel("run")
    ns.until("run", phase="Cancelled")
    assert [call.handler for call in worker.calls()] == ["tidy"]
