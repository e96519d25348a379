"""A function on a real worker and operator, one of which is stopped in the middle of a step."""

import os
import signal
from pathlib import Path

import pytest

from functions.process_functions import agent
from latchwork.local.cluster import Cluster
from latchwork.local.process import free_port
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
