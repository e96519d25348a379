"""One step outside any workflow, for a function's waits."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn, Self

from latchwork.api.base import Json
from latchwork.builder.actions import Work
from latchwork.builder.arguments import fields
from latchwork.builder.served import ServedFunction
from latchwork.builder.steps import Child, StepMethods
from latchwork.errors import DefinitionError


@dataclass(frozen=True)
class SingleStep(StepMethods):
    """Each of a builder's methods returns a SingleStep with the fields that a manifest would have for that step."""

    kind: str = ""
    fields: Json = field(default_factory=dict)
    # Left as it was given, since a function has more ways to compensate than a manifest.
    compensate: Any = None

    def _add(self, step: Json, options: Mapping[str, Any], back_to: Work | ServedFunction | None = None) -> Self:
        given = dict(options)
        compensate = given.pop("compensate", None)
        return type(self)(next(iter(step)), step | fields(**given), compensate)

    def _adopt(self, child: Child) -> tuple[Self, str]:
        assert isinstance(child, str)
        return self, child

    def _declare(self, block: StepMethods) -> NoReturn:
        raise DefinitionError("a single step has no blocks")
