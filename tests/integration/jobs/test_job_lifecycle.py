"""Jobs that are cancelled, or changed by a mesh or a policy. The tests play the Job controller and the kubelet."""

import json

import pytest

from support.jobs import JOB, RUNNING, create_pod, exited, job_of, listed, patch, report, retired_job, warn
from support.waiting import eventually

ONCE = {"attempts": 1}


@pytest.mark.parametrize("stage", ["no pod", "pending", "running"])
def test_a_cancel_deletes_the_job_and_runs_only_the_clean_up(ns, stage):
    ns.run("w", {"job": JOB}, {"handler": "hold"}, **{"finally": [{"set": {"tidied": True}}]})
    job = job_of(ns)
    if stage != "no pod":
        pod = create_pod(ns, job)
    if stage == "running":
        report(ns, pod, main=RUNNING)
    ns.cancel("w")
    status = ns.until("w", phase="Cancelled")
    assert [entry["outcome"] for entry in status["history"]] == ["Cancelled", "Completed"]
    assert status["state"] == {"tidied": True}
    eventually(lambda: not listed(ns, "jobs,pods,configmaps"), "the Job to go with all that it owns")


@pytest.mark.parametrize("node_answers", [True, False])
def test_the_parent_s_clean_up_waits_for_a_stopped_job_s_pod_to_exit(ns, worker, node_answers):
    ns.template("load", {"job": JOB})
    ns.run("parent", {"runWorkflow": {"templateName": "load"}}, **{"finally": [{"handler": "tidy"}]})
    [child] = ns.until("parent", phase="WaitingForWorkflows")["waitingFor"]
    pod = create_pod(ns, job_of(ns, child), nodeName="any", terminationGracePeriodSeconds=300 if node_answers else 1)
    report(ns, pod, main=RUNNING)
    ns.until(child, message="running job")
    ns.cancel("parent")
    ns.saying(child, f"waiting for the pod {pod} to exit")
    eventually(lambda: not listed(ns, "jobs", child), "the Job to be deleted")
    assert not worker.calls()
    if node_answers:
        report(ns, pod, "Failed", main=exited(143))
    worker.open_call("tidy")


def test_a_cancel_deletes_the_running_items_and_keeps_the_finished_one(ns):
    ns.run("w", {"forEach": {"itemsFrom": "items", "parallelism": 2, "job": JOB}}, input={"items": [1, 2, 3, 4]})
    eventually(lambda: len(listed(ns, "configmaps")) == 2, "two Jobs")
    finished, running = (create_pod(ns, job) for job in listed(ns, "jobs"))
    report(ns, running, main=RUNNING)
    report(ns, finished, "Succeeded", main=exited(0))
    retired_job(ns)
    ns.cancel("w")
    ns.until("w", phase="Cancelled")
    eventually(lambda: [each["metadata"]["name"] for each in listed(ns, "jobs,pods")] == [finished] * 2, "one Job")


def test_a_cancel_deletes_a_job_that_a_policy_gave_a_ttl(ns, operator_down):
    ns.run("w", {"job": JOB})
    job = job_of(ns)
    with operator_down():
        patch(ns, "job", job["metadata"]["name"], {"spec": {"ttlSecondsAfterFinished": 3600}})
        ns.cancel("w")
    eventually(lambda: not listed(ns, "jobs"), "the Job to be deleted")


def test_a_short_ttl_is_suspended_until_the_result_is_recorded(ns, operator_down):
    ns.run("w", {"job": JOB})
    job = job_of(ns)
    with operator_down():
        patch(ns, "job", job["metadata"]["name"], {"spec": {"ttlSecondsAfterFinished": 0}})
    eventually(lambda: job_of(ns)["spec"]["ttlSecondsAfterFinished"] == 3600, "a longer TTL")
    report(ns, create_pod(ns, job), "Succeeded", main=exited(0))
    ns.completed("w")
    assert retired_job(ns)["spec"]["ttlSecondsAfterFinished"] == 0


def test_a_finished_job_with_a_ttl_and_no_label_is_kept(ns):
    """That is how the previous release marked a retired Job."""
    ns.run("w", {"job": JOB})
    report(ns, create_pod(ns, job_of(ns)), "Succeeded", main=exited(0))
    job = retired_job(ns)
    ns.kubectl("label", "job", job["metadata"]["name"], "latchwork.dev/retired-")
    assert retired_job(ns)["metadata"]["uid"] == job["metadata"]["uid"]
    assert job["spec"]["ttlSecondsAfterFinished"] == 3600


def test_a_job_fails_by_its_own_container_and_not_by_an_injected_one(ns):
    ns.run("w", {"job": {"container": {"name": "load", "image": "localhost/any"}}}, retry=ONCE)
    report(ns, create_pod(ns, job_of(ns), ["proxy"]), "Failed", proxy=exited(0), load=exited(1, "no rows"))
    assert "load exited with code 1: no rows" in ns.failed("w", "StepFailed")["message"]


def test_a_job_finishes_beside_a_running_proxy_which_is_then_stopped(ns):
    ns.run("w", {"job": JOB})
    report(ns, create_pod(ns, job_of(ns), ["proxy"]), proxy=RUNNING, main=exited(0, '{"rows": 3}'))
    assert ns.completed("w") == {"rows": 3}
    retired_job(ns)
    assert listed(ns, "pods")[0]["spec"]["activeDeadlineSeconds"] == 1


def test_the_restricted_defaults_apply_only_where_the_level_is_enforced(ns, new_namespace):
    restricted = new_namespace()
    restricted.kubectl("label", "namespace", restricted.name, "pod-security.kubernetes.io/enforce=restricted")
    own_user = {"name": "setup", "image": "localhost/any", "securityContext": {"runAsNonRoot": True}}
    for each in (ns, restricted):
        each.run("w", {"job": JOB | {"pod": {"initContainers": [own_user]}}})
    create_pod(restricted, job_of(restricted))
    [pod] = listed(restricted, "pods")
    assert pod["spec"]["containers"][0]["securityContext"]["runAsUser"] == 65532
    assert "runAsUser" not in pod["spec"]["initContainers"][0]["securityContext"]
    assert "securityContext" not in job_of(ns)["spec"]["template"]["spec"]["containers"][0]


def test_a_job_is_replaced_within_its_attempt_where_restricted_is_the_clusters_default(ns):
    ns.run("w", {"job": JOB}, retry=ONCE)
    warn(ns, job_of(ns), 'violates PodSecurity "restricted:latest": runAsNonRoot != true')
    eventually(lambda: "runAsNonRoot" in json.dumps(listed(ns, "jobs")), "a Job that passes")
    report(ns, create_pod(ns, job_of(ns)), "Succeeded", main=exited(0))
    ns.completed("w")
