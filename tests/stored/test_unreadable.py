"""An object that was edited by hand, or written by a newer release, affects only itself and loses nothing."""

import json

import pytest

from latchwork.api.generate.crds import manifests
from latchwork.local.cluster import Cluster
from support.large import KIB, chunk_names, state_seen, wait_for_no_chunks
from support.namespace import API_VERSION, Chunk, Group, Namespace, Workflow, connect, manifest
from support.signals import Signal
from support.waiting import eventually
from support.worker import HOLD

LARGE = {"text": "x" * 300 * KIB}
ORIGIN = "latchwork.dev/origin"
CRON = {"kind": "CronWorkflow"}


def put_status(ns, name, status, kind=Workflow):
    patch = json.dumps([{"op": "add", "path": "/status", "value": status}])
    headers = {"Content-Type": "application/json-patch+json"}
    url = f"{kind.endpoint}/{name}/status"
    reply = ns.api.patch(version=API_VERSION, namespace=ns.name, url=url, data=patch, headers=headers)
    assert reply.ok, reply.text


def annotate(ns, name, annotations, kind=Workflow):
    ns.patch(name, {"metadata": {"annotations": annotations}}, kind)


def without(mapping, *names):
    return {name: value for name, value in mapping.items() if name not in names}


def in_checkpoint(change, keep_sum=True):
    def edit(status):
        saved = change(json.loads(status["checkpoint"]))
        return status | {"checkpoint": json.dumps(saved if keep_sum else without(saved, "sum"), separators=",:")}

    return edit


def let_the_collectors_pass(ns):
    """They have, once an unused chunk and an expired run that came later are gone."""
    ns.create("gone.1.0.0", {"data": "AAAA"}, Chunk)
    ns.run("expired", {"set": {}}, ttlSecondsAfterFinished=1)
    ns.gone("gone.1.0.0", Chunk), ns.gone("expired")


EDITS = {
    "no-json": lambda status: status | {"checkpoint": status["checkpoint"][:40]},
    "no-object": lambda status: status | {"checkpoint": "[1]"},
    "no-checkpoint": lambda status: without(status, "checkpoint"),
    "newer": lambda status: without(status, "state", "stateRef") | {"checkpoint": '{"format":99}'},
    "no-state": lambda status: without(status, "state", "stateRef"),
    "empty-ref": lambda status: status | {"stateRef": {}},
    "no-parts": lambda status: status | {"stateRef": status["stateRef"] | {"parts": []}},
    "odd-parts": lambda status: status | {"stateRef": status["stateRef"] | {"parts": [7]}},
    "no-start": lambda status: without(status, "startedAt"),
    "no-phase": lambda status: without(status, "phase"),
    "phase": lambda status: status | {"phase": "Running" if status["phase"] == "Completed" else "Completed"},
    "id": in_checkpoint(lambda saved: saved | {"id": "another"}),
    "memo": in_checkpoint(lambda saved: saved | {"memo": {"slots": 3}}),
    "values": in_checkpoint(lambda saved: saved | {"values": {}}),
    "odd-values": in_checkpoint(lambda saved: saved | {"values": {"a": {"inline": 3}}}, keep_sum=False),
}
# These say nothing against a finished run's result.
OF_UNFINISHED = {
    "field": in_checkpoint(lambda saved: saved | {"lease": 1}, keep_sum=False),
    "type": in_checkpoint(lambda saved: saved | {"index": "1"}, keep_sum=False),
}


