"""Actions and whole runs share the limits of a WorkflowQueue."""

import pytest

import latchwork
from latchwork.api.errors import LatchworkError
from latchwork.controller.queues import rates
from latchwork.controller.telemetry.queues import queue_metrics
from latchwork.model.keys import Key
from support.namespace import Queue, manifest
from support.scripted_sandbox import act, blocks, child, each, node, undo

Q, KEY = {"name": "q"}, Key("workflowqueues", "default", "q")
BY_KEY = Q | {"key": "state.key"}
HOUR = {"delay": "1h"}


def queue(box, **spec):
    box.apply(manifest("q", spec, Queue))


def shown(box):
    box.advance("2s")
    return box._store.get(KEY)["status"]


def phases(box, names):
    return [box.status(name).phase for name in names]


def for_each(name, use=Q):
    return {"forEach": {"itemsFrom": "items", **act(name, queue=use)}}


def test_priority_goes_first_and_then_arrival_also_after_a_restart(box):
    queue(box, concurrency=1)
    for name, priority in (("holder", 0), ("z", 0), ("low", -1), ("a", 0), ("high", 5)):
        box.run(name, act(name, takes=10, queue=Q | {"priority": priority}))
    assert (shown(box)["active"], shown(box)["waiting"]) == (1, 4)
    box.restart()
    assert box.status("a").message == "waiting for a place in the queue q"
    box.result("low")
    assert box.done == ["holder", "high", "z", "a", "low"]


def test_waiting_costs_one_write_however_the_line_moves(box):
    queue(box, concurrency=1)
    for name in "abc":
        box.run(name, HOUR, queue=Q)
    writes = []
    box._store.watchers.append(lambda event, key, body: writes.append((event, key.name)))
    box.run("last", HOUR, queue=Q)
    box.advance("150m")
    assert phases(box, ["c", "last"]) == ["Delayed", "Queued"]
    assert [event for event, name in writes if name == "last"] == ["ADDED", "MODIFIED"]


def test_a_full_key_holds_up_no_other(box):
    queue(box, concurrency=2, perKey={"concurrency": 1})
    for name in ("a1", "a2", "b1", "c1"):
        box.run(name, HOUR, queue=BY_KEY, input={"key": name[0]})
    assert phases(box, ["a1", "a2", "b1", "c1"]) == ["Delayed", "Queued", "Delayed", "Queued"]
    box.cancel("b1")
    assert phases(box, ["a2", "c1"]) == ["Queued", "Delayed"]


def test_the_pause_between_attempts_holds_no_place(box):
    queue(box, concurrency=1)
    box.run("slow", act("slow", takes=100, timeout="2s", retry={"backoff": "1h"}, queue=Q))
    box.run("next", act("next", queue=Q))
    box.result("next", within="1m")
    assert "backing off" in box.status("slow").message


@pytest.mark.parametrize(
    "steps",
    [
        [for_each("work")],
        [each("one")],
        [{"parallel": [act(f"work {item}", queue=Q) for item in range(6)]}],
        [node(f"work {item}", "", queue=Q) for item in range(6)],
    ],
    ids=["forEach", "block", "parallel", "graph"],
)
def test_a_rate_holds_for_every_shape_and_across_restarts(box, steps):
    queue(box, rate={"count": 2, "per": "1m"})
    box.run("w", *steps, input={"items": list(range(6))}, **blocks(one=[act("work", queue=Q)]))
    box.restart()
    box.advance("59s")
    assert len(box.calls) == 2
    box.advance("30s")
    box.restart()
    box.advance("30s")
    assert len(box.calls) == 4
    box.result("w", within="2s")
    assert len(box.calls) == 6


def test_an_item_at_work_keeps_its_place_while_others_end(box):
    queue(box, concurrency=2)
    box.run("w", for_each("work"), input={"items": [{"id": n, "takes": 10 * n + 5} for n in range(4)]})
    box.advance("6s")
    assert (shown(box)["active"], shown(box)["waiting"], box.requests("work 3")) == (2, 1, [])


def test_a_call_that_is_made_again_counts(box):
    queue(box, rate={"count": 1, "per": "1m"})
    box.run("w", act("poll", takes=150, queue=Q))
    box.advance("70s")
    box.restart()
    box.advance("40s")
    assert len(box.calls) == 2
    box.result("w")
    assert len(box.calls) == 4


