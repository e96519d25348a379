"""Records runs in every parked and in-flight condition: `PYTHONPATH=tests python tests/stored/record.py FOLDER`.

A released recording is never made again, since it stands for what a release has left in users' clusters. A new
checkpoint format gets a new folder. The handler `done` has answered by the time of the recording, and `open` has not.
"""

import json
import sys
from pathlib import Path

from latchwork.local.cluster import Cluster
from support.commands import latchwork
from support.jobs import JOB, request_of
from support.large import KIB
from support.namespace import Group, Namespace, Queue, Trigger, connect, manifest
from support.signals import send
from support.waiting import eventually
from support.worker import HOLD, Reply, WorkerServer

DONE, OPEN = {"handler": "done"}, {"handler": "open"}
TIMER = "20s"
# A restore keeps a timer's instant. These limits are for an attempt that must still be open when the recording is old.
AGELESS = {"timeout": "36500d", "queueTimeout": "36500d"}
# Keeps the operator from carrying out what it has decided and stored.
HELD_BACK = """
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: held-back}
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [latchwork.dev], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: ["*"]}
      - {apiGroups: [latchwork.dev], apiVersions: ["*"], operations: [UPDATE], resources: [workflows/status]}
  validations:
    - reason: Forbidden
      expression: >-
        request.?subResource.orValue('') == 'status'
        ? !(object.metadata.name == 'extended' && object.status.?message.orValue('').startsWith('2 of'))
        : !object.metadata.name.matches(request.operation == 'CREATE'
        ? '^(unborn-child-|unborn-group-|part-created-.*-[23]$|starting-|firing-|probe)' : '^stopping-')
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: held-back}
spec: {policyName: held-back, validationActions: [Deny]}
"""


def wait_for(name, **fields):
    return {"waitForWorkflow": {"name": name, **fields}}


def signal(name, key="signal"):
    return {"waitForSignal": {"name": name, "resultKey": key}}


def checkpoint(status):
    return json.loads(status.get("checkpoint", "{}"))


def frame_state(status):
    return checkpoint(status).get("frames", [{}])[0].get("state", {})


def waits(ns):
    ns.run("finished", DONE, {"set": {"nothing": None}})
    ns.create("in-flight", {"steps": [DONE, OPEN]}, labels={"pick": "yes"})
    ns.run("deleted", {"set": {"from": "deleted"}})
    ns.completed("finished"), ns.completed("deleted")
    ns.run("one", DONE, wait_for("in-flight", resultKey="r"))
    both = {"names": ["finished", "deleted", "in-flight"], "resultKey": "r", "keys": ["from", "open"]}
    ns.run("all", {"waitForWorkflows": both})
    ns.run("any", {"waitForWorkflows": {"names": ["in-flight", "never"], "mode": "Any", "resultKey": "r"}})
    ns.run("missing", DONE, wait_for("later"))
    selector = {"selector": {"matchLabels": {"pick": "yes"}}, "size": 2, "since": "1h", "resultKey": "r"}
    ns.run("selector", {"waitForWorkflows": selector | {"keys": ["open", "later"]}})
    ns.apply({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "export"}, "data": {"stage": "begun"}})
    resource = {"apiVersion": "v1", "kind": "ConfigMap", "name": "export", "until": "object.data.stage == 'done'"}
    ns.run("resource", DONE, {"waitForResource": resource})
    ns.run("no-template", templateName="later")
    ns.parked("all", "in-flight")
    ns.delete("deleted")
    ns.until("all", lambda status: frame_state(status).get("kept"))
    for name in ("one", "any", "missing", "selector"):
        ns.until(name, phase="WaitingForWorkflows")
    ns.until("resource", lambda status: "uid" in frame_state(status))
    ns.until("no-template", reason="TemplateNotFound")


