"""Where a wait finds its names, and what it puts into state."""

import pytest


@pytest.fixture
def dependencies(ns):
    """Finished in the order b, 7."""
    for name in ("b", "7"):
        ns.run(name, {"set": {"by": name, f"only-{name}": True}})
        ns.completed(name)


B, SEVEN = {"by": "b", "only-b": True}, {"by": "7", "only-7": True}
GIVEN = {"by": "waiter", "refs": {"one": 7, "many": ["b", 7, "7"]}}
CASES = {
    "one": ({"waitForWorkflow": {"name": "b", "resultKey": "r"}}, {"r": B}),
    "one-merged": ({"waitForWorkflow": {"name": "b"}}, B),
    "list-of-one": ({"waitForWorkflows": {"names": ["b"], "resultKey": "r"}}, {"r": {"b": B}}),
    "merged-in-dependency-order": ({"waitForWorkflows": {"names": ["7", "b"]}}, SEVEN | B),
    "integer-name": ({"waitForWorkflow": {"nameFrom": "refs.one", "resultKey": "r"}}, {"r": SEVEN}),
    "names-from-state": (
        {"waitForWorkflows": {"namesFrom": "refs.many", "resultKey": "r"}},
        {"r": {"b": B, "7": SEVEN}},
    ),
    "keys": (
        {"waitForWorkflows": {"names": ["b", "7"], "keys": ["only-b"], "resultKey": "r"}},
        {"r": {"b": {"only-b": True}, "7": {}}},
    ),
    "no-keys": ({"waitForWorkflow": {"name": "b", "keys": []}}, {}),
}


@pytest.mark.usefixtures("dependencies")
@pytest.mark.parametrize(("step", "added"), CASES.values(), ids=CASES)
def test_the_next_step_sees_the_result(ns, worker, step, added):
    worker.on("next", {})
    ns.run("waiter", step, {"handler": "next"}, input=GIVEN)
    assert ns.completed("waiter") == worker.calls("next")[0].state == GIVEN | added


@pytest.mark.parametrize("value", [None, True, 1.5, "", "Not A Name", "a/b/c", "../a", "n" * 64, ["a"], {"name": "a"}])
def test_what_is_no_name_is_an_invalid_reference(ns, value):
    ns.run("one", {"waitForWorkflow": {"nameFrom": "target"}}, input={"target": value})
    ns.run("many", {"waitForWorkflows": {"namesFrom": "targets"}}, input={"targets": ["fine", value]})
    assert "target" in ns.failed("one", "InvalidReference")["message"]
    assert "targets" in ns.failed("many", "InvalidReference")["message"]


@pytest.mark.parametrize("state", [{}, {"targets": "a"}])
def test_names_must_be_a_list(ns, state):
    ns.run("waiter", {"waitForWorkflows": {"namesFrom": "targets"}}, input=state)
    assert "targets" in ns.failed("waiter", "InvalidReference")["message"]
