"""examples/argo and examples/existing-job. No controller runs either kind here: the tests write the status."""

import json

import pytest

from latchwork.local.examples import examples_folder
from support.argo import argo_installed, argo_workflow


@pytest.fixture(scope="module", autouse=True)
def watching(cluster, worker_server):
    with argo_installed(cluster):
        flags = ("--watch", "batch/v1/jobs", "--watch", "argoproj.io/v1alpha1/workflows")
        cluster.start_operator(worker_server.url_pattern, *flags)
        yield
        cluster.start_operator(worker_server.url_pattern)


@pytest.mark.parametrize("last", ["Succeeded", "Error"])
def test_the_third_argo_workflow_decides_after_a_success_and_a_failure(ns, last):
    for name, phase in {"train-a": "Succeeded", "train-b": "Failed", "train-c": "Running"}.items():
        ns.apply(argo_workflow(name, phase))
    ns.kubectl("apply", "-f", str(examples_folder() / "argo/two-of-three.yaml"))
    ns.until("ensemble", lambda status: len(status.get("waitingFor", [])) == 1)
    ns.apply(argo_workflow("train-c", last))
    if last == "Succeeded":
        assert sorted(ns.completed("ensemble")["trained"]) == ["train-a", "train-c"]
    else:
        ns.failed("ensemble", "DependencyFailed")


def test_a_run_goes_on_when_the_job_completes(ns):
    ns.kubectl("apply", "-f", str(examples_folder() / "existing-job"))
    ns.until("after-migration", phase="WaitingForResource")
    time = "2026-03-01T01:00:00Z"
    conditions = [{"type": kind, "status": "True"} for kind in ("SuccessCriteriaMet", "Complete")]
    status = {"startTime": time, "completionTime": time, "succeeded": 1, "conditions": conditions}
    ns.kubectl("patch", "job/migrate", "--subresource=status", "--type=merge", "-p", json.dumps({"status": status}))
    assert ns.completed("after-migration") == {"migrated_at": time}
