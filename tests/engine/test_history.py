"""What a run's history shows, and what it costs to keep."""

import json

import pytest

import latchwork
from latchwork.testing import Sandbox
from support.namespace import manifest
from support.scripted_sandbox import ScriptedSandbox, act, blocks, child, each, join, named, node, noise, start, undo


def outputs(box, run="w"):
    return [(step.name, step.output) for step in box.history(run)]


def test_every_step_shows_with_the_output_that_it_had(box):
    box.run("w", *(named(f"s{n}", {"text": f"draft {n}", "n": n}) for n in range(40)))
    box.result("w")
    assert outputs(box) == [(f"s{n}", {"text": f"draft {n}", "n": n}) for n in range(40)]
    first = box.history("w")[0]
    assert (first.run, first.kind, first.outcome, first.attempts, first.errors) == ("w", "step", "Completed", 1, [])
    assert first.started_at == first.finished_at == box.now
    assert json.loads(json.dumps(first)) == first


MIXED = (
    node("a", "", output={"x": "from a"}),
    node("b", "", takes=5, output={"x": "from b", "y": ["b"]}),
    node("c", "", output={"x": "from c"}),
    {"name": "both", "needs": ["a", "b", "c"], "parallel": [act("p", output={"k": "p"}), act("q", output={"k": "q"})]},
    {"name": "skipped", "when": "false", "set": {"never": True}},
    {"name": "once", "block": "inner", "resultKey": "once"},
    each("inner", parallelism=1) | {"name": "items"},
    named("undone", {"z": "z"}, **undo("undone")),
    {"name": "bad", "fail": "no"},
)
MIXED_SPEC = blocks(inner=[named("one", {"v": "one", "_own": "private"}), named("two", {"v": "two"}, takes=3)]) | {
    "input": {"items": [7]},
    "compensateOnFailure": True,
    "finally": [named("tidy", {"z": "tidy"})],
}


def test_graphs_branches_blocks_items_and_clean_up_all_show(box):
    box.run("w", *MIXED, **MIXED_SPEC)
    box.ended("w")
    one, two = {"v": "one", "_own": "private"}, {"v": "two"}
    summary = {"total": 1, "succeeded": 1, "failed": 0, "results": [{"index": 0, "output": two}], "failures": []}
    assert {step.name: (step.kind, step.outcome, step.output) for step in box.history("w")} == {
        "a": ("step", "Completed", {"x": "from a"}),
        "b": ("step", "Completed", {"x": "from b", "y": ["b"]}),
        "c": ("step", "Completed", {"x": "from c"}),
        "both[0]": ("branch", "Completed", {"k": "p"}),
        "both[1]": ("branch", "Completed", {"k": "q"}),
        "both": ("step", "Completed", {"k": "q"}),
        "skipped": ("step", "Skipped", None),
        "once/one": ("step", "Completed", one),
        "once/two": ("step", "Completed", two),
        "once": ("step", "Completed", {"once": two}),
        "items[0]/one": ("step", "Completed", one),
        "items[0]/two": ("step", "Completed", two),
        "items[0]": ("item", "Completed", two),
        "items": ("step", "Completed", {"results": summary}),
        "undone": ("step", "Completed", {"z": "z"}),
        "bad": ("step", "Failed", None),
        "undo undone": ("compensation", "Completed", {}),
        "tidy": ("finally", "Completed", {"z": "tidy"}),
    }
    (failure,) = box.history("w", failed=True)
    assert [(error.reason, error.message) for error in failure.errors] == [("StepFailed", "no")]


def test_restarts_change_nothing_and_a_running_run_shows_what_it_has(box):
    def facts(sandbox):
        return sorted(
            (step.name, step.outcome, json.dumps(step.output, sort_keys=True)) for step in sandbox.history("w")
        )

    with ScriptedSandbox() as calm:
        calm.run("w", *MIXED, **MIXED_SPEC)
        calm.ended("w")
        expected = facts(calm)
    box.run("w", *MIXED, **MIXED_SPEC)
    while not box.status("w").final:
        assert facts(box)
        assert set(facts(box)) < set(expected)
        box.restart()
        box.advance("1s")
    assert facts(box) == expected


