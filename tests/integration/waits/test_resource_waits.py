import pytest

from support.argo import argo_installed, argo_workflow
from support.waiting import eventually

WAITING = "WaitingForResource"


@pytest.fixture(scope="module", autouse=True)
def watching(cluster, worker_server):
    cluster.start_operator(worker_server.url_pattern, "--watch=v1/configmaps", "--watch=argoproj.io/v1alpha1/workflows")
    yield
    cluster.start_operator(worker_server.url_pattern)


def wait(**fields):
    usual = {"apiVersion": "v1", "kind": "ConfigMap", "until": "object.data.stage == 'done'"}
    return {"waitForResource": usual | ({} if "nameFrom" in fields else {"name": "export"}) | fields}


def put(ns, **data):
    ns.apply({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "export"}, "data": data})


def test_it_says_what_is_missing_or_absent_and_goes_on_with_computed_values(ns):
    ns.run("w", wait(nameFrom="map", compute={"url": "object.data.url"}), input={"map": "export"})
    assert ns.saying("w", "export (missing)")["waitingFor"] == ["export"]
    put(ns, other="x")
    assert "stage" in ns.saying("w", "absent: ")["message"].partition(" until ")[0]
    put(ns, stage="done", url="s3://x")
    assert ns.completed("w") == {"map": "export", "url": "s3://x"}


def test_fail_when_wins(ns):
    put(ns, stage="done")
    ns.run("w", wait(failWhen="has(object.data.stage)"))
    ns.failed("w", "DependencyFailed")


@pytest.mark.parametrize("name", [None, ["export"], "other/export", "../secrets/x"])
def test_a_name_from_state_must_be_a_name(ns, name):
    ns.run("w", wait(nameFrom="map"), input={"map": name})
    ns.failed("w", "InvalidReference")


def test_a_namesake_does_not_stand_in_for_a_deleted_object(ns, operator_down):
    put(ns, stage="running")
    ns.run("w", wait())
    ns.until("w", phase=WAITING)
    with operator_down():
        ns.kubectl("delete", "configmap", "export")
        put(ns, stage="done")
    assert "deleted" in ns.failed("w", "DependencyFailed")["message"]


def test_a_kind_may_be_installed_and_removed_while_runs_wait(ns, cluster):
    argo = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow", "until": "object.status.phase == 'Succeeded'"}
    for name in ("a", "b"):
        ns.run(name, wait(**argo, name=name))
    ns.saying("a", "not installed")
    with argo_installed(cluster):
        ns.apply(argo_workflow("a", "Succeeded"))
        ns.apply(argo_workflow("b", "Running"))
        ns.completed("a")
        ns.saying("b", "until")
    eventually(lambda: ns.status("b")["reason"] == "DependencyFailed", "its object to go with the CRD")
