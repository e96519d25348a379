"""A decided wait stays parked for a while, to hear from the rest."""


def quorum_of_one(ns, grace):
    ns.hold("a", "b", "c")
    wait = {"names": ["a", "b", "c"], "mode": "Quorum", "quorum": 1, "gracePeriod": grace, "resultKey": "r"}
    ns.run("waiter", {"waitForWorkflows": wait})


def test_it_ends_when_all_are_heard_and_includes_their_results(ns):
    quorum_of_one(ns, "1h")
    ns.finish("a")
    ns.parked("waiter", "b", "c")
    ns.fail("b")
    ns.finish("c")
    assert list(ns.completed("waiter")["r"]) == ["a", "c"]


def test_it_runs_out(ns):
    quorum_of_one(ns, "200ms")
    ns.finish("a")
    assert list(ns.completed("waiter")["r"]) == ["a"]


def test_the_steps_timeout_ends_the_grace_and_not_the_decision(ns):
    ns.run("a", {"set": {"a": 1}})
    ns.completed("a")
    wait = {"names": ["a", "never"], "mode": "Any", "gracePeriod": "1h"}
    ns.run("waiter", {"waitForWorkflows": wait, "timeout": "300ms"})
    assert ns.completed("waiter") == {"a": 1}


def test_a_wait_that_is_lost_has_it_too(ns):
    ns.hold("a", "b")
    ns.run("waiter", {"waitForWorkflows": {"names": ["a", "b"], "gracePeriod": "1h"}})
    ns.fail("a")
    ns.parked("waiter", "b")
    ns.finish("b")
    ns.failed("waiter", "DependencyFailed")


def test_for_each_hears_its_slower_items(ns, worker):
    each = {"itemsFrom": "items", "handler": "h", "mode": "Quorum", "quorum": 1, "gracePeriod": "1h"}
    ns.run("run", {"forEach": each}, input={"items": [0, 1]})
    worker.open_call(index=0).answer({})
    ns.saying("run", "1 of 2")
    worker.open_call(index=1).answer({})
    assert ns.completed("run")["results"]["succeeded"] == 2
