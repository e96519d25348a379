"""docs/backup.md, and the restores that it warns against."""

import json
import shlex

import pytest

from latchwork.local.cluster import Cluster
from support.commands import latchwork, only_line
from support.large import MIB, noise, state_seen
from support.namespace import Group, Namespace, connect, manifest
from support.snippets import blocks
from support.waiting import eventually

CHILD = {"runWorkflow": {"templateName": "child"}}


def run(cluster, *words):
    return latchwork(*words, KUBECONFIG=cluster.kubeconfig)


def succeed(cluster, *words):
    done = run(cluster, *words)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def saved(ns, worker, cluster, tmp_path):
    """A backup of a finished run, and of one that waits for its child."""
    worker.on("paid", {"paid": True})
    ns.template("child", {"handler": "paid"}, {"handler": "hold"})
    ns.run("finished", {"handler": "paid"})
    ns.run("parent", CHILD)
    ns.completed("finished"), ns.until("parent", phase="WaitingForWorkflows"), worker.open_call("hold")
    file = tmp_path / "runs.json"
    file.write_text(succeed(cluster, "backup", "-n", ns.name))
    return file


def test_a_history_and_a_fork_come_back_without_the_original(ns, worker, cluster, new_namespace, tmp_path):
    texts = [noise(20_000) + str(number) for number in range(2)]
    steps = [{"name": f"s{number}", "set": {"text": text}} for number, text in enumerate(texts)]
    ns.run("w", {"name": "first", "set": {}}, *steps, {"waitForSignal": {"name": "go"}})
    ns.until("w", phase="WaitingForSignal")
    ns.create("f", {"forkFrom": {"name": "w", "step": "s0"}})
    ns.until("f", phase="WaitingForSignal")
    ns.delete("w"), ns.gone("w")
    other, file = new_namespace(), tmp_path / "runs.json"
    file.write_text(succeed(cluster, "backup", "-n", ns.name))
    succeed(cluster, "restore", file, "-n", other.name)
    succeed(cluster, "signal", "f", "go", "-n", other.name)
    assert other.completed("f")["text"] == texts[1]
    history = json.loads(succeed(cluster, "history", "f", "-o", "json", "-n", other.name))
    assert [step["output"]["text"] for step in history[:2]] == texts


def test_the_page_moves_runs_to_another_cluster(
    ns, worker, cluster, worker_server, new_namespace, tmp_path, monkeypatch
):
    other, text = new_namespace(), noise(MIB)
    worker.on("make", {"text": text})
    ns.template("child", {"handler": "hold"})
    ns.run("parent", {"handler": "make"}, CHILD, visibleTo=[other.name])
    other.run("waiter", {"waitForWorkflow": {"name": f"{ns.name}/parent"}}, {"handler": "read"})
    before, uid = (
        worker.open_call("hold"),
        ns.until("parent", phase="WaitingForWorkflows") and ns.get("parent")["metadata"]["uid"],
    )
    eventually(lambda: uid in other.status("waiter").get("checkpoint", ""), "the waiter to fix on the parent")

    monkeypatch.chdir(tmp_path)
    [backup], steps = (block.splitlines() for block in blocks("docs/backup.md", "sh"))
    *words, _, file = shlex.split(backup, comments=True)
    (tmp_path / file).write_text(succeed(cluster, *words[1:]))
    namespaces = {body["metadata"]["namespace"] for body in json.loads((tmp_path / file).read_text())["objects"]}
    ns.clear(), other.clear(), before.wait_for_hang_up()

    with Cluster() as new:
        for name in {"latchwork", *namespaces}:
            assert new.kubectl("create", "namespace", name).returncode == 0
        assert new.kubectl("-n", "latchwork", "create", "deployment", "latchwork", "--image=none").returncode == 0
        for program, *words in map(shlex.split, steps):
            done = new.kubectl(*words) if program == "kubectl" else run(new, *words)
            assert done.returncode == 0, done.stderr
        assert "several namespaces" in only_line(run(new, "restore", file, "-n", "default"))
        here, there = (Namespace(new, connect(new), old.name, old.worker) for old in (ns, other))
        new.start_operator(worker_server.url_pattern, f"--namespace={ns.name}", f"--namespace={other.name}")
        after = worker.open_call("hold")
        assert (after.run, after.body["idempotencyKey"]) == (before.run, before.body["idempotencyKey"])
        after.answer({"child": True})
        assert state_seen(there.worker, "read") == {"text": text, "child": True}
        assert len(worker.calls("make")) == 1
        assert here.get("parent")["metadata"]["uid"] != uid
        here.delete("parent")
        here.gone(after.run)


