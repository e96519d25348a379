"""A chunk that is lost, or that a quota refuses, fails the run that needs it and says so."""

import json

from support.large import MIB, noise, wait_for_no_chunks
from support.namespace import Chunk, manifest

COUNT = "count/workflowchunks.latchwork.dev"


def set_quota(ns, hard):
    """The embedded cluster has no quota controller, so the status that it would write is written here."""
    spec = {"hard": {COUNT: str(hard)}}
    ns.apply({"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "chunks"}, "spec": spec})
    status = {"status": spec | {"used": {COUNT: "0"}}}
    ns.kubectl("patch", "quota/chunks", "--subresource=status", "--type=merge", "-p", json.dumps(status))


def test_a_quota_fails_the_step_and_a_retry_goes_on_once_it_is_raised(ns, worker):
    set_quota(ns, 2)
    worker.on("make", {"text": noise(4 * MIB)})
    worker.on("tidy", {})
    ns.run("large", {"set": {"a": 1}}, {"handler": "make"}, **{"finally": [{"handler": "tidy"}]})
    status = ns.failed("large", "LimitExceeded")
    assert COUNT in status["message"]
    assert (status["step"], status["state"], len(worker.calls("tidy"))) == ("make", {"a": 1}, 1)
    wait_for_no_chunks(ns)
    ns.run("small", {"set": {"a": 1}})
    ns.completed("small")
    set_quota(ns, 100)
    ns.retry("large")
    assert ns.until("large", phase="Completed")["stateRef"]["bytes"] > 4 * MIB


def test_a_quota_costs_a_run_its_old_history_and_no_step(ns):
    set_quota(ns, 0)
    ns.run("w", *({"set": {"text": noise(50_000) + str(number)}} for number in range(8)))
    assert ns.completed("w")["text"].endswith("7")
    assert len(ns.status("w")["checkpoint"]) < 70_000


def test_a_quota_fails_a_for_each_a_large_input_and_a_finally(ns, worker):
    set_quota(ns, 0)
    large = {"text": noise(MIB // 2)}
    worker.on("make", large)
    ns.run("each", {"forEach": {"itemsFrom": "xs", "handler": "make"}}, input={"xs": [1, 2]})
    ns.run("input", {"handler": "never"}, input=large)
    ns.run("tidy", {"handler": "make"}, **{"finally": [{"set": large}]})
    for name in ("each", "input", "tidy"):
        assert COUNT in ns.failed(name, "LimitExceeded")["message"]


def test_a_missing_or_damaged_chunk_is_never_an_empty_state(ns, worker):
    worker.on("make", {"text": noise(MIB // 2)})
    lost = {}
    for name in ("missing", "damaged"):
        ns.run(name, {"handler": "make"})
        [[lost[name]]] = ns.ended(name)["stateRef"]["parts"]
    labels = ns.get(lost["damaged"], Chunk)["metadata"]["labels"]
    for chunk in lost.values():
        ns.delete(chunk, Chunk)
    ns.apply(manifest(lost["damaged"], {"data": "AAAA"}, Chunk, labels=labels))
    for name, chunk in lost.items():
        ns.run(f"reads-{name}", {"waitForWorkflow": {"name": name}}, {"handler": "read"})
        assert f"{chunk} is {name}" in ns.failed(f"reads-{name}", "StateUnreadable")["message"]
    assert not worker.calls("read")


def test_a_parked_run_that_lost_its_own_state_fails(ns, worker):
    worker.on("make", {"text": noise(MIB // 2)})
    wait = {"waitForWorkflow": {"name": "gate"}, "continueOnFailure": True}
    ns.run("run", {"handler": "make"}, wait, {"handler": "read"})
    [[chunk]] = ns.parked("run", "gate")["stateRef"]["parts"]
    ns.delete(chunk, Chunk)
    ns.run("gate", {"set": {"open": True}})
    assert chunk in ns.failed("run", "StateUnreadable")["message"]
    assert not worker.calls("read")


def test_a_quota_fails_the_step_that_needs_chunks_and_not_the_action_before_it(ns, worker):
    set_quota(ns, 0)
    worker.on("paid", {"draft": 1})
    ns.run("run", {"handler": "paid"}, {"name": "grow", "set": {"text": noise(MIB // 2)}})
    status = ns.failed("run", "LimitExceeded")
    assert (status["step"], status["state"]) == ("grow", {"draft": 1})
