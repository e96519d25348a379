"""The concurrency limit, hanging up and stopping."""

import signal
from pathlib import Path

import pytest

from worker.serving import answer, serving, until

FILE = Path(__file__).with_name("lifecycle_handlers.py")
both_kinds = pytest.mark.parametrize("handler", ["hold-async", "hold-sync"])


@pytest.fixture
def served(tmp_path):
    with serving(FILE, tmp_path, "--grace", "600") as served:
        yield served


def hold(served, handler, folder):
    connection = served.start(handler)
    until((folder / "started").exists)
    return connection


@both_kinds
def test_a_full_worker_answers_429_and_stays_healthy(served, tmp_path, handler):
    held = hold(served, handler, tmp_path)
    busy = served.call("ping", state={"text": "x" * (8 << 20)})
    assert (busy.status, busy.retry_after, busy.error) == (429, "1", "the worker is at its concurrency limit of 1")
    assert answer(served.send("GET", "/healthz")).status == 200
    (tmp_path / "release").touch()
    assert answer(held).json == {"done": True}
    assert served.call("ping").status == 200


@both_kinds
def test_hanging_up_cancels_the_handler_and_frees_its_slot(served, tmp_path, handler):
    hold(served, handler, tmp_path).close()
    until((tmp_path / "cancelled").exists)
    until(lambda: served.call("ping").status == 200)
    assert served.log == ""


def test_a_thread_keeps_its_slot_until_it_returns(served, tmp_path):
    hold(served, "stubborn", tmp_path).close()
    until((tmp_path / "cancelled").exists)
    assert served.call("ping").status == 429
    (tmp_path / "release").touch()
    until(lambda: served.call("ping").status == 200)


def test_a_handler_that_blocks_the_event_loop_leaves_the_worker_healthy(served, tmp_path):
    held = hold(served, "block-loop", tmp_path)
    assert answer(served.send("GET", "/healthz")).status == 200
    (tmp_path / "release").touch()
    assert answer(held).json == {"on_main_thread": True}


@pytest.mark.parametrize(("handler", "places"), [("stubborn", 1), ("block-loop", 100)])
def test_health_fails_while_abandoned_handlers_hold_every_place_or_the_loop(tmp_path, handler, places):
    impatient = tmp_path / "impatient.py"
    source = FILE.read_text().replace("concurrency=1", f"concurrency={places}")
    impatient.write_text(source + "\nlatchwork.worker.runner.STUCK_SECONDS = 0\n")
    with serving(impatient, tmp_path) as served:
        held = hold(served, handler, tmp_path)
        assert answer(served.send("GET", "/healthz")).status == 200
        held.close()
        until(lambda: answer(served.send("GET", "/healthz")).status == 503)
        assert "hold every place" in answer(served.send("GET", "/healthz")).error
        (tmp_path / "release").touch()
        until(lambda: answer(served.send("GET", "/healthz")).status == 200)


@pytest.mark.parametrize(("handler", "stop"), [("hold-async", signal.SIGTERM), ("hold-sync", signal.SIGINT)])
def test_a_stop_finishes_calls_in_flight_and_takes_no_more(served, tmp_path, handler, stop):
    kept_alive = served.start("ping")
    kept_alive.getresponse().read()
    held = hold(served, handler, tmp_path)
    served.process.send_signal(stop)
    until(lambda: not served.is_listening())
    kept_alive.request("POST", "/handlers/ping", "{}")
    assert answer(kept_alive).status == 503
    (tmp_path / "release").touch()
    assert answer(held).json == {"done": True}
    assert served.process.wait() == 0
    assert "Traceback" not in served.log


@both_kinds
def test_a_second_signal_cancels_calls_without_using_an_attempt(served, tmp_path, handler):
    held = hold(served, handler, tmp_path)
    served.process.terminate()
    until(lambda: not served.is_listening())
    served.process.terminate()
    assert answer(held).status == 503
    assert served.process.wait() == 0
    assert (tmp_path / "cancelled").exists()


@pytest.mark.parametrize("handler", ["stubborn", "block-loop"])
def test_a_handler_that_ignores_cancellation_cannot_block_the_stop(tmp_path, handler):
    with serving(FILE, tmp_path, "--grace", "0.1") as served:
        held = hold(served, handler, tmp_path)
        served.process.terminate()
        assert answer(held).status == 503
        assert served.process.wait() == 1
        assert "ignored their cancellation" in served.log


def test_a_handler_can_terminate_its_fork_without_stopping_the_worker(served):
    assert served.call("terminate-fork").json == {"exit": -signal.SIGTERM}
    assert served.call("ping").status == 200
