"""What the page's server lists and does."""

import subprocess
import sys
import zipfile
from pathlib import Path

from latchwork.local.cluster import Cluster
from support.namespace import Namespace, connect
from support.page import serving
from support.signals import Signal
from support.waiting import eventually

ROOT = Path(__file__).parents[2]


def test_the_list_is_filtered_paged_and_follows_deletions(ns, page):
    for number in range(101):
        ns.run(f"batch-{number:03}", {"set": {"done": True}})
    ns.run("lonely", {"waitForWorkflow": {"name": "godot"}})
    eventually(lambda: page.get("runs")["phases"]["Completed"] == 101, "the batch to be listed")
    eventually(lambda: page.get("runs?search=GODOT")["total"] == 1, "a search of messages")

    first, last = (page.get(f"runs?phase=Completed&page={number}") for number in (0, 99))
    assert (len(first["rows"]), len(last["rows"]), last["page"]) == (100, 1, 1)
    assert len({row["name"] for row in first["rows"] + last["rows"]}) == 101
    assert [row["name"] for row in page.get("runs?search=042+batch")["rows"]] == ["batch-042"]
    assert page.request("GET", "/api/runs?page=two").status == 400

    ns.delete("lonely")
    eventually(lambda: page.get("runs")["total"] == 101, "the deleted run to leave the list")


def test_an_answer_counts_only_for_the_gate_and_the_run_that_were_seen(ns, page):
    gates = [{"name": name, "waitForDecision": {}} for name in ("first", "second")]
    ns.run("gates", *gates)
    ns.until("gates", phase="WaitingForSignal")
    seen = page.get("runs/gates")
    for data in ("[1]", "null", "{nope", '{"a": NaN}'):
        assert page.act(seen, "approve", data).status == 409, data
    assert page.request("POST", "/api/runs/gates/approve", "{").status == 400
    assert page.act(seen, "retry").status == 409
    assert page.act(seen, "approve").status == 200

    ns.until("gates", phase="WaitingForSignal", step="second")
    assert "moved on" in page.act(seen, "approve").text
    assert len(ns.list(Signal)) == 1

    ns.delete("gates")
    ns.gone("gates")
    ns.run("gates", *gates)
    ns.until("gates", phase="WaitingForSignal")
    assert "moved on" in page.act(seen, "cancel").text


def test_a_large_state_is_read_and_cut(ns, page):
    ns.worker.on("fill", {"a": 2**53 + 1, "text": "x" * 400_000})
    ns.run("large", {"handler": "fill"})
    assert "stateRef" in ns.until("large", phase="Completed")
    state = page.get("runs/large/state")
    assert state["cut"] and state["length"] > 400_000 and len(state["text"]) == 100_000
    assert '"a": 9007199254740993' in state["text"]


def test_an_outage_is_reported_and_the_list_goes_on_after_it():
    with Cluster() as cluster, serving("default", cluster.kubeconfig) as page:
        version = page.get("changes?after=-1")["version"]
        cluster.kill("apiserver")
        assert "cannot reach the cluster" in page.request("GET", f"/api/changes?after={version}").text
        cluster.restart("apiserver")
        Namespace(cluster, connect(cluster), "default", None).run("later", {"delay": "1h"})
        eventually(lambda: page.get("runs")["total"] == 1, "the new run to be listed")


def test_the_wheel_holds_every_static_file(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        shipped = set(wheel.namelist())
    source = ROOT / "operator"
    assert {str(path.relative_to(source)) for path in source.glob("latchwork/ui/static/**/*.*")} <= shipped
    assert "latchwork/ui/static/vendor/dagre.esm.js.LEGAL.txt" in shipped
