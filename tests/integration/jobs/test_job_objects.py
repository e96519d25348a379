"""The objects that a `job` action makes. This cluster has no node: what pods do is in tests/e2e."""

import json

from support.jobs import job_of, listed
from support.waiting import eventually

JOB = {"container": {"image": "localhost/any"}, "vars": {"WHO": "state.who"}}


def start(ns):
    ns.run("w", {"job": JOB}, input={"who": "some state"})
    return job_of(ns)


def test_state_stays_out_of_the_pod_and_a_restart_makes_no_second_job(ns, operator_down):
    job = start(ns)
    assert "some state" not in json.dumps(job)
    assert job["spec"]["template"]["spec"]["automountServiceAccountToken"] is False
    with operator_down():
        ns.kubectl("delete", "configmaps", "-l", "latchwork.dev/job-of=w")
    assert job_of(ns)["metadata"]["uid"] == job["metadata"]["uid"]


def test_vars_that_do_not_fit_beside_the_input_get_a_config_map_of_their_own(ns):
    who = "x" * 100_000
    ns.run("w", {"job": JOB}, input={"who": who, "text": "x" * 900_000})
    eventually(lambda: len(listed(ns, "configmaps")) == 2, "the input and the variables")
    data = {each["metadata"]["name"]: each["data"] for each in listed(ns, "configmaps")}
    pod = job_of(ns)["spec"]["template"]["spec"]
    assert data[pod["containers"][0]["env"][-1]["valueFrom"]["configMapKeyRef"]["name"]] == {"WHO": who}
    assert list(data[pod["volumes"][0]["configMap"]["name"]]) == ["input.json"]


def test_a_cancel_while_the_operator_is_down_still_stops_the_job(ns, operator_down):
    start(ns)
    with operator_down():
        ns.cancel("w")
    ns.until("w", phase="Cancelled")
    eventually(lambda: not listed(ns, "jobs"), "the Job to be deleted")


def test_a_mistyped_field_is_refused_and_not_dropped(ns):
    ns.run("w", {"job": {"container": {"image": "localhost/any", "comand": ["true"]}}})
    assert "comand" in ns.failed("w", "StepFailed")["message"]


def test_an_input_above_the_limit_fails_before_any_job(ns):
    ns.run("w", {"job": JOB}, input={"who": "x", "text": "x" * 2**20})
    assert "1 MiB" in ns.failed("w", "LimitExceeded")["message"]
    assert not listed(ns, "jobs")
