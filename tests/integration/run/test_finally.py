"""`finally` runs after any outcome, before the phase turns final."""

import pytest

from support.worker import failure

TIDY = {"finally": [{"handler": "tidy"}]}


@pytest.mark.parametrize(
    ("steps", "spec", "phase", "reason"),
    [
        ([{"set": {"a": 1}}], {}, "Completed", "Completed"),
        ([{"fail": "broken"}], {}, "Failed", "StepFailed"),
        ([{"handler": "hold"}], {"cancel": True}, "Cancelled", "Cancelled"),
        ([{"handler": "hold"}], {"deadline": "100ms"}, "Failed", "DeadlineExceeded"),
        ([{"set": {"a": 1}}] * 2, {"limits": {"maxTransitions": 1}}, "Failed", "LimitExceeded"),
        ([{"set": {"a": "x" * 50}}], {"limits": {"maxStateBytes": 40}}, "Failed", "LimitExceeded"),
        ([{"set": {"a": 1}}], {"limits": {"maxStateBytes": 40}}, "Completed", "Completed"),
    ],
)
def test_every_step_runs_and_sees_the_outcome(ns, worker, steps, spec, phase, reason):
    ns.run("run", *steps, **spec, **{"finally": [{"set": {"first": True}}, {"handler": "tidy"}]})
    ns.until("run", step="tidy")
    call = worker.open_call("tidy")
    outcome = call.state["_outcome"]
    assert outcome.keys() == {"phase", "step", "reason", "message"}
    assert (outcome["phase"], outcome["reason"]) == (phase, reason)
    assert "finishedAt" not in ns.status("run")
    call.answer({"tidied": True})
    assert ns.until("run", phase=phase, reason=reason)["state"]["tidied"]


def test_cancel_does_not_stop_it(ns, worker):
    ns.run("run", {"set": {"a": 1}}, **TIDY)
    call = worker.open_call("tidy")
    ns.cancel("run")
    ns.until("run", observedGeneration=2)
    call.answer({"tidied": True})
    assert ns.completed("run") == {"a": 1, "tidied": True}


def test_its_failure_fails_a_run_that_would_have_completed_and_a_retry_runs_only_it(ns, worker):
    worker.on("work", {})
    worker.on("tidy", failure("no broom"), {})
    ns.run("run", {"handler": "work"}, **TIDY)
    assert "no broom" in ns.failed("run", "StepFailed")["message"]
    ns.retry("run")
    ns.completed("run")
    assert [call.handler for call in worker.calls()] == ["work", "tidy", "tidy"]


def test_its_failure_does_not_hide_the_first(ns, worker):
    worker.on("tidy", failure("no broom"))
    ns.run("run", {"waitForWorkflow": {"name": "absent", "ifMissing": "Fail"}}, **TIDY)
    message = ns.failed("run", "DependencyFailed")["message"]
    assert "absent" in message
    assert "no broom" in message


def test_a_retry_discards_its_outputs_and_runs_it_again(ns, worker):
    worker.on("work", failure("no"), {"b": 2})
    worker.on("tidy", {"a": "spoilt", "stale": True}, {"fresh": True})
    ns.run("run", {"handler": "work"}, input={"a": 1}, **TIDY)
    ns.failed("run", "StepFailed")
    ns.retry("run")
    assert ns.completed("run") == {"a": 1, "b": 2, "fresh": True}
    assert worker.calls("work")[1].state == {"a": 1}
    assert len({call.body["idempotencyKey"] for call in worker.calls("tidy")}) == 2


def test_deleting_a_run_skips_it(ns, worker):
    ns.run("run", {"handler": "hold"}, **TIDY)
    call = worker.open_call("hold")
    ns.delete("run")
    call.wait_for_hang_up()
    assert not worker.calls("tidy")