def test_every_failed_item_has_the_traceback_of_each_attempt_and_no_source():
    worker = latchwork.Worker()

    def check(context):
        raise ValueError(f"bad {context.item}".replace("hunter2", ""))

    worker.handler(check)
    line = check.__code__.co_firstlineno + 1
    step = {"itemsFrom": "items", "handler": "check", "mode": "Any", "retry": {"attempts": 2}}
    with Sandbox(worker) as box:
        box.apply(manifest("w", {"steps": [{"name": "all", "forEach": step}], "input": {"items": list(range(8))}}))
        with pytest.raises(latchwork.WorkflowFailed):
            box.result("w")
        *items, whole = box.history("w", failed=True)
    assert sorted(item.name for item in items) == [f"all[{n}]" for n in range(8)]
    assert whole.name == "all"
    for item in items:
        message = f"ValueError: bad {item.name[-2]}"
        assert [(error.attempt, error.message) for error in item.errors] == [(1, message), (2, message)]
        assert (item.finished_at - item.started_at).total_seconds() >= 1
        for error in item.errors:
            assert f'File "{__file__}", line {line}, in check' in error.traceback
            assert error.traceback.endswith(message)
            assert "hunter2" not in error.traceback


def test_a_retry_adds_to_the_history_and_a_cancel_keeps_what_was_done(box):
    box.broken.add("a")
    box.run("w", named("a", {"a": "a"}), {"forEach": {"itemsFrom": "items", **act("i", output={"i": "done"})}},
            input={"items": [{"id": 0}, {"id": 1, "takes": 100}]})  # fmt: skip
    box.ended("w")
    box.broken.clear()
    box.retry("w")
    box.cancel("w")
    assert box.ended("w").phase == "Cancelled"
    assert [(step.name, step.outcome, len(step.errors), step.output) for step in box.history("w")] == [
        ("a", "Failed", 1, None),
        ("a", "Completed", 0, {"a": "a"}),
        ("forEach[0]", "Completed", 0, {"i": "done"}),
        ("forEach", "Cancelled", 0, None),
    ]


def test_tree_adds_what_the_run_started_and_no_other(box):
    box.template("leaf", named("work"))
    box.template("middle", start("leaf"), join())
    box.run("w", child("middle", name="child"), input={"items": [1, 2]})
    box.run("other", named("work"))
    box.result("w")
    assert [step.name for step in box.history("w", tree=True)] == [
        *("child", "startWorkflows", "waitForWorkflowGroup", "work", "work")
    ]


def test_the_status_has_no_output_and_no_step_twice(box):
    box.run("w", *(named(f"step-{n}", {f"k{n}": noise(200, n)}) for n in range(3)))
    box.result("w")
    status = box._body("w")["status"]
    assert [json.dumps(status).count(text) for text in (noise(200, 1), "step-1")] == [1, 1]
    assert len(status["checkpoint"]) < 300


def test_replaced_outputs_share_256_kib_newest_first(box):
    sizes = [60_000] * 6 + [300_000, 10]
    box.run("w", *(named(f"s{n}", {"text": noise(size, n)}) for n, size in enumerate(sizes)))
    box.result("w")
    history = box.history("w")
    assert [step.name for step in history if step.output_dropped] == ["s0", "s1", "s6"]
    assert [step.output for step in history[:6]] == [None, None, *({"text": noise(60_000, n)} for n in range(2, 6))]
    box.advance("1m")
    assert len(box._store.list("workflowchunks", "default")) == 4


def test_a_list_that_grows_is_never_stored_again(box):
    grow = {"name": "grow", "compute": {"said": "state.said + [state.line]"}}
    again = {"repeat": {"backTo": "grow", "until": "size(state.said) == 30"}}
    box.run("w", grow, again, input={"said": [], "line": noise(2000)})
    box.result("w")
    assert [len(step.output["said"]) for step in box.history("w") if step.name == "grow"] == list(range(1, 31))
    assert not box._store.list("workflowchunks", "default")


def test_an_output_with_very_many_keys_shows(box):
    wide = {f"k{n}": f"v{n}" for n in range(300)}
    box.run("w", named("wide", wide), named("next", {"k0": "other"}))
    assert outputs(box) == [("wide", wide), ("next", {"k0": "other"})]
