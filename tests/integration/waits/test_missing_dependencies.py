"""Dependencies that are not there yet, are deleted, or are replaced by a namesake."""

BOTH = {"waitForWorkflows": {"names": ["a", "b"], "resultKey": "r"}}


def test_a_missing_dependency_is_waited_for(ns):
    ns.run("waiter", {"waitForWorkflow": {"name": "late"}})
    ns.saying("waiter", "late (missing)")
    ns.hold("late")
    ns.until("waiter", lambda status: "missing" not in status["message"])
    ns.finish("late", {"a": 1})
    assert ns.completed("waiter") == {"a": 1}


def test_if_missing_fail_counts_it_as_one_failure(ns):
    ns.hold("a")
    ns.run("all", {"waitForWorkflows": {"names": ["a", "absent"], "ifMissing": "Fail"}})
    ns.run("any", {"waitForWorkflows": {"names": ["a", "absent"], "ifMissing": "Fail", "mode": "Any"}})
    assert "absent" in ns.failed("all", "DependencyFailed")["message"]
    ns.parked("any", "a")
    ns.finish("a", {"a": 1})
    assert ns.completed("any") == {"a": 1}


def test_a_dependency_created_just_before_is_never_taken_for_missing(ns):
    for number in range(10):
        ns.run(f"dep-{number}", {"set": {"a": 1}})
        ns.run(f"waiter-{number}", {"waitForWorkflow": {"name": f"dep-{number}", "ifMissing": "Fail"}})
    assert [ns.completed(f"waiter-{number}") for number in range(10)] == [{"a": 1}] * 10


def test_a_run_of_another_namespace_is_missing(ns, new_namespace):
    other = new_namespace()
    other.run("theirs", {"set": {"a": 1}})
    other.completed("theirs")
    for name, reference in {"bare": "theirs", "qualified": f"{other.name}/theirs"}.items():
        ns.run(name, {"waitForWorkflow": {"nameFrom": "ref", "ifMissing": "Fail"}}, input={"ref": reference})
        assert ns.until(name, phase="Failed")["state"] == {"ref": reference}


def test_deleted_before_it_completes_it_counts_as_failed(ns):
    ns.hold("a", "b")
    ns.run("waiter", BOTH)
    ns.parked("waiter", "a", "b")
    ns.delete("b")
    assert "deleted" in ns.failed("waiter", "DependencyFailed")["message"]


def test_a_namesake_does_not_take_its_place(ns):
    ns.hold("a", "b")
    ns.run("waiter", {"waitForWorkflows": {"names": ["a", "b"], "mode": "Any"}})
    ns.parked("waiter", "a", "b")
    ns.delete("a")
    ns.run("a", {"set": {"by": "namesake"}})
    ns.completed("a")
    ns.parked("waiter", "b")
    ns.finish("b", {"by": "b"})
    assert ns.completed("waiter") == {"by": "b"}


def test_deleted_after_it_completed_its_result_is_kept(ns):
    ns.hold("a", "b")
    ns.run("waiter", BOTH)
    ns.parked("waiter", "a", "b")
    ns.finish("a", {"by": "a"})
    ns.delete("a")
    ns.run("a", {"fail": "a namesake"})
    ns.failed("a", "StepFailed")
    ns.finish("b", {"by": "b"})
    assert ns.completed("waiter") == {"r": {"a": {"by": "a"}, "b": {"by": "b"}}}


def test_a_later_waiter_does_not_see_a_deleted_result(ns):
    ns.run("a", {"set": {"a": 1}})
    ns.completed("a")
    ns.delete("a")
    ns.run("waiter", {"waitForWorkflow": {"name": "a"}})
    ns.saying("waiter", "a (missing)")