def test_a_poll_that_waits_for_the_rate_stops_the_timeout_and_does_not_reset_it(box):
    queue(box, rate={"count": 1, "per": "2m"})
    box.run("w", act("poll", takes=300, timeout="75s", retry={"attempts": 1}, queue=Q))
    box.advance("100s")
    assert box.status("w").message == "waiting for the rate of the queue q"
    assert "no result within 75s" in box.ended("w").message
    assert len(box.calls) == 3


def test_runs_that_end_at_once_count_as_starts(box):
    queue(box, rate={"count": 1, "per": "1m"})
    for name in "ab":
        box.run(name, {"set": {}}, queue=Q)
    assert phases(box, "ab") == ["Completed", "Queued"]
    assert shown(box)["message"] == "the rate of 1 per 1m is used up"
    box.result("b", within="1m")


def test_a_restart_of_an_idle_queue_costs_none_of_its_rate(box):
    queue(box, rate={"count": 20, "per": "1d"})
    box.run("a", act("a", queue=Q))
    box.advance("1m")
    box.restart()
    box.run("b", for_each("b"), input={"items": list(range(20))})
    box.advance("1m")
    assert len(box.calls) == 20


def test_keys_past_the_limit_wait_for_a_rate_to_lapse(box, monkeypatch):
    monkeypatch.setattr(rates, "MAX_RATED_KEYS", 2)
    queue(box, perKey={"rate": {"count": 2, "per": "1m"}})
    box.run("w", for_each("work", Q | {"key": "item"}), input={"items": ["a", "b", "c", "a"]})
    assert "keys have a rate in use" in shown(box)["message"]
    assert sorted(box.done) == ["work a", "work a", "work b"]
    box.result("w", within="1m")


def test_time_in_a_queue_counts_only_for_a_queue_timeout_that_is_set(box):
    queue(box, paused=True)
    box.run("patient", act("a", timeout="1s", retry={"attempts": 1}, queue=Q))
    box.run("run", {"delay": "30s"}, deadline="1m", queue=Q)
    box.run("hasty", act("b", queueTimeout="1h", queue=Q, **undo("b")), compensateOnFailure=True)
    box.advance("2d")
    assert box.status("hasty").reason == "Timeout" and "never started within 1h" in box.status("hasty").message
    assert shown(box)["message"].startswith("paused")
    queue(box, paused=False)
    box.result("patient"), box.result("run")
    assert box.done == ["a"]


def test_what_is_cancelled_in_the_line_has_nothing_to_undo(box):
    queue(box, paused=True)
    box.run("action", act("a", queue=Q, **undo("a")))
    box.run("run", act("b"), queue=Q, **{"finally": [act("finally")]})
    box.advance("1m")
    box.cancel("action"), box.cancel("run")
    assert (phases(box, ["action", "run"]), box.calls, shown(box)["waiting"]) == (["Cancelled"] * 2, [], 0)


def test_a_suspended_run_is_passed_over_and_keeps_its_turn(box):
    queue(box, concurrency=1)
    for name in "abcd":
        box.run(name, HOUR, queue=Q)
    box.suspend("b")
    box.cancel("a")
    box.resume("b")
    assert phases(box, "bcd") == ["Queued", "Delayed", "Queued"]
    box.cancel("c")
    assert phases(box, "bd") == ["Delayed", "Queued"]


def test_a_retry_waits_for_a_place_again(box):
    queue(box, concurrency=1)
    box.broken.add("work")
    box.run("w", act("work"), queue=Q, deadline="1m")
    box.run("other", HOUR, queue=Q)
    box.broken.clear()
    box.retry("w")
    assert (box.status("w").phase, box.done) == ("Queued", [])
    box.result("w")


def test_supersede_cancels_the_earlier_runs_of_its_key_and_waits_for_their_clean_up(box):
    box.apply(manifest("q", None, Queue))
    spec = {"queue": BY_KEY | {"supersede": True}, "finally": [act("finally", takes=10)]}
    for name in ("a1", "b1", "a2", "a3"):
        box.run(name, HOUR, input={"key": name[0]}, **spec)
    box.restart()
    assert phases(box, ["a1", "a2", "a3", "b1"]) == ["Running", "Cancelled", "Queued", "Delayed"]
    assert "stopped by a2: it supersedes this run in the queue q" in box.ended("a1").message
    assert (box.status("a3").phase, box.done) == ("Delayed", ["finally"])


