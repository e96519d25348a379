"""Replicas come and go while runs are in flight."""

import secrets
import time

import pytest

from e2e.installation import OPERATOR_NAMESPACE, succeeded
from support.waiting import eventually

WAVES, WAVE_SIZE, JOBS_IN_A_WAVE = 10, 20, 2
QUESTION = {"source": "costs", "question": "Is there a grant?"}
# No signal from inside a container can kill its first process, but the kernel does once it is past its CPU limit.
# The kernel checks only a process that is running, so the probe keeps it busy.
KILL = """
import resource, urllib.request
resource.prlimit(1, resource.RLIMIT_CPU, (0, 0))
while True:
    urllib.request.urlopen("http://127.0.0.1:8080/healthz").close()
"""


def job_that_names_its_pod(image):
    script = 'sleep 1; echo "{\\"pod\\": \\"$POD\\"}" > "$LATCHWORK_OUTPUT"'
    container = {
        "image": image,
        "command": ["sh", "-c", script],
        "env": [{"name": "POD", "valueFrom": {"fieldRef": {"fieldPath": "metadata.name"}}}],
        "securityContext": {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}},
    }
    restricted = {"runAsNonRoot": True, "runAsUser": 1000, "seccompProfile": {"type": "RuntimeDefault"}}
    return {"job": {"container": container, "pod": {"securityContext": restricted}}}


def start_waves(ns, image, prefix):
    """Each wave waits for a job of the one before, so there is always work under way; the last waits for `gate`."""
    with_jobs = []
    for wave in range(WAVES):
        after = [f"{prefix}-{wave - 1}-0" if wave else "start"] + (["gate"] if wave == WAVES - 1 else [])
        for place in range(WAVE_SIZE):
            name = f"{prefix}-{wave}-{place}"
            steps = [{"waitForWorkflows": {"names": after}}]
            if place < JOBS_IN_A_WAVE:
                steps.append(job_that_names_its_pod(image))
                with_jobs.append(name)
            steps.append({"handler": "read-source", "args": {"words_per_second": 60}})
            ns.run(name, *steps, input=QUESTION)
    return with_jobs


def run_quickly(ns, name):
    ns.run(name, {"handler": "read-source"}, input=QUESTION)
    return ns.completed(name)


def delete_pod(cluster, name):
    succeeded(cluster.kubectl("delete", "pod", name, "--namespace", OPERATOR_NAMESPACE, "--wait=false"))


def kill_pod(cluster, name):
    cluster.kubectl("exec", name, "--namespace", OPERATOR_NAMESPACE, "--", "python", "-c", KILL)


def test_losing_the_leader_and_upgrading_lose_nothing_and_run_no_job_twice(cluster, newsroom, shell_image):
    prefix = f"run-{secrets.token_hex(2)}"
    with_jobs = start_waves(newsroom, shell_image, prefix)

    def made(kind, run):
        found = cluster.read(newsroom.name, kind, f"--selector=latchwork.dev/job-of={run}")["items"]
        return [item["metadata"]["name"] for item in found]

    leader = cluster.leader()
    expected = run_quickly(newsroom, "start")["quote"]
    eventually(lambda: made("jobs", with_jobs[0]), "the first Job")
    delete_pod(cluster, leader)
    eventually(lambda: made("jobs", with_jobs[JOBS_IN_A_WAVE]), "a Job of the second wave")
    before_upgrade = cluster.operator_names()
    cluster.install(revision=prefix)
    assert leader not in before_upgrade and not before_upgrade & cluster.operator_names()
    run_quickly(newsroom, "gate")

    names = [f"{prefix}-{wave}-{place}" for wave in range(WAVES) for place in range(WAVE_SIZE)]
    states = {name: newsroom.completed(name) for name in names}
    assert {state["quote"] for state in states.values()} == {expected}
    # Finished Jobs are kept, so a second one, or a second pod, would still be here.
    for name in with_jobs:
        assert len(made("jobs", name)) == 1 and made("pods", name) == [states[name]["pod"]], name


@pytest.mark.parametrize(("end", "how"), [(delete_pod, "SIGTERM"), (kill_pod, "a kill")], ids=["SIGTERM", "kill"])
def test_another_process_takes_over(cluster, newsroom, capsys, end, how):
    cluster.wait_for_standby()
    leader, holder = cluster.leader(), cluster.lease()["holderIdentity"]

    began = time.monotonic()
    end(cluster, leader)
    eventually(lambda: cluster.lease().get("holderIdentity") not in (holder, None, ""), "a new holder of the Lease")
    elected = time.monotonic()
    assert "grant" in run_quickly(newsroom, "afterwards")["quote"]
    working = time.monotonic()

    if end is kill_pod:
        (container,) = cluster.read(OPERATOR_NAMESPACE, "pod", leader)["status"]["containerStatuses"]
        assert container["lastState"]["terminated"]["exitCode"] == 137
    with capsys.disabled():
        print(f"\nafter {how}: a new leader in {elected - began:.1f} s, a new run completed in {working - began:.1f} s")