def signals(ns):
    ns.run("signals", signal("go", "first"), DONE, signal("open", "gate"), signal("go", "second"))
    send(ns, "signals", "go", n=1)
    ns.until("signals", waitingFor=["open"])
    send(ns, "signals", "go", n=2)
    send(ns, "later", "early", n=3)
    ns.run("decision", {"waitForDecision": {"resultKey": "first"}}, {"handler": "gate"}, {"waitForDecision": {}})
    send(ns, "decision", "approved")
    gate = ns.worker.open_call("gate")
    send(ns, "decision", "approved", stale=True)
    gate.answer({})
    ns.until("decision", phase="WaitingForSignal", progress="2/3")


def fan_outs(ns):
    sizes = [200 * KIB] * 3 + [20 * KIB, 1, 2, 3, 4]
    ns.worker.on("item", lambda call: {"text": "x" * call.body["item"]} if call.body["index"] < 5 else HOLD)
    each = {"forEach": {"itemsFrom": "sizes", "handler": "item", "parallelism": 1}}
    ns.run("for-each", each, input={"sizes": sizes})
    ns.run("parallel", {"parallel": [DONE, OPEN]})
    ns.worker.on("grow", {"text": "y" * 300 * KIB})
    ns.run("large", {"handler": "grow"}, wait_for("in-flight"))
    ns.run("large-result", {"handler": "grow"})
    ns.run("large-waiter", wait_for("in-flight"), wait_for("large-result"))
    ns.worker.on("round", lambda call: {"n": call.state["n"] + 1} if call.state["n"] < 2 else HOLD)
    ns.run("loop", {"handler": "round"}, {"repeat": {"backTo": "round", "until": "state.n == 4"}}, input={"n": 0})
    ns.worker.open_call("item", index=5), ns.worker.open_call("round")
    ns.saying("parallel", "1 of 2"), ns.parked("large", "in-flight"), ns.ended("large-result")


def children(ns):
    ns.template("child", DONE, OPEN)
    start = {"startWorkflows": {"templateName": "child", "itemsFrom": "xs", "groupKey": "g"}}
    join = {"waitForWorkflowGroup": {"groupKey": "g", "resultKey": "r", "keys": ["item", "open"]}}
    ns.run("part-created", {"handler": "grow"}, start, join, input={"xs": [0, 1, 2, 3]})
    ns.run("unborn-group", start, join, input={"xs": [0]})
    for name in ("parent", "unborn-child", "stopping"):
        ns.run(name, {"runWorkflow": {"templateName": "child"}})
    ns.group("group", [0, 1, 2], DONE, OPEN, parallelism=1)
    ns.run("group-waiter", {"waitForWorkflowGroup": {"name": "group", "resultKey": "r", "keys": ["item"]}})
    for name in ("parent", "stopping", "part-created", "group-waiter"):
        ns.until(name, phase="WaitingForWorkflows")
    ns.cancel("stopping")
    ns.until("stopping", lambda status: checkpoint(status).get("section") == "stopping")
    ns.saying("unborn-child", "held-back"), ns.saying("unborn-group", "held-back")
    ns.until("group", kind=Group, active=1)


def endings(ns):
    ns.worker.on("refuse", Reply(500, {"error": "made to fail"}))
    undone = [DONE | {"name": "a", "compensate": OPEN}, DONE | {"name": "b", "compensate": DONE}, {"fail": "no"}]
    ns.run("compensating", *undone, compensateOnFailure=True)
    ns.run("in-finally", DONE, **{"finally": [DONE, OPEN]})
    ns.run(
        "failed",
        DONE,
        {"parallel": [DONE, {"handler": "refuse", "retry": {"attempts": 2}}]},
        **{"finally": [{"set": {}}]},
    )
    ns.run("suspended", DONE, wait_for("in-flight"))
    ns.run("cancelled", DONE, wait_for("never"))
    ns.parked("suspended", "in-flight"), ns.parked("cancelled", "never")
    ns.suspend("suspended"), ns.cancel("cancelled")
    ns.until("suspended", phase="Suspended"), ns.ended("cancelled"), ns.failed("failed", "StepFailed")


