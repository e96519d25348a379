import itertools

import pytest

from latchwork import ConflictError, LatchworkError, WorkflowFailed
from latchwork.api.names import SIGNALS
from latchwork.kube.api import ApiError
from latchwork.testing import Sandbox
from latchwork.testing.store import StoreApi

WAITING = "WaitingForSignal"
DECISION, RELEASE = {"waitForDecision": {}}, {"set": {"released": True}}
IF_APPROVED = {"when": "state.decision.outcome == 'approved'"}
_numbers = itertools.count()


@pytest.fixture
def sandbox():
    with Sandbox() as sandbox:
        yield sandbox


def apply(sandbox, kind, name, spec):
    sandbox.apply({"apiVersion": "latchwork.dev/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": spec})


def start(sandbox, *steps, **spec):
    apply(sandbox, "Workflow", "w", {"steps": list(steps)} | spec)


def send(sandbox, name, **spec):
    apply(sandbox, "WorkflowSignal", f"s{next(_numbers)}", {"workflowName": "w", "name": name} | spec)
    sandbox.advance("1s")


def failure(sandbox):
    with pytest.raises(WorkflowFailed):
        sandbox.result("w")
    return sandbox.status("w")


@pytest.mark.parametrize(
    ("steps", "spec"),
    [
        ([DECISION, RELEASE], {}),
        ([{"waitForDecision": {"onReject": "Fail"}}, RELEASE | IF_APPROVED], {}),
        ([DECISION, RELEASE | {"when": "has(state.decision.data)"}], {}),
        ([DECISION, RELEASE | {"when": "'state.decision.outcome' != ''"}], {}),
        ([{"waitForDecision": {"resultKey": "legal"}}, RELEASE | IF_APPROVED], {}),
        ([DECISION, RELEASE, DECISION, {"set": {}} | IF_APPROVED], {}),
        (
            [DECISION, RELEASE],
            {"finally": [{"set": {}, "when": "has(state.decision) && state.decision.outcome != ''"}]},
        ),
    ],
)
def test_a_rejection_that_no_later_step_reads_fails_the_run(sandbox, steps, spec):
    start(sandbox, *steps, **spec)
    send(sandbox, "rejected", by="ada")
    status = failure(sandbox)
    assert status.reason == "Rejected" and "by ada" in status.message
    assert "released" not in sandbox.state("w")


@pytest.mark.parametrize(
    "steps",
    [
        [{"waitForDecision": {"onReject": "Continue"}}],
        [DECISION, RELEASE | IF_APPROVED],
        [DECISION, RELEASE | {"when": "state['decision'].?outcome.orValue('') == 'approved'"}],
        [DECISION, DECISION | IF_APPROVED],
        [DECISION, {"repeat": {"backTo": "waitForDecision", "until": "state.decision.outcome != ''"}}],
    ],
)
def test_a_rejection_that_the_definition_handles_is_stored(sandbox, steps):
    start(sandbox, *steps)
    send(sandbox, "rejected", by="ada")
    assert sandbox.result("w") == {"decision": {"outcome": "rejected", "data": {}, "by": "ada"}}


@pytest.mark.parametrize("ending", ["rejected", "timeout"])
def test_a_retry_waits_for_a_new_answer(sandbox, ending):
    start(sandbox, DECISION | {"timeout": "1h"})
    send(sandbox, ending)
    failure(sandbox)
    send(sandbox, "approved", data={"n": 1})
    sandbox.retry("w")
    assert sandbox.status("w").phase == WAITING
    send(sandbox, "approved", data={"n": 2})
    assert sandbox.result("w")["decision"]["data"] == {"n": 2}


def test_a_spare_answer_to_a_wait_for_signal_opens_no_decision(sandbox):
    send(sandbox, "approved")
    send(sandbox, "approved")
    start(sandbox, {"waitForSignal": {"name": "approved"}}, DECISION)
    sandbox.advance("1s")
    assert (sandbox.status("w").phase, sandbox.status("w").step) == (WAITING, "waitForDecision")
    send(sandbox, "approved", data={"n": 3})
    assert sandbox.result("w")["decision"]["data"] == {"n": 3}


