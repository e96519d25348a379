"""What lint finds in graphs, blocks and inputs, and on which line."""

import json

import jsonschema
import pytest
from typer.testing import CliRunner

from latchwork.api.manifest import editor_schema
from latchwork.cli.main import app
from latchwork.files.manifests import locate_manifests
from latchwork.tools.lint.findings import lint
from support.namespace import manifest

START = "startWorkflows: {templateName: t, itemsFrom: a, groupKey: g}"
JOIN = "waitForWorkflowGroup: {groupKey: g}"
INPUTS = "inputs: {env: {enum: [a]}, n: {default: 1}}\nsteps: [handler: a]"


def document(spec, kind="Workflow", name="w"):
    head = f"---\napiVersion: latchwork.dev/v1alpha1\nkind: {kind}\nmetadata: {{name: {name}}}\nspec:\n"
    return head + "".join(f"  {line}\n" for line in spec.splitlines())


def template(spec):
    return document(spec, "WorkflowTemplate", "t")


# The line with the comment is the one that lint must name.
FOUND = {
    "no step of that name": document("steps:\n- handler: a\n- {handler: b, needs: [c]}  # here"),
    "does not come before it": document("steps:\n- {handler: a, needs: [b]}  # here\n- handler: b"),
    "no block named b": document("steps:\n- handler: a\n- block: b  # here"),
    "circle: a -> b -> a": document(
        "steps: [block: a]\nblocks:\n- {name: a, steps: [block: b]}  # here\n- {name: b, steps: [block: a]}"
    ),
    "must be a chain": document(
        "steps:\n- handler: a\n- {handler: b, needs: []}\n- repeat: {backTo: a, until: 'true'}  # here"
    ),
    "groupKey g (started: none)": document(f"steps:\n- {START}\n- {{{JOIN}, needs: []}}  # here"),
    "groupKey g": document(f"steps: [block: b, {START}]\nblocks:\n- name: b\n  steps:\n  - {JOIN}  # here"),
    "with groupKey": document(
        f"blocks: [{{name: b, steps: [{START}]}}]\nsteps:\n- forEach: {{itemsFrom: a, block: b}}\n- {JOIN}  # here"
    ),
    "wait for each other: w -> w": document(
        "steps: [block: b]\nblocks:\n- name: b\n  steps:\n  - waitForWorkflow: {name: w}  # here"
    ),
    "the input env must be one of a": template(INPUTS) + document("templateName: t\ninput:\n  env: b  # here"),
    "the input env is required": template(INPUTS) + document("templateName: t\ninput: {n: 2}  # here"),
    "env is required": template(INPUTS)
    + document("schedule: 0 0 * * *\nworkflow: {spec: {templateName: t}}  # here", "CronWorkflow"),
    "warning: step b: it writes k, as does a": document(
        "steps:\n- {handler: a, resultKey: k}\n- {block: b, needs: []}  # here\n"
        "blocks: [{name: b, steps: [set: {k: 1}]}]"
    ),
    "w has no step b to fork from": document("steps: [handler: a]")
    + document("forkFrom:\n  name: w\n  step: b  # here", name="f"),
    "f has no step a to fork from": document("steps: [handler: b]\nforkFrom: {name: w, step: a}  # here", name="f"),
    "it writes decision": document("steps:\n- waitForDecision: {}\n- {waitForDecision: {}, needs: []}  # here"),
}
SOUND = [
    document(f"{INPUTS}\nforkFrom: {{name: other, step: a}}"),
    document("steps: [function: plan]") + document("forkFrom: {name: w, step: plan/write}", name="f"),
    document(f"steps: [{START}, block: b]\nblocks: [{{name: b, steps: [{JOIN}]}}]"),
    document(f"steps: [block: b, {JOIN}]\nblocks: [{{name: b, steps: [{START}]}}]"),
    document(f"steps: [{START}]\nfinally: [{JOIN}]"),
    document("steps: [{block: b, when: 'false'}]\nblocks: [{name: b, steps: [waitForWorkflow: {name: w}]}]"),
    document("steps: [forEach: {itemsFrom: a, block: b}]\nblocks: [{name: b, steps: [waitForWorkflow: {name: w}]}]"),
    document("steps: [set: {k: 1}, {handler: a, needs: []}, {compute: {k: '2'}, needs: [set, a]}]"),
    document("steps: [{set: {k: 1}, when: state.a}, {set: {k: 2}, when: '!state.a', needs: []}]"),
    document("steps: [set: {k: 1}, {block: b, needs: [], resultKey: r}]\nblocks: [{name: b, steps: [set: {k: 1}]}]"),
    template(INPUTS) + document("templateName: t\ninput: {env: a, other: 1}"),
    template("inputs: {up: {type: object}}\nsteps: [handler: a]")
    + document("after: {templateName: x}\nresultKey: up\nworkflow: {spec: {templateName: t}}", "WorkflowTrigger"),
]


def problems(text):
    return list(lint(locate_manifests(text, "f.yaml"), "default"))


@pytest.mark.parametrize("words", FOUND)
def test_a_finding_has_its_line(words):
    [problem] = problems(FOUND[words])
    assert words in str(problem)
    assert FOUND[words].splitlines()[problem.line - 1].endswith("# here")


@pytest.mark.parametrize("text", SOUND, ids=range(len(SOUND)))
def test_a_sound_graph_passes(text):
    assert problems(text) == []


def test_a_warning_alone_does_not_fail_the_command(tmp_path):
    (tmp_path / "w.yaml").write_text(FOUND["it writes decision"])
    done = CliRunner().invoke(app, ["lint", str(tmp_path)])
    assert (done.exit_code, ":8: warning: " in done.output) == (0, True)


def test_the_editor_takes_a_number_or_a_share_as_quorum():
    validator = jsonschema.Draft7Validator(json.loads(editor_schema()))

    def fits(quorum):
        wait = {"names": ["a"], "mode": "Quorum", "quorum": quorum}
        return validator.is_valid(manifest("w", {"steps": [{"waitForWorkflows": wait}]}))

    assert [quorum for quorum in (2, "80%", "80", "101%", 0, 1.5, True, []) if fits(quorum)] == [2, "80%"]
