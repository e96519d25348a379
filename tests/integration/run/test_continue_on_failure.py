"""`continueOnFailure` turns a step's failure into `_error`."""

import pytest

from support.worker import failure

GOES_ON = {"name": "risky", "continueOnFailure": True}


@pytest.mark.parametrize(
    ("step", "reason", "said"),
    [
        ({"handler": "broken"}, "StepFailed", "out of ink"),
        ({"fail": "on purpose"}, "StepFailed", "on purpose"),
        ({"waitForWorkflow": {"name": "absent"}, "timeout": "100ms"}, "Timeout", "absent"),
        ({"waitForWorkflow": {"name": "absent", "ifMissing": "Fail"}}, "DependencyFailed", "absent"),
        ({"forEach": {"itemsFrom": "nowhere", "handler": "work"}}, "InvalidReference", "nowhere"),
    ],
)
def test_the_next_step_sees_the_error(ns, worker, step, reason, said):
    worker.on("broken", failure("out of ink"))
    worker.on("next", {})
    ns.run("run", step | GOES_ON, {"handler": "next"})
    ns.completed("run")
    error = worker.calls("next")[0].state["_error"]
    assert (error["step"], error["reason"]) == ("risky", reason)
    assert said in error["message"]


def test_cancellation_the_deadline_and_limits_are_never_caught(ns, worker):
    worker.on("large", {"text": "x" * 200})
    ns.run("cancelled", {"handler": "hold"} | GOES_ON, {"handler": "next"})
    ns.run("late", {"handler": "hold"} | GOES_ON, {"handler": "next"}, deadline="200ms")
    ns.run("large", {"handler": "large"} | GOES_ON, {"handler": "next"}, limits={"maxStateBytes": 100})
    worker.open_call(run="cancelled")
    ns.cancel("cancelled")
    ns.until("cancelled", phase="Cancelled")
    ns.failed("late", "DeadlineExceeded")
    ns.failed("large", "LimitExceeded")
    assert not worker.calls("next")