def test_it_refuses_to_mix_with_runs_that_exist(ns, cluster, saved):
    ns.delete("finished")
    assert "exists, so nothing was restored" in only_line(run(cluster, "restore", saved))
    assert ns.get("finished") is None


def test_an_interrupted_restore_runs_nothing_and_can_be_run_again(cluster, saved, new_namespace):
    target, broken = new_namespace(), saved.with_name("broken.json")
    backup = json.loads(saved.read_text())
    backup["objects"].append(manifest("chunk", {}, namespace=backup["objects"][0]["metadata"]["namespace"]))
    backup["objects"][-1]["kind"] = "WorkflowChunk"
    backup["objects"][-1]["metadata"] |= {"uid": "u", "creationTimestamp": "2027-01-01T00:00:00Z"}
    broken.write_text(json.dumps(backup))
    assert "can be run again" in only_line(run(cluster, "restore", broken, "-n", target.name))
    for name in target.names():
        target.saying(name, "status was lost")
    assert not target.worker.calls()

    saved.write_text(saved.read_text(), encoding="utf-16", newline="\r\n")
    assert succeed(cluster, "restore", saved, "-n", target.name) == "restored 0 objects; 4 were there already\n"
    target.worker.open_call("hold").answer({})
    assert target.completed("parent") == target.completed("finished") == {"paid": True}
    assert not target.worker.calls("paid")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"latchworkBackup":1,"revision":1,"objects":[\n', "not the whole output"),
        ('{"kind":"List","items":[]}', "not the whole output"),
        ('{"latchworkBackup":2}', "newer release"),
    ],
)
def test_a_file_that_is_no_backup(tmp_path, text, cause):
    (tmp_path / "file").write_text(text)
    assert cause in only_line(latchwork("restore", tmp_path / "file"))


def test_kubectl_refuses_a_backup(ns, saved):
    assert ns.try_kubectl("create", "--dry-run=server", "-f", saved).returncode != 0


@pytest.fixture
def dump(ns, worker):
    """What kubectl prints of a finished run and group, which are then deleted."""
    worker.on("paid", {})
    ns.run("run", {"handler": "paid"})
    ns.group("group", [1], {"handler": "paid"})
    ns.completed("run"), ns.until("group", kind=Group, phase="Completed")
    text = ns.kubectl("get", "lw/run", "lwg/group", "-o", "json")
    ns.clear()
    return json.loads(text)


@pytest.mark.parametrize("tool", ["apply", "velero"])
def test_a_restore_without_status_parks_until_it_is_back(ns, worker, dump, tool, operator_down):
    for item in dump["items"] if tool == "velero" else ():
        item["metadata"]["labels"] = {"velero.io/restore-name": "nightly"}
    ns.kubectl("apply" if tool == "apply" else "create", "-f", "-", stdin=json.dumps(dump))
    ns.saying("run", "status was lost"), ns.until("group", kind=Group, reason="Unreadable")
    with operator_down():
        ns.run("waiter", {"waitForWorkflow": {"name": "run"}})
    ns.saying("waiter", "run (unreadable)")
    patch = [{"op": "add", "path": "/status", "value": dump["items"][0]["status"]}]
    ns.kubectl("patch", "lw/run", "--subresource=status", "--type=json", "-p", json.dumps(patch))
    ns.completed("waiter")
    assert len(worker.calls("paid")) == 2


@pytest.mark.parametrize("command", [["create"], ["apply", "--server-side"]])
def test_the_restores_that_cannot_be_noticed(ns, worker, dump, command):
    body = dump["items"][0] | {"metadata": {"name": "run"}}
    ns.kubectl(*command, "-f", "-", stdin=json.dumps(body))
    ns.completed("run")
    assert len(worker.calls(run="run")) == 2


def test_a_new_run_that_speaks_of_checkpoints_is_no_restore(ns):
    ns.apply(manifest("run", {"input": {"status": {"checkpoint": "x"}}, "steps": [{"set": {}}]}) | {"status": {}})
    assert ns.completed("run") == {"status": {"checkpoint": "x"}}


def test_a_restored_run_is_as_old_as_it_was_to_a_selector(ns, cluster, saved, new_namespace):
    target, backup = new_namespace(), json.loads(saved.read_text())
    backup["objects"] = [body for body in backup["objects"] if body["metadata"]["name"] == "finished"]
    backup["objects"][0]["metadata"] |= {"creationTimestamp": "2020-01-01T00:00:00Z", "labels": {"a": "b"}}
    saved.write_text(json.dumps(backup))
    succeed(cluster, "restore", saved, "-n", target.name)
    target.run("w", {"waitForWorkflows": {"selector": {"matchLabels": {"a": "b"}}, "size": 1, "since": "1h"}})
    target.saying("w", "1 more matching")
