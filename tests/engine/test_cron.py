from datetime import datetime

import pytest

from latchwork.api.errors import LatchworkError
from latchwork.engine.cron_ticks import Ticks

at = datetime.fromisoformat


def test_a_tick_in_the_skipped_hour_comes_when_the_clocks_change():
    assert Ticks("30 2 * * *", "America/New_York").after(at("2027-03-14T05:00Z")) == at("2027-03-14T07:00Z")


def test_a_tick_in_the_repeated_hour_comes_once():
    ticks = Ticks("30 1 * * *", "America/New_York")
    assert ticks.latest(at("2027-11-07T06:10Z")) == at("2027-11-07T05:30Z")
    assert ticks.after(at("2027-11-07T06:10Z")) == at("2027-11-08T06:30Z")


def test_the_latest_tick_can_be_now():
    assert Ticks("@daily").latest(at("2027-01-02T00:00Z")) == at("2027-01-02T00:00Z")


@pytest.mark.parametrize("given", [("61 * * * *",), ("* * * * * *",), ("@daily", "Mars/Olympus")])
def test_bad_input_is_named(given):
    with pytest.raises(LatchworkError) as error:
        Ticks(*given)
    assert given[-1] in str(error.value)
