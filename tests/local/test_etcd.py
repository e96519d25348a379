"""The embedded cluster stays writable, however large its etcd grows."""

import json
import subprocess

from latchwork.local import etcd
from latchwork.local.cluster import Cluster
from support.waiting import eventually

MIB = 2**20


def store(cluster, name, fill="x"):
    """Write an object of 1 MB. Its finalizer makes its deletion a write, as a run's does."""
    metadata = {"name": name, "finalizers": ["example.com/hold"], "labels": {"filler": "yes"}}
    rule = {"verbs": ["get"], "nonResourceURLs": ["/" + fill * 1_000_000]}
    role = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": metadata, "rules": [rule]}
    cluster.client.apply(role)


def alarms(cluster):
    command = [cluster.programs / "etcdctl", f"--endpoints=unix://{etcd.SOCKET}", "alarm", "list"]
    return subprocess.check_output(command, cwd=cluster.folder, env={}, text=True)


def test_a_full_etcd_recovers_and_old_revisions_are_dropped(tmp_path, monkeypatch, capsys):
    flags = etcd.flags()
    with monkeypatch.context() as patch:
        patch.setattr(etcd, "flags", lambda: [*flags, f"--quota-backend-bytes={8 * MIB}"])
        with Cluster(tmp_path, manifests=[]) as cluster:
            store(cluster, "first")
            for number in range(100):
                filler = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": f"filler-{number}"}}
                if cluster.kubectl("create", "-f-", stdin=json.dumps(filler | {"data": {"a": "x" * 10**6}})).returncode:
                    break
            assert "NOSPACE" in alarms(cluster)
            assert "space exceeded" in cluster.kubectl("delete", "clusterrole/first", "--wait=false").stderr

    # The live objects alone are over this threshold.
    monkeypatch.setattr(etcd, "DEFRAGMENT_AT_BYTES", 4 * MIB)
    with Cluster(tmp_path, manifests=[]) as cluster:
        assert "delete finished runs" in capsys.readouterr().err
        assert alarms(cluster) == ""
        assert cluster.kubectl("delete", "clusterrole/first", "--wait=false").returncode == 0

        size = etcd.Maintenance(cluster.programs, cluster.folder).database_bytes
        for number in range(60):
            store(cluster, "rewritten", "ab"[number % 2])
        eventually(lambda: size() < 55 * MIB and "etcd now takes" in capsys.readouterr().err, "a defragmentation")
        assert cluster.kubectl("get", "configmap/filler-0").returncode == 0
        cluster.check()
