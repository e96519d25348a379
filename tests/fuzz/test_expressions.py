"""The outline and the rewriter, against the CEL library given the source as it is and the whole state."""

import orjson
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fuzz.inputs import assert_one_line, examples, soup, typed
from latchwork.api.failures import StepFailure
from latchwork.expressions import cel
from latchwork.expressions.outlines import assemble
from latchwork.expressions.rewrite import rewrite

STATE = {"n": 2, "l": [3, 1, 2], "m": {"n": 5, "m": {"n": 7}, "a.b": 11, "": 13}, "size": 17, "secret": "hunter2"}
VARIABLES = {"state": STATE}
# The rewriter's own variables are among these, and must not capture an author's.
names = st.sampled_from(["x", "state", "__r", "__l", "__b", "__p", "__n", "__0", "__1"])
gaps = st.sampled_from(["", "", " ", "\r\n", " // it's \"state.secret\n"])
SELECTORS = (".{}", " . {}", "['{}']", '["{}"]', "[r'{}']", "['''{}''']", ".`{}`", "['{}' + '']", "// '\n.{}")
STRINGS = ("'\\''", '"\\\\"', r"r'\d'", "'''a'b'''", r'R"""\d"x"""', "b'\"'", "'//'", "'state.n'", "'`'", "'é😀'")


@st.composite
def reads(draw, *paths):
    selectors = (draw(st.sampled_from(SELECTORS)).format(field) for field in draw(st.sampled_from(paths)))
    return draw(st.sampled_from(["state", "state", "(state)", ".state"])) + "".join(selectors)


@st.composite
def integer_sources(draw, depth=3, bound=()):
    """Expressions that give a whole number, so that most of them can be evaluated."""
    if depth == 0 or draw(st.integers(0, 4)) == 4:
        return draw(
            st.sampled_from([*bound * 4, "1", "0x1F", "int(.5e1)", "int(2u)", "state.m['a.b']", "state.m['']"])
            | reads(["n"], ["m", "n"], ["m", "m", "n"], ["size"])
            | st.sampled_from(STRINGS).map("size({})".format)
            | reads(["m"], ["l"], []).map("{}.size()".format)
            | st.sampled_from(["state.?m.?n.orValue(0)", "state.m.?no.orValue(0)", "state[?'n'].value()"])
        )
    name, gap, items = (
        draw(names),
        draw(gaps),
        draw(reads(["l"]) | st.just("lists.range(130)" if depth == 1 else "[4]")),
    )
    a, b = draw(integer_sources(depth - 1, bound)), draw(integer_sources(depth - 1, (*bound, name)))
    forms = [
        f"cel.bind({name},{gap}{a}, {b})",
        f"{items}.map({gap}{name}, {b})[0]",
        f"size({items}.filter({name}, {b} > {a}))",
        f"({items}.exists({name}, {b} == 3) == true{gap}?{a}:0)",
        f"{items}.sortBy({name}, {b})[0]",
        f"optional.of({a}).optMap({name}, {b}).value()",
        f"({a}{gap}{draw(st.sampled_from('+-*'))}{gap}{a})",
        f"(has(state.m.{draw(st.sampled_from(['n', 'no', 'm.n', 'm.no']))}) ? {a} : -1)",
        f"(1{gap}in{gap or ' ' * items[0].isalpha()}{items} ? {a} : 0)",
        f"{{'k': {a}}}{gap}.k",
    ]
    return draw(st.sampled_from(forms))


def by_the_library(program):
    value = program.eval(data=VARIABLES)
    return "error" if value.type().name() == "ERROR" else value.plain_value()


def by_latchwork(source):
    cel.check(source, ("state",))
    return cel.evaluate(source, orjson.dumps(assemble(cel.outline(source).narrow(VARIABLES))))


def parse(source):
    return cel.environment().compile(source, disable_check=True)


@examples(120)
@given(integer_sources())
@example("1in.state.l ? 1 : 0")
@example("cel.bind(__b, 5, [1].map(x, __b)[0])")
@example("[3, 4].exists(x, x == 3) == true ? cel.bind(y, 7, y) : 0")
@example("state.l.exists(x, x == 3) == true ? state.l.map(x, x)[0] : 0")
def test_narrowing_and_rewriting_change_no_result(source):
    # By itself, the library is wrong after a loop that ends early.
    expected = by_the_library(parse(source.replace(".exists(", ".filter(").replace(" == true", " != []")))
    if expected == "error":
        with pytest.raises(StepFailure):
            by_latchwork(source)
    else:
        assert typed(by_latchwork(source)) == typed(expected)
        mixed = rewrite(source, lambda text: parse(text).serialize(), mixed_numbers=True)
        assert by_the_library(cel.environment().deserialize(mixed)) == expected


numbers = st.integers(1, 9) | st.sampled_from([0.5, 1.25])


@examples(40)
@given(numbers, st.lists(st.tuples(st.sampled_from("+-*"), numbers), max_size=4))
def test_whole_numbers_and_fractions_mix_as_in_python(first, rest):
    source = str(first) + "".join(f" {sign} {number}" for sign, number in rest)
    assert by_latchwork(source) == eval(source)


PIECES = (
    *("state", "state.secret", "state.l", "state.m", ".n", ".?n", "[0]", "[state.secret]", "1", "1.5", "1u", "null"),
    *(" + ", " / ", " in ", " ? ", " : ", ".map(x, x)", ".all(x, x)", ".sort()", "int(", "timestamp(", "duration("),
    *("{state.secret: 1}", ".matches(", ".format([1])", "b'\\xff'", "'\\0'", "'\\ud800'", "1e999", "type(", "has("),
    *"()))[]{},.'\"`\\\n\0é",
)


@examples(300)
@given(soup(*PIECES, max_size=5))
def test_any_source_gives_json_or_one_line_without_the_state(source):
    try:
        result = by_latchwork(source)
    except StepFailure as failure:
        assert failure.reason == "ExpressionError" and "hunter2" not in failure.message
        assert_one_line(failure.message)
    else:
        assert orjson.loads(orjson.dumps(result)) == result
