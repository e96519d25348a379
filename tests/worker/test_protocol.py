"""What a served worker answers."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from worker.serving import answer, serving

SECRET = "hunter2"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(Path(__file__).with_name("protocol_handlers.py"), tmp_path_factory.mktemp("worker")) as served:
        yield served


def test_it_listens_on_loopback_and_is_healthy(served):
    assert served.banner.endswith(f" on http://127.0.0.1:{served.port}")
    assert answer(served.send("GET", "/healthz")).status == 200


@pytest.mark.parametrize("handler", ["echo", "echo.v2", "decorated-echo"])
def test_state_goes_in_and_output_comes_out(served, handler):
    state = {"text": "é\n", "null": None, "nested": [{"a": 0.1}], "digits": "1" * 30, "id": 2**63 - 1}
    reply = served.call(handler, state=state)
    assert (reply.status, reply.json) == (200, state)


def test_the_context_holds_the_call(served):
    workflow = {"namespace": "news", "name": "run", "uid": "u-1"}
    call = {"workflow": workflow, "step": "plan", "attempt": 2, "args": {"a": 1}, "item": [1], "index": 0}
    reply = served.call("show-context", **call, idempotencyKey="key", addedLater=True)
    assert reply.json == call | {"idempotency_key": "key", "cancelled": False}


def test_calls_without_a_key_do_not_share_one(served):
    assert len({served.call("show-context").json["idempotency_key"] for _ in range(2)}) == 2


def test_parameters_are_filled_by_name(served):
    reply = served.call("show-parts", state={"s": 1}, args={"a": 2}, item=None)
    assert reply.json == {"item": None, "unfilled": 7, "args": {"a": 2}, "state": {"s": 1}}


def test_an_item_is_needed_by_a_handler_that_takes_one(served):
    reply = served.call("show-parts")
    assert (reply.status, reply.error) == (422, "the handler takes an item, so call it from a forEach step")


def test_sync_handlers_run_off_the_event_loop(served):
    assert served.call("in-thread").json == {"main": False}


def test_models_go_in_and_come_out(served):
    reply = served.call("postpone", state={"orderId": 1, "due": "2030-01-31", "other": "key"})
    assert reply.json == {"orderId": 1, "due": "2030-02-01", "token": None}


def test_state_that_does_not_fit_the_model_fails_for_good_and_is_not_quoted(served):
    reply = served.call("postpone", state={"orderId": SECRET, "token": SECRET})
    assert reply.status == 422
    assert reply.error == (
        "state.orderId: Input should be a valid integer; state.due: Field required; "
        "state.token: Input should be a valid UUID"
    )
    assert SECRET not in served.log


@pytest.mark.parametrize(
    ("wrap", "start"), [(False, "ValidationError: Order.orderId"), (True, "RuntimeError: bad order")]
)
def test_a_handlers_own_validation_does_not_quote_state(served, wrap, start):
    reply = served.call("validate-inside", state={"orderId": SECRET, "wrap": wrap})
    assert reply.error.startswith(start)
    assert "Order.orderId: Input should be a valid integer" in served.log
    assert SECRET not in reply.error + served.log


def test_no_output_is_204(served):
    assert served.call("give", args={"case": "none"})[:2] == (204, b"")


def test_outputs_that_json_holds_arrive_exactly(served):
    limits = served.call("give", args={"case": "limits"}).json
    assert limits == {"low": -(2**63), "high": 2**63 - 1, "text": "NaN é\0", "null": None}
    lookalikes = served.call("give", args={"case": "lookalikes"}).json
    boxes = [{"anything": None, "number": 0.5}]
    assert lookalikes == {"pair": [1, 2], "counts": {"a": 2}, "red": "red", "boxes": boxes}


@pytest.mark.parametrize(
    ("case", "start"),
    [
        ("nan", "output.scores[1] is NaN"),
        ("infinity", "output.score is infinite"),
        ("too-high", "output.id is an integer outside signed 64 bits"),
        ("too-low", "output.id is an integer outside signed 64 bits"),
        ("model-nan", "output.number is NaN"),
        ("model-untyped-nan", "output.anything.x[0] is NaN"),
        ("model-too-high", "output.box.anything is an integer outside"),
        ("model-object", "output cannot be written as JSON"),
        ("int-key", "output.by_year has a key of type int"),
        ("date", "output.due is of type date"),
        ("set", "output.tags is of type set"),
        ("surrogate", "output cannot be written as JSON"),
        ("cycle", "output.again.again"),
        ("list", "output is of type list"),
        ("false", "output is of type bool"),
    ],
)
def test_other_outputs_are_a_200_that_is_not_json(served, case, start):
    reply = served.call("give", args={"case": case})
    assert reply.status == 200
    assert reply.body.decode().startswith(f"invalid output: {start}")
    assert reply.body.decode().removeprefix("invalid output: ") in served.log


@pytest.mark.parametrize("number", [2**64 + 1, -(2**63) - 1])
def test_a_huge_integer_in_a_request_is_not_rounded(served, number):
    assert served.call("echo", state={"id": number}).body.startswith(b"invalid output: output.id is an integer")


@pytest.mark.parametrize("handler", ["raise-sync", "raise-async"])
@pytest.mark.parametrize(
    ("case", "status", "error", "retry_after"),
    [
        ("plain", 500, "ValueError: what went wrong", None),
        ("bare", 500, "KeyError", None),
        ("surrogate", 500, "OSError: bad name \\udc80", None),
        pytest.param("long", 500, "ValueError: " + "x" * 987 + "…", None, id="long"),
        ("exit", 500, "SystemExit: 3", None),
        ("cancelled", 500, "CancelledError", None),
        ("group", 500, "ValueError: first", None),
        ("permanent", 422, "no such customer", None),
        ("later", 202, "rendering", "3"),
        ("much-later", 202, "not ready yet", "60"),
    ],
)
def test_an_exception_is_one_line(served, handler, case, status, error, retry_after):
    reply = served.call(handler, args={"case": case})
    assert (reply.status, reply.json["error"], reply.retry_after) == (status, error, retry_after)
    assert list(reply.json) == (["error"] if retry_after else ["error", "traceback"])


def test_stop_iteration_in_a_thread_does_not_hang_the_call(served):
    assert served.call("raise-sync", args={"case": "stop"}).error == "StopIteration"


def test_the_log_has_the_traceback_and_the_run_but_no_state(served):
    workflow = {"namespace": "news", "name": "logged-run", "uid": "u"}
    served.call("raise-sync", workflow=workflow, attempt=2, state={"password": SECRET}, args={"case": "plain"})
    entry = served.log.partition("raise-sync for news/logged-run (attempt 2) failed\n")[2]
    assert entry.startswith("Traceback")
    assert "in raise_sync" in entry
    assert SECRET not in served.log


def test_an_unknown_handler_gets_the_nearest_name_and_the_list(served):
    reply = served.call("show_context")
    assert reply.status == 404
    assert reply.error.startswith(
        "no handler named show_context (did you mean show-context?); this worker serves: decorated-echo, echo, "
    )
    assert "did you mean" not in served.call("zzzzzz").error


@pytest.mark.parametrize(
    ("body", "start"),
    [
        ("", "the request is not JSON"),
        ('{"state": {"a": NaN}}', "the request is not JSON"),
        ("[]", "request: Input should be a valid dictionary"),
        (json.dumps({"state": SECRET}), "request.state: Input should be a valid dictionary"),
    ],
)
def test_a_malformed_request_is_400(served, body, start):
    reply = answer(served.send("POST", "/handlers/echo", body))
    assert reply.status == 400
    assert reply.error.startswith(start)
    assert SECRET not in reply.error


@pytest.mark.parametrize(("method", "path"), [("GET", "/handlers/echo"), ("POST", "/prefix/handlers/echo")])
def test_other_routes_say_what_is_served(served, method, path):
    reply = answer(served.send(method, path))
    assert reply.status == 404
    assert "POST /handlers/NAME" in reply.error


def test_a_web_page_cannot_call_a_handler(served):
    assert answer(served.send("POST", "/handlers/echo", "{}", {"Origin": "null"})).status == 403


def test_the_largest_state_item_and_args_fit(served):
    large, args = "x" * (16 << 20), "x" * 1_500_000
    reply = served.call("sizes", state={"text": large}, item=large, args={"text": args})
    assert reply.json == {"sizes": [len(large), len(large), len(args)]}


@pytest.mark.parametrize("chunked", [False, True])
def test_a_larger_request_is_refused(served, chunked):
    body = b" " * ((40 << 20) + 1)
    reply = answer(served.send("POST", "/handlers/echo", iter([body]) if chunked else body))
    assert (reply.status, reply.error) == (413, "the request is over the 40 MiB limit")


@pytest.mark.parametrize(("then", "status", "usd"), [(0.1, 204, "0.1000001"), (-1, 422, "0.0000001")])
def test_what_a_handler_spends_is_in_its_reply_even_if_it_fails(served, then, status, usd):
    with closing(served.start("pay", args={"then": then})) as connection:
        reply = connection.getresponse()
        assert (reply.status, reply.getheader("Latchwork-Spent")) == (status, f"usd={usd}, tokens=900")
        assert (b"context.spend cannot count usd: an amount cannot be negative" in reply.read()) == (then < 0)
