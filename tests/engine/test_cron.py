from datetime import datetime

import pytest

from latchwork.api.errors import LatchworkError
from latchwork.model.ticks import Ticks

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


@pytest.mark.parametrize(
    ("day", "weekday", "expected"),
    [
        ("*/2", "MON", [1, 3, 4, 5, 7, 9]),
        ("?/2", "MON", [1, 3, 4, 5, 7, 9]),
        ("2", "*/3", [2, 3, 6, 9, 10]),
        ("2", "MON", [2, 4]),
        ("*/2", "?", [1, 3, 5, 7, 9]),
        ("?", "MON", [4]),
        ("*/1", "MON", [4]),
        ("2,*", "MON", [4]),
        ("1-31", "MON", list(range(1, 11))),
        ("*", "1/2", [1, 4, 6, 8]),
    ],
)
def test_the_day_fields_combine_as_in_a_cronjob(day, weekday, expected):
    ticks = Ticks(f"0 0 {day} * {weekday}")
    midnights = [at(f"2027-01-{number:02}T00:00Z") for number in range(1, 11)]
    assert [moment.day for moment in midnights if ticks.latest(moment) == moment] == expected


def test_the_names_of_a_repeated_hour_differ_and_fit():
    ticks = Ticks("* * * * *", "Europe/Oslo")
    moments = [at(f"2027-10-31T{time}Z") for time in ("00:30", "00:31", "01:30", "01:31")]
    names = {ticks.run_name("c" * 44, "%F-%H-%M%S", moment) for moment in moments}
    assert (len(names), max(map(len, names))) == (4, 63)


def test_a_name_without_the_hour_is_the_same_in_a_repeated_hour():
    assert Ticks("@hourly", "Europe/Oslo").run_name("c", "%F", at("2027-10-31T01:00Z")) == "c-2027-10-31"
