"""Lint, the API server and the schema for editors, on one table of manifests."""

import json

import jsonschema
import pytest

from latchwork.files.manifests import locate_manifests, read_manifests
from latchwork.tools.lint.findings import is_ours, schema_problems
from support.snippets import ROOT

SCHEMA = json.loads((ROOT / "schema/latchwork.json").read_text())
EDITOR = jsonschema.Draft7Validator(SCHEMA)
STEPS = "steps: [{delay: 1s}]"


def manifest(spec=STEPS, kind="Workflow", metadata="name: a", version="latchwork.dev/v1alpha1", rest=""):
    return f"apiVersion: {version}\nkind: {kind}\nmetadata: {{{metadata}}}\nspec: {{{spec}}}\n{rest}"


def step(text):
    return manifest(f"steps: [{{{text}}}]")


def cron(spec="", metadata="name: a", schedule="@daily"):
    return manifest(f"schedule: '{schedule}', workflow: {{spec: {{{STEPS}}}}}, {spec}", "CronWorkflow", metadata)


def trigger(after):
    return manifest(f"after: {{{after}}}, workflow: {{spec: {{{STEPS}}}}}", "WorkflowTrigger")


GOOD = {
    "plain": manifest(),
    "template": manifest(kind="WorkflowTemplate"),
    "group": manifest(f"items: [1, null, {{a: null}}], {STEPS}", "WorkflowGroup"),
    "signal": manifest("workflowName: a, name: approved", "WorkflowSignal"),
    "trigger": trigger("selector: {}"),
    "cron": cron(),
    "cron-longest-names": cron("nameFormat: '%F-%H%M-ab'", f"name: {'a' * 44}"),
    "cron-generated": cron(metadata=f"generateName: {'a' * 39}"),
    "longest-name": manifest(metadata=f"name: {'a' * 63}"),
    "generated": manifest(metadata="generateName: a-"),
    "generated-and-cut": manifest(metadata=f"generateName: {'a' * 80}"),
    "labels": manifest(metadata="name: a, labels: {example.com/A_b: '', c: D.e}, annotations: {Example.com/a: b c}"),
    "null-steps": manifest("steps: null, templateName: t"),
    "null-timestamp": manifest(metadata="name: a, creationTimestamp: null", rest="status: {}"),
    "float-for-integer": step("handler: h, retry: {attempts: 3.0}"),
    "exponent-for-integer": step("handler: h, retry: {attempts: 1e1}"),
    "octal": step("handler: h, retry: {attempts: 0o17}"),
    "yes-for-true": step("delay: 1s, continueOnFailure: yes"),
    "date-for-text": step("fail: 2030-01-01"),
    "time-for-text": step("fail: 12:30"),
    "length-in-characters": step(f"delay: 1s, name: {'é' * 63}"),
    "merge": manifest("steps: [&a {handler: h}, {<<: *a, name: b}]"),
    "number-as-key": step("set: {1: a}"),
}
# An editor marks these, though the API server puts them right.
MENDED = {
    "null-with-default": manifest(f"{STEPS}, worker: null, cancel: null"),
    "null-beside-template": manifest("templateName: t, worker: null"),
    "null-in-map": step("compute: {a: '1', b: null}"),
    "null-label": manifest(metadata="name: a, labels: {a: null}"),
    "empty-namespace": manifest(metadata="name: a, namespace: ''"),
    "empty-name": manifest(metadata="name: '', generateName: a-"),
}
BAD = {
    "version": manifest(version="latchwork.dev/v1"),
    "kind": manifest(kind="Workflows"),
    "no-spec": manifest().partition("spec")[0],
    "long-name": manifest(metadata=f"name: {'a' * 64}"),
    "capital-name": manifest(metadata="name: A"),
    "number-name": manifest(metadata="name: 1"),
    "generated-capital": manifest(metadata="generateName: A-"),
    "generated-dot": manifest(metadata="generateName: a."),
    "number-label": manifest(metadata="name: a, labels: {a: 1}"),
    "label-value": manifest(metadata="name: a, labels: {a: b c}"),
    "boolean-annotation": manifest(metadata="name: a, annotations: {a: true}"),
    "unknown-metadata": manifest(metadata="name: a, label: {a: b}"),
    "unknown-top": manifest(rest="input: {}"),
    "status-of-template": manifest(kind="WorkflowTemplate", rest="status: {}"),
    "unknown-field": step("handler: h, retries: 3"),
    "unknown-null-field": step("handler: h, retries: null"),
    "snake-case": step("delay: 1s, continue_on_failure: true"),
    "no-steps": manifest("steps: []"),
    "null-step": manifest("steps: [null]"),
    "many-steps": manifest(f"steps: [{'{delay: 1s},' * 257}]"),
    "null-required": step("forEach: {handler: h, itemsFrom: null}"),
    "number-duration": step("delay: 5"),
    "word-duration": step("delay: soon"),
    "no-for-text": step("fail: no"),
    "y-for-text": step("delay: 1s, name: y"),
    "true-for-expression": step("delay: 1s, when: true"),
    "text-for-boolean": step("delay: 1s, continueOnFailure: 'true'"),
    "text-for-integer": step("handler: h, retry: {attempts: '3'}"),
    "boolean-for-integer": step("handler: h, retry: {attempts: true}"),
    "fraction": step("handler: h, retry: {attempts: 1.5}"),
    "zero": step("handler: h, retry: {attempts: 0}"),
    "list-for-object": step("set: [1]"),
    "mode": step("waitForWorkflows: {names: [a], mode: any}"),
    "reference": step("waitForWorkflow: {name: a/b/c}"),
    "limit": manifest(f"{STEPS}, limits: {{maxItems: 10001}}"),
    "no-items": manifest(kind="WorkflowGroup"),
    "trigger-phase": trigger("templateName: t, phases: [Running]"),
    "schedule": cron(schedule="* * *"),
    "cron-name": cron(metadata=f"name: {'a' * 45}"),
    "cron-generated-name": cron(metadata=f"generateName: {'a' * 40}"),
}
# Refused by rules that the schema for editors does not have.
BAD_BEYOND_EDITORS = {
    "group-name": manifest(version="latchwork.io/v1alpha1"),
    "no-group": manifest(version="v1alpha1"),
    "no-name": manifest(metadata=""),
    "label-key": manifest(metadata="name: a, labels: {a b: c}"),
    "long-label-key": manifest(metadata=f"name: a, labels: {{{'a' * 64}: c}}"),
    "label-prefix": manifest(metadata="name: a, labels: {Example.com/a: c}"),
    "annotation-key": manifest(metadata="name: a, annotations: {a/b/c: d}"),
    "two-kinds": step("handler: h, delay: 1s"),
    "null-kind": step("set: null"),
    "args-without-action": step("delay: 1s, args: {}"),
    "steps-and-template": manifest(f"{STEPS}, templateName: t"),
    "false-beside-template": manifest("templateName: t, compensateOnFailure: false"),
    "quorum-alone": step("waitForWorkflows: {names: [a], quorum: 1}"),
    "selector-alone": step("waitForWorkflows: {selector: {}}"),
    "in-nothing": step(
        "waitForWorkflows: {size: 1, since: 1h, selector: {matchExpressions: [{key: a, operator: In}]}}"
    ),
    "huge-integer": step("handler: h, retry: {attempts: 1e30}"),
    "newline-after-duration": step('delay: "1s\\n"'),
    "trigger-after-nothing": trigger("phases: [Failed]"),
    "cron-long-names": cron("nameFormat: '%F-%H%M-abc'", f"name: {'a' * 44}"),
}
TABLE = GOOD | MENDED | BAD | BAD_BEYOND_EDITORS


@pytest.mark.parametrize("name", TABLE)
def test_lint_refuses_what_the_api_server_refuses(cluster, name):
    done = cluster.kubectl("create", "--dry-run=server", "-n", "default", "-f", "-", stdin=TABLE[name])
    [found] = locate_manifests(TABLE[name], name)
    problems, is_bad = list(schema_problems(found)), name not in GOOD | MENDED
    assert is_ours(found.manifest)
    assert (done.returncode != 0, bool(problems)) == (is_bad, is_bad), (done.stderr, problems)


@pytest.mark.parametrize("name", GOOD | BAD)
def test_an_editor_marks_the_same_fields(name):
    [found] = locate_manifests(TABLE[name], name)
    assert EDITOR.is_valid(found.manifest) == (name in GOOD)
    assert EDITOR.is_valid({"apiVersion": "v1", "kind": "List", "items": [found.manifest]}) == (name in GOOD)


def test_the_schema_for_editors_is_valid_and_takes_every_example():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    manifests = [each for path in ROOT.glob("examples/**/*.yaml") for each in read_manifests(path)]
    assert {is_ours(each) for each in manifests} == {True, False}
    for each in manifests:
        EDITOR.validate(each)
