import http.client
import io
import os
import signal
import ssl
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from latchwork.api.errors import LatchworkError
from latchwork.local.client import Client
from latchwork.local.cluster import Cluster
from support.commands import descendants, live_processes
from support.waiting import eventually


@pytest.fixture(scope="module")
def bare():
    with Cluster(manifests=[]) as cluster:
        yield cluster


def listening_addresses(pid):
    """The local addresses of a process's listening TCP sockets, as /proc writes them."""
    sockets = set()
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            sockets.add(str(descriptor.readlink()))
    tables = Path(f"/proc/{pid}/net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets]


def test_only_the_api_server_listens_on_tcp_and_only_on_loopback(bare):
    listening = {name: listening_addresses(process.pid) for name, process in bare.processes.items()}
    assert listening == {"etcd": [], "apiserver": [f"0100007F:{bare.port:04X}"], "controllers": []}


def test_a_request_without_the_token_is_refused(bare):
    trust = ssl.create_default_context(cafile=bare.folder / "ca.crt")
    with closing(http.client.HTTPSConnection("127.0.0.1", bare.port, context=trust)) as connection:
        connection.request("GET", "/version")
        assert connection.getresponse().status == 401


def test_no_file_is_open_to_other_users(bare):
    # kubectl sets the modes inside its own cache, which the folder around it shields.
    paths = [path for path in (bare.folder, *bare.folder.rglob("*")) if "kubectl-cache" not in path.parts]
    assert bare.kubeconfig in paths
    assert [path for path in paths if path.stat().st_mode & 0o077] == []


def test_helm_reaches_it(bare):
    done = subprocess.run([bare.programs / "helm", "list", "-o", "json"], env=bare.environment(), capture_output=True)
    assert done.stdout.strip() == b"[]", done.stderr


def test_its_children_cannot_find_the_users_cluster(bare, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", "/the/users/own")
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "the-pods-own")
    assert bare.environment()["KUBECONFIG"] == str(bare.kubeconfig)
    assert "KUBERNETES_SERVICE_HOST" not in bare.environment()


@pytest.mark.parametrize("component", ["etcd", "apiserver"])
def test_a_component_comes_back_from_a_crash_with_its_data(bare, component):
    assert bare.kubectl("create", "configmap", component, "--from-literal=kept=yes").returncode == 0
    crashed = bare.processes[component].pid
    bare.kill(component)
    assert crashed not in live_processes()
    bare.restart(component)
    assert bare.kubectl("get", "configmap", component, "-o=jsonpath={.data.kept}").stdout == "yes"
    bare.check()


def test_a_resource_quota_is_enforced_and_freed(bare):
    def create(name):
        return bare.kubectl("create", "secret", "generic", name)

    assert bare.kubectl("create", "quota", "one", "--hard=count/secrets=1").returncode == 0
    assert bare.kubectl("wait", "quota/one", "--for=jsonpath={.status.used}").returncode == 0
    assert create("first").returncode == 0
    assert "exceeded quota" in create("second").stderr
    bare.kubectl("delete", "secret", "first")
    eventually(lambda: create("second").returncode == 0, "the quota to be freed")


def test_a_start_outlasts_an_api_server_that_times_out(monkeypatch):
    """The API server dies as the manifests are installed, with the words of one whose start-up hook timed out."""
    cluster = Cluster(manifests=[{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "installed"}}])
    apply, crashed = Client.apply, []

    def crash_once(client, manifest, dry_run=False):
        if not dry_run and not crashed:
            server = cluster.processes["apiserver"]
            with server.log.open("a") as log:
                log.write('PostStartHook "rbac/bootstrap-roles" failed: timed out waiting for the condition\n')
            crashed.append(server.pid)
            os.kill(server.pid, signal.SIGKILL)
        apply(client, manifest, dry_run=dry_run)

    monkeypatch.setattr(Client, "apply", crash_once)
    with cluster:
        assert cluster.processes["apiserver"].pid != crashed[0]
        assert cluster.kubectl("get", "namespace/installed").returncode == 0


def test_a_start_waits_until_writes_are_admitted(monkeypatch):
    """The first writes get the reply of an admission plugin whose cache has not synced."""
    refusals = [b'{"message": "namespaces \\"default\\" is forbidden: not yet ready to handle request"}'] * 3
    getresponse = http.client.HTTPSConnection.getresponse

    def refuse_first_writes(connection):
        reply = getresponse(connection)
        if refusals and reply._method == "PATCH":
            reply.close()
            reply = io.BytesIO(refusals.pop())
            reply.status = 403
        return reply

    monkeypatch.setattr(http.client.HTTPSConnection, "getresponse", refuse_first_writes)
    with Cluster(manifests=[]):
        assert refusals == []


def test_a_failed_start_leaves_nothing_behind():
    before = descendants(os.getpid())
    cluster = Cluster(manifests=[{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "Not_A_Name"}}])
    with pytest.raises(LatchworkError, match="Not_A_Name"), cluster:
        pass
    eventually(lambda: descendants(os.getpid()) <= before, "its processes to end")
    assert not cluster.folder.exists()


def test_a_folder_that_holds_other_files_is_left_alone(tmp_path):
    (tmp_path / "kubeconfig").write_text("mine")
    with pytest.raises(LatchworkError, match="holds other files"), Cluster(tmp_path):
        pass
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kubeconfig", "mine")]
