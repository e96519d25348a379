"""`delay`, `parallel` and `runWorkflow`"""

from datetime import datetime

from support.waiting import eventually
from support.worker import failure


def test_a_delay_survives_a_restart_without_starting_again(ns, operator_down):
    ns.run("long", {"delay": "1h"})
    before = ns.until("long", phase="Delayed")
    with operator_down():
        ns.run("short", {"delay": "300ms"})
    ns.completed("short")
    [entry] = ns.status("short")["history"]
    waited = datetime.fromisoformat(entry["finishedAt"]) - datetime.fromisoformat(entry["startedAt"])
    assert waited.total_seconds() >= 0.3
    assert ns.status("long") == before


def test_a_timeout_ends_a_delay(ns):
    ns.run("w", {"delay": "1h", "timeout": "100ms"})
    ns.failed("w", "Timeout")


def test_parallel_runs_all_at_once_and_merges_in_list_order(ns, worker):
    ns.run("w", {"parallel": [{"handler": "first"}, {"handler": "second"}]})
    first, second = worker.open_call(handler="first"), worker.open_call(handler="second")
    second.answer({"k": "second", "b": 1})
    ns.saying("w", "1 of 2")
    first.answer({"k": "first", "a": 1})
    assert ns.completed("w") == {"k": "second", "a": 1, "b": 1}


def test_a_retried_parallel_keeps_its_finished_branches(ns, worker):
    ns.run("w", {"parallel": [{"handler": "first"}, {"handler": "second"}]})
    worker.open_call(handler="first").answer({"a": 1})
    ns.saying("w", "1 of 2")
    worker.open_call(handler="second").answer(failure("no quota"))
    assert "no quota" in ns.failed("w", "StepFailed")["message"]
    ns.patch("w", {"spec": {"retryGeneration": 1}})
    worker.open_call(handler="second").answer({"b": 2})
    assert ns.completed("w") == {"a": 1, "b": 2}


def child_of(ns, parent):
    return eventually(lambda: ns.names(selector={"latchwork.dev/parent": parent}), "a child")[0]


def test_run_workflow_hands_down_public_state_and_takes_the_result(ns):
    ns.template("child", {"set": {"made": 1, "_own": 1}})
    step = {"runWorkflow": {"templateName": "child", "resultKey": "r"}}
    ns.run("w", step, input={"a": 1, "_secret": 2, "r": "last round"})
    assert ns.completed("w")["r"] == {"a": 1, "made": 1}


def test_cancelling_the_parent_cancels_its_child(ns):
    ns.template("child", {"delay": "1h"})
    ns.run("w", {"runWorkflow": {"templateName": "child"}})
    child = child_of(ns, "w")
    ns.cancel("w")
    ns.until(child, phase="Cancelled")


def test_a_failed_child_fails_its_parent_and_a_retry_waits_for_the_same_child(ns):
    ns.template("child", {"handler": "hold"})
    ns.run("w", {"runWorkflow": {"templateName": "child"}})
    child = child_of(ns, "w")
    ns.fail(child, "no sources")
    assert "no sources" in ns.failed("w", "DependencyFailed")["message"]
    for name in (child, "w"):
        ns.patch(name, {"spec": {"retryGeneration": 1}})
    ns.finish(child, {"v": 1})
    assert (ns.completed("w"), ns.names()) == ({"v": 1}, ["w", child])


def test_a_parent_says_which_template_its_child_lacks(ns):
    ns.run("w", {"runWorkflow": {"templateName": "late"}})
    ns.saying("w", "WorkflowTemplate late does not exist")
    ns.template("late", {"set": {"v": 1}})
    assert ns.completed("w") == {"v": 1}


def test_a_syntax_error_at_the_end_of_much_expression_text_fails_before_the_first_step(ns):
    sums = [{"compute": {"n": " + ".join(["1"] * 20 + [str(step)])}} for step in range(100)]
    ns.run("w", {"handler": "hold"}, *sums, {"name": "last", "compute": {"n": "1 +"}})
    status = ns.failed("w", "ExpressionError")
    assert "step last" in status["message"]
    assert "history" not in status


def test_an_expression_can_read_the_error_of_the_step_before(ns):
    ns.run("w", {"fail": "no", "continueOnFailure": True}, {"compute": {"why": "state._error.reason"}})
    assert ns.completed("w")["why"] == "StepFailed"
