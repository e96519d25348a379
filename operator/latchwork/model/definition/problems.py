"""What can be wrong with a definition beyond its schema."""

from collections.abc import Iterator, Mapping

from latchwork.api.failures import StepFailure
from latchwork.api.limits import MAX_OPEN_STEPS, MAX_STEPS
from latchwork.api.phases import Reason
from latchwork.api.steps.children import StartWorkflows
from latchwork.api.steps.definition import Definition
from latchwork.api.steps.step import Step
from latchwork.api.steps.walk import Location, walk
from latchwork.expressions import cel
from latchwork.model.definition.blocks import Blocks, list_name
from latchwork.model.definition.step_list import StepList

Problems = Iterator[tuple[Location, StepFailure]]


def problems_in(definition: Definition, lists: Mapping[str, StepList], blocks: Blocks) -> Problems:
    """Yields each problem with its location in the definition."""
    yield from _of_inputs(definition)
    yield from _of_queue(definition)
    yield from _of_blocks(definition, lists, blocks)
    # `steps` and `finally` share their names. Each block has its own.
    names: set[tuple[Location, str | None]] = set()
    for step, location, _, position in walk(definition):
        block = (definition.blocks or [])[int(location[1])].name if location[0] == "blocks" else ""
        steps = lists[list_name(block) if block else str(location[0])]
        owner = location[:2] if block else ()
        problems = list(_of_step(step, blocks, has_item=blocks.always_has_item(block)))
        if step.name and (owner, step.name) in names:
            problems.insert(0, _invalid("an earlier step has this name, and a name must be unique"))
        if position < len(steps.steps) and steps.steps[position] is step:
            problems[:0] = steps.problems_of(position)
        names.add((owner, step.name))
        for problem in problems:
            where = f"block {block}, step {step.label}" if block else f"step {step.label}"
            yield location, StepFailure(problem.reason, f"{where}: {problem.message}")


def _of_inputs(definition: Definition) -> Problems:
    for key, declared in (definition.inputs or {}).items():
        if declared.default is not None and (mismatch := declared.mismatch(declared.default)):
            yield ("inputs", key), _invalid(f"the default of the input {key} {mismatch}")


def _of_queue(definition: Definition) -> Problems:
    if definition.queue and definition.queue.key:
        try:
            cel.check(definition.queue.key, ("state", "run"))
        except StepFailure as failure:
            yield ("queue", "key"), StepFailure(failure.reason, f"queue.key: {failure.message}")


def _of_blocks(definition: Definition, lists: Mapping[str, StepList], blocks: Blocks) -> Problems:
    declared = definition.blocks or []
    names = [block.name for block in declared]
    for index, name in enumerate(names):
        if name in names[:index]:
            yield ("blocks", index), _invalid(f"an earlier block has the name {name}, and a name must be unique")
    if (count := len(definition.steps) + sum(len(block.steps) for block in declared)) > MAX_STEPS:
        yield ("blocks",), _invalid(f"there are {count} steps with those of the blocks, over the limit of {MAX_STEPS}")
    if circle := blocks.circle():
        yield ("blocks", names.index(circle[0])), _invalid(f"blocks use each other in a circle: {' -> '.join(circle)}")
        return
    for name in ("steps", "finally"):
        if (width := blocks.width(lists[name])) > MAX_OPEN_STEPS:
            yield (name,), _invalid(f"{width} steps could be under way at once, over the limit of {MAX_OPEN_STEPS}")


def _of_step(step: Step, blocks: Blocks, has_item: bool) -> Iterator[StepFailure]:
    if step.block_used and not blocks.exists(step.block_used):
        yield StepFailure(Reason.INVALID_REFERENCE, f"the definition has no block named {step.block_used}")
    if isinstance(step.body, StartWorkflows) and any(key.startswith("_") for key in step.body.input or ()):
        yield _invalid("a key of input begins with _, and a group's members get no private keys")
    for source, variables in step.expressions():
        try:
            cel.check(source, (*variables, "item", "index") if has_item and "item" not in variables else variables)
        except StepFailure as failure:
            yield failure


def _invalid(message: str) -> StepFailure:
    return StepFailure(Reason.INVALID_DEFINITION, message)