def test_a_missing_deleted_or_lowered_queue_loses_nothing(box):
    for name in "abc":
        box.run(name, HOUR, queue=Q)
    assert box.status("a").reason == "QueueNotFound" and "WorkflowQueue q does not" in box.status("a").message
    queue(box, concurrency=2)
    box._store.delete(KEY)
    box.advance("1s")
    assert (phases(box, "ab"), box.status("c").reason) == (["Delayed"] * 2, "QueueNotFound")
    queue(box, concurrency=1)
    assert "2 hold a place, over the concurrency of 1" in shown(box)["message"]
    box.cancel("a")
    assert box.status("c").phase == "Queued"
    box.result("b"), box.result("c")


@pytest.mark.parametrize(("key", "said"), [("state.absent", "absent"), ("state.items", "must be a string")])
def test_a_key_that_cannot_be_evaluated_fails_only_its_own_run(box, key, said):
    queue(box, concurrency=1)
    box.run("run", HOUR, queue=Q | {"key": key}, input={"items": []})
    box.run("action", act("a", queue=Q | {"key": key}), input={"items": []})
    for status in map(box.status, ("run", "action")):
        assert status.reason == "ExpressionError" and "the key for the queue q" in status.message
        assert said in status.message
    assert shown(box)["active"] == 0


def test_a_holder_that_cannot_be_read_keeps_its_place_until_it_is_deleted(box):
    queue(box, concurrency=1)
    for name in "ab":
        box.run(name, HOUR, queue=Q)
    key = KEY.sibling("workflows", "a")
    body = box._store.get(key)
    edited = body["status"]["checkpoint"].replace('"last_seq":1', '"last_seq":7')
    box._store.replace_status(key, body["metadata"]["uid"], None, body["status"] | {"checkpoint": edited})
    box.restart()
    assert (box.status("a").reason, box.status("b").phase) == ("Unreadable", "Queued")
    box.delete("a", force=True)
    assert box.status("b").phase == "Delayed"


@pytest.mark.parametrize("step", [child("t"), act("a", queue=Q), for_each("a")], ids=["child", "action", "forEach"])
def test_a_holder_that_waits_for_its_own_queue_is_a_deadlock_unless_another_place_can_come(box, step):
    queue(box, concurrency=2)
    box.template("t", {"set": {}}, queue=Q)
    box.run("other", HOUR, queue=Q)
    box.run("w", step, queue=Q, input={"items": [1, 2]})
    box.advance("1m")
    assert not box.status("w").final
    queue(box, concurrency=1)
    box.advance("1m")
    assert box.status("w").reason == "Deadlock" and "the queue q -> w" in box.status("w").message


def test_a_ttl_spares_what_a_queued_run_will_wait_for(box):
    queue(box, paused=True)
    box.run("w", {"waitForWorkflow": {"name": "up"}}, queue=Q)
    box.run("up", {"set": {}}, ttlSecondsAfterFinished=0)
    box.advance("1h")
    queue(box)
    box.result("w", within="1m")


def test_the_metrics_show_a_queue_that_does_not_move(box):
    queue(box, concurrency=1)
    for name in "abc":
        box.run(name, HOUR, queue=Q)
    box.advance("90m")
    families = queue_metrics(box._controller.arbiter.lines.values(), box.now.timestamp())
    values = {sample.name[16:]: round(sample.value) for family in families for sample in family.samples}
    waits = {"wait_seconds_count": 2, "wait_seconds_sum": 3600}
    assert values == {"holders": 1, "waiters": 1, "stalled_seconds": 1800} | waits


def test_the_builder_names_queues_and_an_action_cannot_supersede(box):
    use = latchwork.Queue("q", key="state.key", supersede=True)
    (run,) = latchwork.workflow("w", queue=use).then("act", queue=latchwork.Queue("q", priority=2)).manifests()
    assert run["spec"]["queue"] == BY_KEY | {"supersede": True}
    assert run["spec"]["steps"][0]["queue"] == Q | {"priority": 2}
    with pytest.raises(LatchworkError, match="supersede"):
        box.run("w", act("a", queue=Q | {"supersede": True}))
