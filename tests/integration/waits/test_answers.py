"""Answers from the SDK: who sent them, which gate they open, and what a fail-over or a restore does to them."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from latchwork import Client, ConflictError, LatchworkError
from support import accounts
from support.commands import latchwork
from support.large import MIB, noise
from support.namespace import manifest
from support.replicas import Replica
from support.signals import Signal, send
from support.waiting import eventually

WAITING = "WaitingForSignal"
GATES = [{"name": name, "waitForDecision": {"resultKey": name}} for name in ("first", "second")]


@pytest.fixture
def client(ns, cluster):
    with Client(ns.name, kubeconfig=cluster.kubeconfig) as client:
        yield client


def test_by_must_be_the_creator_unless_they_may_write_status(ns):
    user = f"system:serviceaccount:{ns.name}:ada"

    def create(by):
        document = manifest("s", {"workflowName": "w", "name": "approved"} | ({"by": by} if by else {}), Signal)
        words = ("create", "-f", "-", "--dry-run=server", "--validate=false", f"--as={user}")
        return ns.try_kubectl(*words, stdin=json.dumps(document))

    accounts.grant(ns, "ada", "create", "workflowsignals")
    eventually(lambda: create(None).returncode == 0, "the role to hold")
    assert create(user).returncode == 0
    assert f"your own user name, {user}" in create("the-boss").stderr
    accounts.grant(ns, "ada", "patch", "workflows/status")
    eventually(lambda: create("the-boss").returncode == 0, "the right to write status to count")


def test_an_answer_right_after_a_retry_is_for_the_new_visit(ns, client):
    ns.run("w", GATES[0])
    run = client.get("w")
    run.reject()
    ns.failed("w", "Rejected")
    run.retry()
    run.approve()
    assert run.result(30)["first"] == {"outcome": "approved", "data": {}, "by": "admin"}


def test_the_correlated_value_of_a_large_state_is_checked(ns, worker, client):
    worker.on("write", {"draft": {"id": 7, "text": noise(MIB)}})
    ns.run("w", {"handler": "write"}, {"waitForDecision": {"correlationKey": "draft.id"}})
    assert "stateRef" in ns.until("w", phase=WAITING)
    with pytest.raises(LatchworkError, match=r'"draft\.id":7'):
        client.get("w").approve({"draft.id": 6})


def test_an_answer_keeps_its_gate_and_its_sender_across_a_restore(
    ns, client, cluster, new_namespace, operator_down, tmp_path
):
    ns.run("w", *GATES)
    ns.until("w", phase=WAITING)
    other, file = new_namespace(), tmp_path / "runs.json"
    with operator_down():
        client.get("w").approve()
        file.write_text(latchwork("backup", "-n", ns.name, KUBECONFIG=cluster.kubeconfig).stdout)
        assert latchwork("restore", file, "-n", other.name, KUBECONFIG=cluster.kubeconfig).returncode == 0
        assert "already approved" in latchwork("reject", "w", "-n", other.name, KUBECONFIG=cluster.kubeconfig).stderr
    assert other.until("w", phase=WAITING, step="second")["state"]["first"]["by"] == "admin"
    assert latchwork("approve", "w", "-n", other.name, KUBECONFIG=cluster.kubeconfig).returncode == 0
    other.completed("w")


@pytest.fixture
def elect(ns, cluster, worker_server, operator_down, tmp_path):
    replicas = []

    def elect():
        flags = ("--worker-url", worker_server.url_pattern, "--namespace", ns.name)
        lease = ("--leader-elect", "--lease", f"{ns.name}/lead", "--lease-seconds", "6")
        replicas.append(Replica(cluster, tmp_path, *flags, *lease))
        replicas[-1].start()
        return replicas[-1]

    with operator_down():
        yield elect
        for replica in replicas:
            replica.kill()


def test_answers_sent_during_a_fail_over_each_open_one_gate(ns, client, elect):
    leader = elect().said("operator ready")
    standby = elect().said("standing by")
    names = [f"w{number}" for number in range(8)]
    for name in ("by-manifest", *names):
        ns.run(name, *GATES)
    for name in ("by-manifest", *names):
        ns.until(name, phase=WAITING, step="first")

    def answer(name, person):
        try:
            client.get(name).approve({"person": person}, step="first")
        except ConflictError:
            return None
        except LatchworkError as refusal:
            assert "not at first" in str(refusal)
            return None
        return person

    # Two people answer each gate at once. The leader dies amid the first half, and the second half finds no leader.
    with ThreadPoolExecutor(4) as pool:
        sent = {name: [pool.submit(answer, name, person) for person in ("ada", "bo")] for name in names[:4]}
        sent[names[0]][0].result()
        os.kill(leader.pid, signal.SIGKILL)
        sent |= {name: [pool.submit(answer, name, person) for person in ("ada", "bo")] for name in names[4:]}
        send(ns, "by-manifest", "approved", person="ada")
        send(ns, "by-manifest", "approved", person="bo")

    standby.said("operator ready")
    accepted = {name: [each.result() for each in pair if each.result()] for name, pair in sent.items()}
    for name, people in (accepted | {"by-manifest": ["ada"]}).items():
        assert [ns.until(name, phase=WAITING, step="second")["state"]["first"]["data"]["person"]] == people
        client.get(name).approve({"person": "cy"})
        assert ns.completed(name)["second"]["data"] == {"person": "cy"}
