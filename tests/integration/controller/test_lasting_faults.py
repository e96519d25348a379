"""The API server keeps refusing some writes. Everything else goes on, and so does the victim once that ends."""

import pykube
import pytest

from support.large import MIB, noise
from support.waiting import eventually
from support.webhook import refusing

SET = {"set": {"a": 1}}
AT_ONCE = {"ttlSecondsAfterFinished": 0}


def statuses_of(name, code):
    def verdict(resource, body):
        return (code, "refused") if resource == "workflows/status" and body["metadata"]["name"] == name else None

    return verdict


@pytest.mark.parametrize("code", [403, 422, 500])
def test_a_run_whose_first_write_keeps_failing_holds_back_only_the_ttl_that_it_needs(ns, new_namespace, code):
    other = new_namespace()
    with refusing(ns, statuses_of("victim", code)) as webhook:
        ns.run("victim", {"waitForWorkflow": {"name": "source"}})
        eventually(lambda: len(webhook.refused) >= 2, "the write to be refused twice")
        ns.run("source", SET, **AT_ONCE)
        ns.completed("source")
        for namespace in (ns, other):
            namespace.run("bystander", SET, **AT_ONCE)
            namespace.gone("bystander")
        assert ns.get("source")
        assert "checkpoint" not in ns.status("victim")
        webhook.relent()
        assert ns.completed("victim") == {"a": 1}
        ns.gone("source")


def test_writes_that_keep_failing_are_told_in_an_event(ns):
    with refusing(ns, statuses_of("victim", 403)):
        ns.run("victim", SET)
        [event] = eventually(lambda: ns.list(pykube.Event), "an Event")
    assert (event["involvedObject"]["name"], event["reason"]) == ("victim", "RequestsFailing")
    assert "HTTP 403" in event["message"]


def test_429s_and_then_a_chunk_quota_fail_the_run_and_its_finally_runs(ns, worker):
    replies = [(429, "slow down")] * 2

    def verdict(resource, body):
        if resource == "workflowchunks":
            return replies.pop() if replies else (403, "forbidden: exceeded quota: chunks")
        return None

    worker.on("make", {"text": noise(MIB // 2)})
    worker.on("tidy", {})
    with refusing(ns, verdict) as webhook:
        ns.run("large", {"handler": "make"}, **{"finally": [{"handler": "tidy"}]})
        assert "exceeded quota" in ns.failed("large", "LimitExceeded")["message"]
    assert [code for _, code in webhook.refused[:3]] == [429, 429, 403]
    assert len(worker.calls("make")) == len(worker.calls("tidy")) == 1
