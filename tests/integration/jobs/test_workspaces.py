"""When a workspace's claim comes and goes. This cluster has no volumes: tests/e2e writes files to real ones."""

import json

import pytest

from support.commands import latchwork
from support.jobs import JOB, create_pod, exited, job_of, limit, listed, patch, report
from support.namespace import Group
from support.waiting import eventually

WORKSPACE = {"size": "1Gi"}
STEP = {"job": JOB, "retry": {"attempts": 1}}
CLAIMS = "persistentvolumeclaims"


def claim_of(ns, run="w"):
    [claim] = eventually(lambda: listed(ns, CLAIMS, run), f"the claim of {run}")
    return claim


def finish_job(ns, code, run="w"):
    def without_pod():
        pods = {pod["metadata"]["name"] for pod in listed(ns, "pods", run)}
        return [job for job in listed(ns, "jobs", run) if job["metadata"]["name"] not in pods]

    [job] = eventually(without_pod, f"a new Job of {run}")
    report(ns, create_pod(ns, job), "Failed" if code else "Succeeded", main=exited(code))
    return job


def is_released(ns, run="w"):
    return not listed(ns, f"{CLAIMS},jobs", run)


def after_a_release(ns):
    """Returns once the operator has deleted another run's claim, and so has had its chance to delete any other."""
    ns.run("witness", STEP, workspace=WORKSPACE)
    claim_of(ns, "witness")
    ns.cancel("witness")
    eventually(lambda: is_released(ns, "witness"), "the witness's claim to go")


