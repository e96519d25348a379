"""One embedded cluster, operator and scripted worker for the session, and a fresh namespace for each test."""

import itertools
from contextlib import contextmanager

import pytest

pytest.register_assert_rewrite("support")

from latchwork.local.cluster import Cluster  # noqa: E402
from support.namespace import Namespace, connect  # noqa: E402
from support.worker import WorkerServer  # noqa: E402

_namespace_numbers = itertools.count(1)


@pytest.fixture(scope="session")
def worker_server():
    with WorkerServer().running() as server:
        yield server


@pytest.fixture(scope="session")
def cluster(worker_server):
    """The control plane with the CRDs and a running operator. A test that stops a part must start it again."""
    with Cluster() as cluster:
        cluster.start_operator(worker_server.url_pattern)
        yield cluster


@pytest.fixture(scope="session")
def api(cluster):
    return connect(cluster)


@pytest.fixture
def new_namespace(cluster, api, worker_server):
    made = []

    def make():
        name = f"test-{next(_namespace_numbers)}"
        made.append(Namespace(cluster, api, name, worker_server.workers[name]))
        return made[-1]

    yield make
    for namespace in made:
        namespace.clear()
    cluster.check()


@pytest.fixture
def ns(new_namespace):
    return new_namespace()


@pytest.fixture
def worker(ns):
    return ns.worker


@pytest.fixture
def operator_down(cluster):
    """`with operator_down():` kills the operator, and starts it again after the block."""

    @contextmanager
    def down():
        cluster.kill("operator")
        try:
            yield
        finally:
            cluster.restart("operator")

    return down


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    cluster = getattr(item, "funcargs", {}).get("cluster")
    if report.failed and cluster:
        report.sections.append(("operator log", cluster.processes["operator"].output()[-3000:]))
    return report
