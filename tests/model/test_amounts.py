"""The header Latchwork-Spent, and `context.spend`."""

from decimal import Decimal

import pytest

import latchwork
from latchwork.api.amounts import from_texts, read_header, to_texts


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("", {}),
        ("usd=0.02, tokens=900", {"usd": "0.02", "tokens": "900"}),
        (" usd = .10 ,,usd=0.2,", {"usd": "0.3"}),
        ("usd=1.5e-7, free=0, none=-0.0", {"usd": "0.00000015"}),
        ("usd=123456789012345678.123456789012345678", {"usd": "123456789012345678.123456789012345678"}),
    ],
)
def test_a_header_is_read_exactly(header, expected):
    amounts, problem = read_header(header)
    assert (to_texts(amounts), problem, from_texts(expected)) == (expected, "", amounts)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("usd=-1", "negative"),
        ("usd=NaN", "decimal number"),
        ("usd=1_0", "decimal number"),
        ("usd=", "decimal number"),
        ("usd=1e999", "above 1e18"),
        ("usd", "UNIT=AMOUNT"),
        ("\udcff=1", "a unit is"),
    ],
)
def test_a_bad_entry_is_named_and_the_others_count(entry, cause):
    amounts, problem = read_header(f"a=1, {entry}, b=2")
    assert to_texts(amounts) == {"a": "1", "b": "2"}
    assert cause in problem
    assert problem.isascii()


def test_a_call_has_at_most_16_units():
    amounts, problem = read_header(",".join(f"u{n}=1" for n in range(20)))
    assert len(amounts) == 16
    assert problem == "'u16=1' in Latchwork-Spent was not counted: a call can report at most 16 units"


def test_a_context_adds_up_what_it_is_given():
    context = latchwork.Context()
    context.spend(usd=0.1, tokens=900)
    context.spend(usd=0.2)
    assert context.spent == {"usd": Decimal("0.3"), "tokens": 900}
