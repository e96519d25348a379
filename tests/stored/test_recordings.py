"""Every release finishes the runs that an earlier one stored. Neither a recording nor what it must come to changes."""

import json
from pathlib import Path

import pytest

from latchwork import Client, DefinitionError
from support.commands import latchwork
from support.jobs import create_pod, exited, job_of, report, request_of
from support.large import KIB, wait_for_no_chunks
from support.namespace import FINAL_PHASES, Group
from support.signals import Signal
from support.waiting import eventually
from support.worker import HOLD, Reply

DONE, OPEN, LARGE = {"done": True}, {"open": True}, {"text": "y" * 300 * KIB}
BOTH = DONE | OPEN
SIZES = [200 * KIB] * 3 + [20 * KIB, 1, 2, 3, 4]
RESULTS = [{"index": index, "output": {"text": "x" * size}} for index, size in enumerate(SIZES)]
APPROVED = {"outcome": "approved", "data": {}}
STATES = {
    "finished": DONE | {"nothing": None},
    "in-flight": BOTH,
    "not-begun": OPEN,
    "one": DONE | {"r": BOTH},
    "all": {"r": {"finished": {}, "deleted": {"from": "deleted"}, "in-flight": OPEN}},
    "any": {"r": {"in-flight": BOTH}},
    "missing": DONE | {"later": True, "signal": {"n": 3}},
    "selector": {"r": {"in-flight": OPEN, "later": {"later": True}}},
    "resource": DONE,
    "no-template": {"template": True},
    "signals": DONE | {"first": {"n": 1}, "gate": {}, "second": {"n": 2}},
    "for-each": {
        "sizes": SIZES,
        "results": {"total": 8, "succeeded": 8, "failed": 0, "results": RESULTS, "failures": []},
    },
    "parallel": BOTH,
    "large": LARGE | BOTH,
    "large-result": LARGE,
    "large-waiter": LARGE | BOTH,
    "loop": {"n": 4},
    "parent": BOTH,
    "unborn-child": BOTH,
    "in-finally": BOTH,
    "failed": DONE | {"mended": True},
    "suspended": BOTH,
    "delay": DONE,
    "back-off": {"mended": True},
    "grace": {"r": {"finished": DONE | {"nothing": None}}},
}
JOINED = {
    "part-created": [{"item": item} | OPEN for item in range(4)],
    "unborn-group": [{"item": 0} | OPEN],
    "group-waiter": [{"item": item} for item in range(3)],
}


# The runs whose child has yet to be stopped. Format 1 kept that request in an outbox.
STOPPING = {"format-1": "outbox", "format-2": "stopping"}


@pytest.fixture(params=STOPPING)
def recording(request, ns, worker, cluster, worker_server):
    folder = Path(__file__).with_name(request.param)
    worker.on("entry", lambda call: {"n": call.body["item"]})
    worker.on("check", {"checked": True})
    worker.on("join", lambda call: {"joined": sorted(call.state)})
    worker.on("done", DONE)
    worker.on("refuse", {"mended": True})
    worker.on("item", lambda call: {"text": "x" * call.body["item"]})
    worker.on("round", lambda call: {"n": call.state["n"] + 1})
    # The child that is to be stopped must still be at work.
    paid = Reply(200, OPEN, {"Latchwork-Spent": "usd=0.1"})
    worker.on(
        "open",
        lambda call: (
            HOLD if call.run.startswith(f"{STOPPING[folder.name]}-") else paid if call.run == "spender" else OPEN
        ),
    )
    ns.apply({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "export"}, "data": {"stage": "done"}})
    cluster.kill("operator")
    done = latchwork("restore", folder / "objects.json", "-n", ns.name, KUBECONFIG=cluster.kubeconfig)
    cluster.start_operator(worker_server.url_pattern, "--watch=v1/configmaps")
    assert done.returncode == 0, done.stderr
    yield folder
    ns.kubectl("delete", "lwc", "--all")
    cluster.start_operator(worker_server.url_pattern)


def whole_state(ns, name):
    status = ns.until(name, phase="Completed")
    if "stateRef" not in status:
        return status["state"]
    return json.loads(latchwork("state", name, "-n", ns.name, KUBECONFIG=ns.cluster.kubeconfig).stdout)


def finish_what_format_2_added(ns, worker):
    assert [result["output"] for result in whole_state(ns, "extended")["results"]["results"]] == [
        {"n": n} for n in range(3)
    ]
    assert [call.body["index"] for call in worker.calls("entry")] == [2]
    ns.until("sharing", kind=Group, phase="Completed", completed=2)
    for member in ns.names(selector={"latchwork.dev/group": "sharing"}):
        assert whole_state(ns, member)["pad"] == "z" * 30 * KIB
    ns.retry("undo-failed")
    ns.until("undo-failed", lambda status: status.get("message") == "step fail: no", phase="Failed")


