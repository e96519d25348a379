"""What a worker is sent, and what each of its replies means."""

import pytest

from support.worker import DROP, HOLD, Reply, failure

QUICK = {"attempts": 2, "backoff": "10ms"}


def test_the_request(ns, worker):
    worker.on("plan.v2", {})
    created = ns.run("run", {"name": "plan", "handler": "plan.v2", "args": {"depth": 2}}, input={"a": 1})
    ns.completed("run")
    (call,) = worker.calls()
    assert call.body.pop("idempotencyKey")
    assert call.body == {
        "workflow": {"namespace": ns.name, "name": "run", "uid": created["metadata"]["uid"]},
        "step": "plan",
        "attempt": 1,
        "state": {"a": 1},
        "args": {"depth": 2},
    }
    assert "authorization" not in map(str.lower, call.headers)


def test_an_action_goes_to_its_own_worker_or_the_definitions(ns, worker):
    worker.on("h", {})
    ns.run("named", {"handler": "h"}, {"handler": "h", "worker": "special"}, worker="usual")
    ns.run("unnamed", {"handler": "h"})
    ns.completed("named")
    ns.completed("unnamed")
    assert [call.worker for call in worker.calls(run="named")] == ["usual", "special"]
    assert [call.worker for call in worker.calls(run="unnamed")] == ["latchwork-worker"]
    assert len({call.body["idempotencyKey"] for call in worker.calls()}) == 3


def test_keys_limit_what_is_sent(ns, worker):
    worker.on("h", Reply(204))
    ns.run("run", {"handler": "h", "keys": ["a", "absent"]}, {"handler": "h", "keys": []}, input={"a": 1, "b": 2})
    assert ns.completed("run") == {"a": 1, "b": 2}
    assert [call.state for call in worker.calls()] == [{"a": 1}, {}]


def test_a_result_is_stored_before_the_next_action_starts(ns, worker):
    worker.on("first", {"a": 1})
    worker.on("second", lambda _: {"stored": ns.status("run").get("state")})
    ns.run("run", {"handler": "first"}, {"handler": "second"})
    assert ns.completed("run")["stored"] == {"a": 1}


def test_422_fails_for_good_in_one_line(ns, worker):
    worker.on("h", failure("no such brief\nline two" + "x" * 100_000))
    ns.run("run", {"handler": "h"}, retry=QUICK)
    message = ns.failed("run", "StepFailed")["message"]
    assert "no such brief" in message and "\n" not in message and len(message) < 5000
    assert len(worker.calls()) == 1


@pytest.mark.parametrize("status", [202, 429, 503])
def test_a_busy_worker_is_called_again_without_using_an_attempt(ns, worker, status):
    busy = Reply(status, headers={"Retry-After": "0"})
    worker.on("h", busy, busy, {"done": True})
    ns.run("run", {"handler": "h"}, retry={"attempts": 1})
    assert ns.completed("run") == {"done": True}
    assert [call.body["attempt"] for call in worker.calls()] == [1, 1, 1]


@pytest.mark.parametrize("status", [202, 429])
def test_the_message_of_a_refusal_goes_once_a_later_call_is_taken(ns, worker, status):
    worker.on("h", Reply(status))
    ns.run("run", {"handler": "h"})
    ns.saying("run", f"HTTP {status}")
    worker.on("h", HOLD)
    ns.until("run", lambda shown: "HTTP" not in shown.get("message", ""))
    worker.open_call().answer({"done": True})
    assert ns.completed("run") == {"done": True}


def test_calls_wait_in_line_for_a_full_worker_and_a_suspension_withdraws_one(ns, worker):
    ns.hold("holder")
    worker.wait_for_calls("hold", 1)
    worker.on("h", Reply(429, headers={"Latchwork-Concurrency": "1", "Retry-After": "3600"}), {})
    names = ["refused", "suspended", "second", "third"]
    for name in names:
        ns.run(name, {"handler": "h"}, retry={"attempts": 1})
        ns.saying(name, "waiting for a place")
    ns.suspend("suspended")
    ns.until("suspended", phase="Suspended")
    ns.finish("holder")
    ns.completed("third")
    assert [call.body["workflow"]["name"] for call in worker.calls("h")] == ["refused", "refused", "second", "third"]
    ns.suspend("suspended", False)
    ns.completed("suspended")


def test_retry_after_is_honoured_and_shown(ns, worker):
    worker.on("h", Reply(429, headers={"Retry-After": "2"}), {})
    ns.run("run", {"handler": "h"})
    ns.until("run", lambda status: "busy" in status.get("message", "") or "429" in status.get("message", ""))
    ns.completed("run")
    first, second = worker.calls()
    assert second.at - first.at >= 1.99


@pytest.mark.parametrize(
    "reply",
    [Reply(500), Reply(400), Reply(201, {}), Reply(307, headers={"Location": "moved"}), DROP],
    ids=["500", "400", "201", "redirect", "connection-lost"],
)
def test_any_other_reply_uses_an_attempt(ns, worker, reply):
    worker.on("h", reply)
    ns.run("run", {"handler": "h"}, retry=QUICK)
    ns.failed("run", "StepFailed")
    assert [(call.handler, call.body["attempt"]) for call in worker.calls()] == [("h", 1), ("h", 2)]