def since_format_2(ns):
    """The second result of `extended` is only in a chunk that extends its log."""
    ns.worker.on("entry", lambda call: {"n": call.body["item"]} if call.body["index"] < 2 else HOLD)
    each = {"forEach": {"itemsFrom": "xs", "handler": "entry", "parallelism": 1}}
    ns.run("extended", each, input={"xs": [0, 1, 2], "pad": "z" * 30 * KIB})
    undo = {"handler": "refuse", "retry": {"attempts": 1}}
    ns.run("undo-failed", DONE | {"compensate": undo}, {"fail": "no"}, compensateOnFailure=True)
    ns.group("sharing", [0, 1], DONE, OPEN, input={"pad": "z" * 30 * KIB})
    ns.worker.open_call("entry", index=2), ns.ended("undo-failed"), ns.until("sharing", kind=Group, active=2)


def graphs(ns):
    steps = [DONE | {"name": "a"}, OPEN | {"name": "b", "needs": ["a"]}]
    steps += [wait_for("in-flight", resultKey="r") | {"name": "c", "needs": []}]
    steps += [{"name": "d", "needs": [], "set": {"sibling": True}}, {"handler": "join", "needs": ["b", "c"]}]
    ns.run("graph", *steps)
    blocks = [{"name": "pair", "steps": [DONE, OPEN]}]
    ns.run("block", {"block": "pair", "input": {"given": "1"}, "resultKey": "r"}, blocks=blocks)
    # In `items`, one item has completed, one has failed and one is open. `failed-item` has ended over its only item.
    replies = [{"checked": True}, Reply(500, {"error": "made to fail"}), HOLD]
    ns.worker.on("check", lambda call: replies[call.body["index"]])
    for name, handler, items, rule in (
        ("items", "check", [0, 1, 2], {"mode": "Quorum", "quorum": 2}),
        ("failed-item", "refuse", [0], {}),
    ):
        blocks = [{"name": "each", "steps": [DONE, {"handler": handler, "retry": {"attempts": 1}} | AGELESS]}]
        ns.run(name, {"forEach": {"itemsFrom": "xs", "block": "each"} | rule}, input={"xs": items}, blocks=blocks)
    ns.worker.open_call("open", "graph"), ns.worker.open_call("open", "block"), ns.worker.open_call("check", index=2)
    ns.until("graph", waitingFor=["in-flight"]), ns.saying("items", "1 of 3 items done, 1 failed")
    ns.failed("failed-item", "StepFailed")


def queues(ns):
    ns.create("runs", {"concurrency": 1}, Queue)
    ns.create("calls", {"concurrency": 1, "rate": {"count": 100, "per": "1h"}}, Queue)
    ns.run("holding-run", DONE, OPEN, queue={"name": "runs", "priority": -1})
    ns.run("holding-action", OPEN | AGELESS | {"queue": {"name": "calls", "key": "run.name", "priority": -1}})
    ns.worker.open_call("open", "holding-run"), ns.worker.open_call("open", "holding-action")
    ns.run("queued-run", OPEN, queue={"name": "runs"})
    each = {"itemsFrom": "xs", **OPEN, "queue": {"name": "calls", "key": "item"}}
    ns.run("queued-items", {"forEach": each}, input={"xs": [0, 1]})
    ns.until("runs", kind=Queue, waiting=1), ns.until("calls", kind=Queue, waiting=2)


def spending(ns):
    """`spender` has paid for a call of its own, for a 202, and through two children, of which one is deleted."""
    cost = {"Latchwork-Spent": "usd=0.1"}
    ns.worker.on("pay", Reply(202, {}, cost), Reply(200, {}, cost))
    ns.template("payer", {"handler": "pay"})
    children = [{"name": name, "runWorkflow": {"templateName": "payer"}} for name in ("gone", "kept")]
    ns.run("spender", {"handler": "pay"}, *children, OPEN, DONE, budget={"usd": 0.5})
    ns.worker.open_call("open", "spender")
    ns.delete(next(name for name in ns.names() if name.startswith("spender-gone")))
    ns.until("spender", lambda status: "spent_deleted" in checkpoint(status), spent={"usd": "0.4"})


