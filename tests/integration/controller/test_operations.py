"""Leader election, probes, metrics, Events, logs and --namespace, with operators as real processes."""

import json
import os
import signal

import pykube
import pytest
import yaml

from support.commands import latchwork, only_line
from support.replicas import Replica
from support.waiting import eventually
from support.worker import failure

SECRET = "s3cret-from-the-state"


@pytest.fixture(scope="module", autouse=True)
def no_other_operator(cluster):
    cluster.kill("operator")
    yield
    cluster.restart("operator")


@pytest.fixture
def start(ns, cluster, worker_server, tmp_path):
    started = []

    def start(*flags, **environment):
        flags = ("--worker-url", worker_server.url_pattern, "--namespace", ns.name, *flags)
        started.append(Replica(cluster, tmp_path, *flags, **environment))
        started[-1].start()
        return started[-1]

    yield start
    for replica in started:
        print(replica.output())
        replica.kill()


@pytest.fixture
def elect(ns, start):
    return lambda seconds: start("--leader-elect", "--lease", f"{ns.name}/lead", "--lease-seconds", str(seconds))


def events(ns):
    return sorted((event["involvedObject"]["name"], event["reason"]) for event in ns.list(pykube.Event))


def test_sigterm_hands_over_without_waiting_for_the_lease_to_run_out(ns, worker, elect):
    leader = elect(3600).said("operator ready")
    standby = elect(3600).said("standing by")
    ns.hold("run")
    first = worker.open_call(run="run")
    assert standby.get("/readyz")[0] == leader.get("/readyz")[0] == 200
    assert (leader.metrics()["latchwork_leader"], standby.metrics()["latchwork_leader"]) == (1, 0)
    assert "latchwork_runs:Running" not in standby.metrics()

    os.kill(leader.pid, signal.SIGTERM)
    standby.said("operator ready")
    first.wait_for_hang_up()
    assert ns.finish("run", {"by": "standby"}) == {"by": "standby"}
    assert leader.exit_status() == 0
    assert {record["level"] for record in leader.records()} == {"INFO"}
    assert ns.kubectl("get", "lease", "lead", "-o", "jsonpath={.spec.leaseTransitions}") == "1"


def test_a_frozen_leader_is_replaced_and_does_nothing_when_it_thaws(ns, worker, elect):
    leader = elect(4).said("operator ready")
    standby = elect(4).said("standing by")
    os.kill(leader.pid, signal.SIGSTOP)
    ns.hold("run")
    standby.said("operator ready")
    call = worker.open_call(run="run")
    os.kill(leader.pid, signal.SIGCONT)
    assert leader.exit_status() == 1
    assert "lost the Lease" in leader.records()[-1]["message"]
    assert worker.calls(run="run") == [call]
    ns.finish("run")


def test_a_holder_is_judged_by_our_clock_and_not_by_its_timestamps(ns, elect):
    spec = {"holderIdentity": "other", "leaseDurationSeconds": 3600, "renewTime": "2001-01-01T00:00:00.000000Z"}
    ns.apply({"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": {"name": "lead"}, "spec": spec})
    replica = elect(15).said("standing by: other")
    change = {"spec": {"leaseDurationSeconds": 1, "renewTime": "2999-01-01T00:00:00.000000Z"}}
    ns.kubectl("patch", "lease", "lead", "--type=merge", "-p", json.dumps(change))
    replica.said("operator ready")


def test_a_leader_puts_back_a_deleted_lease(ns, elect):
    leader = elect(6).said("operator ready")
    standby = elect(6).said("standing by")
    holder = ("get", "lease", "lead", "-o", "jsonpath={.spec.holderIdentity}")
    before = ns.kubectl(*holder)
    ns.kubectl("delete", "lease", "lead", "--wait=false")
    assert eventually(lambda: ns.try_kubectl(*holder).stdout, "the Lease to be back") == before
    leader.check()
    assert "leading" not in standby.output()


def test_an_outage_makes_replicas_unready_and_ends_only_a_leader(ns, cluster, start, elect):
    alone, leader = start(), elect(4)
    alone.said("operator ready"), leader.said("operator ready")
    cluster.kill("apiserver")
    try:
        late = elect(15).said("waiting for it")
        assert leader.exit_status() == 1
        for replica in (alone, late):
            replica.answers("/readyz", 503)
            assert replica.get("/healthz")[0] == 200
        assert alone.metrics()["latchwork_watches_down"] > 0
    finally:
        cluster.restart("apiserver")
    alone.answers("/readyz", 200)
    late.said("operator ready")


