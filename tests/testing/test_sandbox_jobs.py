"""A handler stands in for each job, and what the operator would check before the Job is still checked."""

import pytest

import latchwork
from latchwork.testing import Sandbox
from support.namespace import manifest

worker = latchwork.Worker()


@worker.handler
def describe(state):
    return {"result": state["printed"]}


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"tag": "v1", "printed": "text"}, "Completed"),
        ({"tag": "not a tag", "printed": "text"}, "ExpressionError"),
        ({"tag": "v1", "printed": 7}, "InvalidOutput"),
    ],
)
def test_a_pipeline_runs_without_a_cluster(given, reason):
    job = {"script": "git describe", "imageTag": "state.tag", "vars": {"RUN": "run.name"}, "output": "Text"}
    settings = {"jobDefaults": {"container": {"image": "git"}}, "workspace": {"size": "1Gi"}}
    with Sandbox(worker) as box:
        box.apply(manifest("w", {"steps": [{"name": "describe", "job": job}], "input": given} | settings))
        assert box.status("w").reason == reason


def test_text_is_stored_as_a_string_under_the_result_key():
    step = {"name": "describe", "job": {"container": {"image": "git"}, "output": "Text"}, "resultKey": "version"}
    with Sandbox(worker) as box:
        box.apply(manifest("w", {"steps": [step], "input": {"printed": "007"}}))
        assert box.result("w") == {"printed": "007", "version": "007"}
