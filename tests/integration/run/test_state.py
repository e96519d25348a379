"""How outputs become state, and what cannot."""

import pytest

from support.worker import Reply


def nested(depth):
    return {"in": nested(depth - 1)} if depth else 1


def test_a_key_is_replaced_whole_and_null_is_a_value(ns, worker):
    worker.on("edit", {"doc": {"new": 1}, "gone": None})
    worker.on("read", {})
    ns.run("run", {"handler": "edit"}, {"handler": "read"}, input={"doc": {"old": 1}, "gone": 1, "kept": 1})
    assert ns.completed("run") == worker.calls("read")[0].state == {"doc": {"new": 1}, "gone": None, "kept": 1}


def test_data_is_only_data(ns, worker):
    data = {
        "text": "{{ a }} ${HOME} <b> é 🙂 \u0000 \r\n",
        "steps": [{"fail": "no"}],
        "phase": "Failed",
        "n": 2**63 - 1,
    }
    worker.on("give", data)
    ns.run("run", {"handler": "give"}, {"set": {"literal": "{{ text }}", "low": -(2**63)}})
    assert ns.completed("run") == data | {"literal": "{{ text }}", "low": -(2**63)}


def test_private_keys_reach_the_runs_own_steps_only(ns, worker):
    worker.on("read", {})
    ns.run("owner", {"set": {"_secret": 1, "open": {"_inner": 2}}}, {"handler": "read"})
    ns.run("keyed", {"waitForWorkflow": {"name": "owner", "resultKey": "r"}})
    ns.run("merged", {"waitForWorkflow": {"name": "owner"}})
    ns.run("asking", {"waitForWorkflow": {"name": "owner", "keys": ["_secret", "open"]}})
    public = {"open": {"_inner": 2}}
    assert ns.completed("keyed") == {"r": public}
    assert ns.completed("merged") == ns.completed("asking") == public
    assert worker.calls("read")[0].state == {"_secret": 1, **public}


def test_fail_keeps_the_state_so_far_and_runs_nothing_more(ns, worker):
    ns.run("run", {"set": {"a": 1}}, {"name": "gate", "fail": "not today"}, {"handler": "later"})
    status = ns.failed("run", "StepFailed")
    assert (status["state"], status["step"], status["progress"]) == ({"a": 1}, "gate", "1/3")
    assert "gate" in status["message"] and "not today" in status["message"]
    assert worker.calls() == []


UNSTORABLE = {
    "above-64-bits": b'{"n": 9223372036854775808}',
    "below-64-bits": b'{"a": [{"n": -9223372036854775809}]}',
    "far-above-64-bits": b'{"n": 123456789012345678901234567890}',
    "nan": b'{"n": NaN}',
    "infinity": b'{"n": 1e999}',
    "lone-surrogate": b'{"s": "\\ud800"}',
    "list": b"[1]",
    "null": b"null",
    "empty": b"",
    "html": b"<html>",
}


@pytest.mark.parametrize("body", UNSTORABLE.values(), ids=UNSTORABLE)
def test_an_output_that_cannot_be_stored_exactly_fails_the_step(ns, worker, body):
    worker.on("give", Reply(200, body))
    ns.run("run", {"handler": "give"}, input={"kept": 1}, retry={"backoff": "10ms"})
    assert ns.failed("run", "InvalidOutput")["state"] == {"kept": 1}


@pytest.mark.parametrize(
    ("output", "named"), [({"big": "x" * 17 * 2**20}, "iB"), (nested(70), "64")], ids=["size", "depth"]
)
def test_state_past_a_limit_fails_the_step_and_names_the_limit(ns, worker, output, named):
    worker.on("give", output)
    ns.run("run", {"handler": "give"}, input={"kept": 1})
    status = ns.until("run", phase="Failed")
    assert named in status["message"] or "maxStateBytes" in status["message"]
    assert status["state"] == {"kept": 1}


def test_state_that_grows_when_stored_still_ends_the_run(ns, worker):
    # The API server stores "<" as six bytes.
    worker.on("give", {"page": "<" * 260_000})
    ns.run("run", {"handler": "give"})
    status = ns.ended("run")
    assert status["phase"] == "Completed" or "give" in status["message"]