@pytest.mark.parametrize("finished", [False, True], ids=["in-flight", "finished"])
def test_an_edited_status_is_kept_and_goes_on_once_mended(ns, worker, operator_down, finished):
    edits = EDITS if finished else EDITS | OF_UNFINISHED
    worker.on("make", LARGE)
    worker.on("item", lambda call: {"n": call.body["item"]} if finished or call.body["index"] == 0 else HOLD)
    each = {"forEach": {"itemsFrom": "xs", "handler": "item", "keys": []}}
    for name in edits:
        ns.run(name, {"handler": "make"}, each, input={"xs": [1, 2]})
    good = {name: ns.ended(name) if finished else ns.saying(name, "1 of 2") for name in edits}
    chunks, edited = chunk_names(ns), {name: edit(good[name]) for name, edit in edits.items()}
    with operator_down():
        for name, status in edited.items():
            put_status(ns, name, status)
            ns.patch(name, {"spec": {"ttlSecondsAfterFinished": 0}})
            ns.run(f"after-{name}", {"waitForWorkflow": {"name": name}}, {"handler": "read"})
        calls = len(worker.calls())
    for name in edits:
        ns.saying(f"after-{name}", f"{name} (unreadable)")
    let_the_collectors_pass(ns)
    assert (chunk_names(ns), len(worker.calls())) == (chunks, calls)
    for name, status in edited.items():
        now = ns.status(name)
        if status.get("phase") == "Completed":
            assert now == status
        else:
            assert now["reason"] == "Unreadable"
            assert without(now, "reason", "message") == {"checkpoint": ""} | without(status, "reason", "message")

    worker.on("item", lambda call: {"n": call.body["item"]})
    for name in edits:
        put_status(ns, name, good[name])
    for name in edits:
        state = state_seen(worker, "read", f"after-{name}")
        assert (state["text"], state["results"]["succeeded"]) == (LARGE["text"], 2)
    assert len(worker.calls("make")) == len([c for c in worker.calls("item") if c.body["index"] == 0]) == len(edits)
    ns.clear()
    wait_for_no_chunks(ns)


def test_a_wiped_status_does_not_run_again(ns, worker, operator_down):
    worker.on("paid", {})
    ns.run("finished", {"handler": "paid"})
    ns.run("parked", {"handler": "paid"}, {"delay": "1h"})
    ns.completed("finished"), ns.until("parked", phase="Delayed")
    for name in ("finished", "parked"):
        put_status(ns, name, {})
        ns.saying(name, "status was lost")
    with operator_down():
        ns.run("w", {"waitForWorkflows": {"names": ["finished", "parked"]}})
    ns.saying("w", "finished (unreadable), parked (unreadable)")
    assert len(worker.calls()) == 2


def test_no_ttl_removes_what_an_unreadable_run_needs(ns, operator_down):
    ns.run("w", {"waitForWorkflow": {"name": "gate"}}, {"waitForWorkflow": {"name": "needed"}})
    good = ns.parked("w", "gate")
    with operator_down():
        put_status(ns, "w", OF_UNFINISHED["field"](good))
        ns.run("needed", {"set": {"v": 1}}, ttlSecondsAfterFinished=0)
    ns.completed("needed")
    let_the_collectors_pass(ns)
    ns.run("gate", {"set": {}})
    put_status(ns, "w", good)
    assert ns.completed("w") == {"v": 1}
    ns.gone("needed")


def test_a_damaged_origin_holds_up_a_member_and_does_not_lose_it(ns, worker, operator_down):
    damage = ["{", '{"by":["x"]}', '{"later":1}', '{"large":{"input":{"parts":3}}}', '{"budgets":[]}', None]
    ns.group("g", list(range(len(damage))), {"handler": "hold"}, input=LARGE)
    worker.wait_for_calls("hold", len(damage))
    members = ns.members("g", len(damage))
    origins = {name: ns.get(name)["metadata"]["annotations"][ORIGIN] for name in members}
    for name, text in zip(members, damage, strict=True):
        annotate(ns, name, {ORIGIN: text})
        ns.until(name, reason="Unreadable")
    with operator_down():
        worker.on("hold", {})
    let_the_collectors_pass(ns)
    ns.until("g", kind=Group, active=len(damage), failed=0)
    assert len(worker.calls()) == len(damage)
    for name, text in origins.items():
        annotate(ns, name, {ORIGIN: text})
    ns.until("g", kind=Group, phase="Completed")
    assert [call.state["text"] for call in worker.calls()] == [LARGE["text"]] * 2 * len(damage)


