"""`needs`: what starts when, what each step sees, and how a graph fails, is retried and is undone."""

import itertools

import pytest

from support.scripted_sandbox import act, after, blocks, child, node, undo

SAGA = {"compensateOnFailure": True}


def gate(name, needs="", **step):
    return {"waitForSignal": {"name": name, "resultKey": name}, **after(name, needs), **step}


def test_every_step_whose_needs_are_met_is_under_way_whatever_its_kind(box):
    box.template("leaf", act("leaf", 60))
    steps = [node("a", "", 60), {"delay": "1m", **after("b")}, child("leaf", **after("c"))]
    steps += [{"parallel": [act("d", 60)], **after("d")}, node("end", "a b c d"), act("next")]
    began = box.now
    box.run("w", *steps)
    assert box.status("w").step == "a, b, c, d"
    box.result("w")
    assert (box.now - began).total_seconds() < 70
    assert box.done[-2:] == ["end", "next"]


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("takes", list(itertools.permutations((10, 20, 30))))
def test_no_timing_changes_an_input_or_the_final_state(box, takes, restarts):
    sides = [node(name, "top", each, {"x": name, name: 1}) for name, each in zip("abc", takes, strict=True)]
    tails = [node("late-a", "a", 25), node("ba", "b a")]
    box.run("w", node("top", ""), *sides, *tails, input={"x": "input"}, **{"finally": [act("finally")]})
    for _ in range(8 * restarts):
        box.advance("7s")
        box.restart()
    everything = {"x": "c"} | dict.fromkeys(["top", "a", "b", "c", "late-a", "ba"], 1)
    assert box.result("w") == everything
    for name, seen in {"c": {"x": "input"}, "late-a": {"x": "a", "a": 1}, "ba": {"x": "b", "a": 1, "b": 1}}.items():
        assert all(call["state"] == seen | {"top": 1} for call in box.requests(name))
        assert len(box.keys(name)) == 1
    assert box.states("finally")[0].items() > everything.items()


def test_expressions_and_children_do_not_see_a_sibling(box):
    box.template("leaf", act("leaf"))
    pause = {"delay": "1m", **after("pause")}
    skipped = node("skipped", "pause", when="has(state.a)")
    box.run("w", node("a", ""), pause, skipped, {"compute": {"n": "size(state)"}}, child("leaf"))
    assert box.result("w") == {"a": 1, "n": 0}
    assert (box.requests("skipped"), box.states("leaf")) == ([], [{"n": 0}])


def test_a_caught_failure_counts_as_met_and_only_its_descendants_see_the_error(box):
    box.broken = {"a"}
    box.run("w", node("a", "", continueOnFailure=True), node("b", "", 10), node("c", "b"), node("d", "a c"))
    box.result("w")
    assert (box.states("c"), box.states("d")[0]["_error"]["step"]) == ([{"b": 1}], "a")


@pytest.mark.parametrize("restarts", [False, True])
def test_a_failure_lets_actions_finish_gives_up_waits_and_a_retry_does_the_rest(box, restarts):
    box.broken = {"bad"}
    steps = [node("bad", "", 10), node("slow", "", 60), gate("go"), node("next", "slow"), node("end", "bad go next")]
    box.run("w", *steps)
    box.advance("20s")
    if restarts:
        box.restart()
    assert (box.status("w").phase, box.status("w").waiting_for) == ("Running", [])
    status = box.ended("w")
    assert (status.reason, status.step, box.done, box.state("w")) == ("StepFailed", "bad", ["slow"], {"slow": 1})
    box.broken = set()
    box.retry("w")
    box.signal("w", "go")
    box.result("w")
    assert sorted(box.done) == ["bad", "end", "next", "slow"]
    assert box.states("bad") == [{}]


def test_the_first_failure_is_the_run_s_and_a_retry_takes_up_both(box):
    box.broken = {"a", "b"}
    box.run("w", node("a", "", 20), node("b", "", 10))
    assert box.ended("w").message.startswith("step b: ")
    box.broken = set()
    box.retry("w")
    assert box.result("w") == {"a": 1, "b": 1}


def test_a_for_each_beside_a_failure_finishes_its_calls_and_a_retry_does_the_other_items(box):
    box.broken = {"bad"}
    fan_out = {"forEach": act("work", 30) | {"itemsFrom": "items", "parallelism": 2}, **after("all")}
    box.run("w", fan_out, node("bad", "", 10), input={"items": [0, 1, 2, 3]})
    box.ended("w")
    assert sorted(box.done) == ["work 0", "work 1"]
    box.broken = set()
    box.retry("w")
    assert box.result("w")["results"]["succeeded"] == 4
    assert len(box.done) == 5


