"""Graphs and blocks on a real API server. tests/engine has their rules, case by case."""

from support.worker import failure


def test_a_graph_fails_across_a_restart_and_a_retry_does_what_is_unfinished(ns, worker, operator_down):
    worker.on("build", {"image": "v1"})
    worker.on("ship", {})
    ns.run(
        "run",
        {"name": "build", "handler": "build"},
        {"name": "test", "handler": "test", "retry": {"attempts": 1}},
        {"name": "scan", "needs": ["build"], "handler": "scan", "resultKey": "scan"},
        {"name": "legal", "needs": [], "waitForWorkflow": {"name": "legal"}},
        {"needs": ["test", "scan", "legal"], "handler": "ship"},
    )
    scan = worker.open_call("scan")
    worker.open_call("test").answer(failure("a test is red"))
    ns.saying("run", "failing")
    with operator_down():
        scan.wait_for_hang_up()
    worker.open_call("scan").answer({"clean": True})
    assert ns.failed("run", "StepFailed")["state"] == {"image": "v1", "scan": {"clean": True}}

    ns.retry("run")
    ns.run("legal", {"set": {"cleared": True}})
    worker.open_call("test").answer({"passed": True})
    ns.completed("run")
    assert [call.state for call in worker.calls("test")] == [{"image": "v1"}] * 2
    assert worker.calls("ship")[0].state == {"image": "v1", "passed": True, "scan": {"clean": True}, "cleared": True}
    assert len({call.body["idempotencyKey"] for call in worker.calls()}) == 4


def test_items_go_on_after_a_restart_and_are_undone_with_their_own_state(ns, worker, operator_down):
    worker.on("push", {"pushed": True})
    worker.on("undo", {})
    steps = [{"handler": "push", "compensate": {"handler": "undo"}}, {"waitForWorkflow": {"nameFrom": "region"}}]
    each = {"itemsFrom": "regions", "block": "deploy", "input": {"region": "item + '-' + string(index)"}}
    ns.run("run", {"forEach": each}, blocks=[{"name": "deploy", "steps": steps}], input={"regions": ["eu", "us"]})
    ns.parked("run", "eu-0", "us-1")
    with operator_down():
        ns.cancel("run")
    ns.until("run", phase="Cancelled")
    undone = sorted((call.body["item"], call.state["region"], call.state["pushed"]) for call in worker.calls("undo"))
    assert (undone, len(worker.calls("push"))) == ([("eu", "eu-0", True), ("us", "us-1", True)], 2)


def test_runs_can_be_listed_by_root_and_by_template(ns):
    ns.template("leaf", {"set": {}}, inputs={"at": {"type": "integer"}})
    start = {"templateName": "leaf", "itemsFrom": "items", "groupKey": "g"}
    start["input"] = {"at": "size(lists.range(3000).filter(n, n < index))"}
    wait = {"groupKey": "g", "mode": "Quorum", "quorum": "100%"}
    ns.run("run", {"startWorkflows": start}, {"waitForWorkflowGroup": wait}, input={"items": [0] * 4})
    ns.completed("run")
    by_template = ns.kubectl("get", "lw", "-o", "name", "--field-selector", "status.template.name=leaf").split()
    assert by_template == ns.kubectl("get", "lw", "-o", "name", "-l", "latchwork.dev/root=run").split()
    assert len(by_template) == 4
    ns.create("direct", {"templateName": "leaf", "input": {"at": 0}})
    listed = ns.kubectl("get", "lw", "-o", "name", "--field-selector", "spec.templateName=leaf")
    assert listed.split() == ["workflow.latchwork.dev/direct"]
