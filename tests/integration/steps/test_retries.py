"""Attempts, back-off and timeouts."""

from support.worker import HOLD, Reply

BROKEN = Reply(500, {"error": "disk full"})


def test_three_attempts_by_default_then_the_handlers_own_error(ns, worker):
    worker.on("h", BROKEN)
    ns.run("run", {"handler": "h"}, retry={"backoff": "10ms"})
    assert "disk full" in ns.failed("run", "StepFailed")["message"]
    assert [call.body["attempt"] for call in worker.calls()] == [1, 2, 3]
    assert len({call.body["idempotencyKey"] for call in worker.calls()}) == 1


def test_the_backoff_doubles(ns, worker):
    worker.on("h", BROKEN, BROKEN, {"ok": True})
    ns.run("run", {"handler": "h", "retry": {"attempts": 3, "backoff": "200ms"}}, retry={"attempts": 1})
    assert ns.completed("run") == {"ok": True}
    first, second, third = (call.at for call in worker.calls())
    assert second - first >= 0.19
    assert third - second >= 0.39


def test_max_backoff_caps_it(ns, worker):
    worker.on("h", BROKEN, BROKEN, {"ok": True})
    ns.run("run", {"handler": "h"}, retry={"backoff": "1h", "maxBackoff": "10ms"})
    assert ns.completed("run") == {"ok": True}


def test_each_step_has_its_own_attempts(ns, worker):
    worker.on("h", BROKEN, {}, BROKEN, {})
    ns.run("run", {"handler": "h"}, {"handler": "h"}, retry={"attempts": 2, "backoff": "10ms"})
    ns.completed("run")
    assert [call.body["attempt"] for call in worker.calls()] == [1, 2, 1, 2]


def test_a_timeout_is_per_attempt_and_hangs_up(ns, worker):
    ns.run("run", {"handler": "h", "timeout": "500ms"}, retry={"attempts": 2, "backoff": "10ms"})
    ns.failed("run", "Timeout")
    assert [call.body["attempt"] for call in worker.calls()] == [1, 2]
    for call in worker.calls():
        call.wait_for_hang_up()


def test_an_attempt_after_a_timeout_can_succeed(ns, worker):
    worker.on("h", HOLD, {"ok": True})
    ns.run("run", {"handler": "h", "timeout": "500ms"}, retry={"backoff": "10ms"})
    assert ns.completed("run") == {"ok": True}


def test_the_queue_timeout_ends_the_wait_for_a_busy_worker(ns, worker):
    worker.on("h", Reply(503, headers={"Retry-After": "3600"}))
    ns.run("run", {"handler": "h", "queueTimeout": "300ms"})
    assert "step h: it never started within 300ms" in ns.failed("run", "Timeout")["message"]


def test_a_waits_timeout_names_the_dependency(ns):
    ns.run("run", {"waitForWorkflow": {"name": "never"}, "timeout": "300ms"})
    assert "never" in ns.failed("run", "Timeout")["message"]
