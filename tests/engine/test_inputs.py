"""A definition's `inputs`, a child's `input`, an action's `resultKey`, and the labels of what a run starts."""

import pytest

from support.namespace import manifest
from support.scripted_sandbox import act, child, join, start

INPUTS = {
    "env": {"type": "string", "enum": ["staging", "production"], "default": "staging"},
    "count": {"type": "integer"},
    "share": {"type": "number", "default": 0},
    "dry": {"type": "boolean", "default": False},
}


def test_defaults_fill_in_and_other_keys_pass(box):
    box.run("w", act("a"), inputs=INPUTS, input={"count": 0, "share": 1, "other": []})
    assert box.result("w") == {"env": "staging", "count": 0, "share": 1, "dry": False, "other": []}


@pytest.mark.parametrize(
    ("given", "key"),
    [
        ({}, "count"),
        ({"count": "1"}, "count"),
        ({"count": True}, "count"),
        ({"count": 1.5}, "count"),
        ({"count": 1, "env": "test"}, "env"),
        ({"count": 1, "dry": 0}, "dry"),
    ],
)
def test_a_mismatch_fails_the_run_before_its_first_step(box, given, key):
    box.run("w", act("a"), inputs=INPUTS, input=given, **{"finally": [act("finally")]})
    assert (box.status("w").reason, box.calls) == ("InvalidInput", [])
    assert f"the input {key} " in box.status("w").message


def test_a_child_s_input_is_laid_over_what_it_inherits_and_is_checked(box):
    box.template("leaf", act("leaf"), inputs={"count": {"type": "integer"}})
    for name, count in (("good", "state.n + 1"), ("bad", "run.name")):
        box.run(name, {"runWorkflow": {"templateName": "leaf", "input": {"count": count}}}, input={"n": 1, "count": 0})
    assert box.states("leaf") == [{"n": 1, "count": 2}]
    assert "the input count must be of type integer" in box.ended("bad").message


def test_a_member_s_input_is_laid_over_its_item(box):
    box.template("leaf", {"set": {}})
    overlay = {"n": "index + state.base", "was": "item"}
    box.run("w", start("leaf", input=overlay), join(resultKey="got"), input={"items": ["a", {"n": 0}], "base": 10})
    assert list(box.result("w")["got"].values()) == [
        {"base": 10, "item": "a", "n": 10, "was": "a"},
        {"base": 10, "n": 11, "was": {"n": 0}},
    ]


def test_the_limits_of_a_member_s_input_hold_for_each_item_alone(box):
    box.template("leaf", {"set": {}})
    loop = start("leaf", input={"n": "size(lists.range(2000).filter(n, n < item))"})
    box.run("w", loop, join(resultKey="got", keys=["n"]), input={"items": list(range(10))})
    assert list(box.result("w")["got"].values()) == [{"n": n} for n in range(10)]
    box.run("bad", start("leaf", input={"n": "1 / item"}), input={"items": [1, 2, 0]})
    assert (box.status("bad").reason, "item 2: " in box.status("bad").message) == ("ExpressionError", True)


def test_result_key_keeps_an_action_s_output_off_the_top_level(box):
    branches = [act(name, 0, {"n": name}, resultKey=name) for name in "bc"]
    box.run("w", act("a", 0, {"n": "a"}, resultKey="a"), {"parallel": branches})
    assert box.result("w") == {name: {"n": name} for name in "abc"}


def test_descendants_have_the_root_label_and_none_of_the_run_s_own(box):
    box.template("leaf", {"set": {}})
    box.template("middle", start("leaf"), join())
    box.apply(manifest("w", {"steps": [child("middle")], "input": {"items": [0, 1]}}, labels={"team": "payments"}))
    box.result("w")
    labels = [box.labels(status.name) for status in box.others()]
    assert [(each["latchwork.dev/root"], "team" in each) for each in labels] == [("w", False)] * 3
