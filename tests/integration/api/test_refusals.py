"""What `kubectl apply` refuses, and that it names the rule."""

import json

import pytest

from support.namespace import Group, Template, Workflow, manifest

SET = {"set": {"a": 1}}


def steps(*given):
    return {"steps": list(given)}


def waits(**fields):
    return steps({"waitForWorkflows": {"names": ["a", "b"], **fields}})


REFUSED = {
    "no-kind": (steps({"name": "empty"}), "exactly one"),
    "two-kinds": (steps({"handler": "h", **SET}), "exactly one"),
    "unknown-step-field": (steps({**SET, "retries": 3}), "retries"),
    "unknown-spec-field": ({**steps(SET), "parameters": {}}, "parameters"),
    "quorum-mode-alone": (waits(mode="Quorum"), "quorum"),
    "quorum-alone": (waits(quorum=1), "quorum"),
    "quorum-with-any": (waits(mode="Any", quorum=1), "quorum"),
    "quorum-of-zero": (waits(mode="Quorum", quorum=0), "quorum"),
    "for-each-quorum-alone": (steps({"forEach": {"itemsFrom": "a", "handler": "h", "quorum": 1}}), "quorum"),
    "unknown-mode": (waits(mode="Most"), "Most"),
    "names-twice": (waits(namesFrom="more"), "namesFrom"),
    "no-dependency": (steps({"waitForWorkflow": {"resultKey": "r"}}), "nameFrom"),
    "worker-is-a-url": ({**steps(SET), "worker": "http://worker"}, "worker"),
    "worker-has-a-dot": (steps({"handler": "h", "worker": "worker.other"}), "worker"),
    "handler-is-a-path": (steps({"handler": "../h"}), "handler"),
    "handler-has-a-space": (steps({"forEach": {"itemsFrom": "a", "handler": "a b"}}), "handler"),
    "no-duration": (steps({"handler": "h", "timeout": "soon"}), "timeout"),
    "no-steps": (steps(), "steps"),
    "too-many-steps": (steps(*[SET] * 257), "256"),
    "no-definition": ({"input": {}}, "templateName"),
    "definition-and-template": ({**steps(SET), "templateName": "t"}, "templateName"),
    "worker-and-template": ({"worker": "w", "templateName": "t"}, "templateName"),
}


@pytest.mark.parametrize(("spec", "named"), REFUSED.values(), ids=REFUSED)
def test_a_bad_workflow_is_refused(ns, spec, named):
    assert named in ns.refusal(manifest("bad", spec))


@pytest.mark.parametrize(("kind", "rest"), [(Workflow, {}), (Template, {}), (Group, {"items": [1]})])
def test_every_kind_checks_its_steps_and_its_name(ns, kind, rest):
    assert "exactly one" in ns.refusal(manifest("bad", steps({"handler": "h", **SET}) | rest, kind))
    assert "63" in ns.refusal(manifest("n" * 64, steps(SET) | rest, kind))
    assert "created" in ns.apply(manifest("n" * 63, steps(SET) | rest, kind))


def test_a_group_needs_its_quorum(ns):
    assert "quorum" in ns.refusal(manifest("bad", {"items": [1], "mode": "Quorum", **steps(SET)}, Group))


def test_a_repeated_step_name_never_runs(ns, worker):
    step = {"name": "twin", "handler": "h"}
    done = ns.try_kubectl("apply", "-f", "-", stdin=json.dumps(manifest("bad", steps(step, step))))
    said = done.stderr if done.returncode else ns.until("bad", phase="Failed")["message"]
    assert "twin" in said or "unique" in said
    assert worker.calls() == []


def test_the_longest_definition_runs(ns):
    ns.apply(manifest("long", steps(*({"name": f"s{i}", "set": {"last": i}} for i in range(256)))))
    assert ns.completed("long") == {"last": 255}
    assert ns.status("long")["progress"] == "256/256"
