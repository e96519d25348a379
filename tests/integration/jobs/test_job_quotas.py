"""Jobs behind a ResourceQuota. The tests play the Job controller and the kubelet."""

import pytest

from latchwork.controller.jobs.quota import shortfall
from support.jobs import JOB, create_pod, exited, job_of, limit, listed, report, retired_job, warn
from support.waiting import eventually


def finish(ns, run):
    ns.run(run, {"job": JOB})
    report(ns, create_pod(ns, job_of(ns, run)), "Succeeded", main=exited(0))
    retired_job(ns, run)


def test_a_quota_on_running_pods_costs_no_finished_job_its_logs(ns):
    finish(ns, "first")
    ns.run("w", {"job": JOB}, retry={"attempts": 1})
    job = job_of(ns)
    warn(ns, job, "exceeded quota: limit, requested: pods=1, used: pods=1, limited: pods=1")
    ns.saying("w", "exceeded quota")
    report(ns, create_pod(ns, job), "Succeeded", main=exited(0))
    ns.completed("w")
    assert listed(ns, "pods", "first")


def test_a_quota_on_jobs_costs_a_finished_job_its_place(ns):
    finish(ns, "first")
    limit(ns, "count/jobs.batch=1")
    ns.run("w", {"job": JOB})
    eventually(lambda: not listed(ns, "jobs", "first"), "room to be made")


def test_no_finished_job_is_deleted_if_that_would_not_be_enough(ns):
    finish(ns, "first")
    ns.kubectl("create", "job", "foreign", "--image=localhost/any")
    limit(ns, "count/jobs.batch=1")
    ns.run("w", {"job": JOB})
    ns.saying("w", "exceeded quota")
    ns.kubectl("delete", "quota", "limit")
    job_of(ns)
    assert listed(ns, "jobs", "first")


def test_jobs_with_vars_do_not_block_each_other_with_half_of_their_input(ns):
    others = len(ns.kubectl("get", "configmaps", "-o", "name").split())
    limit(ns, f"configmaps={others + 1}")
    ns.run("w", {"forEach": {"itemsFrom": "items", "job": JOB | {"vars": {"ITEM": "item"}}}}, input={"items": [1, 2]})
    [only] = eventually(lambda: listed(ns, "configmaps"), "the input of one Job")
    assert only["data"].keys() == {"ITEM", "input.json"}


@pytest.mark.parametrize(
    ("requested", "used", "limited", "missing"),
    [
        ("count/pods=1", "count/pods=1k", "count/pods=1k", {"count/pods": 1}),
        ("configmaps=1", "configmaps=7", "configmaps=5", {"configmaps": 3}),
        ("count/pods=1,pods=1", "count/pods=1,pods=1", "count/pods=1,pods=1", {}),
        ("limits.cpu=500m", "limits.cpu=1", "limits.cpu=1", {}),
    ],
)
def test_the_shortfall_counts_only_what_finished_jobs_hold(requested, used, limited, missing):
    assert shortfall(f"exceeded quota: q, requested: {requested}, used: {used}, limited: {limited}") == missing
