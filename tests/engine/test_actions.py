"""Attempts, back-off, timeouts and what must be stored before what."""

import pytest

from latchwork.engine.durability import Write
from support.table import Table


@pytest.mark.parametrize(
    ("definition", "own", "pauses"),
    [
        (None, None, [1, 2]),
        ({"attempts": 5, "backoff": "1m", "maxBackoff": "3m"}, None, [60, 120, 180, 180]),
        ({"attempts": 5, "backoff": "10s"}, {"attempts": 2}, [10]),
        ({"attempts": 1}, None, []),
    ],
)
def test_the_pause_doubles_and_survives_restarts(definition, own, pauses):
    table = Table({"retry": definition, "steps": [{"handler": "h", "retry": own}]}, forgetful=True)
    waited, keys = [], set()
    while table.status["phase"] == "Running":
        keys.add(table.calls()[None][1].request["idempotencyKey"])
        table.answer(error="down", for_good=False)
        if table.decision.wake_at:
            waited.append(table.skip_to_timer())
    assert (len(keys), table.status["reason"]) == (1, "StepFailed")
    assert all(asked <= pause <= 1.1 * asked for pause, asked in zip(waited, pauses, strict=True))


def test_a_handler_has_an_hour_for_each_attempt():
    table = Table({"retry": {"attempts": 2}, "steps": [{"handler": "h"}]}, forgetful=True)
    assert [table.skip_to_timer() for _ in range(3)] == [3600, pytest.approx(1.05, abs=0.05), pytest.approx(3600)]
    assert (table.status["phase"], table.status["reason"]) == ("Failed", "Timeout")


def test_a_result_is_stored_before_the_next_action_and_steps_without_effects_share_that_write():
    table = Table({"steps": [{"handler": "a"}, {"set": {"x": 1}}, {"set": {"y": 2}}, {"handler": "b"}]})
    table.answer({"from_a": True})
    assert table.decision.write is Write.FIRST
    assert table.status["state"] == {"from_a": True, "x": 1, "y": 2}
    assert table.calls()[None][1].action.handler == "b"


def test_a_parked_run_asks_for_nothing():
    table = Table({"steps": [{"waitForWorkflow": {"name": "a"}}]}, forgetful=True)
    table.turn()
    assert (table.decision.write, table.decision.effects, table.decision.wake_at) == (Write.NONE, {}, None)