def finish_the_graphs(ns):
    assert whole_state(ns, "graph") == BOTH | {"r": BOTH, "sibling": True, "joined": ["done", "open", "r"]}
    assert whole_state(ns, "block") == {"r": BOTH}
    items = whole_state(ns, "items")["results"]
    assert items["results"] == [{"index": index, "output": DONE | {"checked": True}} for index in (0, 2)]
    assert [failure["index"] for failure in items["failures"]] == [1]
    ns.retry("failed-item")
    assert whole_state(ns, "failed-item")["results"]["results"] == [{"index": 0, "output": DONE | {"mended": True}}]


def finish_the_queues(ns, worker):
    assert (whole_state(ns, "holding-run"), whole_state(ns, "queued-run")) == (BOTH, OPEN)
    assert whole_state(ns, "queued-items")["results"]["succeeded"] == 2
    order = [call.run for call in worker.calls("open")]
    assert order.index("holding-run") < order.index("queued-run")
    assert order.index("holding-action") < order.index("queued-items")


def finish_the_spending_and_the_triggers(ns):
    assert ns.failed("spender", "BudgetExceeded")["spent"] == {"usd": "0.5"}
    for trigger in ("fired", "firing"):
        [name] = eventually(lambda label=trigger: ns.names(selector={"latchwork.dev/trigger": label}), "its run")
        assert whole_state(ns, name)["r"] == DONE


def finish_the_job(ns):
    """A backup holds no Job, so the step makes a new one. Returns its idempotency key."""
    request = request_of(ns, "job")
    assert request["state"] == DONE
    report(ns, create_pod(ns, job_of(ns, "job")), "Succeeded", main=exited(0, '{"job": true}'))
    assert whole_state(ns, "job") == DONE | {"job": True}
    return request["idempotencyKey"]


def read_and_fork_what_logged_no_history(ns):
    with Client(ns.name, kubeconfig=ns.cluster.kubeconfig) as client:
        failed = client.get("failed")
        shown = [(step["step"], step["outcome"]) for step in ns.status("failed")["history"]]
        assert [(step.name, step.outcome) for step in failed.history() if step.kind != "branch"] == shown
        if failed.history()[0].output_dropped:
            with pytest.raises(DefinitionError, match="outputs were not kept"):
                failed.fork("done")
        assert failed.fork("parallel", name="forked").result(timeout=30) == STATES["failed"]


def test_a_recording_finishes(ns, worker, recording):
    stopping, is_format_1 = STOPPING[recording.name], recording.name == "format-1"
    ns.template("later", {"set": {"template": True}})
    later = {"steps": [{"waitForSignal": {"name": "early"}}, {"set": {"later": True}}]}
    ns.create("later", later, labels={"pick": "yes"})
    ns.create("open", {"workflowName": "signals", "name": "open"}, Signal)
    ns.create("rejected", {"workflowName": "decision", "name": "rejected"}, Signal)
    assert (ns.status("suspended")["phase"], ns.status("failed")["phase"]) == ("Suspended", "Failed")
    read_and_fork_what_logged_no_history(ns)
    ns.suspend("suspended", False)
    ns.retry("failed")

    for name, state in STATES.items():
        assert whole_state(ns, name) == state, name
    for name, results in JOINED.items():
        assert list(whole_state(ns, name)["r"].values()) == results, name
    assert ns.until("decision", phase="Failed", reason="Rejected")["state"] == {"first": APPROVED}
    ns.until("group", kind=Group, phase="Completed", completed=3)
    job_keys = []
    if not is_format_1:
        finish_what_format_2_added(ns, worker)
        finish_the_graphs(ns)
        finish_the_queues(ns, worker)
        finish_the_spending_and_the_triggers(ns)
        job_keys.append(finish_the_job(ns))
    eventually(lambda: all(run.get("status", {}).get("phase") in FINAL_PHASES for run in ns.list()), "every run to end")
    [child] = ns.names(selector={"latchwork.dev/parent": stopping})
    phases = {run["metadata"]["name"]: run["status"]["phase"] for run in ns.list()}
    unusual = {"compensating": "Failed", "cancelled": "Cancelled", stopping: "Cancelled", child: "Cancelled"}
    unusual |= {"decision": "Failed"} | ({} if is_format_1 else {"undo-failed": "Failed", "spender": "Failed"})
    assert {name: phase for name, phase in phases.items() if phase != "Completed"} == unusual
    for schedule in ("yearly", "starting"):
        assert ns.completed(f"{schedule}-2027") == BOTH | {"_scheduled_at": "2027-01-01T00:00:00+00:00"}

    keys = [call.body["idempotencyKey"] for call in worker.calls()] + job_keys
    recorded = json.loads((recording / "calls.json").read_text())
    assert len(keys) == len(set(keys))
    for call in recorded:
        if not call["run"].startswith(f"{stopping}-"):
            assert (call["key"] in keys) == (call["open"] or call["handler"] == "refuse"), call
    # Nor under another key. The loop and the forEach go on with the handlers that they began with.
    answered = {(call["run"], call["handler"]) for call in recorded if not call["open"]}
    again = {call.handler for call in worker.calls() if (call.run, call.handler) in answered}
    assert again == {"refuse", "round", "item"} | (set() if is_format_1 else {"entry", "check"})
    assert (len(worker.calls("round")), len(worker.calls("item"))) == (2, 3)

    ns.clear()
    wait_for_no_chunks(ns)
