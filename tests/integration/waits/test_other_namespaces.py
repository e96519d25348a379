import pytest

from support.waiting import eventually


@pytest.fixture
def other(new_namespace):
    return new_namespace()


def wait_for(namespace, name, **more):
    return {"waitForWorkflow": {"name": f"{namespace.name}/{name}", **more}}


def test_an_invited_run_gets_even_a_large_result_under_the_name_as_written(ns, other):
    text = "x" * 400_000
    other.run("a", {"set": {"_own": 1}}, input={"text": text}, visibleTo=["*"])
    name = f"{other.name}/a"
    size = {"compute": {"size": f"size(state.r['{name}'].text)", "r": f"state.r['{name}'].map(key, key)"}}
    ns.run("w", {"waitForWorkflows": {"namesFrom": "names", "resultKey": "r"}}, size, input={"names": [name]})
    assert ns.completed("w") == {"names": [name], "size": len(text), "r": ["text"]}


def test_to_others_it_is_missing_until_they_are_invited(ns, other):
    other.run("a", {"set": {"v": 1}}, visibleTo=["elsewhere"])
    other.completed("a")
    ns.run("strict", wait_for(other, "a", ifMissing="Fail"))
    ns.run("absent", wait_for(other, "b", ifMissing="Fail"))
    said = [ns.failed(name, "DependencyFailed")["message"] for name in ("strict", "absent")]
    assert said[0] == said[1].replace("/b", "/a")
    ns.run("w", wait_for(other, "a"))
    ns.saying("w", f"{other.name}/a (missing)")
    other.patch("a", {"spec": {"visibleTo": [ns.name]}})
    assert ns.completed("w") == {"v": 1}


def test_an_invitation_can_be_withdrawn(ns, other):
    other.run("a", {"handler": "hold"}, visibleTo=[ns.name])
    ns.run("w", wait_for(other, "a"))
    ns.until("w", message=f"waiting for {other.name}/a")
    other.patch("a", {"spec": {"visibleTo": []}})
    other.finish("a", {"secret": 1})
    assert ns.saying("w", "(missing)")["state"] == {}


def test_only_an_invited_run_holds_back_a_ttl(ns, other):
    ns.run("w", {"waitForSignal": {"name": "go"}}, wait_for(other, "open"), wait_for(other, "closed"))
    ns.until("w", phase="WaitingForSignal")
    other.run("open", {"set": {}}, visibleTo=[ns.name], ttlSecondsAfterFinished=0)
    other.completed("open")
    other.run("closed", {"set": {}}, ttlSecondsAfterFinished=0)
    eventually(lambda: other.names() == ["open"], "only the closed run to expire")


def test_a_failure_and_a_deadlock_tell_nothing_of_uninvited_runs(ns, other):
    other.run("hidden", wait_for(ns, "w"))
    other.run("open", {"waitForWorkflow": {"name": "hidden"}}, visibleTo=[ns.name])
    ns.run("w", wait_for(other, "open") | {"continueOnFailure": True}, visibleTo=[other.name])
    error = ns.completed("w")["_error"]
    assert error["reason"] == "Deadlock"
    assert "open" in error["message"]
    assert "hidden" not in error["message"]

    other.run("broken", {"fail": "a private cause"}, visibleTo=[ns.name])
    ns.run("second", wait_for(other, "broken"))
    assert "private" not in ns.failed("second", "DependencyFailed")["message"]
