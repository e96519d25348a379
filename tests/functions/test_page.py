"""The examples of docs/functions.md."""

import pytest

from latchwork.testing import Sandbox
from support.snippets import blocks


@pytest.fixture(scope="module")
def page():
    names = {"__name__": __name__}
    exec("\n".join(blocks("docs/functions.md", "python")), names)
    return names


def test_the_test_that_the_page_shows(page):
    page["test_research_replays"]()


def test_reminders(page):
    with Sandbox(page["worker"], replay_every_step=True) as box:
        run = box.dispatch(page["remind"])
        box.advance("50h")
        assert box.status(run).phase == "WaitingForSignal"
        box.approve(run)
        assert box.result(run) == {"reminders": 2}


def test_a_trip_is_unpaid_or_undone(page, capsys):
    with Sandbox(page["worker"], replay_every_step=True) as box:
        assert box.result(box.dispatch(page["trip"])) == {"room": "room in Oslo", "unpaid": "Timeout"}
        run = box.dispatch(page["trip"])
        box.advance("1m")
        box.cancel(run)
        box.advance("1m")
        assert (box.status(run).phase, capsys.readouterr().out) == ("Cancelled", "cancelled room in Oslo\n")


def test_a_recorded_version(page):
    with Sandbox(page["worker"], replay_every_step=True) as box:
        run = box.dispatch(page["publish"])
        box.approve(run)
        assert box.result(run) == {"text": "news"}
