"""What a run and its descendants have spent, and the budgets that bound it."""

from collections.abc import Mapping
from dataclasses import dataclass

from latchwork.api.amounts import Amounts, added, amount_text, from_texts, read_amount, to_texts
from latchwork.api.base import Json
from latchwork.model.checkpoint.fields import NOTHING, Codec

AMOUNTS_CODEC = Codec(to_texts, from_texts)
_CHECKPOINT_FIELDS = ("spent", "spent_below", "spent_deleted")


@dataclass(frozen=True, slots=True)
class Spend:
    """What one reply says that its call cost, and what could not be read of that."""

    amounts: Amounts
    problem: str = ""


@dataclass(frozen=True, slots=True)
class Meter:
    """The running total of a run's replies that had no outcome, such as a 202, since one operator began to count.

    The record keeps the last reading that it took in, so a reading that is delivered twice counts once.
    """

    id: str
    total: Spend

    def plus(self, spend: Spend) -> "Meter":
        return Meter(self.id, Spend(added(self.total.amounts, spend.amounts), spend.problem or self.total.problem))


@dataclass(frozen=True, slots=True)
class Spending:
    """A stored run's budget and sums."""

    budget: Amounts
    own: Amounts
    # By all its descendants, and by those of its children that have been deleted, with their descendants.
    below: Amounts
    deleted: Amounts


NO_SPENDING = Spending(NOTHING, NOTHING, NOTHING, NOTHING)


def read_budget(spec: Mapping[str, Json]) -> Amounts:
    return {unit: read_amount(number) for unit, number in spec["budget"].items()} if spec.get("budget") else NOTHING


def spent_text(spec: Json, status: Json) -> str:
    """A run's sums beside its budget, such as `900 tokens, 0.02 of 5 usd`."""
    spent, limits = status.get("spent", {}), to_texts(read_budget(spec))
    return ", ".join(
        f"{spent.get(unit, 0)} of {limits[unit]} {unit}" if unit in limits else f"{spent[unit]} {unit}"
        for unit in sorted(spent | limits)
    )


def read_spending(spec: Json, checkpoint: Json) -> Spending:
    if "budget" not in spec and checkpoint.keys().isdisjoint(_CHECKPOINT_FIELDS):
        return NO_SPENDING
    return Spending(read_budget(spec), *(from_texts(checkpoint.get(name, {})) for name in _CHECKPOINT_FIELDS))


@dataclass(frozen=True, slots=True)
class Budget:
    """One run's budget, and what its tree has spent in the budget's units."""

    owner: str
    owner_id: str
    limits: Amounts
    spent: Amounts
    # Whether the owner can still stop the run that asks. It cannot once its own steps are over.
    can_stop: bool = True

    def overrun(self) -> str:
        """Names the units whose sums have reached their limits. Empty if none has."""
        return ", ".join(
            f"{amount_text(self.spent.get(unit, 0))} of {amount_text(limit)} {unit}"
            for unit, limit in sorted(self.limits.items())
            if self.spent.get(unit, 0) >= limit
        )
