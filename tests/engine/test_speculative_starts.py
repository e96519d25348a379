"""Which actions start ahead of the write."""

import pytest

from latchwork.engine.durability import Write
from support.table import Table

CALL = {"handler": "h"}


@pytest.mark.parametrize(
    ("steps", "store"),
    [
        ([CALL], Write.LATER),
        ([{"set": {"a": 1}}, CALL], Write.LATER),
        ([{"delay": "0s"}, CALL], Write.FIRST),
        ([{"job": {"container": {"image": "i"}}}], Write.FIRST),
    ],
)
def test_the_first_step(steps, store):
    table = Table({"steps": steps})
    assert (len(table.calls()), table.decision.write) == (1, store)


@pytest.mark.parametrize(
    ("rule", "store"),
    [({}, Write.LATER), ({"mode": "Any"}, Write.FIRST), ({"mode": "Quorum", "quorum": 1}, Write.FIRST)],
)
def test_the_step_after_a_wait(rule, store):
    table = Table({"steps": [{"waitForWorkflows": {"names": ["a"], **rule}}, CALL]}, forgetful=True)
    table.put("a")
    table.turn()
    table.put("a", "Completed")
    table.turn()
    assert (len(table.calls()), table.decision.write) == (1, store)


def test_not_after_a_dependency_that_was_first_seen_completed():
    table = Table({"steps": [{"waitForWorkflow": {"name": "a"}}, CALL]}, forgetful=True)
    table.put("a", "Completed")
    table.turn()
    assert (len(table.calls()), table.decision.write) == (1, Write.FIRST)


def test_finally_after_a_cancel_has_another_key_than_a_step_that_was_never_stored():
    spec = {"steps": [CALL], "finally": [CALL]}
    keys = {Table(spec | cancel).calls()[None][1].request["idempotencyKey"] for cancel in ({}, {"cancel": True})}
    assert len(keys) == 2
