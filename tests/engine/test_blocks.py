"""Blocks, as a step and as the body of a `forEach`."""

import pytest

from latchwork.api.limits import MAX_OPEN_STEPS
from support.scripted_sandbox import act, after, blocks, child, each, node, undo

SAGA = {"compensateOnFailure": True}
FOREVER = {"waitForSignal": {"name": "never"}}


def items(count):
    return {"input": {"items": list(range(count))}}


def outputs(state, key="results"):
    return [result["output"] for result in state[key]["results"]]


@pytest.mark.parametrize(("step", "added"), [({}, {"a": 1}), ({"resultKey": "out"}, {"out": {"a": 1}})])
def test_a_block_s_output_is_the_public_keys_that_its_steps_wrote(box, step, added):
    steps = [act("a", 0, {"a": 1, "_own": 1}), act("b")]
    use = {"block": "b", "input": {"n": "state.n + 1", "who": "run.namespace + '/' + run.name"}, **step}
    box.run("w", use, **blocks(b=steps), input={"n": 1})
    assert box.result("w") == {"n": 1} | added
    assert (box.states("b"), box.names()) == ([{"n": 2, "who": "default/w", "a": 1, "_own": 1}], ["w"])


def test_two_uses_of_one_block_side_by_side_share_nothing(box):
    uses = [{"block": "b", "input": {"n": str(n)}, "resultKey": f"r{n}", **after(f"use-{n}")} for n in (1, 2)]
    box.run("w", *uses, **blocks(b=[act("a", 10), {"compute": {"n": "state.n * 2"}}]))
    assert (box.result("w"), len(box.keys("a"))) == ({"r1": {"n": 2}, "r2": {"n": 4}}, 2)


def test_items_get_item_and_index_at_every_depth_and_the_innermost_wins(box):
    outer = [{"block": "plain"}, each("inner", resultKey="inner", itemsFrom="own")]
    inner = [{"when": "index > 0", "compute": {"pair": "[state.seen, item]"}}]
    plain = [{"compute": {"seen": "index", "own": "item"}}]
    box.run("w", each("outer"), **blocks(outer=outer, inner=inner, plain=plain), input={"items": [[1, 2], [3, 4]]})
    pairs = [outputs(output, "inner") for output in outputs(box.result("w"))]
    assert pairs == [[{}, {"pair": [0, 2]}], [{}, {"pair": [1, 4]}]]


def test_parallelism_counts_whole_items(box):
    box.run("w", each("b", parallelism=2), **blocks(b=[act("a"), {"delay": "1m"}, act("z")]), **items(3))
    assert (box.status("w").phase, box.done) == ("Delayed", ["a 0", "a 1"])
    assert box.result("w")["results"]["succeeded"] == 3


def test_each_item_has_its_own_loop_and_its_own_max_transitions(box):
    again = {"repeat": {"backTo": "count", "until": "state.n >= item"}}
    spec = blocks(b=[{"name": "count", "compute": {"n": "state.n + 1"}}, again]) | {"limits": {"maxTransitions": 6}}
    box.run("w", each("b"), **spec, input={"items": [3, 1, 3], "n": 0})
    assert outputs(box.result("w")) == [{"n": 3}, {"n": 1}, {"n": 3}]
    box.run("over", each("b", mode="Any"), **spec, input={"items": [4], "n": 0})
    assert box.ended("over").reason == "LimitExceeded"


def test_a_block_in_a_loop_gets_new_keys_in_each_round(box):
    again = {"repeat": {"backTo": "use", "until": "state.n == 3"}}
    steps = [act("a"), {"compute": {"n": "state.n + 1"}}]
    box.run("w", {"name": "use", "block": "b"}, again, **blocks(b=steps), input={"n": 0})
    assert (box.result("w"), len(box.keys("a"))) == ({"n": 3}, 3)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("use", [{"block": "b"}, each("b"), each("nested")], ids=["block", "items", "nested items"])
