"""Past a limit, the step or `kubectl apply` fails with the limit's name and value, and nothing else does."""

import pytest

from support.large import MIB
from support.namespace import Group, manifest
from support.waiting import eventually
from support.worker import Reply

EACH = {"forEach": {"itemsFrom": "xs", "handler": "work"}}
START = {"startWorkflows": {"itemsFrom": "xs", "templateName": "child"}}
WAIT = {"waitForWorkflows": {"namesFrom": "xs"}}


def assert_over(ns, name, limit, value):
    message = ns.failed(name, "LimitExceeded")["message"]
    assert limit in message
    assert str(value) in message.replace(",", "")


def nested(levels):
    return {"a": nested(levels - 1)} if levels else 1


def test_max_state_bytes_is_exact(ns):
    for name, length in (("fits", 92), ("over", 93)):
        ns.run(name, {"set": {"a": "x" * length}}, limits={"maxStateBytes": 100})
    ns.run("input", {"handler": "work"}, input={"a": "x" * 93}, limits={"maxStateBytes": 100})
    ns.completed("fits")
    assert_over(ns, "over", "maxStateBytes", 100)
    assert_over(ns, "input", "maxStateBytes", 100)


def test_for_each_stops_once_its_results_are_too_large(ns, worker):
    worker.on("work", {"text": "x" * 1000})
    ns.run("run", EACH, input={"xs": [0] * 500}, limits={"maxStateBytes": 5000})
    assert_over(ns, "run", "maxStateBytes", 5000)
    assert len(worker.calls()) < 500


@pytest.mark.parametrize("size", [17 * MIB, 100 * MIB])
def test_a_huge_reply_fails_its_run_alone_and_at_once(ns, worker, size):
    worker.on("huge", Reply(200, b'{"a":"' + b"x" * size + b'"}'))
    ns.hold("bystander")
    ns.run("run", {"handler": "huge"})
    assert_over(ns, "run", "maxStateBytes", 16 * MIB)
    assert len(worker.calls("huge")) == 1
    assert ns.finish("bystander", {"a": 1}) == {"a": 1}


def test_a_reply_that_cannot_fit_is_not_parsed_and_padding_does_not_count(ns, worker):
    worker.on("unclosed", Reply(200, b'{"a":[' + b"[]," * 6 * MIB))
    worker.on("padded", Reply(200, b'{"a":' + b" " * 17 * MIB + b"1}"))
    for name in ("unclosed", "padded"):
        ns.run(name, {"handler": name})
    assert_over(ns, "unclosed", "maxStateBytes", 16 * MIB)
    assert ns.completed("padded") == {"a": 1}


@pytest.mark.parametrize("step", [EACH, START, WAIT])
def test_max_items(ns, worker, step):
    ns.run("lowered", step, input={"xs": ["a", "b", "c"]}, limits={"maxItems": 2})
    ns.run("default", step, input={"xs": [f"n{n}" for n in range(10_001)]})
    assert_over(ns, "lowered", "maxItems", 2)
    assert_over(ns, "default", "maxItems", 10_000)
    assert not worker.calls()
    assert not ns.names(Group)


def test_a_group_over_max_items_is_refused(ns):
    assert "10000" in ns.refusal(manifest("group", {"items": [0] * 10_001, "templateName": "child"}, Group))


def test_a_group_s_limits_are_for_each_of_its_members(ns):
    ns.group("group", [{"xs": []}, {"xs": []}, {"xs": [1, 2, 3]}], EACH, limits={"maxItems": 2})
    *within, over = ns.members("group", 3)
    assert [ns.ended(name)["phase"] for name in within] == ["Completed"] * 2
    assert_over(ns, over, "maxItems", 2)


def test_limits_cannot_be_raised(ns):
    spec = {"steps": [{"set": {"a": 1}}], "limits": {"maxTransitions": 10_001}}
    assert "maxTransitions" in ns.refusal(manifest("run", spec))


def test_max_transitions(ns):
    for name, steps in (("fits", 3), ("over", 4)):
        ns.run(name, *[{"set": {"a": 1}}] * steps, limits={"maxTransitions": 3})
    ns.completed("fits")
    assert_over(ns, "over", "maxTransitions", 3)


def test_finally_uses_none_of_the_transitions_of_a_retry(ns, worker):
    worker.on("work", Reply(422), {})
    tidy = {"finally": [{"set": {"a": 1}}] * 3}
    ns.run("run", {"handler": "work"}, {"set": {"b": 2}}, limits={"maxTransitions": 2}, **tidy)
    ns.failed("run", "StepFailed")
    ns.retry("run")
    assert ns.completed("run") == {"a": 1, "b": 2}


def test_a_loop_in_finally_is_bounded_too(ns):
    spin = [{"name": "top", "set": {"a": 1}}] + [{"set": {"a": 1}}] * 30
    spin.append({"repeat": {"backTo": "top", "until": "false", "maxIterations": 10**9}})
    ns.run("run", {"set": {"a": 1}}, limits={"maxTransitions": 1}, **{"finally": spin})
    assert_over(ns, "run", "maxTransitions", 10_000)


@pytest.mark.parametrize("steps", [98, 99, 100, 199, 256])
def test_a_long_run_ends_once_wherever_it_has_to_give_way(ns, steps):
    ns.run("run", *[{"set": {"n": n}} for n in range(steps)])
    status = ns.until("run", phase="Completed")
    assert (status["state"], status["progress"]) == ({"n": steps - 1}, f"{steps}/{steps}")


def test_nesting(ns, worker):
    worker.on("fits", nested(64))
    worker.on("over", nested(65))
    for name in ("fits", "over"):
        ns.run(name, {"handler": name})
    ns.run("wrapped", {"waitForWorkflow": {"name": "fits", "resultKey": "one-more"}})
    assert ns.completed("fits") == nested(64)
    assert_over(ns, "over", "nesting", 64)
    assert_over(ns, "wrapped", "nesting", 64)


def recurse(ns, width, **spec):
    start = {"startWorkflows": {"itemsFrom": "xs", "templateName": "child", "inherit": ["xs"]}}
    ns.template("child", start)
    ns.run("root", start, input={"xs": [0] * width}, **spec)

    def at_rest():
        groups, runs = ns.list(Group), ns.list()
        finished = all("finishedAt" in found.get("status", {}) for found in groups + runs)
        completed = sum(run["status"]["phase"] == "Completed" for run in runs) if finished else None
        return completed == len(groups) and runs

    runs = eventually(at_rest, "the recursion to end")
    return runs, [run["status"]["message"] for run in runs if run["status"]["phase"] == "Failed"]


def test_recursion_ends_16_levels_down(ns):
    runs, failures = recurse(ns, 1)
    assert len(runs) == 17
    assert ["maxDescendants" in message and "16" in message for message in failures] == [True]


def test_max_descendants_counts_every_generation(ns):
    runs, failures = recurse(ns, 3, limits={"maxDescendants": 20})
    assert len(runs) == 1 + 18
    assert {"maxDescendants" in message and "20" in message for message in failures} == {True}
