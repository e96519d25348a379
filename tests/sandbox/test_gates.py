import itertools

import pytest

from latchwork import WorkflowFailed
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