def test_a_retry_goes_on_from_the_failed_step_with_its_key_and_input(box, use, restarts):
    box.broken = {"second", "second 1"}
    steps = [act("first", 0, {"got": 1}), act("second", 10), act("third")]
    box.run("w", use, **blocks(b=steps, nested=[each("b")]), **items(3))
    assert "is broken" in box.ended("w").message
    box.broken = set()
    if restarts:
        box.restart()
    box.retry("w")
    box.result("w")
    keys = {call["idempotencyKey"] for call in box.calls}
    assert len(box.done) == len(keys) == (3 if "block" in use else 9 if use == each("b") else 27)
    assert all(call["state"]["got"] for call in box.calls if call["args"]["name"] != "first")


def test_a_retry_brings_back_the_failed_child_of_an_item(box):
    box.broken = {"leaf 1"}
    box.template("leaf", act("leaf", 10))
    run_child = {"runWorkflow": {"templateName": "leaf", "input": {"item": "item"}}}
    box.run("w", each("b"), **blocks(b=[run_child]), **items(3))
    assert box.ended("w").phase == "Failed"
    box.broken = set()
    box.retry("w")
    box.result("w")
    assert (sorted(box.done), len(box.names())) == (["leaf 0", "leaf 1", "leaf 2"], 4)


def test_a_failure_in_a_block_starts_no_further_step_outside_it(box):
    box.broken = {"bad"}
    steps = [node("bad", "", 10), node("slow", "", 60)]
    box.run("w", {"block": "b"}, node("side", "", 30), act("next"), **blocks(b=steps))
    box.ended("w")
    assert box.done == ["side", "slow"]


def test_a_block_that_may_fail_is_caught_as_a_whole(box):
    box.broken = {"bad"}
    use = {"name": "use", "block": "b", "continueOnFailure": True}
    box.run("w", use, act("next"), **blocks(b=[act("a", 0, {"a": 1}), act("bad"), act("never")]))
    assert (box.result("w")["_error"]["step"], box.done) == ("use", ["a", "next"])


def test_the_steps_of_items_are_undone_newest_first_with_their_item_and_output(box):
    box.broken = {"check 1"}
    steps = [{"compute": {"made": "item * 10"}, **undo("make")}, act("check")]
    box.run("w", each("b", parallelism=1), **blocks(b=steps), **items(3), **SAGA)
    box.ended("w")
    assert box.done == ["check 0", "undo make 1", "undo make 0"]
    assert [(call["index"], call["state"]["made"]) for call in box.calls[-2:]] == [(1, 10), (0, 0)]


def test_a_compensation_in_a_block_sees_the_state_that_its_step_ran_on(box):
    steps = [act("find", 0, {"id": 7}), act("book", 0, {"seat": 1}, **undo("book"))]
    use = each("b", input={"region": "'eu-' + string(item)"})
    box.run("w", use, {"fail": "no"}, **blocks(b=steps), **items(1), **SAGA)
    box.ended("w")
    [state] = box.states("undo book 0")
    assert (state["region"], state["id"], state["seat"]) == ("eu-0", 7, 1)


def test_a_block_s_timeout_stops_its_steps_and_child_and_the_block_is_compensated(box):
    box.template("leaf", FOREVER)
    steps = [node("a", ""), node("slow", "", 3000), child("leaf", **after("child"))]
    box.run("w", {"block": "b", "timeout": "1m", **undo("block")}, **blocks(b=steps), **SAGA)
    began = box.now
    assert (box.ended("w").reason, box.others()[0].phase) == ("Timeout", "Cancelled")
    assert (box.now - began).total_seconds() < 61
    assert box.states("undo block") == [{"a": 1, "_interrupted": True}]


