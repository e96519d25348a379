"""Durations, instants, state paths, names and index ranges."""

import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from fuzz.inputs import assert_one_line, examples, integers, json_objects, json_values, keys, soup, texts
from latchwork.api.failures import StepFailure
from latchwork.api.names import Reference
from latchwork.api.times import Duration, instant, seconds, timestamp
from latchwork.model.definition import references
from latchwork.model.family.member_states import from_ranges, to_ranges

UNITS = {"ms": "milliseconds", "s": "seconds", "m": "minutes", "h": "hours", "d": "days"}
DURATION, REFERENCE = TypeAdapter(Duration), TypeAdapter(Reference)


@examples(50)
@given(st.lists(st.tuples(st.decimals(0, 9999, places=3), st.sampled_from(list(UNITS))), min_size=1, max_size=3))
def test_a_duration_is_the_sum_of_its_terms(terms):
    expected = sum((timedelta(**{UNITS[unit]: float(amount)}) for amount, unit in terms), timedelta())
    text = "".join(f"{Decimal(amount):f}{unit}" for amount, unit in terms)
    assert seconds(text) == pytest.approx(expected.total_seconds(), rel=1e-12, abs=1e-6)


@examples(100)
@given(soup("1", "0", "1s", "9" * 30, *UNITS, ".", "-", " ", "\n", "٣", "e", "_", max_size=5))
@example("9" * 400 + "s")
def test_a_duration_is_read_exactly_if_the_schema_takes_it(text):
    try:
        DURATION.validate_python(text)
    except ValidationError:
        with pytest.raises(ValueError, match="is no duration") as error:
            seconds(text)
        assert_one_line(str(error.value))
    else:
        assert datetime.fromisoformat(timestamp(2e9 + seconds(text))).year >= 2033


@examples(50)
@given(st.lists(st.datetimes(datetime(1970, 1, 1), datetime(2200, 1, 1), timezones=st.just(UTC)), max_size=3))
def test_timestamps_come_back_and_sort_as_text(moments):
    instants = [moment.timestamp() for moment in moments]
    assert [instant(stamp) for stamp in sorted(map(timestamp, instants))] == sorted(instants)


@examples(50)
@given(st.lists(keys.filter(lambda key: "." not in key), min_size=1, max_size=4), json_values(integers))
def test_a_path_leads_to_what_was_put_there(path, value):
    state = value
    for key in reversed(path):
        state = {key: state}
    assert references.lookup(state, ".".join(path)) is value
    assert references.lookup(state | {".".join(path): "whole"}, ".".join(path)) == "whole"


@examples(50)
@given(json_objects(), st.lists(keys, min_size=1, max_size=2).map(".".join))
def test_a_bad_reference_is_refused_without_quoting_the_state(state, path):
    for read in (references.list_at, references.name_at, references.names_at, references.object_name_at):
        for tried in (state, {path: "Secret/"}, {path: ["Secret/"]}):
            try:
                read(tried, path)
            except StepFailure as failure:
                assert failure.reason == "InvalidReference" and "Secret" not in failure.message
                assert_one_line(failure.message)


def is_label(text):
    return text != "" and set(text) <= set("abcdefghijklmnopqrstuvwxyz0123456789-") and text == text.strip("-")


@examples(150)
@given(soup("a", "a", "0", "b" * 31, *"-./A\n%é:", max_size=5) | texts | integers)
def test_a_name_from_the_state_is_one_that_kubernetes_allows(value):
    *namespaces, name = str(value).split("/")
    labels = [*namespaces, *name.split(".")]
    if len(namespaces) <= 1 and all(map(is_label, labels)) and max(map(len, [*namespaces, name])) <= 63:
        assert REFERENCE.validate_python(references.as_name(value, "key")) == str(value)
    else:
        with pytest.raises(StepFailure):
            references.as_name(value, "key")


@examples(50)
@given(st.sets(st.integers(0, 40)), st.integers(0, 50))
def test_ranges_come_back(indices, size):
    assert list(from_ranges(to_ranges(indices), size)) == sorted(index for index in indices if index < size)


@examples(100)
@given(st.lists(soup("0-9", "3-12", "7-2", "1", "0", "-", " ", "²", "٣", "9" * 5000, max_size=3)).map(",".join))
@example(",".join(["0-99"] * 1000))
def test_edited_ranges_give_each_member_at_most_once(text):
    spans = re.findall(r"(?:^|,)([0-9]{1,9})-([0-9]{1,9})(?=,|$)", text)
    expected = [index for index in range(20) if any(int(low) <= index <= int(high) for low, high in spans)]
    assert list(from_ranges(text, 20)) == expected
