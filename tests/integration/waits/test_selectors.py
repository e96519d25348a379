from datetime import UTC, datetime

import pytest

from support.namespace import manifest
from support.waiting import eventually

NIGHTLY = {"job": "nightly"}
WAITING = "WaitingForWorkflows"


def by_label(size, since="1h", selector=None, **more):
    return {
        "waitForWorkflows": {"selector": selector or {"matchLabels": NIGHTLY}, "size": size, "since": since, **more}
    }


def done(ns, name, labels=NIGHTLY):
    created = ns.create(name, {"steps": [{"set": {"last": name}}]}, labels=labels)
    ns.completed(name)
    return datetime.fromisoformat(created["metadata"]["creationTimestamp"])


def test_it_takes_the_newest_and_merges_oldest_first(ns):
    for name in "abc":
        done(ns, name)
    done(ns, "z", {"job": "other"})
    ns.create("w", {"steps": [by_label(2, resultKey="r"), by_label(3)]}, labels=NIGHTLY)
    assert ns.completed("w") == {"r": {"b": {"last": "b"}, "c": {"last": "c"}}, "last": "c"}


def test_an_old_run_does_not_pass_for_a_new_one(ns):
    created = done(ns, "yesterday")
    eventually(lambda: (datetime.now(UTC) - created).total_seconds() > 1, "the next second")
    ns.run("w", by_label(1, since="0s"))
    assert "1 more matching job=nightly (missing)" in ns.until("w", phase=WAITING)["message"]
    done(ns, "today")
    assert ns.completed("w") == {"last": "today"}


def test_a_member_stays_one_across_a_restart_a_relabelling_and_newer_matches(ns, operator_down):
    ns.create("a", {"steps": [{"waitForWorkflow": {"name": "go"}}]}, labels=NIGHTLY)
    ns.run("w", by_label(1, resultKey="r"))
    ns.parked("w", "a")
    with operator_down():
        ns.patch("a", {"metadata": {"labels": {"job": None}}})
        ns.create("b", {"steps": [{"set": {}}]}, labels=NIGHTLY)
    done(ns, "go", {})
    assert ns.completed("w") == {"r": {"a": {"last": "go"}}}


def test_a_run_that_is_labelled_later_fills_a_place(ns):
    wanted = [{"key": "region", "operator": "In", "values": ["eu", "us"]}, {"key": "test", "operator": "DoesNotExist"}]
    done(ns, "trial", {"region": "us", "test": ""})
    done(ns, "eu", {})
    ns.run("w", by_label(3, selector={"matchExpressions": wanted}, mode="Any"))
    ns.until("w", phase=WAITING)
    ns.patch("eu", {"metadata": {"labels": {"region": "eu"}}})
    assert ns.completed("w") == {"last": "eu"}


def test_open_places_count_as_failed_with_if_missing(ns):
    done(ns, "a")
    ns.run("w", by_label(2, ifMissing="Fail"))
    assert "1 more matching" in ns.failed("w", "DependencyFailed")["message"]


@pytest.mark.parametrize("given", [{"size": 1}, {"since": "1h"}])
def test_a_selector_needs_size_and_since(ns, given):
    step = {"waitForWorkflows": {"selector": {"matchLabels": NIGHTLY}, **given}}
    assert "needs both size and since" in ns.refusal(manifest("w", {"steps": [step]}))
