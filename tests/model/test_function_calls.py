"""A function's calls are untrusted input."""

import pytest

from latchwork.api.failures import StepFailure
from latchwork.model.functions.calls import parse_step, translate
from latchwork.model.functions.protocol import Call

JOB = {"container": {"image": "busybox"}}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"spec": {"job": JOB}}, "cannot ask for job"),
        ({"kind": "step", "spec": {"job": JOB}}, "cannot ask for job"),
        ({"spec": {"parallel": [{"job": JOB}]}}, "cannot ask for parallel"),
        ({"spec": {"delay": "1s", "compensate": {"job": JOB}}}, "cannot ask for compensate"),
        ({"spec": {"delay": "1s"}, "compensate": {"job": JOB}}, "cannot ask for a job"),
        ({"spec": {"runWorkflow": {"function": "f", "steps": [{"job": JOB}]}}}, "runWorkflow.steps"),
        ({"spec": {"runWorkflow": {"function": "f", "worker": "other.example.com"}}}, "runWorkflow.worker"),
        ({"spec": {"runWorkflow": {}}}, "exactly one of function, templateName"),
        ({"spec": {"startWorkflows": {"function": "f", "inherit": ["a"]}}}, "inherit nothing"),
        ({"spec": {}}, "exactly one kind"),
        ({"spec": {"delay": "soon"}}, "delay"),
        ({"spec": {"waitForSignal": "go"}}, "waitForSignal"),
        ({"spec": {"waitForWorkflows": {"names": ["Not A Name"] * 20}}}, "names[0]"),
        ({"spec": {"waitForSignal": {"name": "go", "match": {"a": "x" * 20_000}}}}, "over the limit"),
        ({"kind": "step", "spec": {"retry": {"attempts": 0}}}, "retry.attempts"),
    ],
)
def test_a_call_that_no_manifest_could_hold_is_refused(fields, cause):
    with pytest.raises(StepFailure) as refusal:
        translate(Call(**{"call": 1, "name": "it", "kind": "manifest"} | fields), "f", "w")
    assert refusal.value.reason == "InvalidDefinition" and cause in refusal.value.message


def test_a_child_that_is_a_function_runs_on_the_same_worker():
    call = Call(call=1, name="it", kind="manifest", spec={"runWorkflow": {"function": "child"}}, input={"a": 1})
    step, state = translate(call, "parent", "w")
    assert parse_step(step).body.definition == {"worker": "w", "steps": [{"function": "child"}]} and state == {"a": 1}
