"""What lint finds beyond the schema, where it says it is, and what it leaves alone."""

import json

import pytest

from latchwork.files.manifests import locate_manifests
from latchwork.tools.lint.findings import lint
from support.namespace import Group, Template, Trigger, manifest
from support.signals import Signal


def run(name, *steps, **spec):
    return manifest(name, {"steps": list(steps), **spec})


def waits(name, **rest):
    return {"waitForWorkflow": {"name": name}, **rest}


def among(*names, **rule):
    return {"waitForWorkflows": {"names": list(names), **rule}}


def in_namespace(namespace, found):
    return found | {"metadata": found["metadata"] | {"namespace": namespace}}


def problems(*manifests):
    located = [found for i, each in enumerate(manifests) for found in locate_manifests(json.dumps(each), f"{i}.json")]
    return [problem.message for problem in lint(located, "default")]


SET = {"set": {"a": 1}}
TWO = {"mode": "Quorum", "quorum": 2}
START = {"startWorkflows": {"templateName": "t", "itemsFrom": "a", "groupKey": "g"}}
JOIN = {"waitForWorkflowGroup": {"groupKey": "g"}}

# The first run of each fails, with this reason, when it is applied.
FAILING = {
    "syntax": ([run("a", {"compute": {"b": "1 +"}})], "syntax error", "ExpressionError"),
    "variable": ([run("a", {**SET, "when": "stat.a"})], "stat", "ExpressionError"),
    "back-to": ([run("a", {"repeat": {"backTo": "b", "until": "true"}})], "backTo b", "InvalidReference"),
    "twins": ([run("a", {"name": "b", **SET}, {"name": "b", **SET})], "unique", "InvalidDefinition"),
    "group-key": ([run("a", JOIN, START)], "groupKey g", "InvalidReference"),
    "agents": ([run("a", {"waitForAgentGroup": {}})], "groupKey agents", "InvalidReference"),
    "quorum": ([run("a", among("b", "b", **TWO))], "Quorum needs 2 of 1", "DependencyFailed"),
    "any-of-none": ([run("a", among(mode="Any"))], "Any needs 1 of 0", "DependencyFailed"),
    "signals": ([run("a", {"waitForSignal": {"name": "s", **TWO}})], "2 of 1", "DependencyFailed"),
    "size": (
        [run("a", {"waitForWorkflows": {"selector": {"matchLabels": {"b": "c"}}, "size": 1, "since": "1h", **TWO}})],
        "2 of 1",
        "DependencyFailed",
    ),
    "members": (
        [
            run("a", {"waitForWorkflowGroup": {"name": "g", **TWO}}),
            manifest("g", {"items": [1], "steps": [SET]}, Group),
        ],
        "2 of 1",
        "DependencyFailed",
    ),
    "itself": ([run("a", waits("a"))], "a -> a", "Deadlock"),
    "pair": ([run("a", waits("b")), run("b", SET, waits("a"))], "a -> b -> a", "Deadlock"),
    "all": ([run("a", among("b", "missing")), run("b", waits("a"))], "a -> b -> a", "Deadlock"),
    "template": (
        [manifest("a", {"templateName": "t"}), manifest("t", {"steps": [waits("a")]}, Template)],
        "a -> workflowtemplate/t -> a",
        "Deadlock",
    ),
}
SOUND = {
    "group-key": [run("a", START, JOIN)],
    "group-key-in-finally": [run("a", START, **{"finally": [JOIN]})],
    "group-key-of-the-last-round": [
        run("a", {"name": "top", "when": "has(state.a)", **JOIN}, START, {"repeat": {"backTo": "top", "until": "true"}})
    ],
    "null-group-key": [
        run("a", {"startAgents": {"templateName": "t", "itemsFrom": "a", "groupKey": None}}, {"waitForAgentGroup": {}})
    ],
    "names-in-state": [run("a", {"waitForWorkflows": {"namesFrom": "b", **TWO}})],
    "diamond": [run("a", among("b", "c")), run("b", waits("d")), run("c", waits("d")), run("d", SET)],
    "any-has-a-way-out": [run("a", among("b", "c", mode="Any")), run("b", waits("a"))],
    "condition": [run("a", waits("b", when="state.a")), run("b", waits("a"))],
    "gives-up": [run("a", waits("b", timeout="1s", continueOnFailure=True)), run("b", waits("a"))],
    "other-namespace": [run("a", waits("b")), in_namespace("other", run("b", waits("a")))],
    "invisible": [run("a", waits("other/b")), in_namespace("other", run("b", waits("default/a")))],
    "generated": [run("a", waits("a")) | {"metadata": {"generateName": "a"}}],
}


