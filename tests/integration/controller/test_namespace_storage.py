"""`--namespace-storage`: new work waits in a full namespace, and nothing else does."""

import pykube
import pytest

from support.commands import latchwork, only_line
from support.large import KIB, noise
from support.namespace import Group
from support.replicas import Replica
from support.waiting import eventually

SET = {"set": {"a": 1}}
FULL = {"phase": "Pending", "reason": "StorageFull"}


@pytest.fixture(scope="module")
def operator(cluster, worker_server, tmp_path_factory):
    cluster.kill("operator")
    flags = ("--worker-url", worker_server.url_pattern, "--namespace-storage", "500Ki")
    replica = Replica(cluster, tmp_path_factory.mktemp("operator"), *flags)
    replica.start()
    yield replica.said("operator ready")
    replica.kill()
    cluster.restart("operator")


def store(ns, name, size):
    """Leaves a finished run whose result takes about `size` bytes, in chunks if that is above 256 KiB."""
    ns.worker.on(name, {"text": noise(size)})
    ns.run(name, {"handler": name})
    ns.completed(name)


def warnings(ns):
    return [event["reason"] for event in ns.list(pykube.Event)]


def test_new_runs_and_groups_wait_until_there_is_room_and_the_rest_goes_on(ns, new_namespace, worker, operator):
    ns.template("leaf", SET)
    children = (
        {"runWorkflow": {"templateName": "leaf"}},
        {"startWorkflows": {"itemsFrom": "xs", "templateName": "leaf"}},
    )
    ns.run(
        "old",
        {"handler": "hold"},
        *children,
        {"waitForWorkflows": {"namesFrom": "started_workflow_ids"}},
        input={"xs": [1, 2]},
    )
    worker.open_call(run="old")
    store(ns, "large", 600 * KIB)
    eventually(lambda: operator.metrics()["latchwork_namespace_storage_ratio"] > 1, "the chunks to be counted")

    ns.run("new", {"handler": "hold"})
    ns.run("unwanted", SET)
    ns.group("group", [1], SET)
    assert "--namespace-storage of 512,000 bytes" in ns.until("new", **FULL)["message"]
    ns.until("group", kind=Group, **FULL)
    ns.until("unwanted", **FULL)
    ns.cancel("unwanted")
    ns.until("unwanted", phase="Cancelled")
    ns.finish("old")
    elsewhere = new_namespace()
    elsewhere.run("new", SET)
    elsewhere.completed("new")
    assert not worker.calls(run="new")
    assert operator.metrics()["latchwork_blocked:StorageFull"] == 2

    operator.start()
    operator.said("operator ready")
    ns.run("newer", SET)
    ns.until("newer", **FULL)
    assert not worker.calls(run="new")

    ns.delete("large")
    ns.finish("new")
    ns.completed("newer")
    ns.until("group", kind=Group, phase="Completed", reason="Completed")


def test_runs_that_wait_take_no_room_from_each_other(ns, operator):
    store(ns, "large", 600 * KIB)
    eventually(lambda: operator.metrics()["latchwork_namespace_storage_ratio"] > 1, "the chunks to be counted")
    names = [f"run-{number}" for number in range(8)]
    for name in names:
        ns.run(name, SET, input={"text": noise(100 * KIB)}, ttlSecondsAfterFinished=0)
        ns.until(name, **FULL)
    ns.delete("large")
    for name in names:
        ns.gone(name)


def test_one_event_warns_at_80_percent_and_runs_still_start(ns, operator):
    store(ns, "first", 210 * KIB)
    assert warnings(ns) == []
    store(ns, "second", 210 * KIB)
    eventually(lambda: warnings(ns), "an Event")
    store(ns, "third", KIB)
    assert warnings(ns) == ["StorageNearlyFull"]
    assert 0.8 <= operator.metrics()["latchwork_namespace_storage_ratio"] < 1


@pytest.mark.parametrize("value", ["0", "1GB"])
def test_a_bad_limit_is_named(cluster, value):
    said = only_line(latchwork("operator", "--namespace-storage", value, KUBECONFIG=cluster.kubeconfig))
    assert f"--namespace-storage takes a positive quantity like 500Mi or 2Gi, not '{value}'" in said