def test_an_early_answer_goes_to_the_step_that_it_names(sandbox):
    send(sandbox, "approved", step="second", data={"n": 2})
    send(sandbox, "approved", data={"n": 1})
    start(sandbox, {"waitForSignal": {"name": "approved"}}, DECISION | {"name": "second"})
    state = sandbox.result("w")
    assert (state["signal"], state["decision"]["data"]) == ({"n": 1}, {"n": 2})


def test_an_answer_for_another_run_or_visit_is_passed_over(sandbox):
    start(sandbox, DECISION)
    run_id = sandbox.status("w").uid
    send(sandbox, "approved", workflowId="another")
    send(sandbox, "approved", workflowId=run_id, visit="2.0")
    assert sandbox.status("w").phase == WAITING
    send(sandbox, "approved", workflowId=run_id, visit="1.0")
    assert sandbox.status("w").phase == "Completed"


def test_a_second_answer_is_refused_before_and_after_the_first_is_taken(sandbox):
    start(sandbox, DECISION, {"delay": "1h"}, DECISION)
    sandbox.suspend("w")
    sandbox.approve("w", by="ada")
    with pytest.raises(ConflictError, match="already approved by ada"):
        sandbox.reject("w")
    sandbox.resume("w")
    with pytest.raises(ConflictError, match=r"not waiting for an answer.*approved by ada"):
        sandbox.reject("w")
    sandbox.advance("1h")
    sandbox.approve("w", by="bo")
    assert sandbox.result("w")["decision"]["by"] == "bo"


def test_a_retried_gate_takes_another_answer_but_none_before_the_retry(sandbox):
    start(sandbox, DECISION)
    sandbox.reject("w")
    with pytest.raises(ConflictError, match="retry it"):
        sandbox.approve("w")
    sandbox.retry("w")
    sandbox.approve("w")
    assert sandbox.result("w")["decision"]["outcome"] == "approved"


@pytest.mark.parametrize(
    ("gate", "answer", "cause"),
    [
        ({"waitForDecision": {"match": {"role": "lawyer"}}}, {"data": {"role": "cook"}}, '"role":"lawyer"'),
        ({"waitForDecision": {"correlationKey": "draft.id"}}, {"data": {"draft": {"id": 6}}}, '"draft.id":7'),
        ({"waitForSignal": {"name": "rejected"}}, {}, "does not take approved"),
        (DECISION, {"step": "last"}, "at waitForDecision, not at last"),
        (DECISION, {"step": "lost"}, "no step lost"),
    ],
)
def test_an_answer_that_the_open_gate_would_pass_over_is_refused(sandbox, gate, answer, cause):
    start(sandbox, gate, DECISION | {"name": "last"}, input={"draft": {"id": 7}})
    with pytest.raises(LatchworkError, match=cause):
        sandbox.approve("w", **answer)


@pytest.fixture
def refused(monkeypatch):
    """The names of the signals whose binding the API server refuses."""
    names, patch = set(), StoreApi.patch

    async def refusing(self, key, uid, changes):
        if key.kind == SIGNALS and key.name in names:
            raise ApiError(403, "denied by a webhook")
        await patch(self, key, uid, changes)

    monkeypatch.setattr(StoreApi, "patch", refusing)
    return names


def test_a_signal_that_cannot_be_bound_is_reported_and_the_timeout_holds(sandbox, refused):
    refused.add("stuck")
    start(sandbox, DECISION | {"timeout": "1m"})
    apply(sandbox, "WorkflowSignal", "stuck", {"workflowName": "w", "name": "approved"})
    sandbox.advance("30s")
    assert "stuck cannot be bound" in sandbox.status("w").message
    sandbox.advance("31s")
    status = sandbox.status("w")
    assert status.reason == "Timeout" and "denied by a webhook" in status.message


def test_a_signal_that_cannot_be_bound_keeps_its_place_until_it_can(sandbox, refused):
    refused.add("stuck")
    start(sandbox, DECISION)
    apply(sandbox, "WorkflowSignal", "stuck", {"workflowName": "w", "name": "rejected"})
    send(sandbox, "approved")
    sandbox.advance("1m")
    assert sandbox.status("w").phase == WAITING
    refused.clear()
    assert failure(sandbox).reason == "Rejected"