@pytest.mark.parametrize(("manifests", "named", "reason"), FAILING.values(), ids=FAILING)
def test_what_lint_finds_does_fail_a_run(ns, manifests, named, reason):
    [message] = problems(*manifests)
    assert named in message
    ns.apply({"apiVersion": "v1", "kind": "List", "items": manifests})
    assert ns.until("a", phase="Failed")["reason"] == reason


@pytest.mark.parametrize("manifests", SOUND.values(), ids=SOUND)
def test_what_can_finish_is_left_alone(manifests):
    assert problems(*manifests) == []


def test_a_cycle_across_namespaces():
    other = in_namespace("other", run("b", waits("default/a"), visibleTo=["*"]))
    assert problems(run("a", waits("other/b"), visibleTo=["other"]), other) == [
        "these runs wait for each other: a -> other/b -> a"
    ]


def test_a_cycle_behind_another():
    found = problems(run("a", waits("a")), run("b", among("a", "c")), run("c", waits("b")))
    assert [message.partition(": ")[2] for message in found] == ["a -> a", "b -> c -> b"]


def test_a_long_cycle_is_one_short_line():
    [message] = problems(*(run(f"r{i}", waits(f"r{(i + 1) % 2000}")) for i in range(2000)))
    assert message.endswith("r19 -> ... -> r0")


@pytest.mark.parametrize("spec", [{"steps": [{"name": "gate", "waitForDecision": {}}]}, {"templateName": "t"}])
def test_a_signal_for_a_step_that_does_not_wait_for_it(spec):
    def found(name, step):
        template = manifest("t", {"steps": [{"name": "gate", "waitForDecision": {}}]}, Template)
        signal = manifest("s", {"workflowName": "a", "name": name, "step": step}, Signal)
        return problems(template, manifest("a", spec), signal)

    assert found("approved", "gate") == []
    assert found("approved", "gaet") == ["a has no step gaet that waits for approved"]
    assert found("go", "gate") == ["a has no step gate that waits for go"]


def test_a_group_with_too_few_items():
    group = manifest("g", {"items": [1], "steps": [SET], **TWO}, Group)
    assert problems(group) == ["it can never complete: Quorum needs 2 of 1"]


@pytest.mark.parametrize(
    ("spec", "named"),
    [
        ({"schedule": "61 * * * *"}, "schedule"),
        ({"timeZone": "Mars/Olympus"}, "timeZone"),
        ({"workflow": {"spec": {"steps": [JOIN]}}}, "groupKey"),
    ],
)
def test_a_cron_workflow(spec, named):
    cron = manifest("a", {"schedule": "@daily", "workflow": {"spec": {"steps": [SET]}}} | spec)
    [message] = problems(cron | {"kind": "CronWorkflow"})
    assert named in message


@pytest.mark.parametrize(
    ("spec", "named"),
    [
        ({"when": "state.a +"}, "syntax error"),
        ({"when": "item > 1"}, "item"),
        ({"after": {"phases": ["Failed"]}}, "give selector, templateName or both"),
        ({"workflow": {"spec": {"steps": [{"repeat": {"backTo": "b", "until": "true"}}]}}}, "backTo b"),
    ],
)
def test_a_trigger(spec, named):
    sound = {"after": {"templateName": "t"}, "when": "state.a == 1", "workflow": {"spec": {"steps": [SET]}}}
    assert problems(manifest("a", sound, Trigger)) == []
    [message] = problems(manifest("a", sound | spec, Trigger))
    assert named in message
