import pytest
import yaml

from latchwork import Client


@pytest.fixture
def kubeconfig(ns, tmp_path, monkeypatch):
    """Points the process at the test's namespace, as a user's own kubeconfig would."""
    settings = yaml.safe_load(ns.cluster.kubeconfig.read_text())
    settings["contexts"][0]["context"]["namespace"] = ns.name
    path = tmp_path / "kubeconfig"
    path.write_text(yaml.safe_dump(settings))
    monkeypatch.setenv("KUBECONFIG", str(path))
    return path


@pytest.fixture
def client(kubeconfig):
    with Client() as client:
        yield client
