"""Expressions, through the evaluator that the controller uses."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import orjson
import pytest

from latchwork.api.failures import StepFailure
from latchwork.controller.reconcile.expressions import Expressions
from latchwork.engine.cluster_view import NeedsLookup
from latchwork.expressions import cel
from support.waiting import eventually

STATE = {
    "one": 1,
    "half": 0.5,
    "none": None,
    "secret": "hunter2",
    "nul": "a\0b",
    "escape": "\\u0000",
    "list": [3, 1, 2],
    "map": dict.fromkeys("qwertyuiop", 1),
    "deep": {"a": {"b": 1, "nul": "\0"}, "odd key": 2},
    "many": list(range(9900)),
}
GREEDY = "['ab']" + ".map(x, x + x + x + x)" * 20 + "[0].matches('c')"
SLOW = "cel.bind(l, lists.range(900000), lists.range(9000).all(x, !(-1 in l)))"


async def settle(expressions, source, variables, namespace="ns", answers=None):
    answers = {} if answers is None else answers
    try:
        return expressions.evaluate(source, variables, namespace, answers)
    except NeedsLookup as question:
        await question.fetch()
    return expressions.evaluate(source, variables, namespace, answers)


@pytest.fixture(scope="module")
def running():
    with asyncio.Runner() as runner:
        expressions = Expressions()
        yield runner.run, expressions
        runner.run(expressions.close())


@pytest.fixture
def evaluate(running):
    run, expressions = running

    def evaluate(source, variables=None, **options):
        variables = variables or {"state": STATE}
        cel.check(source, tuple(variables))
        return run(settle(expressions, source, variables, **options))

    return evaluate


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("state.one + 1", 2),
        ("state.half * 4.0", 2),
        ("state.one * 0.5 + state.half * 2", 1.5),
        ("[7 / 2, state.one / 2.0, math.round(state.one), math.ceil(state.half)]", [3, 0.5, 1, 1]),
        ("[state.none, has(state.none), has(state.absent)]", [None, True, False]),
        ("state.one > 0 ? 'yes' : null", "yes"),
        ("state.?absent.?x.orValue(5)", 5),
        ("state.deep.a.b + state['deep']['odd key'] + .state.one", 4),
        ("has(state.deep.x) || has(state.deep.a.x) || state.deep.a.b == 1", True),
        ("has(state.map.x) ? 0 : state.map.q + size(state.map)", 11),
        ("r'\\d' + state.secret // state.nul\n + '''state.nul'\\'x'''", "\\dhunter2state.nul''x"),
        ("state.escape", "\\u0000"),
        ("'a\\x00b'", "a\0b"),
        ("state.map.map(k, k).join('')", "eiopqrtuwy"),
        ("{'z': 1, 'b': [2], 'm': null, 'a': 4}.filter(k, k != 'm')", ["a", "b", "z"]),
        ("state.list.map(x, [x, [x * 0.5]])", [[3, [1.5]], [1, [0.5]], [2, [1]]]),
        ("state.list.map(x, state.list.filter(y, y < x).map(x, -x))", [[-1, -2], [], [-1]]),
        ("[1].map(a, [2].map(b, [3].map(c, a + b + c)))", [[[6]]]),
        (
            "[state.list.all(x, x > 0), state.list.exists(x, x > 3), state.list.exists_one(x, x > 2)]",
            [True, False, True],
        ),
        ("state.list.sortBy(x, -x) + state.list.sort() + [].map(x, x)", [3, 2, 1, 1, 2, 3]),
        ("state.many.map(x, x + 1) == lists.range(9901).slice(1, 9901)", True),
        ("lists.range(256).filter(x, x % 127 == 0)", [0, 127, 254]),
        ("cel.bind(n, state.one + 1, n * n)", 4),
        ("state.?one.optMap(n, n + 1).orValue(0)", 2),
        ("'%s-%d'.format(['a', 1]).split('-')", ["a", "1"]),
        ("[state.list.first().value(), state.list.last().value()]", [3, 2]),
        ("string(timestamp('2026-01-01T00:00:00Z') + duration('36h'))", "2026-01-02T12:00:00Z"),
        ("[9223372036854775807, 1u, 1e300]", [2**63 - 1, 1, 1e300]),
    ],
)
def test_results_are_exact(evaluate, source, expected):
    assert orjson.dumps(evaluate(source)) == orjson.dumps(expected)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 +", "syntax error at line 1, column 4"),
        ("(" * 99 + "1" + ")" * 99, "nested too deeply"),
        ("[1].map(x, " * 10 + "x" + ")" * 10, "nested too deeply"),
        ("[1].map(x, " * 20 + "x" + ")" * 20, "nested too deeply"),
        ("google.protobuf.Duration{seconds: 1}", "unknown variable google.protobuf.Duration"),
        ("stat.one", "unknown variable stat"),
        ("false && state.one.nope()", "unknown function nope"),
        ("state.nul", "NUL"),
        ("state.secret + 1", "+ does not apply to (string, int64)"),
        ("state.map[state.secret]", "a key that does not exist"),
        ("int(state.secret)", "cannot be converted"),
        ("'a'.matches('(' + state.secret)", "regular expression"),
        ("state.none.x", "not an object"),
        ("[1 / 0]", "divides by zero"),
        ("state.list.map(x, 1 / (x - 1))", "divides by zero"),
        ("''.map(x, x)", "does not apply"),
        ("9223372036854775807 + state.one", "overflows"),
        ("18446744073709551615u", "outside 64 bits"),
        ("[0.0 / 0.0]", "NaN"),
        ("{'a': b'a'}", "bytes"),
        ("timestamp(0)", "a timestamp"),
        ("type(1)", "a type"),
        ("{1: 2}", "not a string"),
        ("[state.?one]", "optional"),
        ("state.many.all(x, state.list.all(y, true))", "10000 iterations"),
        ("['ab']" + ".map(x, x + x + x + x)" * 12, "maxStateBytes"),
        (GREEDY, "512 MiB"),
        (SLOW, "3 s of CPU"),
    ],
)
def test_failures_name_the_cause_and_never_the_state(evaluate, source, cause):
    with pytest.raises(StepFailure) as caught:
        evaluate(source)
    assert caught.value.reason == "ExpressionError"
    assert cause in caught.value.message
    assert "hunter2" not in caught.value.message


@pytest.mark.parametrize(
    ("source", "field", "variable"),
    [
        ("object.status.phase == state.phase", "status", "object"),
        ("object.spec.size == state.size", "size", "state"),
        ("[1].all(x, object.spec.ready == state.phase)", "ready", "object"),
        ("object.spec.items[0]", None, "object"),
        ("object.spec.items.map(x, x)[0]", None, "object"),
    ],
)
def test_an_absent_field_says_where(evaluate, source, field, variable):
    with pytest.raises(cel.AbsentField) as caught:
        evaluate(source, {"state": {"phase": "a"}, "object": {"spec": {"size": 1, "items": []}}})
    assert (caught.value.field, caught.value.variable) == (field, variable)


def test_only_cheap_expressions_on_small_inputs_stay_in_process():
    variables = {"state": {"small": 1, "large": "x" * 100_000}}
    assert Expressions().evaluate("state.small + 1", variables, "ns", {}) == 2
    for source in ("size(state.large)", "size(state)", "[1].map(x, x)", "'a'.matches('a')", "lists.range(9)"):
        with pytest.raises(NeedsLookup):
            Expressions().evaluate(source, variables, "ns", {})


@pytest.mark.parametrize("link", [".map(x, {x: x})", ".optMap(x, x)", ".optFlatMap(x, x)", ".sortBy(x, x)"])
def test_checking_does_not_blow_up_on_chains(link):
    source = "state" + link * 14
    cel.check(source, ("state",))
    assert len(cel._parse(source).serialize()) < 100 * len(source)


def test_a_memo_never_answers_for_other_inputs(evaluate):
    answers = {}
    for value in (1, True, "1", 1):
        result = evaluate("state.l.map(x, x)", {"state": {"l": [value]}}, answers=answers)
        assert orjson.dumps(result) == orjson.dumps([value])


def test_runaways_do_not_hold_up_an_ordinary_expression(running):
    run, expressions = running

    async def race():
        runaways = [asyncio.create_task(settle(expressions, SLOW, {})) for _ in range(50)]
        await asyncio.sleep(0)
        assert await settle(expressions, "[1].map(x, x)", {}) == [1]
        assert not any(task.done() for task in runaways)
        for task in runaways:
            task.cancel()
        await asyncio.gather(*runaways, return_exceptions=True)
        assert await settle(expressions, "[2].map(x, x)", {}) == [2]

    run(race())


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_children_get_no_environment_and_die_with_a_killed_operator():
    program = f"""
import asyncio
from latchwork.controller.reconcile.expressions import _Lane
asyncio.run(_Lane(600, 2**29).ask("ns", {SLOW!r}, {{}}))
"""

    def children(pid):
        return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()

    def alive(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
        except OSError:
            return False

    with subprocess.Popen([sys.executable, "-c", program], env=os.environ | {"TOKEN": "hunter2"}) as operator:
        try:
            (child,) = eventually(lambda: children(operator.pid), "the child")
            (fork,) = eventually(lambda: children(child), "the fork")
            assert b"hunter2" not in Path(f"/proc/{fork}/environ").read_bytes()
        finally:
            operator.kill()
    eventually(lambda: not alive(child) and not alive(fork), "both to end")
