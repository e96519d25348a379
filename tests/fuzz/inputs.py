"""What the fuzz tests share. FUZZ=N tries N times as many examples, and new ones each time."""

import json
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from latchwork.api.failures import MAX_MESSAGE

_FACTOR = int(os.environ.get("FUZZ", "0"))


def examples(count):
    return settings(
        max_examples=count * (_FACTOR or 1),
        derandomize=not _FACTOR,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def soup(*pieces, max_size=10):
    """Text made of a syntax's own pieces, which gets further into a parser than random characters do."""
    return st.lists(st.sampled_from(pieces), max_size=max_size).map("".join)


def assert_one_line(message):
    assert message.isprintable() and len(message.encode().decode()) <= 2 * MAX_MESSAGE, ascii(message)


def typed(value):
    """For comparing, as Python holds 1, 1.0 and True to be equal."""
    return json.dumps(value, sort_keys=True)


texts = st.text(max_size=6) | soup(*'"\\[]{}<&\0\n\r\x1b\x7f\x85\u2028\ufeff\ufffd😀é a.', max_size=5)
keys = st.sampled_from(["a", "b", "a.b", "", "metadata", "kind", "$patch"]) | texts
# Where a double stops being exact, where int64 and uint64 end, and where Go begins to write an exponent.
_edges = st.sampled_from([2**53, 2**63, 10**19, 2**64, 10**21, -(2**63), -(2**64)])
integers = st.integers(-9, 9) | st.builds(int.__add__, _edges, st.integers(-2, 2))
reals = st.floats(allow_nan=False, allow_infinity=False) | integers.map(float)


def json_values(numbers):
    leaves = st.none() | st.booleans() | texts | numbers
    return st.recursive(
        leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3), max_leaves=5
    )


def json_objects(numbers=integers | reals):
    return st.dictionaries(keys, json_values(numbers), max_size=3)


storable_objects = json_objects(st.integers(-(2**63), 2**63 - 1) | st.floats(0.1, 0.9))


@st.composite
def written(draw, values):
    """As any of the usual encoders would write it."""
    return json.dumps(draw(values), ensure_ascii=draw(st.booleans()), indent=draw(st.none() | st.just(1))).encode()


@st.composite
def damaged(draw, bodies):
    body = draw(bodies)
    at = draw(st.integers(0, len(body)))
    noise = st.sampled_from([b"\\ud800", b"\xff", b"\xed\xa0\x80", b"NaN", b"1e999", b"9" * 5000, b"[" * 2000, b""])
    return body[:at] + draw(noise | st.binary(max_size=2)) + body[at + draw(st.integers(0, 2)) :]


bodies = written(json_objects()) | damaged(written(json_objects())) | written(json_values(integers)) | st.binary()
