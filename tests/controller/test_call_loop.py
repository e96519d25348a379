"""What the call loop notes about an attempt, and how long it pauses, in virtual time."""

import asyncio
import itertools
from types import SimpleNamespace

import pytest

from latchwork.controller.workers.backlog import Backlog
from latchwork.controller.workers.call_loop import call_until_answered
from latchwork.controller.workers.replies import CallAgain
from latchwork.engine.effects import Note, Stage, Succeeded
from latchwork.testing.loop import VirtualLoop

DONE = Succeeded({})
BUSY = CallAgain(Note("busy"), after=1)
WORKING = CallAgain(Note("still working", Stage.RUNNING), after=1)
CONNECTING = Note("connecting to the worker w")


def play(*script, key="key"):
    """Each call is (seconds to connect, seconds open or None if it never connects, reply)."""
    calls, notes, starts, loop = iter(script), [], [], VirtualLoop()

    async def call(on_sent):
        starts.append(loop.time())
        connecting, open_for, reply = next(calls)
        await asyncio.sleep(connecting)
        if open_for is not None:
            on_sent()
            await asyncio.sleep(open_for)
        return reply

    effect = SimpleNamespace(before_call=None, worker="w", request={"idempotencyKey": key})
    task = loop.create_task(call_until_answered(effect, call, notes.append, Backlog()))
    loop.pass_time(10_000)
    loop.close()
    assert task.result() == DONE
    return SimpleNamespace(notes=notes, pauses=[later - earlier for earlier, later in itertools.pairwise(starts)])


def test_a_call_that_is_taken_at_once_has_no_note():
    assert play((0.01, 60, DONE)).notes == []


@pytest.mark.parametrize("refusal", [BUSY, WORKING])
def test_the_note_goes_once_a_later_call_stays_open(refusal):
    assert play((0, 0.01, refusal), (0, 0.3, DONE)).notes == [refusal.note, None]


def test_a_slow_202_does_not_keep_a_note_through_a_later_call():
    assert play((0, 20, WORKING), (0, 0, BUSY), (0, 1, DONE)).notes == [WORKING.note, BUSY.note, None]


@pytest.mark.parametrize("refusal_takes", [0.01, 3])
def test_a_worker_that_keeps_refusing_is_noted_once(refusal_takes):
    assert play(*[(0, refusal_takes, BUSY)] * 50, (0, 60, DONE)).notes == [BUSY.note, None]


def test_a_refusal_whose_text_keeps_changing_is_reworded_at_most_every_few_seconds():
    refusals = [(0, 0, CallAgain(Note(f"{number} ahead"), after=0.1)) for number in range(100)]
    assert len(play(*refusals, (0, 0, DONE)).notes) == 3


def test_a_connect_that_hangs_is_waiting_throughout():
    absent = CallAgain(Note("cannot reach"))
    assert play(*[(10, None, absent)] * 3, (5, 1, DONE)).notes == [CONNECTING, absent.note, None]


def test_an_attempt_that_was_running_waits_while_its_worker_is_away():
    assert play((0, 0, WORKING), (5, 0, BUSY), (0, 0, WORKING), (0, 0, DONE)).notes == [
        WORKING.note,
        CONNECTING,
        BUSY.note,
        WORKING.note,
    ]


def test_a_pause_is_up_to_a_tenth_longer_than_asked_and_differs_between_calls():
    script = [*[(0, 0, CallAgain(Note("busy"), after=10))] * 100, (0, 0, DONE)]
    pauses = play(*script).pauses
    assert 10 <= min(pauses) < 10.2 and 10.8 < max(pauses) <= 11
    assert pauses == play(*script).pauses != play(*script, key="other").pauses