def test_the_jobs_of_a_run_share_one_claim_that_non_root_may_write(ns):
    ns.kubectl("label", "namespace", ns.name, "pod-security.kubernetes.io/enforce=restricted")
    workspace = {"size": "2Gi", "storageClassName": "fast", "mountPath": "/src"}
    job = JOB | {"pod": {"initContainers": [{"name": "setup", "image": "any"}]}}
    ns.run("w", {"parallel": [{"job": job}] * 3}, workspace=workspace)
    eventually(lambda: len(listed(ns, "jobs")) == 3, "the Jobs")
    claim = claim_of(ns)
    assert claim["metadata"]["labels"] == {"latchwork.dev/job-of": "w", "latchwork.dev/root": "w"}
    assert (claim["spec"]["storageClassName"], claim["spec"]["resources"]["requests"]) == ("fast", {"storage": "2Gi"})
    for each in listed(ns, "jobs"):
        pod = each["spec"]["template"]["spec"]
        assert pod["volumes"][-1]["persistentVolumeClaim"] == {"claimName": claim["metadata"]["name"]}
        for container in (*pod["initContainers"], *pod["containers"]):
            assert container["volumeMounts"][-1] == {"name": "latchwork-workspace", "mountPath": "/src"}
        assert pod["securityContext"]["fsGroup"] == 65532
        assert pod["affinity"]["podAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]
    create_pod(ns, each)


def test_a_failed_run_keeps_its_claim_across_a_restart_until_the_retry_completes(ns, operator_down):
    ns.run("w", STEP, workspace=WORKSPACE)
    first = claim_of(ns)["metadata"]["uid"]
    finish_job(ns, 1)
    ns.failed("w", "StepFailed")
    ns.run("cancelled", STEP, workspace=WORKSPACE)
    job_of(ns, "cancelled")
    with operator_down():
        ns.cancel("cancelled")
    eventually(lambda: is_released(ns, "cancelled"), "the cancelled run's claim to go")
    ns.retry("w")
    assert claim_of(ns)["metadata"]["uid"] == first
    finish_job(ns, 0)
    ns.completed("w")
    eventually(lambda: is_released(ns), "the claim and the Jobs to go")


def test_a_kept_claim_goes_only_with_its_run(ns):
    ns.run("w", STEP, workspace=WORKSPACE | {"keep": True})
    finish_job(ns, 0)
    ns.completed("w")
    after_a_release(ns)
    assert len(listed(ns, f"{CLAIMS},jobs")) == 2
    ns.delete("w")
    eventually(lambda: is_released(ns), "the claim to go with the run")


def test_the_claim_lasts_through_finally_and_a_compensation_that_may_be_retried(ns):
    ns.run("w", {"set": {}, "compensate": STEP}, {"delay": "1h"}, workspace=WORKSPACE, **{"finally": [STEP]})
    ns.until("w", step="delay")
    ns.cancel("w")
    first = claim_of(ns)["metadata"]["uid"]
    finish_job(ns, 1)
    finish_job(ns, 0)
    ns.until("w", phase="Cancelled")
    after_a_release(ns)
    assert claim_of(ns)["metadata"]["uid"] == first
    ns.retry("w")
    finish_job(ns, 0)
    eventually(lambda: is_released(ns), "the claim to go")


@pytest.mark.parametrize("in_a_group", [False, True])
def test_a_stopped_child_keeps_its_claim_for_as_long_as_its_parent_can_be_retried(ns, in_a_group):
    ns.template("child", STEP, workspace=WORKSPACE)
    steps = [{"runWorkflow": {"templateName": "child"}}]
    if in_a_group:
        steps = [{"startWorkflows": {"templateName": "child", "itemsFrom": "items"}}, {"delay": "1h"}]
    ns.run("w", *steps, input={"items": [1]}, deadline="5s")
    [child] = eventually(lambda: [name for name in ns.names() if name != "w"], "the child")
    claim_of(ns, child)
    ns.failed("w", "DeadlineExceeded")
    ns.until(child, phase="Cancelled")
    after_a_release(ns)
    claim_of(ns, child)
    ns.retry("w")
    ns.cancel("w")
    eventually(lambda: is_released(ns, child), "the child's claim to go")


def test_the_members_of_a_cancelled_group_release_their_claims(ns):
    ns.group("g", [1], STEP, workspace=WORKSPACE)
    [member] = ns.members("g", 1)
    claim_of(ns, member)
    ns.cancel("g", Group)
    eventually(lambda: is_released(ns, member), "the member's claim to go")


def test_a_full_quota_is_explained_and_waited_for(ns):
    limit(ns, "requests.storage=1Mi")
    ns.run("w", STEP, workspace=WORKSPACE)
    assert "the workspace's claim" in ns.saying("w", "exceeded quota")["message"]
    assert not listed(ns, "jobs")
    ns.kubectl("delete", "quota", "limit")
    finish_job(ns, 0)
    ns.completed("w")


def test_a_pending_claim_is_explained_by_its_event(ns):
    ns.run("w", STEP, workspace=WORKSPACE)
    about = {field: claim_of(ns)["metadata"][field] for field in ("name", "namespace", "uid")}
    event = {"apiVersion": "v1", "kind": "Event", "metadata": {"name": "unbound"}, "involvedObject": about}
    ns.apply(event | {"type": "Normal", "reason": "FailedBinding", "message": "no storage class is set"})
    ns.saying("w", f"the workspace's claim {about['name']} is Pending: no storage class is set")


def test_an_invalid_claim_fails_the_step_at_once(ns):
    ns.run("w", {"job": JOB}, workspace=WORKSPACE | {"storageClassName": "no..such"})
    assert "storageClassName" in ns.failed("w", "StepFailed")["message"]


def test_a_restored_run_adopts_the_claim_that_was_restored_with_it(ns, operator_down, tmp_path):
    def cli(*args):
        done = latchwork(*args, "-n", ns.name, KUBECONFIG=ns.cluster.kubeconfig)
        assert done.returncode == 0, done.stderr
        return done

    ns.run("w", STEP, workspace=WORKSPACE)
    job_of(ns)
    claim = claim_of(ns)["metadata"]
    with operator_down():
        (tmp_path / "backup").write_text(cli("backup").stdout)
        patch(ns, CLAIMS, claim["name"], {"metadata": {"ownerReferences": None}})
        ns.delete("w")
        eventually(lambda: not listed(ns, "jobs,configmaps"), "the old Job to go")
        assert f"{ns.name}/w" in cli("restore", str(tmp_path / "backup")).stderr
    assert claim["name"] in json.dumps(job_of(ns))
    adopted = claim_of(ns)["metadata"]
    assert (adopted["uid"], adopted["ownerReferences"][0]["uid"]) == (claim["uid"], ns.get("w")["metadata"]["uid"])
