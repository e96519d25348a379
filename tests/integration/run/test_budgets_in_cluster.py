"""Budgets on a real API server: kubectl, the header, the commands, crashes and restores."""

import os
import signal

from support.commands import latchwork, live_processes
from support.namespace import manifest
from support.waiting import eventually
from support.worker import Reply

MEMBERS = (
    {"startWorkflows": {"templateName": "agent", "itemsFrom": "items", "groupKey": "g", "parallelism": 1}},
    {"waitForWorkflowGroup": {"groupKey": "g"}},
)
CHILD = {"runWorkflow": {"templateName": "agent"}}


def paid(spent, status=200, body=None):
    return Reply(status, body or {}, {"Latchwork-Spent": spent})


def command(ns, *words):
    return latchwork(*words, "-n", ns.name, KUBECONFIG=ns.cluster.kubeconfig)


def has_spent(ns, name, **sums):
    eventually(lambda: ns.status(name).get("spent") == sums, lambda: f"{sums} in {ns.status(name)}")


def test_a_tree_is_exact_across_a_crash_and_deletions(ns, worker, operator_down):
    ns.template("agent", {"handler": "think"})
    ns.apply(
        manifest("w", {"steps": [CHILD, CHILD, *MEMBERS], "input": {"items": list(range(4))}, "budget": {"usd": 0.4}})
    )
    for _ in range(3):
        worker.open_call("think").answer(paid("usd=0.1"))
    in_flight = worker.open_call("think")
    has_spent(ns, "w", usd="0.3")
    first, second = (name for name in ns.names() if "agent" in name)
    ns.delete(first)
    eventually(lambda: "spent_deleted" in ns.status("w")["checkpoint"], "the deleted share")
    with operator_down():
        in_flight.wait_for_hang_up()
        ns.delete(second)
        worker.on("think", paid("usd=0.1"))
    ns.failed("w", "BudgetExceeded")
    assert (len(worker.calls()), ns.status("w")["spent"]) == (5, {"usd": "0.4"})
    assert "0.4 of 0.4 usd" in command(ns, "why", "w").stdout
    assert ["Spent:", "0.4", "of", "0.4", "usd"] in map(str.split, command(ns, "get", "w").stdout.splitlines())
    with operator_down():
        ns.kubectl("patch", "workflow", "w", "--type=merge", "-p", '{"spec": {"budget": {"usd": 0.5}}}')
    ns.retry("w")
    has_spent(ns, "w", usd="0.5")
    ns.failed("w", "BudgetExceeded")
    assert len(worker.calls()) == 6


def test_a_child_may_be_deleted_after_a_planned_stop(ns, worker, cluster, operator_down):
    ns.template("agent", {"handler": "think"}, {"delay": "1h"})
    # The sums of a run this large lag by about 2 s.
    ns.run("w", {"runWorkflow": {"templateName": "agent", "inherit": []}}, input={"pad": "x" * 200_000})
    call, pid = worker.open_call("think"), cluster.processes["operator"].pid
    ns.until("w", phase="WaitingForWorkflows")
    call.answer(paid("usd=0.1"))
    has_spent(ns, call.run, usd="0.1")
    os.kill(pid, signal.SIGTERM)
    eventually(lambda: pid not in live_processes(), "the operator to exit")
    with operator_down():
        ns.delete(call.run)
    assert ns.ended("w")["spent"] == {"usd": "0.1"}


def test_every_kind_of_reply_counts_and_a_bad_header_loses_no_result(ns, worker):
    replies = [paid("usd=1", status) for status in (429, 503, 202, 500)]
    worker.on("think", *replies, paid("usd=-1, tokens=9", body={"answer": 42}))
    ns.run("w", {"handler": "think", "retry": {"attempts": 2, "backoff": "1ms"}})
    ns.completed("w")
    status = ns.status("w")
    assert (status["state"], status["spent"]) == ({"answer": 42}, {"usd": "4", "tokens": "9"})
    assert (
        status["spentError"] == "step think: 'usd=-1' in Latchwork-Spent was not counted: an amount cannot be negative"
    )


def test_the_api_server_refuses_a_bad_budget(ns):
    for budget, cause in (({"usd": -1}, "budget.usd"), ({"usd": "5"}, "number"), ({"u sd": 1}, "a unit is a letter")):
        assert cause in ns.refusal(manifest("w", {"steps": [{"set": {}}], "budget": budget}))


def test_a_restore_counts_nothing_twice(ns, worker, new_namespace, tmp_path):
    worker.on("think", paid("usd=1"))
    ns.template("agent", {"handler": "think"})
    ns.run("w", CHILD, CHILD, {"handler": "hold"}, CHILD, budget={"usd": 3})
    worker.open_call("hold")
    has_spent(ns, "w", usd="2")
    file, other = tmp_path / "runs.json", new_namespace()
    file.write_text(command(ns, "backup").stdout)
    done = command(other, "restore", str(file))
    assert done.returncode == 0, done.stderr
    other.worker.open_call("hold").answer(paid("usd=1"))
    other.failed("w", "BudgetExceeded")
    assert (other.status("w")["spent"], other.worker.calls("think")) == ({"usd": "3"}, [])
