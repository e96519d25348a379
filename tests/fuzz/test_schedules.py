"""Cron schedules, against a clock that is read every minute."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import example, given
from hypothesis import strategies as st

from fuzz.inputs import assert_one_line, examples, soup, texts
from latchwork.api.errors import LatchworkError
from latchwork.model.ticks import Ticks

MINUTE = timedelta(minutes=1)
# Days on which the clocks change: by an hour, at midnight, by half an hour and by two hours.
DAYS = [
    ("UTC", "2028-02-29"),
    ("Asia/Kathmandu", "2027-12-31"),
    ("America/New_York", "2027-03-14"),
    ("America/New_York", "2027-11-07"),
    ("America/Havana", "2027-03-14"),
    ("America/Havana", "2027-11-07"),
    ("America/Santiago", "2027-04-04"),
    ("America/Santiago", "2027-09-05"),
    ("Australia/Lord_Howe", "2027-04-04"),
    ("Australia/Lord_Howe", "2027-10-03"),
    ("Pacific/Chatham", "2027-04-04"),
    ("Pacific/Chatham", "2027-09-26"),
    ("Antarctica/Troll", "2027-03-28"),
    ("Antarctica/Troll", "2027-10-31"),
]


@st.composite
def fields(draw, low, high, likely):
    """A field's text, and the values that it stands for."""
    number = st.sampled_from(likely) | st.integers(low, high)
    first, last = sorted([draw(number), draw(number)])
    step = draw(st.integers(1, high))
    forms = {
        f"{first}": {first},
        "*": range(low, high + 1),
        f"*/{step}": range(low, high + 1, step),
        f"{first},{last}": {first, last},
        f"{first}-{last}/{step}": range(first, last + 1, step),
    }
    return draw(st.sampled_from(list(forms.items())))


def ticks_by_the_clock(minute, hour, weekday, zone, start, end):
    def matches(wall):
        return wall.minute in minute[1] and wall.hour in hour[1] and wall.isoweekday() % 7 in weekday[1]

    is_fixed_time = "*" not in minute[0] + hour[0] and len(hour[1]) < 24

    def is_hourly(wall):
        stretches = ([(wall.hour - back + n) % 24 for n in range(3)] for back in range(3))
        return "*" in minute[0] or any(all(each in hour[1] for each in stretch) for stretch in stretches)

    moment, highest = start, start.astimezone(zone).replace(tzinfo=None)
    while (moment := moment + MINUTE) <= end:
        wall = moment.astimezone(zone).replace(tzinfo=None)
        newly_passed = [highest + MINUTE * (n + 1) for n in range((wall - highest) // MINUTE)]
        is_repeated, highest = wall <= highest, max(highest, wall)
        due = newly_passed if is_fixed_time and not is_repeated else [wall]
        if any(map(matches, due)) and (not is_repeated or is_hourly(wall)):
            yield moment


@examples(80)
@given(
    fields(0, 59, [0, 15, 30, 45]),
    fields(0, 23, [0, 1, 2, 3, 23]),
    st.sampled_from([("*", range(7)), ("?", range(7)), ("sun", [0]), ("7", [0]), ("MON-SAT", range(1, 7))]),
    st.sampled_from(DAYS),
    st.lists(st.integers(-2 * 60, 5 * 60), min_size=4, max_size=4),
    st.sampled_from([0, 0.5, 59]),
)
def test_ticks_are_those_that_a_clock_on_the_wall_gives(minute, hour, weekday, day, offsets, second):
    zone = ZoneInfo(day[0])
    midnight = datetime.fromisoformat(day[1]).replace(tzinfo=zone).astimezone(UTC)
    start, end = midnight - timedelta(hours=8), midnight + timedelta(hours=12)
    expected = list(ticks_by_the_clock(minute, hour, weekday, zone, start, end))
    ticks = Ticks(f"{minute[0]} {hour[0]} * * {weekday[0]}", day[0])
    for now in (start, end, *(midnight + timedelta(minutes=offset, seconds=second) for offset in offsets)):
        earlier, later = [tick for tick in expected if tick <= now], [tick for tick in expected if tick > now]
        assert ticks.after(now) == later[0] if later else ticks.after(now) > end
        assert ticks.latest(now) == earlier[-1] if earlier else ticks.latest(now) <= start


odd_fields = soup(*"*?,/-0125L#", "30", "31", "LW", "feb", "FRI", "²", "9" * 80, max_size=3)
schedules = st.tuples(*[st.just("*") | st.just("2") | odd_fields] * 5).map(" ".join) | texts
zones = st.just("UTC") | soup("Europe", "Oslo", "/", "..", "\0", "\n", "zone.tab", "__init__", ".py", max_size=4)


@examples(200)
@given(schedules, zones)
@example("@daily", "__init__/Oslo")
def test_any_schedule_ticks_or_is_refused_in_one_line(schedule, zone):
    now = datetime(2027, 1, 31, 12, tzinfo=UTC)
    try:
        ticks = Ticks(schedule, zone)
    except LatchworkError as error:
        assert_one_line(str(error)[:1000])
    else:
        following = ticks.after(now)
        assert ticks.latest(now) <= now < following
        assert ticks.latest(following) == following
