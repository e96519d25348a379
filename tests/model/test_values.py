"""State is merged exactly, and only what Kubernetes can store exactly gets in."""

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from latchwork.api.failures import StepFailure
from latchwork.api.json_values import read_output
from latchwork.model.values import Part, Value

leaves = st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.text(max_size=5)
objects = st.dictionaries(st.sampled_from("abcé"), leaves | st.lists(leaves, max_size=3), max_size=4)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(objects, max_size=5))
def test_merging_replaces_keys_whole_and_keeps_count_of_the_bytes(outputs):
    value, expected = Value({}), {}
    for output in outputs:
        value, expected = value.merged(output), expected | output
        assert (value.data, value.size) == (expected, len(orjson.dumps(expected)))


@pytest.mark.parametrize(
    ("body", "stored"),
    [
        (b'{"a": 9223372036854775807}', b'{"a":9223372036854775807}'),
        (b'{"a": 1.0, "b": 1e3, "c": 0.5, "d": -0.0}', b'{"a":1,"b":1000,"c":0.5,"d":0}'),
        (b'\xef\xbb\xbf{"a": null}\r\n', b'{"a":null}'),
    ],
)
def test_an_output_is_read_as_the_api_server_would_return_it(body, stored):
    assert orjson.dumps(read_output(body)) == stored


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        *((b'{"a": %s}' % bad, "InvalidOutput") for bad in (b"9223372036854775808", b"NaN", b"1e999", rb'"\ud800"')),
        *((body, "InvalidOutput") for body in (b"", b"[]", b"null", b"\xff", b'{"a": ' + b"9" * 5000 + b"}")),
        *((b'{"a":' * depth + b"1" + b"}" * depth, "LimitExceeded") for depth in (65, 100_000)),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_output_that_cannot_be_stored_exactly_is_refused(body, reason):
    with pytest.raises(StepFailure) as refusal:
        read_output(body)
    assert refusal.value.reason == reason


def test_a_key_in_two_parts_outlives_the_loss_of_the_later_one():
    large = "x" * 2**20
    contents = [{"twice": 1}, {"twice": 2, "first": large}, {"second": large}]
    value = Value({}, tuple(Part((name,)) for name in "abc"))
    value.load(contents)
    assert value.merged({"first": 1}).merged({"second": 2}).data == {"twice": 2, "first": 1, "second": 2}
