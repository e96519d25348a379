"""Runs an example's own files on the session's cluster, with its Python worker in place of the scripted one."""

import pytest

from latchwork.local.examples import examples_folder
from latchwork.local.process import free_port


@pytest.fixture(scope="module")
def worker_port(cluster, worker_server):
    port = free_port()
    cluster.start_operator(f"http://127.0.0.1:{port}")
    yield port
    cluster.start_operator(worker_server.url_pattern)


@pytest.fixture
def example(cluster, ns, worker_port, monkeypatch):
    """`example(name, **environment)` starts its worker, and returns a function that applies its manifests."""
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_MODEL"):
        monkeypatch.delenv(name, raising=False)

    def start(name, **environment):
        folder = examples_folder() / name
        for variable, value in environment.items():
            monkeypatch.setenv(variable, str(value))
        cluster.start_worker(folder / "worker.py", worker_port)
        return lambda *files: ns.kubectl("apply", *(f"--filename={folder / file}.yaml" for file in files))

    yield start
    if "worker" in cluster.processes:
        cluster.kill("worker")