def test_metrics_events_and_logs_tell_of_trouble_and_hold_no_state(ns, worker, start):
    replica = start().said("operator ready")
    ns.hold("first")
    ns.run("waiter", {"waitForWorkflows": {"names": ["first"]}})
    ns.parked("waiter", "first")
    ns.finish("first")
    ns.completed("waiter")
    worker.on("leaky", failure(SECRET))
    ns.run("broken", {"handler": "leaky"}, input={"key": SECRET})
    assert SECRET in ns.failed("broken", "StepFailed")["message"]
    ns.run("lonely", {"waitForWorkflows": {"names": ["absent"]}})
    ns.run("untemplated", templateName="absent")
    expected = [("broken", "StepFailed"), ("lonely", "DependencyMissing"), ("untemplated", "TemplateNotFound")]
    eventually(lambda: events(ns) == expected, lambda: f"{expected} in {events(ns)}")
    assert "StepFailed" in ns.kubectl("describe", "workflow", "broken").partition("Events:")[2]

    metrics = replica.metrics()
    wanted = {
        "runs:Completed": 2,
        "runs_finished_total:Failed": 1,
        "blocked:DependencyMissing": 1,
        "wake_latency_seconds_count": 1,
        "worker_calls_total:succeeded": 1,
        "worker_calls_total:failed": 1,
        "worker_calls_in_flight": 0,
        "watches_down": 0,
    }
    assert {name: metrics[f"latchwork_{name}"] for name in wanted} == wanted
    assert metrics["latchwork_writes_total:ok"] >= 5
    assert not [name for name in metrics if "leaky" in name or ns.name in name]
    assert SECRET not in replica.output() + json.dumps(ns.list(pykube.Event)) + replica.get("/metrics")[1]
    (logged,) = [record for record in replica.records() if record.get("object") == "broken"]
    assert (logged["namespace"], logged["reason"], logged["level"]) == (ns.name, "StepFailed", "WARNING")

    replica.start()
    replica.said("operator ready")
    ns.run("marker", templateName="absent")
    eventually(lambda: ("marker", "TemplateNotFound") in events(ns), "an Event after the restart")
    assert len(events(ns)) == len(expected) + 1


def test_a_flood_of_failures_is_logged_in_full_and_sends_few_events(ns, worker, start):
    replica = start().said("operator ready")
    worker.on("no", failure("no"))
    for number in range(80):
        ns.run(f"run-{number}", {"handler": "no"})
    eventually(lambda: replica.output().count('"reason":"StepFailed"') == 80, "every failure to be logged")
    eventually(lambda: replica.metrics()["latchwork_queue_depth"] == 0 and len(events(ns)) >= 25, "the Events")
    assert len(events(ns)) < 80


def test_rights_in_the_given_namespaces_are_enough(ns, new_namespace, cluster, start, tmp_path):
    second, foreign = new_namespace(), new_namespace()
    ns.kubectl("create", "serviceaccount", "operator")
    rules = [
        {"apiGroups": ["latchwork.dev", "batch"], "resources": ["*"], "verbs": ["*"]},
        {"apiGroups": [""], "resources": ["pods", "persistentvolumeclaims"], "verbs": ["list", "watch"]},
    ]
    for served in (ns, second):
        role = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": {"name": "operator"}}
        served.apply(role | {"rules": rules})
        served.kubectl("create", "rolebinding", "operator", "--role=operator", f"--serviceaccount={ns.name}:operator")
    config = yaml.safe_load(cluster.kubeconfig.read_text())
    config["users"][0]["user"] = {"token": ns.kubectl("create", "token", "operator").strip()}
    (limited := tmp_path / "kubeconfig").write_text(json.dumps(config))

    foreign.hold("run")
    start("--namespace", second.name, KUBECONFIG=str(limited)).said("operator ready")
    for served in (ns, second):
        served.hold("run")
        served.finish("run")
    assert "phase" not in foreign.status("run")
    ns.run("reaching", {"waitForWorkflow": {"name": f"{foreign.name}/run"}})
    assert "not watched" in ns.failed("reaching", "InvalidReference")["message"]
    assert foreign.name in only_line(latchwork("operator", "--namespace", foreign.name, KUBECONFIG=limited))
    flags = ("--namespace", ns.name, "--leader-elect", "--lease", f"{ns.name}/lead")
    assert "cannot take the Lease" in only_line(latchwork("operator", *flags, KUBECONFIG=limited))


@pytest.mark.parametrize(
    "flags",
    [("--namespace", "a,b"), ("--leader-elect",), ("--lease", "x", "--leader-elect"), ("--http-address", "8080")],
)
def test_a_bad_flag_is_named(cluster, flags):
    assert flags[0] in only_line(latchwork("operator", *flags, KUBECONFIG=cluster.kubeconfig))
