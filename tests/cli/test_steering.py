import json

from support import accounts
from support.commands import only_line
from support.waiting import eventually


def test_signals_and_decisions_carry_their_data(cli, ns):
    ns.run("w", {"waitForSignal": {"name": "go"}}, {"name": "gate", "waitForDecision": {"onReject": "Continue"}})
    assert cli("signal", "w", "go", "--input", "-", stdin="n: 1") == "sent go to w\n"
    ns.until("w", phase="WaitingForSignal", step="gate")
    assert "no step gaet" in only_line(cli.attempt("reject", "w", "--step", "gaet"))
    sent = json.loads(cli("reject", "w", "--step", "gate", "--set", "note=no", "-o", "json"))
    address = {"workflowName": "w", "workflowId": ns.get("w")["metadata"]["uid"], "step": "gate", "visit": "2.0"}
    assert sent["spec"] == address | {"name": "rejected", "data": {"note": "no"}, "by": "admin"}
    decision = {"outcome": "rejected", "data": {"note": "no"}, "by": "admin"}
    assert ns.completed("w") == {"signal": {"n": 1}, "decision": decision}
    late = only_line(cli.attempt("approve", "w"))
    assert "Completed" in late and "rejected by admin" in late


def test_someone_who_may_only_signal_can_approve(cli, ns):
    ns.kubectl("create", "serviceaccount", "approver")
    accounts.grant(ns, "approver", "create", "workflowsignals")
    ns.run("w", {"waitForDecision": {}})
    cli("approve", "w", "-n", ns.name, "--kubeconfig", accounts.kubeconfig(ns, "approver", cli.folder))
    by = f"system:serviceaccount:{ns.name}:approver"
    assert ns.completed("w")["decision"] == {"outcome": "approved", "data": {}, "by": by}


def test_suspend_resume_and_cancel(cli, ns):
    ns.run("w", {"delay": "1h"})
    assert cli("resume", "w") == "w is not suspended\n"
    cli("suspend", "w")
    ns.until("w", phase="Suspended")
    cli("resume", "w")
    ns.until("w", phase="Delayed")
    assert "only a Failed run" in only_line(cli.attempt("retry", "w"))
    cli("cancel", "w")
    ns.until("w", phase="Cancelled")
    assert "nothing to suspend" in only_line(cli.attempt("suspend", "w"))


def test_a_failed_run_can_be_retried_even_after_a_late_cancel(cli, ns):
    ns.hold("w")
    ns.fail("w")
    assert cli("cancel", "w") == "w is already Failed\n"
    assert cli("retry", "w") == "retrying w\n"
    assert ns.finish("w", {"a": 1}) == {"a": 1}


def test_retry_tree_takes_the_dependency_first(cli, ns):
    ns.hold("source")
    ns.run("waiter", {"waitForWorkflow": {"name": "source"}})
    ns.fail("source")
    ns.failed("waiter", "DependencyFailed")
    assert cli("retry", "waiter", "--tree") == "retrying source\nretrying waiter\n"
    eventually(lambda: ns.status("waiter").get("waitingFor") == ["source"], "the wait to begin again")
    ns.finish("source", {"a": 1})
    assert ns.completed("waiter") == {"a": 1}


def test_cancel_tree_reaches_what_the_run_started(cli, ns):
    ns.template("t", {"delay": "1h"})
    ns.run("w", {"startWorkflows": {"itemsFrom": "all", "templateName": "t"}}, {"delay": "1h"}, input={"all": [1, 2]})
    names = eventually(lambda: len(ns.names()) == 3 and ns.names(), "the children")
    changes = json.loads(cli("cancel", "w", "--tree", "-o", "json"))
    assert changes[0]["name"] == "w"
    assert [ns.ended(name)["phase"] for name in names] == ["Cancelled"] * 3
