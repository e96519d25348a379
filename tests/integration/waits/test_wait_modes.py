"""When All, Any and Quorum go on or fail, and what they hold."""

import pytest

QUORUM = {"mode": "Quorum", "quorum": 2}

# The wait is on a, b and c. Each event is a name and how it ends; only the last one settles the wait.
CASES = {
    "all": ({}, "c:finish a:finish b:finish", "abc"),
    "all-fails-at-once": ({}, "a:finish b:fail", None),
    "all-fails-on-a-cancellation": ({}, "c:cancel", None),
    "any": ({"mode": "Any"}, "b:finish", "b"),
    "any-outlasts-failures": ({"mode": "Any"}, "a:fail b:cancel c:finish", "c"),
    "any-fails-last": ({"mode": "Any"}, "a:fail c:cancel b:fail", None),
    "quorum": (QUORUM, "c:finish a:finish", "ac"),
    "quorum-outlasts-a-failure": (QUORUM, "a:fail b:finish c:finish", "bc"),
    "quorum-fails-when-out-of-reach": (QUORUM, "a:fail c:fail", None),
    "quorum-counts-a-deletion": (QUORUM, "a:finish b:delete c:fail", None),
}


@pytest.mark.parametrize(("rule", "events", "held"), CASES.values(), ids=CASES)
def test_the_wait_settles_on_the_deciding_event(ns, rule, events, held):
    outstanding = ["a", "b", "c"]
    ns.hold(*outstanding)
    ns.run("waiter", {"waitForWorkflows": {"names": outstanding, "resultKey": "r", **rule}})
    for name, ending in (event.split(":") for event in events.split()):
        assert ns.parked("waiter", *outstanding)["waitType"] == "workflow"
        if ending == "finish":
            ns.finish(name, {"by": name})
        else:
            getattr(ns, ending)(name)
        outstanding.remove(name)
    if held:
        assert ns.completed("waiter") == {"r": {name: {"by": name} for name in held}}
    else:
        ns.failed("waiter", "DependencyFailed")
    assert not {"waitingFor", "waitType"} & {key for key, value in ns.status("waiter").items() if value}


def test_a_failure_names_the_step_and_the_dependency(ns):
    ns.run("research", {"fail": "no sources"})
    ns.run("waiter", {"name": "gather", "waitForWorkflow": {"name": "research"}})
    message = ns.failed("waiter", "DependencyFailed")["message"]
    assert "gather" in message and "research" in message


def test_of_those_already_complete_any_holds_the_earliest_and_quorum_holds_all(ns):
    ns.hold("a", "b", "c")
    for name in "bca":
        ns.finish(name, {"by": name})
    ns.run("any", {"waitForWorkflows": {"names": ["a", "b", "c"], "resultKey": "r", "mode": "Any"}})
    ns.run("quorum", {"waitForWorkflows": {"names": ["a", "b", "c"], "resultKey": "r", **QUORUM}})
    assert list(ns.completed("any")["r"]) == ["b"]
    assert list(ns.completed("quorum")["r"]) == ["a", "b", "c"]


def test_no_dependencies(ns):
    for name, rule in {"all": {}, "any": {"mode": "Any"}, "quorum": QUORUM}.items():
        ns.run(name, {"waitForWorkflows": {"namesFrom": "ids", "resultKey": "r", **rule}}, input={"ids": []})
    assert ns.completed("all")["r"] == {}
    ns.failed("any", "DependencyFailed")
    ns.failed("quorum", "DependencyFailed")


def test_a_repeated_name_counts_once(ns):
    ns.run("a", {"set": {"a": 1}})
    ns.run("waiter", {"waitForWorkflows": {"namesFrom": "ids", **QUORUM}}, input={"ids": ["a", "a"]})
    ns.failed("waiter", "DependencyFailed")


def test_one_completion_wakes_a_chain_and_a_crowd(ns):
    ns.hold("link-0")
    for number in range(1, 11):
        ns.run(f"link-{number}", {"waitForWorkflow": {"name": f"link-{number - 1}"}})
        ns.run(f"crowd-{number}", {"waitForWorkflow": {"name": "link-0"}})
    ns.parked("crowd-10", "link-0")
    ns.finish("link-0", {"news": 1})
    assert [ns.completed(name) for name in ns.names()] == [{"news": 1}] * 21


def test_waiting_for_shows_the_first_hundred(ns):
    names = [f"dep-{number}" for number in range(150, 0, -1)]
    ns.run("waiter", {"waitForWorkflows": {"namesFrom": "ids"}}, input={"ids": names})
    ns.parked("waiter", *names[:100])
