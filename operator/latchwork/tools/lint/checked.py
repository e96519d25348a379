"""A manifest that fits the schema, as the later checks see it."""

from collections.abc import Iterator
from dataclasses import dataclass

from latchwork.api.base import Json
from latchwork.api.names import TEMPLATES
from latchwork.api.steps.step import Step
from latchwork.api.steps.walk import walk
from latchwork.files.documents import Location
from latchwork.files.manifests import Located
from latchwork.model.definition.plan import Plan
from latchwork.model.definition.step_list import StepList
from latchwork.model.keys import Key


@dataclass(frozen=True)
class Checked:
    """A manifest that fits the schema. `spec`, at `root`, is what holds its definition or names its template."""

    found: Located
    key: Key
    root: Location
    spec: Json
    plan: Plan | None

    def steps(self) -> Iterator[tuple[Location, Step]]:
        for placed in walk(self.plan.definition) if self.plan else ():
            yield (*self.root, *placed.location, placed.step.kind), placed.step

    def sound_lists(self) -> list[StepList]:
        """The step lists, or none if the definition has a problem, since a broken graph has no order to go by."""
        return list(self.plan.lists.values()) if self.plan and not self.plan.problems() else []

    def plan_to_run(self, objects: "Objects") -> Plan | None:
        """The manifest's own definition, or its template's if that is among the objects."""
        template = objects.get(self.key.sibling(TEMPLATES, self.spec.get("templateName", "")))
        return template.plan if template else self.plan


Finding = tuple[Checked, Location, str]
Objects = dict[Key, Checked]
