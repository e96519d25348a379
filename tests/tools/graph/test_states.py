"""How the graph shows runs that stop, are stopped, compensate or have several steps open."""

import json
from dataclasses import replace

from latchwork.api.names import WORKFLOWS
from latchwork.client.addressing import Signal
from latchwork.client.signalling import send_by_name
from latchwork.model.checkpoint.frame import NO_SUMMARY, Frame, Summary
from latchwork.model.checkpoint.status import run_status
from latchwork.model.family import member_states
from latchwork.model.views.stored_run import StoredRun
from latchwork.tools.graph import load_graph, retry_tree
from latchwork.ui.run_detail import describe
from support.waiting import eventually
from support.worker import failure

FOREVER = {"name": "nap", "delay": "24h"}
CHILD = {"name": "sub", "runWorkflow": {"templateName": "leaf"}}


def child_of(ns, parent):
    return eventually(lambda: [name for name in ns.names() if name != parent], "the child")[0]


def rewrite_frames(ns, name, change):
    """Stores other frames in a parked run. The operator must be down."""
    run = StoredRun.of_body(ns.get(name))
    run.record.frames = tuple(change(run.record.frames[0]))
    patch = [{"op": "replace", "path": "/status", "value": run_status(run.record, run.snapshot.created)}]
    ns.kubectl("patch", WORKFLOWS, name, "--subresource=status", "--type=json", "-p", json.dumps(patch))


def test_a_stopping_run_names_its_child_and_the_child_names_who_stopped_it(ns, call, why):
    ns.template("leaf", FOREVER, **{"finally": [{"name": "tidy", "waitForSignal": {"name": "done"}}]})
    ns.run("top", CHILD)
    child = child_of(ns, "top")
    ns.until(child, phase="Delayed")
    ns.kubectl("patch", WORKFLOWS, "top", "--type=merge", "-p", '{"spec": {"cancel": true}}')
    expected = f"top is stopping {child}, which waits at step tidy for the signal done"
    eventually(lambda: why("top") == expected, lambda: why("top"))
    call(send_by_name, child, Signal("done"))
    ns.until("top", phase="Cancelled")
    assert why(child) == f"{child} was stopped at step nap by top (it was cancelled)"


def test_retry_tree_leaves_a_stopped_child_to_its_parent(ns, call):
    ns.template("leaf", FOREVER)
    ns.run("top", CHILD | {"timeout": "2s"})
    ns.failed("top", "Timeout")
    child = child_of(ns, "top")
    assert [cause.advice for cause in call(load_graph, "top").causes] == [f"latchwork retry -n {ns.name} top"]
    assert [(change.name, change.done) for change in call(retry_tree, "top")] == [("top", True)]
    eventually(lambda: StoredRun.of_body(ns.get(child)).record.retries == 1, "the child to come back")


def test_a_failed_compensation_is_a_cause_and_can_be_retried(ns, worker, call):
    worker.on("book", {})
    worker.on("unbook", failure("not now"))
    ns.run("w", {"handler": "book", "compensate": {"handler": "unbook"}}, FOREVER)
    ns.until("w", phase="Delayed")
    ns.kubectl("patch", WORKFLOWS, "w", "--type=merge", "-p", '{"spec": {"cancel": true}}')
    ns.until("w", phase="Cancelled")
    graph, page = call(load_graph, "w"), call(describe, ns.get("w"))
    assert graph.why == "w was cancelled at step nap, and a compensation failed"
    assert [cause.advice for cause in graph.causes] == [f"latchwork retry -n {ns.name} w"]
    assert (page["actions"], page["retriesCompensations"]) == (["retry"], True)
    worker.on("unbook", {})
    assert [change.done for change in call(retry_tree, "w")] == [True]
    eventually(lambda: call(load_graph, "w").why == "w was cancelled at step nap", lambda: ns.status("w"))
    assert call(describe, ns.get("w"))["actions"] == []


def test_frames_of_other_shapes(ns, operator_down, why, call):
    """The frames are written by hand: none with a summary, one whose dependency is being retried, and several."""
    ns.run("done", {"set": {}})
    ns.run("broken", {"fail": "no"})
    gather = {
        "name": "gather",
        "waitForWorkflows": {"names": ["done", "broken", "absent"], "mode": "Quorum", "quorum": 2},
    }
    ns.run("w", gather, {"name": "work", "handler": "work"}, FOREVER)
    ns.failed("broken", "StepFailed")
    ns.parked("w", "absent")
    ns.saying("w", "Quorum 1/2")
    with operator_down():
        rewrite_frames(ns, "w", lambda frame: [replace(frame, summary=NO_SUMMARY)])
        assert why("w") == "w has 1 of 2: broken failed at step fail (no); absent does not exist"

        states = member_states.pack(bytes([member_states.COMPLETED, member_states.RETRYING, member_states.MISSING]))
        summary = Summary(mode="Quorum", need=2, total=3, succeeded=1, states=states)
        others = [Frame("steps/1", 2, 1, summary=Summary(attempt=2)), Frame("steps/2", 3, 1, parked=True)]
        rewrite_frames(ns, "w", lambda frame: [replace(frame, summary=summary), *others])
        assert why("w") == (
            "w has 3 open steps: step gather has 1 of 2 [broken is about to be retried; absent does not exist]; "
            "step work is running; step nap is delayed"
        )
        timeline = [(row["step"], row["outcome"], row["attempts"]) for row in call(describe, ns.get("w"))["timeline"]]
        assert timeline == [("gather", "WaitingForWorkflows", 0), ("work", "Running", 2), ("nap", "Delayed", 0)]
        ns.delete("w")
