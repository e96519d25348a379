"""A restart sets each timer for the instant that it had. One restart serves them all, since restarts are slow."""

import time

from support.waiting import eventually
from support.worker import Reply

SECONDS = 5
ABSENT = {"waitForWorkflow": {"name": "absent"}}


def start_timers(ns, seconds):
    """Return the names of the runs that end when their timers do."""
    span = f"{seconds}s"
    ns.worker.on("flaky", Reply(500), {})
    ns.run("ttl", {"set": {"a": 1}}, ttlSecondsAfterFinished=seconds)
    ns.run("done", {"set": {"a": 1}})
    quorum = {"names": ["done", "absent"], "mode": "Quorum", "quorum": 1, "gracePeriod": span}
    ns.run("grace", {"waitForWorkflows": quorum})
    ns.run("back-off", {"handler": "flaky"}, retry={"backoff": span, "maxBackoff": span})
    ns.run("attempt", {"handler": "hold", "timeout": span}, retry={"attempts": 1})
    ns.run("timeout", ABSENT | {"timeout": span})
    ns.run("deadline", ABSENT, deadline=span)
    for name in ("grace", "timeout", "deadline"):
        ns.parked(name, "absent")
    ns.saying("back-off", "backing off")
    ns.until("attempt", phase="Running")
    return ["grace", "back-off", "attempt", "timeout", "deadline"]


def test_timers_neither_start_again_nor_fire_early(new_namespace, operator_down):
    long, short = new_namespace(), new_namespace()
    start_timers(long, 3600)
    names = start_timers(short, SECONDS)
    all_due = time.time() + SECONDS
    with operator_down():
        # This timer starts with the new operator and is the shorter, so it would beat any that started again.
        short.run("witness", ABSENT, deadline=f"{SECONDS // 2}s")
        eventually(lambda: time.time() > all_due, "the timers to be due")
    witness = short.failed("witness", "DeadlineExceeded")
    ended = {name: short.ended(name) for name in names}
    assert [name for name in names if ended[name]["finishedAt"] > witness["finishedAt"]] == []
    assert [ended[name]["reason"] for name in names] == ["Completed"] * 2 + ["Timeout"] * 2 + ["DeadlineExceeded"]
    assert short.get("ttl") is None
    assert [name for name in names if "finishedAt" in long.status(name)] == []
    assert long.get("ttl")
