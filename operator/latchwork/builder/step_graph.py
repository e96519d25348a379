"""A builder's steps as a graph of Python values, and the list with `needs` that a manifest has for it."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from latchwork.api.base import Json
from latchwork.api.names import MAX_NAME
from latchwork.api.steps.step import Step
from latchwork.builder.actions import Work, step_fields
from latchwork.builder.served import ServedFunction
from latchwork.errors import DefinitionError, did_you_mean

# What a generated name leaves of a label, so that there is room for a number.
_MAX_STEM = MAX_NAME - 4


@dataclass(frozen=True, eq=False)
class _Node:
    """One step. Nodes compare by identity, so branches of one builder share the steps before their fork."""

    fields: Json
    label: str
    needs: tuple["_Node", ...]
    back_to: "_Node | None"


@dataclass(frozen=True)
class StepGraph:
    """Steps in the order of a manifest. `tips` are those that the next step needs, unless it says otherwise."""

    nodes: tuple[_Node, ...] = ()
    tips: tuple[_Node, ...] = ()

    def add(
        self, fields: Json, needs: Iterable[Work] | None, back_to: Work | ServedFunction | None, where: str
    ) -> "StepGraph":
        if needs is not None and (isinstance(needs, str | set | frozenset) or not isinstance(needs, Iterable)):
            raise DefinitionError(f"{where}: needs takes a list, such as [build]")
        needed = self.tips if needs is None else tuple(dict.fromkeys(self._find(each, where) for each in needs))
        start = None if back_to is None else self._find(back_to, where)
        node = _Node(fields, Step.model_validate(fields).label, needed, start)
        return StepGraph((*self.nodes, node), (node,))

    def join(self, other: "StepGraph") -> "StepGraph":
        return StepGraph(*(tuple(dict.fromkeys(both)) for both in (self.nodes + other.nodes, self.tips + other.tips)))

    def followed_by(self, other: "StepGraph") -> "StepGraph":
        """Appends a copy of the other's steps, which begin when all of these have finished."""
        needed = {each for node in self.nodes for each in node.needs}
        last, copies = tuple(node for node in self.nodes if node not in needed), dict[_Node, _Node]()
        for node in other.nodes:
            needs = tuple(copies[each] for each in node.needs) or last
            copies[node] = _Node(node.fields, node.label, needs, node.back_to and copies[node.back_to])
        return StepGraph((*self.nodes, *copies.values()), tuple(copies[tip] for tip in other.tips))

    def _find(self, wanted: Work | ServedFunction, where: str) -> _Node:
        """Finds the step that has this name, or else the one that runs this handler or job."""
        if isinstance(wanted, str):
            found = [node for node in self.nodes if node.fields.get("name") == wanted]
            # As in a manifest, a label that several steps share means the latest of them.
            found, title = found or [node for node in self.nodes if node.label == wanted][-1:], wanted
        else:
            action = step_fields(wanted)
            found = [node for node in self.nodes if action.items() <= node.fields.items()]
            title = action.get("handler") or action.get("function", "that job")
        if not found:
            hint = did_you_mean(title, [node.label for node in self.nodes])
            raise DefinitionError(f"{where}: {title} is no earlier step{hint}")
        if len(found) > 1:
            raise DefinitionError(f"{where}: {len(found)} earlier steps are {title}: give one a name, and use that")
        return found[0]

    def written(self, others: Sequence[Json] = ()) -> list[Json]:
        """The steps for a manifest. `others` are steps of another list whose names these must not repeat."""
        before = dict(zip(self.nodes, ((), *((node,) for node in self.nodes)), strict=False))
        explicit = {node: node.needs for node in self.nodes if node.needs != before[node]}
        referred = {*itertools.chain(*explicit.values()), *(node.back_to for node in self.nodes)}
        uses = Counter(node.label for node in self.nodes)
        taken, names = {*uses, *(step.get("name") for step in others)}, dict[_Node, str]()
        steps = []
        for node in self.nodes:
            step = dict(node.fields)
            if node in referred and uses[node.label] > 1 and "name" not in step:
                numbered = (f"{node.label[:_MAX_STEM]}-{number}" for number in itertools.count(1))
                step["name"] = next(name for name in numbered if name not in taken)
                taken.add(step["name"])
            names[node] = step.get("name", node.label)
            if node in explicit:
                step["needs"] = [names[each] for each in node.needs]
            if node.back_to:
                step["repeat"] = step["repeat"] | {"backTo": names[node.back_to]}
            steps.append(step)
        return steps
