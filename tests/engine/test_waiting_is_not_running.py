"""Time at a busy worker counts for `queueTimeout`, and only time at work for `timeout`."""

import pytest

from latchwork.engine.effects import Note, Stage
from support.scripted_sandbox import act
from support.table import Table

BUSY = Note("the worker is busy")


def told(table, note, index=None):
    if note:
        table.inbox.notes[table.calls()[index][0]] = note
    table.turn()


@pytest.mark.parametrize("forgetful", [False, True])
def test_the_timeout_starts_when_the_call_is_taken(forgetful):
    table = Table({"steps": [{"handler": "h", "timeout": "10s"}], "retry": {"attempts": 1}}, forgetful)
    told(table, BUSY)
    table.now += 3600
    told(table, None)
    assert (table.status["phase"], table.calls()[None][1].request["attempt"]) == ("Running", 1)
    assert table.skip_to_timer() == 10
    assert "no result within 10s" in table.status["message"]


@pytest.mark.parametrize(("action", "allowed"), [({}, 24 * 3600), ({"queueTimeout": "1m"}, 60)])
@pytest.mark.parametrize("stage", [Stage.WAITING, Stage.SUBMITTED])
def test_the_queue_timeout_fails_the_step_whatever_attempts_are_left(action, allowed, stage):
    table = Table({"steps": [{"handler": "h", "timeout": "1s", **action}]}, forgetful=True)
    note = Note("no room", stage)
    told(table, note)
    table.now += allowed - 1
    told(table, note)
    assert table.status["phase"] == "Running"
    table.now += 1
    told(table, note)
    assert (table.status["phase"], table.status["reason"]) == ("Failed", "Timeout")
    assert "never started" in table.status["message"]


@pytest.mark.parametrize(
    ("stage", "action", "left"),
    [
        (Stage.WAITING, {}, 24 * 3600 - 4),
        (Stage.WAITING, {"queueTimeout": "3d"}, 24 * 3600 - 4),
        (Stage.RUNNING, {}, 6),
        (Stage.RUNNING, {"queueTimeout": "3d"}, 6),
    ],
)
def test_a_wait_for_a_rate_counts_only_for_a_queue_timeout_that_is_set(stage, action, left):
    table = Table({"steps": [{"handler": "h", "timeout": "10s", **action}], "retry": {"attempts": 1}}, forgetful=True)
    before, paced = Note("refused", stage), Note("no rate", stage, is_paced=True)
    told(table, before)
    table.now += 4
    told(table, paced)
    table.now += 2 * 24 * 3600
    told(table, paced)
    told(table, before)
    for seconds, phase in ((left - 1, "Running"), (1, "Failed")):
        table.now += seconds
        told(table, before)
        assert table.status["phase"] == phase


def test_a_202_counts_as_running(box):
    box.run("w", act("work", 600, timeout="1m", retry={"attempts": 1}))
    assert "no result within 1m" in box.ended("w").message


@pytest.mark.parametrize(("backoff", "pauses"), [("2m", [120, 240, 300]), ("1h", [3600] * 3)])
def test_the_longest_pause_is_five_minutes_or_the_back_off(backoff, pauses):
    table = Table({"retry": {"attempts": 4, "backoff": backoff}, "steps": [{"handler": "h"}]})
    for asked in pauses:
        table.answer(error="down", for_good=False)
        assert asked <= table.skip_to_timer() <= 1.1 * asked