def test_an_unreadable_group_is_not_an_empty_one(ns, worker):
    ns.template("t", {"handler": "hold"})
    ns.run("p", {"startWorkflows": {"templateName": "t", "itemsFrom": "xs"}}, input={"xs": [LARGE, LARGE]})
    worker.wait_for_calls("hold", 2)
    [group] = ns.names(Group)
    annotate(ns, group, {ORIGIN: "{", "cancel.latchwork.dev/1": "0-" + "9" * 5000}, Group)
    ns.until(group, kind=Group, reason="Unreadable")
    ns.run("w", {"waitForWorkflowGroup": {"name": group}})
    assert len(ns.until("w", phase="WaitingForWorkflows")["waitingFor"]) == 2


def test_a_damaged_binding_is_neither_used_nor_written_over(ns):
    ns.run("w", {"waitForSignal": {"name": "go"}})
    annotations = {"latchwork.dev/bound-to": "a b c d", "latchwork.dev/restored": "x 2027-99-99T00:00:00Z 1"}
    ns.create("odd", {"workflowName": "w", "name": "go", "data": {"n": 1}}, Signal, annotations=annotations)
    ns.create("sound", {"workflowName": "w", "name": "go", "data": {"n": 2}}, Signal)
    assert ns.completed("w") == {"signal": {"n": 2}}
    assert ns.get("odd", Signal)["metadata"]["annotations"] == annotations


def newer_crds():
    for crd in (found := manifests()):
        if crd["metadata"]["name"] in ("workflows.latchwork.dev", "workflowgroups.latchwork.dev"):
            root = crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]
            spec, status = root["spec"], root["status"]
            step = spec["properties"]["steps"]["items"]
            spec.pop("required", None)
            step["properties"]["teleport"] = spec["properties"]["priority"] = {"type": "string"}
            status["properties"]["lease"] = {"type": "string"}
    return [each for each in found if not each["metadata"]["name"].startswith("shape-of-")]


def test_what_only_newer_crds_let_through(worker_server):
    with Cluster(manifests=newer_crds()) as cluster:
        cluster.start_operator(worker_server.url_pattern)
        ns = Namespace(cluster, connect(cluster), "newer", worker_server.workers["newer"])
        ns.run("step", {"handler": "never"}, {"teleport": "x"})
        ns.run("spec", {"handler": "never"}, priority="high")
        ns.group("group", [1], {"teleport": "x"})
        ns.create("no-items", {"steps": [{"handler": "never"}]}, Group)
        ns.template("t", {"set": {}})
        ns.apply(manifest("cron", {"schedule": "@yearly", "workflow": {"spec": {"templateName": "t"}}}) | CRON)
        ns.run("status", {"waitForWorkflow": {"name": "sound"}})
        put_status(ns, "status", ns.parked("status", "sound") | {"lease": "held"})
        eventually(lambda: "the next run" in ns.kubectl("get", "lwc"), "the schedule's status")
        newer = '{"status": {"checkpoint": "{\\"format\\":99}"}}'
        ns.kubectl("patch", "lwc/cron", "--subresource=status", "--type=merge", "-p", newer)

        for name, field in (("step", "teleport"), ("spec", "spec.priority"), ("status", "status.lease")):
            assert field in ns.until(name, reason="Unreadable")["message"]
        for name in ("group", "no-items"):
            ns.until(name, kind=Group, reason="Unreadable")
        eventually(lambda: "format 99" in ns.kubectl("get", "lwc"), "the schedule to be left alone")
        ns.run("sound", {"set": {}})
        ns.completed("sound")
        assert (ns.status("status")["lease"], ns.worker.calls()) == ("held", [])
        cluster.check()
