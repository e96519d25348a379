"""The chart, installed once on a cluster that runs pods, and a fresh namespace for each test."""

import os
import secrets
from pathlib import Path

import pytest

pytest.register_assert_rewrite("support", "e2e.installation")

from e2e.installation import (  # noqa: E402
    OPERATOR_NAMESPACE,
    WORKER_NAMESPACE,
    Installation,
    image,
    succeeded,
)
from support import waiting  # noqa: E402
from support.namespace import Namespace, connect  # noqa: E402

waiting.PATIENCE_SECONDS = 90  # pods are slow to start


@pytest.fixture(scope="session")
def cluster(tmp_path_factory):
    """A test that changes or removes the release must install it again."""
    if not os.environ.get("E2E_KUBECONFIG"):
        pytest.exit("these tests need a cluster with a node: run `make e2e`", returncode=2)
    cluster = Installation(Path(os.environ["E2E_KUBECONFIG"]).absolute(), tmp_path_factory.mktemp("kubectl"))
    for name in (OPERATOR_NAMESPACE, WORKER_NAMESPACE):
        cluster.make_restricted_namespace(name)
    cluster.install()
    return cluster


@pytest.fixture(scope="session")
def api(cluster):
    return connect(cluster)


@pytest.fixture(scope="session")
def shell_image():
    return image("shell")


@pytest.fixture
def new_namespace(cluster, api):
    """Makes namespaces that have no worker."""
    made = []

    def make():
        made.append(Namespace(cluster, api, f"latchwork-e2e-{secrets.token_hex(3)}", worker=None))
        return made[-1]

    yield make
    for namespace in made:
        succeeded(cluster.kubectl("delete", "namespace", namespace.name, "--wait=false", "--ignore-not-found"))


@pytest.fixture
def ns(new_namespace):
    return new_namespace()


@pytest.fixture
def newsroom(cluster, api):
    """The namespace in which the chart runs examples/worker.py."""
    namespace = Namespace(cluster, api, WORKER_NAMESPACE, worker=None)
    yield namespace
    namespace.clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    cluster = getattr(item, "funcargs", {}).get("cluster")
    if report.failed and cluster:
        report.sections.append(("operator log", cluster.operator_log()))
    return report
