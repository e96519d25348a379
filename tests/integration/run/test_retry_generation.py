"""Raising `retryGeneration` resumes a failed run at the step that failed."""

from support.large import KIB, noise, state_seen
from support.namespace import conditions
from support.worker import HOLD, Reply, failure


def test_it_resumes_at_the_failed_step_with_its_state_and_new_attempts(ns, worker):
    worker.on("paid", {"draft": 1})
    worker.on("flaky", Reply(500), Reply(500), HOLD)
    ns.run("run", {"handler": "paid"}, {"handler": "flaky"}, retry={"attempts": 2, "backoff": "1ms"})
    ns.failed("run", "StepFailed")
    ns.retry("run")
    call, status = worker.open_call("flaky"), ns.status("run")
    assert (call.state, call.body["attempt"]) == ({"draft": 1}, 1)
    assert conditions(status) == {"Ready": "False", "Finished": "False", "Stalled": "False"}
    assert "finishedAt" not in status
    call.answer({"sent": True})
    assert ns.completed("run") == {"draft": 1, "sent": True}
    assert len(worker.calls("paid")) == 1
    assert len({call.body["idempotencyKey"] for call in worker.calls("flaky")}) == 1


def test_finished_branches_are_not_run_again(ns, worker):
    outputs = [{"text": noise(100 * KIB, seed)} for seed in range(4)]
    worker.on("work", outputs[0], outputs[1], failure("no"), outputs[2], failure("no"), outputs[3])
    worker.on("next", {})
    each = {"forEach": {"itemsFrom": "xs", "handler": "work", "parallelism": 1}}
    ns.run("run", each, {"handler": "next"}, input={"xs": [0, 1, 2, 3]}, **{"finally": [{"set": {"tidied": True}}]})
    for generation in (1, 2):
        ns.failed("run", "StepFailed")
        ns.retry("run", generation)
    ns.completed("run")
    assert [call.body["index"] for call in worker.calls("work")] == [0, 1, 2, 2, 3, 3]
    assert [result["output"] for result in state_seen(worker, "next")["results"]["results"]] == outputs


def test_a_wait_looks_its_dependencies_up_afresh(ns):
    ns.hold("source")
    ns.run("run", {"waitForWorkflow": {"name": "source"}})
    ns.parked("run", "source")
    ns.fail("source")
    ns.failed("run", "DependencyFailed")
    ns.delete("source")
    ns.run("source", {"set": {"second": True}})
    ns.retry("run")
    assert ns.completed("run") == {"second": True}


def test_a_retried_run_is_unfinished_to_new_waits_and_settled_waits_stay_settled(ns):
    ns.hold("source")
    ns.run("early", {"waitForWorkflow": {"name": "source"}})
    ns.fail("source")
    ns.failed("early", "DependencyFailed")
    ns.patch("source", {"spec": {"retryGeneration": 1}})
    ns.run("late", {"waitForWorkflow": {"name": "source"}})
    ns.finish("source", {"a": 1})
    assert ns.completed("late") == {"a": 1}
    assert ns.status("early")["phase"] == "Failed"


def test_raising_it_early_does_not_retry_a_later_failure(ns, worker):
    ns.hold("run")
    worker.open_call()
    ns.retry("run")
    ns.fail("run")
    assert len(worker.calls()) == 1


def test_it_does_nothing_to_a_completed_or_cancelled_run(ns, worker):
    ns.hold("done", "cancelled")
    ns.finish("done")
    ns.cancel("cancelled")
    before = {name: ns.ended(name) for name in ("done", "cancelled")}
    for name, status in before.items():
        ns.retry(name)
        assert ns.status(name)["finishedAt"] == status["finishedAt"]


def test_the_deadline_and_timeouts_start_again(ns):
    wait = {"waitForWorkflow": {"name": "source"}}
    ns.run("deadline", wait, deadline="1s")
    ns.run("timeout", wait | {"timeout": "1s"})
    ns.failed("deadline", "DeadlineExceeded")
    ns.failed("timeout", "Timeout")
    ns.run("source", {"set": {"a": 1}})
    ns.completed("source")
    for name in ("deadline", "timeout"):
        ns.retry(name)
        assert ns.completed(name) == {"a": 1}
