"""A function and a long handler, on two worker pods that are replaced under them."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from e2e.installation import OPERATOR_NAMESPACE, image, succeeded
from support.waiting import eventually

WORKER = "long-work"


def deploy(cluster, ns, revision):
    """The grace is as short for this handler as the default of 25 s is for one that takes ten minutes."""
    worker = {
        "image": image("worker"),
        "namespace": ns.name,
        "replicas": 2,
        "args": ["worker", "/code/long_work.py", "--host=0.0.0.0", "--port=8080", "--grace=2"],
        "env": [{"name": "REVISION", "value": revision}],
        "volumes": [{"name": "code", "configMap": {"name": "code"}}],
        "volumeMounts": [{"name": "code", "mountPath": "/code"}],
    }
    cluster.install(more_workers={WORKER: worker})


@pytest.fixture
def readers(cluster, ns):
    """Deploys the worker, and gives threads for following the logs of its pods."""
    ns.kubectl("create", "configmap", "code", f"--from-file={Path(__file__).with_name('long_work.py')}")
    with ThreadPoolExecutor(2) as threads:
        try:
            deploy(cluster, ns, revision="1")
            yield threads
        finally:
            cluster.install()


def pod_names(ns):
    return set(ns.kubectl("get", "pods", "--output=name").split())


def wait_for_progress(ns, pages, turns):
    """Wait until the runs' messages show this much more work than they do now."""

    def reached(run, unit):
        found = re.search(rf"{unit}[ -](\d+)", ns.until(run).get("message", ""))
        return found and int(found[1])

    page = eventually(lambda: reached("handler", "page"), lambda: f"a page in {ns.status('handler')}")
    turn = eventually(lambda: reached("function", "turn"), lambda: f"a turn in {ns.status('function')}")
    eventually(lambda: (reached("handler", "page") or 0) >= page + pages, lambda: f"more: {ns.status('handler')}")
    eventually(lambda: (reached("function", "turn") or 0) >= turn + turns, lambda: f"more: {ns.status('function')}")


def test_a_function_and_a_long_handler_outlast_the_leader_and_their_pods(cluster, ns, readers):
    old_pods = pod_names(ns)
    old_logs = [readers.submit(ns.kubectl, "logs", "--follow", pod) for pod in old_pods]
    # With one attempt, a run fails if either change costs it one.
    ns.run("handler", {"handler": "index-pages", "worker": WORKER, "timeout": "10m"}, retry={"attempts": 1})
    ns.run("function", {"function": "agent", "worker": WORKER}, retry={"attempts": 1})
    cluster.wait_for_standby()
    wait_for_progress(ns, pages=1, turns=1)

    leader = cluster.leader()
    succeeded(cluster.kubectl("delete", "pod", leader, "--namespace", OPERATOR_NAMESPACE))
    assert cluster.leader() != leader
    wait_for_progress(ns, pages=10, turns=3)
    deploy(cluster, ns, revision="2")
    state = ns.completed("function")

    logs = [log.result(timeout=90) for log in old_logs] + [ns.kubectl("logs", pod) for pod in pod_names(ns) - old_pods]
    assert len(logs) == 4
    events = [json.loads(line) for log in logs for line in log.splitlines() if line.startswith("{")]
    thoughts = [event["thought"] for event in events if "thought" in event]
    assert sorted(thoughts, key=lambda thought: thought["turn"]) == state["thoughts"]
    # Only a pod's end stopped a call, and each later call began where the one before had saved.
    calls = sorted((event["call"] for event in events if "call" in event), key=lambda call: call["end"])
    assert [call["reason"] for call in calls] in (["WorkerStopping", None], ["WorkerStopping", "WorkerStopping", None])
    assert [call["first"] for call in calls] + [state["pages"]] == [0] + [call["end"] for call in calls]
