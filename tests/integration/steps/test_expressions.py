"""`when`, `compute` and `repeat`."""

import pytest

COUNT = {"name": "count", "compute": {"n": "state.n + 1"}}


def test_when_skips_a_step_only_if_false(ns, worker):
    ns.run(
        "run",
        {"when": "state.score > 0.5", "set": {"high": True}},
        {"when": "state.tags.exists(t, t == 'absent')", "handler": "skipped"},
        {"when": "has(state.high)", "set": {"seen": True}},
        input={"score": 1, "tags": ["a"]},
    )
    assert ns.completed("run") == {"score": 1, "tags": ["a"], "high": True, "seen": True}
    assert worker.calls() == []


def test_compute_merges_values_that_all_see_the_state_before_it(ns):
    compute = {
        "a": "state.b",
        "b": "state.a",
        "halves": "state.l.map(x, x * 0.5)",
        "odd": "state.l.filter(x, x % 2 == 1)",
    }
    ns.run("run", {"compute": compute | {"none": "null"}}, input={"a": 1, "b": 2, "l": [1, 2]})
    assert ns.completed("run") == {"a": 2, "b": 1, "l": [1, 2], "halves": [0.5, 1], "odd": [1], "none": None}


def test_data_is_never_an_expression(ns):
    ns.run("run", {"compute": {"copy": "state.text"}}, input={"text": "1 + 1"})
    assert ns.completed("run")["copy"] == "1 + 1"


def test_compute_reads_a_large_state(ns, worker):
    ns.run(
        "run",
        {"compute": {"texts": "lists.range(5000).map(i, state.text + string(i))"}},
        {"compute": {"texts": "state.texts.filter(t, t.endsWith('x4999'))"}},
        input={"text": "x" * 200},
    )
    assert ns.completed("run")["texts"] == ["x" * 200 + "4999"]


@pytest.mark.parametrize("until", ["state.n == 4", "[state.n].all(n, n == 4)"])
def test_repeat_may_use_all_of_max_iterations(ns, until):
    ns.run("run", COUNT, {"repeat": {"backTo": "count", "until": until, "maxIterations": 3}}, input={"n": 0})
    assert ns.completed("run") == {"n": 4}


@pytest.mark.parametrize(("limit", "rounds"), [({"maxIterations": 3}, 4), ({}, 101)])
def test_one_jump_more_exceeds_the_limit(ns, limit, rounds):
    ns.run("run", COUNT, {"repeat": {"backTo": "count", "until": "false", **limit}}, input={"n": 0})
    ns.failed("run", "LimitExceeded")
    status = ns.status("run")
    assert "maxIterations" in status["message"]
    assert status["state"] == {"n": rounds}


@pytest.mark.parametrize(
    "step",
    [
        {"when": "state.a +", "set": {"a": 1}},
        {"compute": {"a": "stat.a"}},
        {"repeat": {"backTo": "first", "until": "nope()"}},
    ],
)
def test_a_mistake_in_the_source_fails_the_run_before_its_first_step(ns, worker, step):
    ns.run("run", {"name": "first", "handler": "h"}, step)
    ns.failed("run", "ExpressionError")
    assert worker.calls() == []


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"when": "state.secret", "set": {"a": 1}}, "a string"),
        ({"compute": {"a": "state.absent"}}, "state.absent"),
        ({"compute": {"a": "[1].map(x, state[state.secret])"}}, "does not exist"),
    ],
)
def test_a_failed_evaluation_names_the_cause_and_not_the_state(ns, step, cause):
    ns.run("run", step, input={"secret": "hunter2"})
    ns.failed("run", "ExpressionError")
    message = ns.status("run")["message"]
    assert cause in message
    assert "hunter2" not in message


def test_a_monstrous_expression_fails_alone(ns):
    ns.run("monster", {"compute": {"a": "['ab']" + ".map(x, x + x + x + x)" * 20 + "[0].matches('c')"}})
    ns.run("ordinary", {"compute": {"a": "[1, 2].map(x, x * 2)"}})
    assert ns.completed("ordinary") == {"a": [2, 4]}
    ns.failed("monster", "ExpressionError")
    assert "over the limit" in ns.status("monster")["message"]