def triggers(ns):
    """`fired` has dealt with the end of `upstream`, and `firing` has stored it and has yet to create its run."""
    spec = {"after": {"selector": {"matchLabels": {"upstream": "yes"}}}, "resultKey": "r"}
    for name in ("fired", "firing"):
        ns.create(name, spec | {"workflow": {"spec": {"steps": [DONE]}}}, Trigger)
        ns.until(name, lambda status: "checkpoint" in status, kind=Trigger)
    ns.create("upstream", {"steps": [DONE]}, labels={"upstream": "yes"})
    ns.until("firing", lambda status: "held-back" in status.get("message", ""), kind=Trigger)
    ns.completed(ns.until("fired", lambda status: "lastRun" in status, kind=Trigger)["lastRun"])


def schedules(ns):
    for name in ("yearly", "starting"):
        spec = {
            "schedule": "@yearly",
            "nameFormat": "%Y",
            "suspend": True,
            "workflow": {"spec": {"steps": [DONE, OPEN]}},
        }
        ns.apply(manifest(name, spec) | {"kind": "CronWorkflow"})
    ns.cluster.kill("operator")
    missed = '[{"op": "add", "path": "/status", "value": {"lastScheduleTime": "2020-01-01T00:00:00Z"}}]'
    for name in ("yearly", "starting"):
        ns.kubectl("patch", "lwc", name, "--subresource=status", "--type=json", "-p", missed)
        ns.kubectl("patch", "lwc", name, "--type=merge", "-p", '{"spec": {"suspend": false}}')
    ns.cluster.restart("operator")
    eventually(lambda: "held-back" in ns.kubectl("get", "lwc", "starting"), "a tick that cannot start")


def timers(ns):
    ns.run("delay", DONE, {"delay": TIMER})
    ns.run("back-off", {"handler": "refuse", "retry": {"backoff": TIMER}})
    quorum = {"names": ["finished", "never"], "mode": "Quorum", "quorum": 1, "gracePeriod": TIMER, "resultKey": "r"}
    ns.run("grace", {"waitForWorkflows": quorum})
    ns.until("delay", phase="Delayed"), ns.saying("back-off", "backing off"), ns.saying("grace", "grace period")


def record(folder):
    with WorkerServer().running() as server, Cluster() as cluster:
        cluster.start_operator(server.url_pattern, "--watch=v1/configmaps")
        ns = Namespace(cluster, connect(cluster), "recorded", server.workers["recorded"])
        ns.worker.on("done", {"done": True})
        ns.kubectl("apply", "-f", "-", stdin=HELD_BACK)
        probe = json.dumps(manifest("probe", {"steps": [DONE]}))
        eventually(
            lambda: ns.try_kubectl("create", "--dry-run=server", "-f", "-", stdin=probe).returncode, "the policy"
        )
        for part in (schedules, waits, signals, fan_outs, children, endings, since_format_2, graphs):
            part(ns)
        for part in (queues, spending, triggers):
            part(ns)
        ns.run("job", DONE, {"job": JOB} | AGELESS)
        job = {"run": "job", "handler": "job", "key": request_of(ns, "job")["idempotencyKey"], "open": True}
        timers(ns)
        calls = [
            {"run": call.run, "handler": call.handler, "key": call.body["idempotencyKey"], "open": call.is_open}
            for call in ns.worker.calls()
        ]
        cluster.kill("operator")
        ns.run("not-begun", OPEN)
        saved = latchwork("backup", "-n", ns.name, KUBECONFIG=cluster.kubeconfig)
        assert saved.returncode == 0, saved.stderr
    folder.mkdir()
    (folder / "objects.json").write_text(saved.stdout)
    (folder / "calls.json").write_text("[\n" + ",\n".join(map(json.dumps, [*calls, job])) + "\n]\n")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
