"""The time before a job's pod is scheduled counts towards `queueTimeout`, and not towards `timeout`."""

import pytest

from support.jobs import JOB, RUNNING, create_pod, job_of, limit, listed, report, warn
from support.waiting import eventually

STEP = {"job": JOB, "timeout": "1s"}


@pytest.mark.parametrize("obstacle", ["a quota on Jobs", "no node"])
def test_a_job_that_never_starts_ends_by_its_queue_timeout(ns, obstacle):
    if obstacle == "a quota on Jobs":
        limit(ns, "count/jobs.batch=0")
    ns.run("w", STEP | {"queueTimeout": "3s"}, retry={"attempts": 1})
    if obstacle == "no node":
        create_pod(ns, job_of(ns))
    assert "never started" in ns.failed("w", "Timeout")["message"]
    eventually(lambda: not listed(ns, "jobs"), "no Job to be left")


def test_the_timeout_starts_when_the_pod_is_scheduled(ns):
    ns.run("w", STEP, retry={"attempts": 1})
    job = job_of(ns)
    warn(ns, job, "exceeded quota: limit, requested: pods=1, used: pods=1, limited: pods=1")
    # The operator first reads Events after 3 s, so the run has outlasted its timeout when it says this.
    assert ns.saying("w", "exceeded quota")["phase"] == "Running"
    report(ns, create_pod(ns, job), main=RUNNING)
    assert "no result within 1s" in ns.failed("w", "Timeout")["message"]
