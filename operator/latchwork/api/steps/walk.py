"""The one walk over the steps of a definition, whether it is a parsed model or a manifest's plain data."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from latchwork.api.base import Json, Model

Location = tuple[str | int, ...]


class PlacedStep(NamedTuple):
    """A step and where it is written. The step is a `Step` in a parsed definition, and a dict in a manifest."""

    step: Any
    # The path from the definition to the step, such as ("finally", 0).
    location: Location
    # The list that holds the step, and the step's position in that list.
    siblings: list[Any]
    position: int


def walk(definition: Model | Json) -> Iterator[PlacedStep]:
    """Yields every step of the definition, list by list and in the order written."""
    for location, steps in _step_lists(definition):
        for position, step in enumerate(steps):
            yield PlacedStep(step, (*location, position), steps, position)


def _step_lists(definition: Model | Json) -> Iterator[tuple[Location, list[Any]]]:
    """Yields each list of steps with its location. A new field that holds steps is added here and nowhere else."""
    fields = _fields(definition)
    for name in ("steps", "finally"):
        yield (name,), fields.get(name) or []
    for index, block in enumerate(fields.get("blocks") or ()):
        yield ("blocks", index, "steps"), _fields(block)["steps"]


def _fields(part: Model | Json) -> Json:
    return part.given() if isinstance(part, Model) else part
