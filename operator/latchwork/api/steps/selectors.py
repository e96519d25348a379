"""Label selectors, as Kubernetes has them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from latchwork.api.base import Model, Rule

_WORD = "[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?"
LabelKey = Annotated[str, Field(pattern=f"^([-a-z0-9.]+/)?{_WORD}$", max_length=317)]
LabelValue = Annotated[str, Field(pattern=f"^({_WORD})?$", max_length=63)]


class Requirement(Model):
    rules = (
        Rule(
            "In and NotIn need values, and Exists and DoesNotExist take none",
            "(self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)",
            lambda given: (given["operator"] in ("In", "NotIn")) == bool(given.get("values")),
        ),
    )

    key: LabelKey
    """The label."""
    operator: Literal["In", "NotIn", "Exists", "DoesNotExist"]
    """How it relates to the values."""
    values: Annotated[list[LabelValue], Field(max_length=256)] | None = None
    """For In and NotIn."""

    def matches(self, labels: Mapping[str, str]) -> bool:
        found = labels.get(self.key) in self.values if self.values else self.key in labels
        return found == (self.operator in ("In", "Exists"))

    def text(self) -> str:
        if self.values:
            return f"{self.key} {self.operator.lower()} ({','.join(self.values)})"
        return self.key if self.operator == "Exists" else f"!{self.key}"


class Selector(Model):
    match_labels: Annotated[dict[str, LabelValue], Field(max_length=64)] | None = None
    """Labels that a run must have."""
    match_expressions: Annotated[list[Requirement], Field(max_length=64)] | None = None
    """Requirements that its labels must meet."""

    def matches(self, labels: Mapping[str, str]) -> bool:
        return (self.match_labels or {}).items() <= labels.items() and all(
            requirement.matches(labels) for requirement in self.match_expressions or ()
        )

    def text(self) -> str:
        """As kubectl's `-l` takes it."""
        equalities = (f"{key}={value}" for key, value in (self.match_labels or {}).items())
        return ",".join((*equalities, *(requirement.text() for requirement in self.match_expressions or ())))