@pytest.mark.parametrize("inner", [act("slow", 3000), FOREVER], ids=["at work", "parked"])
def test_an_item_s_timeout_fails_that_item_alone(box, inner):
    use = each("b", timeout="1m", mode="Quorum", quorum=2, gracePeriod="1h")
    began = box.now
    box.run("w", use, **blocks(b=[inner | {"when": "item == 1"}]), **items(3))
    assert box.result("w")["results"]["failures"] == [{"index": 1, "error": "timed out after 1m"}]
    assert (box.now - began).total_seconds() < 61


def test_a_for_each_s_timeout_ends_all_its_items(box):
    box.run("w", each("b") | {"timeout": "1m"}, **blocks(b=[act("slow", 3000)]), **items(3))
    box.advance("61s")
    assert box.status("w").reason == "Timeout"


def test_once_any_item_has_succeeded_the_others_and_their_children_are_stopped(box):
    box.template("leaf", FOREVER)
    steps = [child("leaf", when="item != 1"), {"delay": "1s"}]
    box.run("w", each("b", mode="Any"), **blocks(b=steps), **items(3))
    assert box.result("w")["results"]["succeeded"] == 1
    assert [status.phase for status in box.others()] == ["Cancelled"] * 2


def test_suspending_holds_items_between_their_steps(box):
    box.run("w", each("b", parallelism=2), **blocks(b=[act("a", 10), act("z")]), **items(3))
    box.suspend("w")
    box.advance("1h")
    assert (box.status("w").phase, sorted(box.done)) == ("Suspended", ["a 0", "a 1"])
    box.resume("w")
    box.result("w")
    assert len(box.done) == 6


def test_a_cancel_undoes_open_items_and_finally_may_use_the_same_block(box):
    spec = blocks(b=[act("a", **undo("a")), FOREVER | {"when": "!has(state._outcome)"}]) | items(2)
    box.run("w", each("b"), **spec, **{"finally": [each("b")]})
    box.cancel("w")
    assert box.ended("w").phase == "Cancelled"
    assert [name[:-2] for name in box.done] == ["a", "a", "undo a", "undo a", "a", "a"]


def test_restarts_repeat_no_finished_step_of_any_item(box):
    box.run("w", each("b", parallelism=7), **blocks(b=[act(name, 10, {name: 1}) for name in "abc"]), **items(20))
    for _ in range(12):
        box.advance("7s")
        box.restart()
    assert outputs(box.result("w")) == [{"a": 1, "b": 1, "c": 1}] * 20
    assert len(box.done) == len(set(box.done)) == 60


def test_large_outputs_inside_many_open_items_survive_a_restart(box):
    steps = [
        {"compute": {"_own": "string(item) + state.text"}},
        {"delay": "1m"},
        {"compute": {"n": "size(state._own)"}},
    ]
    box.run("w", each("b", parallelism=100), **blocks(b=steps), input={"items": [1] * 100, "text": "x" * 20_000})
    box.restart()
    assert outputs(box.result("w")) == [{"n": 20_001}] * 100


def test_items_past_the_limit_of_open_steps_wait_their_turn(box):
    steps = [{"delay": "1m", **after(f"pause-{number}")} for number in range(30)]
    count, began = MAX_OPEN_STEPS // 31 + 1, box.now
    box.run("w", each("b", parallelism=count), **blocks(b=steps), **items(count))
    assert box.result("w")["results"]["succeeded"] == count
    assert 120 <= (box.now - began).total_seconds() < 130


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ({"other": [act("a")]}, "no block named b"),
        ({"b": [{"block": "c"}], "c": [each("b")]}, "in a circle"),
        ({"b": [node("inner", "first")]}, "no step of that name"),
        ({"b": [{"compute": {"n": "item"}}]}, "item"),
        ({"b": [act("a")] * 255}, "over the limit of 256"),
    ],
)
def test_a_broken_block_starts_nothing(box, declared, cause):
    box.run("w", node("first", ""), {"block": "b"}, **blocks(**declared))
    assert cause in box.status("w").message
    assert (box.status("w").phase, box.calls) == ("Failed", [])
