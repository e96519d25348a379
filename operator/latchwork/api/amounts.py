"""Amounts of money, tokens or any other unit, and the header in which a worker reports them."""

import re
from collections.abc import Mapping
from decimal import Context, Decimal

SPENT_HEADER = "Latchwork-Spent"
UNIT = "[A-Za-z][A-Za-z0-9_.-]{0,62}"
UNIT_RULE = "a unit is a letter and up to 62 more letters, digits, '_', '.' or '-'"
MAX_UNITS = 16
MAX_AMOUNT = 10**18

# By unit, as whole multiples of 10^-_PLACES, so that sums are exact.
Amounts = Mapping[str, int]

# A budget as Python code gives it.
BudgetArgument = Mapping[str, float | Decimal]

_PLACES = 30
_EXACT = Context(prec=100)
_NUMBER = re.compile(r"-?(\d{1,40}(\.\d{0,60})?|\.\d{1,60})([eE][+-]?\d{1,3})?", re.ASCII)
_MAX_QUOTED = 40


def read_amount(number: object) -> int:
    """Reads a number by its decimal text, so that the float 0.1 is one tenth. Raises ValueError."""
    text = str(number)
    if not _NUMBER.fullmatch(text):
        raise ValueError("an amount must be a decimal number, such as 0.02")
    if not 0 <= Decimal(text) <= MAX_AMOUNT:
        raise ValueError("an amount cannot be negative" if text[0] == "-" else "an amount cannot be above 1e18")
    return _scaled(text)


def _scaled(text: str) -> int:
    return round(Decimal(text).scaleb(_PLACES, _EXACT))


def amount_text(amount: int) -> str:
    whole, fraction = divmod(amount, 10**_PLACES)
    return f"{whole}.{fraction:0{_PLACES}d}".rstrip("0") if fraction else str(whole)


def to_texts(amounts: Amounts) -> dict[str, str]:
    return {unit: amount_text(amount) for unit, amount in amounts.items()}


def from_texts(texts: Mapping[str, str]) -> Amounts:
    """The reverse of `to_texts`. Unlike one amount, a sum may be above MAX_AMOUNT."""
    if not all(map(_NUMBER.fullmatch, texts.values())):
        raise ValueError("a sum is damaged")
    return {unit: _scaled(text) for unit, text in texts.items()}


def added(one: Amounts, other: Amounts) -> Amounts:
    return {**one, **{unit: one.get(unit, 0) + amount for unit, amount in other.items()}} if other else one


def excess(one: Amounts, other: Amounts) -> Amounts:
    """By how much `one` is above `other`, in the units in which it is."""
    return {unit: amount - other.get(unit, 0) for unit, amount in one.items() if amount > other.get(unit, 0)}


def with_amount(amounts: Amounts, unit: str, number: object) -> Amounts:
    """Adds one entry to what a call reports. Raises ValueError."""
    if not re.fullmatch(UNIT, unit):
        raise ValueError(UNIT_RULE)
    if not (amount := read_amount(number)):
        return amounts
    if unit not in amounts and len(amounts) >= MAX_UNITS:
        raise ValueError(f"a call can report at most {MAX_UNITS} units")
    if amounts.get(unit, 0) + amount > MAX_AMOUNT * 10**_PLACES:
        raise ValueError("an amount cannot be above 1e18")
    return added(amounts, {unit: amount})


def budget_field(budget: BudgetArgument) -> object:
    """As `spec.budget` has it. JSON has no Decimal, and whatever else is wrong is left for the model to name."""
    if not isinstance(budget, Mapping):
        return budget
    return {unit: float(limit) if isinstance(limit, Decimal) else limit for unit, limit in budget.items()}


def read_header(header: str) -> tuple[Amounts, str]:
    """Returns the sum of the valid entries, and what is wrong with the first of the others."""
    amounts: Amounts = {}
    problem = ""
    for entry in filter(None, map(str.strip, header.split(","))):
        unit, equals, number = entry.partition("=")
        try:
            if not equals:
                raise ValueError("write each entry as UNIT=AMOUNT")
            amounts = with_amount(amounts, unit.strip(), number.strip())
        except ValueError as error:
            problem = problem or f"{entry[:_MAX_QUOTED]!a} in {SPENT_HEADER} was not counted: {error}"
    return amounts, problem
