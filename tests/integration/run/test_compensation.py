"""`compensate` undoes finished steps, newest first."""

from support.worker import failure


def deploy(region):
    return {"name": region, "set": {region: True}, "compensate": {"handler": "undo", "args": {"region": region}}}


def undone(worker):
    return [call.body["args"]["region"] for call in worker.calls("undo")]


def test_cancelling_lets_the_open_action_finish_and_undoes_it_before_the_phase_is_final(ns, worker):
    unfinished = {"handler": "hold", "compensate": {"handler": "undo", "args": {"region": "apac"}}}
    ns.run("run", deploy("eu"), deploy("us"), unfinished, deploy("never"))
    held = worker.open_call("hold")
    ns.cancel("run")
    assert ns.saying("run", "stopping")["owesCleanup"]
    held.answer({"apac": True})
    for _ in range(3):
        call = worker.open_call("undo")
        assert call.state == {"eu": True, "us": True, "apac": True}
        assert "finishedAt" not in ns.status("run")
        call.answer({})
    assert "owesCleanup" not in ns.until("run", phase="Cancelled")
    assert undone(worker) == ["apac", "us", "eu"]
    assert len({call.body["idempotencyKey"] for call in worker.calls()}) == 4


def test_by_default_a_failure_undoes_nothing(ns, worker):
    ns.run("run", deploy("eu"), {"fail": "broken"})
    ns.failed("run", "StepFailed")
    assert not worker.calls()


def test_compensate_on_failure_undoes_then_runs_finally_and_allows_no_retry(ns, worker):
    worker.on("undo", {})
    worker.on("tidy", {})
    ending = {"compensateOnFailure": True, "finally": [{"handler": "tidy"}]}
    ns.run("run", deploy("eu"), deploy("us"), {"fail": "broken"}, **ending)
    status = ns.failed("run", "StepFailed")
    assert "broken" in status["message"]
    assert [call.handler for call in worker.calls()] == ["undo", "undo", "tidy"]
    ns.retry("run")
    assert ns.status("run")["finishedAt"] == status["finishedAt"]


def test_a_failed_compensation_is_reported_and_the_earlier_ones_still_run(ns, worker):
    worker.on("undo", failure("stuck"), {})
    ns.run("run", deploy("eu"), deploy("us"), {"fail": "broken"}, compensateOnFailure=True)
    message = ns.failed("run", "StepFailed")["message"]
    assert "broken" in message
    assert "stuck" in message
    assert undone(worker) == ["us", "eu"]


def test_a_step_whose_failure_was_caught_is_not_undone(ns, worker):
    worker.on("undo", {})
    caught = {"fail": "no", "continueOnFailure": True, "compensate": {"handler": "undo", "args": {"region": "never"}}}
    ns.run("run", deploy("eu"), caught, {"fail": "broken"}, compensateOnFailure=True)
    ns.failed("run", "StepFailed")
    assert undone(worker) == ["eu"]


def test_steps_from_before_a_retry_are_undone(ns, worker):
    worker.on("undo", {})
    ns.run("run", deploy("eu"), {"handler": "hold"})
    ns.fail("run")
    ns.retry("run")
    ns.cancel("run")
    ns.until("run", phase="Cancelled")
    assert undone(worker) == ["eu"]
