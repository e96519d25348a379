"""Functions on a real worker and operator, which are stopped, killed and restored."""

import os
import signal
from pathlib import Path

import pytest

from functions.process_functions import agent
from latchwork.local.cluster import Cluster
from latchwork.local.process import free_port
from support.commands import latchwork
from support.namespace import Namespace, connect
from support.signals import send
from support.waiting import eventually


@pytest.fixture(scope="module")
def own_cluster():
    with Cluster() as cluster:
        port = free_port()
        cluster.start_worker(Path(__file__).with_name("process_functions.py"), port)
        cluster.start_operator(f"http://127.0.0.1:{port}")
        yield cluster


@pytest.mark.parametrize(
    ("mishap", "notes"),
    [("worker killed", "0 0 1 2 2 3 "), ("worker drained", "0 0 1 2 3 "), ("operator killed", "0 0 1 2 3 ")],
)
def test_only_a_step_that_was_killed_runs_again(own_cluster, monkeypatch, tmp_path, mishap, notes):
    monkeypatch.setenv("KUBECONFIG", str(own_cluster.kubeconfig))
    (noted := tmp_path / "notes").touch()
    run = agent.dispatch({"folder": str(tmp_path)})
    eventually(lambda: "2" in noted.read_text(), "the function to reach its slow step")
    component = mishap.split()[0]
    if mishap == "worker drained":
        worker = own_cluster.processes["worker"]
        os.kill(worker.pid, signal.SIGTERM)
        eventually(lambda: "stopping" in worker.output(), "the worker to drain")
        (tmp_path / "go").touch()
        eventually(lambda: worker.exit_code == 0, "the worker to leave")
        assert noted.read_text() == "0 0 1 2 "
    else:
        own_cluster.kill(component)
        (tmp_path / "go").touch()
    own_cluster.restart(component)
    assert run.result(timeout=90) == {"folder": str(tmp_path), "sum": 6, "order": "za"}
    assert noted.read_text() == notes


@pytest.fixture
def own_ns(own_cluster, request):
    return Namespace(own_cluster, connect(own_cluster), request.node.name[:40].replace("_", "-").strip("-"), None)


def test_a_function_that_kills_its_worker_runs_out_of_attempts(own_cluster, own_ns, tmp_path):
    (noted := tmp_path / "notes").touch()
    own_ns.run("w", {"function": "fatal"}, input={"folder": str(tmp_path)}, retry={"attempts": 2, "backoff": "10ms"})
    for deaths in (1, 2, 3):
        eventually(lambda deaths=deaths: noted.read_text().count("died") >= deaths, "the worker to die")
        own_cluster.restart("worker", wait=deaths == 3)
    assert "was lost" in own_ns.failed("w", "StepFailed")["message"]
    assert noted.read_text() == "died caught died died "


def test_a_cancel_that_came_while_no_operator_ran_stops_the_step_and_compensates(own_cluster, own_ns, tmp_path):
    """The input is large enough for the results to be stored as extensions."""
    (noted := tmp_path / "notes").touch()
    own_ns.run("w", {"function": "booking"}, input={"folder": str(tmp_path), "pad": "x" * 30_000})
    own_ns.saying("w", "running hold")
    own_cluster.kill("operator")
    own_ns.cancel("w")
    own_cluster.restart("operator")
    assert own_ns.ended("w")["message"] == "cancelled at step booking"
    eventually(lambda: "Cancelled" in noted.read_text(), "the step to be stopped")
    assert noted.read_text().replace("Cancelled ", "") == "a b holding undo-b undo-a "


def test_the_recorded_functions_finish(own_cluster, own_ns):
    recording = Path(__file__).parents[1] / "stored/format-2/functions.json"
    own_cluster.kill("operator")
    done = latchwork("restore", recording, "-n", own_ns.name, KUBECONFIG=own_cluster.kubeconfig)
    own_cluster.restart("operator")
    assert done.returncode == 0, done.stderr
    own_ns.patch("failed", {"spec": {"budget": {"calls": 9}}})
    own_ns.retry("failed"), own_ns.cancel("to-cancel")
    for name in ("parked", "failed"):
        send(own_ns, name, "go")
        state = own_ns.until(name, phase="Completed")["state"]
        assert (state["eras"], state["child"]) == (["then", "then", "then", "now"], {"n": 1})
    undone = own_ns.until("to-cancel", phase="Cancelled")["history"][-1]
    assert (undone["step"], undone["outcome"]) == ("undo era", "Completed")


def test_a_worker_that_serves_only_http_is_named(ns):
    ns.run("w", {"function": "agent"}, retry={"attempts": 1})
    assert "a function needs a connection" in ns.failed("w", "StepFailed")["message"]


def test_why_says_what_holds_up_a_call(own_cluster, own_ns):
    for name, reason, says in [
        ("nap", "Delayed", "is delayed for 1h, until"),
        ("queue", "QueueNotFound", "the WorkflowQueue absent does not exist"),
    ]:
        own_ns.run(name, {"function": "held-up"}, input={"naps": name == "nap"})
        own_ns.until(name, reason=reason)
        assert says in latchwork("why", name, "-n", own_ns.name, KUBECONFIG=own_cluster.kubeconfig).stdout
