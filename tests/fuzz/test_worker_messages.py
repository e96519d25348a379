"""A worker's replies as the operator reads them, and the operator's requests as a worker does."""

import asyncio
import json
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import orjson
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from fuzz.inputs import (
    assert_one_line,
    bodies,
    examples,
    integers,
    json_objects,
    json_values,
    soup,
    storable_objects,
    texts,
    typed,
    written,
)
from latchwork import Worker
from latchwork.api.json_values import read_output
from latchwork.controller.workers.replies import CallAgain, _least_compact_size, interpret
from latchwork.engine.effects import Succeeded
from latchwork.worker.request import parse_body

BOM = b"\xef\xbb\xbf"


@pytest.fixture(scope="module")
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@examples(50)
@given(written(storable_objects), st.sampled_from([b"", BOM]))
def test_an_output_is_read_as_it_was_written(run, body, start):
    assert typed(run(interpret("w", 200, start + body + b"\r\n", "")).output) == typed(json.loads(body))


@examples(150)
@given(
    st.sampled_from([200, 200, 200, 202, 302, 404, 422, 500, 503]), st.sampled_from([b"", b"invalid output: "]), bodies
)
def test_any_reply_gives_an_exact_output_or_one_line(run, status, start, body):
    outcome = run(interpret("w", status, start + body, ""))
    if isinstance(outcome, Succeeded):
        assert status == 200 and outcome.output == json.loads(body)
        assert typed(read_output(orjson.dumps(outcome.output))) == typed(outcome.output)
    else:
        assert isinstance(outcome, CallAgain) == (status in (202, 503))
        assert_one_line(outcome.note.text if isinstance(outcome, CallAgain) else outcome.message)


@examples(50)
@given(
    st.sampled_from([b"", BOM]), soup("a", "\n", "\ud83d", "😀", "\x1b"), st.sampled_from([1, float("nan"), 10**400])
)
def test_of_a_json_error_only_its_error_is_shown(run, start, rest, number):
    body = json.dumps({"state": "secret", "error": f"it broke {rest}", "number": number}).encode()
    message = run(interpret("w", 422, start + body, "")).message
    assert message.startswith("it broke") and "secret" not in message
    assert_one_line(message)


@examples(50)
@given(written(storable_objects), st.lists(st.sampled_from([b"1.000000e+00", b"-0E-0", b"1e3", b'"\\u0041\\/"'])))
@example(b"{}", [b"1.000000e+00"] * 9)
def test_no_output_is_refused_for_a_size_that_it_does_not_have(body, values):
    body = b'{"a":%s,"b":[%s]}' % (body, b",".join(values))
    assert _least_compact_size(body) <= len(orjson.dumps(read_output(body)))


def pause(run, header):
    return run(interpret("w", 429, b"", header)).pause(0)


@examples(150)
@given(
    soup("Mon, ", "1 ", "Jan ", "2099 ", "00:00:00 ", "GMT", "+9999", "9" * 30, *"1.e-:, ٣", "nan", "\udcff") | texts
)
def test_any_retry_after_gives_a_pause_of_at_most_a_day(run, header):
    assert 0.1 <= pause(run, header) <= 86400


@pytest.fixture(scope="module")
def far_from_greenwich():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "JST-9")
        time.tzset()
        yield
    time.tzset()


@examples(20)
@given(st.integers(1000, 86400))
def test_retry_after_means_the_same_in_each_form_that_http_has(run, far_from_greenwich, seconds):
    then = datetime.now(UTC) + timedelta(seconds=seconds)
    for header in (str(seconds), format_datetime(then, usegmt=True), f"{then:%A, %d-%b-%y %T} GMT", then.ctime()):
        assert pause(run, header) == pytest.approx(seconds, abs=300), header


@examples(100)
@given(bodies)
def test_a_request_is_parsed_as_the_standard_library_does(body):
    try:
        parsed = parse_body(bytearray(body))
    except ValueError as error:
        assert_one_line(str(error))
    else:
        assert typed(parsed) == typed(json.loads(body))


@examples(10)
@given(st.integers(1, 1100), integers)
@example(1020, 2**63)
def test_a_deep_request_is_read_or_refused(depth, number):
    try:
        parsed = parse_body(b"[" * depth + b"%d" % number + b"]" * depth)
    except (ValueError, RecursionError):
        assert depth > 200
    else:
        for _ in range(depth):
            (parsed,) = parsed
        assert parsed == number


FIELDS = ("workflow", "step", "attempt", "idempotencyKey", "state", "args", "item", "index", "newer")


@examples(80)
@given(written(st.dictionaries(st.sampled_from(FIELDS), json_values(integers) | json_objects(), max_size=2)))
def test_a_handler_gets_what_was_sent_or_is_not_called(run, body):
    worker, calls, sent = Worker(), [], json.loads(body)

    @worker.handler
    async def take(state, args, context):
        calls.append([state, args, context.item])

    reply = run(worker.call("take", parse_body(body)))
    if reply.status == 400:
        assert not calls
        assert_one_line(json.loads(reply.body)["error"])
    else:
        assert typed(calls) == typed([[sent.get("state", {}), sent.get("args", {}), sent.get("item")]])
