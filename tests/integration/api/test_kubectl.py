"""How runs read through kubectl."""

import re

import pytest

from support.commands import latchwork
from support.namespace import Group, Template, Workflow, conditions


def test_the_columns_say_what_a_run_waits_for(ns):
    ns.run("editorial", {"waitForWorkflow": {"name": "research"}}, {"handler": "draft"})
    ns.parked("editorial", "research")
    header, row = (re.split(r"\s{2,}", line) for line in ns.kubectl("get", "workflows").splitlines())
    assert header == ["NAME", "PHASE", "PROGRESS", "STEP", "MESSAGE", "AGE"]
    assert row[:4] == ["editorial", "WaitingForWorkflows", "0/2", "waitForWorkflow"]
    assert "research (missing)" in row[4]


def test_short_names_and_the_category(ns):
    ns.template("t", {"set": {"a": 1}})
    ns.group("g", [], templateName="t")
    ns.run("w", templateName="t")
    expected = ["workflow.latchwork.dev/w", "workflowgroup.latchwork.dev/g", "workflowtemplate.latchwork.dev/t"]
    assert ns.kubectl("get", "lw,lwg,lwt", "-o", "name").split() == expected
    assert sorted(ns.kubectl("get", "latchwork", "-o", "name").split()) == expected


def test_the_field_selector_finds_failed_runs(ns):
    ns.run("good", {"set": {"a": 1}})
    ns.run("bad", {"fail": "no"})
    ns.completed("good")
    ns.failed("bad", "StepFailed")
    found = ns.kubectl("get", "workflows", "--field-selector", "status.phase=Failed", "-o", "name")
    assert found.split() == ["workflow.latchwork.dev/bad"]


def test_explain_describes_a_wait(ns):
    text = ns.kubectl("explain", "workflow.spec.steps.waitForWorkflows")
    assert all(field in text for field in ("namesFrom", "quorum", "ifMissing", "cancelRemaining"))
    assert "<no description>" not in text


def undescribed(schema, path):
    for name, field in schema.get("items", schema).get("properties", {}).items():
        if not field.get("description"):
            yield f"{path}.{name}"
        yield from undescribed(field, f"{path}.{name}")


@pytest.mark.parametrize("kind", [Workflow, Group, Template])
def test_every_spec_field_has_a_description(api, kind):
    crd = api.get(
        version="apiextensions.k8s.io/v1", base="/apis", url=f"customresourcedefinitions/{kind.endpoint}.latchwork.dev"
    )
    spec = crd.json()["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]
    assert list(undescribed(spec, "spec")) == []


def test_conditions_follow_the_phase(ns):
    ns.hold("good", "bad", "stopped")
    running = conditions(ns.until("good", phase="Running"))
    assert running["Ready"] == "False"
    assert "True" not in running.values()
    ns.finish("good")
    ns.kubectl("wait", "--for=condition=Ready", "workflow/good")
    good = conditions(ns.status("good"))
    assert good["Finished"] == "True"
    assert good.get("Stalled") != "True"
    ns.cancel("stopped")
    for status in (ns.fail("bad"), ns.until("stopped", phase="Cancelled")):
        assert conditions(status) == {"Ready": "False", "Finished": "True", "Stalled": "True"}
    assert ns.status("stopped")["observedGeneration"] == 2


def test_a_finished_run_tells_its_story(ns, worker):
    worker.on("plan", {})
    ns.run("run", {"name": "first", "handler": "plan"}, {"name": "second", "set": {"a": 1}})
    status = ns.until("run", phase="Completed")
    assert status["progress"] == "2/2"
    assert all(re.fullmatch(r"[\d-]+T[\d:]+\.\d{6}Z", status[key]) for key in ("startedAt", "finishedAt"))
    assert status["startedAt"] < status["finishedAt"]
    assert [{"first", "second"} & {str(v) for v in entry.values()} for entry in status["history"]] == [
        {"first"},
        {"second"},
    ]
    assert "finalizers" not in ns.get("run")["metadata"]


def test_the_printed_crds_fit_a_plain_apply(cluster):
    done = cluster.kubectl("apply", "--dry-run=server", "-f", "-", stdin=latchwork("crds").stdout)
    assert done.returncode == 0, done.stderr
    assert "workflows.latchwork.dev" in done.stdout