def test_a_child_beside_a_failure_runs_on_and_a_retry_takes_its_result(box):
    box.broken = {"bad"}
    box.template("leaf", act("leaf", 60, {"leaf": 1}))
    box.run("w", child("leaf", **after("child")), node("bad", "", 10))
    box.ended("w")
    box.advance("5m")
    box.broken = set()
    box.retry("w")
    assert (box.result("w"), box.done) == ({"leaf": 1, "bad": 1}, ["leaf", "bad"])


def test_compensations_go_in_reverse_order_of_finishing(box):
    box.broken = {"bad"}
    steps = [node(name, "", takes, **undo(name)) for name, takes in (("a", 20), ("b", 60), ("c", 10))]
    box.run("w", *steps, node("bad", "", 30), **SAGA)
    box.ended("w")
    assert box.done == ["c", "a", "b", "undo b", "undo a", "undo c"]


@pytest.mark.parametrize("step", [act("a"), {"block": "b"}], ids=["action", "block"])
def test_a_step_that_was_ready_but_never_began_is_not_compensated(box, step):
    box.run("w", {"fail": "no"}, step | after("a") | undo("a"), **blocks(b=[act("a")]), **SAGA)
    assert (box.ended("w").phase, box.calls) == ("Failed", [])


def test_a_cancel_stops_every_branch(box):
    box.template("leaf", gate("never"))
    box.run("w", node("a", "", 3600), node("b", "", 20, **undo("b")), gate("go"), child("leaf", **after("c")))
    box.cancel("w")
    assert [status.phase for status in (box.ended("w"), *box.others())] == ["Cancelled"] * 2
    assert box.done == ["b", "undo b"]


def test_a_cancel_cuts_short_the_actions_that_a_failure_is_waiting_for(box):
    box.broken = {"bad"}
    box.run("w", node("slow", "", 3000), node("bad", "", 10))
    box.advance("20s")
    box.cancel("w")
    assert (box.status("w").final, box.done) == (True, [])


def test_suspending_lets_calls_finish_and_starts_nothing(box):
    box.run("w", node("a", "", 10), node("b", "", 30), node("c", "a"), gate("go"))
    box.suspend("w")
    box.advance("20s")
    assert box.status("w").phase == "Running"
    box.advance("1m")
    assert (box.status("w").phase, box.done) == ("Suspended", ["a", "b"])
    box.resume("w")
    assert (box.status("w").phase, box.done) == ("WaitingForSignal", ["a", "b", "c"])


def test_the_phase_is_running_while_any_action_is_and_then_the_first_open_step_s(box):
    other = {"waitForWorkflow": {"name": "other"}, **after("other")}
    box.run("w", {"delay": "1m", **after("pause")}, gate("go"), other, node("a", "", 10))
    for phase in ("Running", "Delayed", "WaitingForSignal"):
        assert (box.status("w").phase, box.status("w").waiting_for) == (phase, ["go", "other"])
        box.advance("40s")


def test_a_loop_goes_round_beside_another_branch(box):
    count = {"compute": {"n": "state.n + 1"}, **after("count")}
    again = {"name": "again", "repeat": {"backTo": "count", "until": "state.n == 3"}}
    side = node("side", "", 15, {"n": 100})
    box.run("w", side, count, act("work", 10), again, node("end", "side again"), input={"n": 0})
    assert box.result("w") == {"n": 3, "end": 1}
    assert box.states("work") == [{"n": 1}, {"n": 2}, {"n": 3}]


AGAIN = {"repeat": {"backTo": "a", "until": "true"}}


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([node("a", ""), node("b", "nobody")], "no step of that name"),
        ([node("a", "b"), node("b", "")], "does not come before it"),
        ([node("a", "a")], "does not come before it"),
        ([node("a", ""), node("b", ""), AGAIN], "must be a chain"),
        ([node("a", ""), AGAIN, node("b", "a")], "inside this loop"),
        ([node("a", ""), node("b", "a"), AGAIN | after("again", "a")], "must be a chain"),
    ],
)
def test_a_broken_graph_starts_nothing(box, steps, cause):
    box.run("w", *steps)
    assert cause in box.status("w").message
    assert (box.status("w").reason, box.calls) == ("InvalidReference", [])


def test_large_outputs_of_siblings_stay_apart_across_a_restart(box):
    large = {"compute": {"a": "state.text + state.text + state.text"}, **after("a")}
    steps = [large, node("b", "", 10), node("c", "b"), node("d", "a c")]
    box.run("w", *steps, input={"text": "x" * 150_000})
    box.restart()
    assert len(box.result("w")["a"]) == 450_000
    assert (sorted(box.states("c")[0]), sorted(box.states("d")[0])) == (["b", "text"], ["a", "b", "c", "text"])
