"""What steps get from the input and from each other: inputs, state keys and the keys of groups."""

from collections.abc import Callable, Iterator
from functools import cache

from latchwork.api.names import CRONS, TRIGGERS, WORKFLOWS
from latchwork.api.steps.actions import Action
from latchwork.api.steps.children import StartWorkflows
from latchwork.api.steps.inputs import input_problems
from latchwork.api.steps.jobs import TEXT_KEY
from latchwork.api.steps.step import Step
from latchwork.api.steps.waits import WaitForWorkflowGroup
from latchwork.model.checkpoint.frame import FINALLY, STEPS
from latchwork.model.definition.plan import Plan
from latchwork.model.definition.step_list import StepList, indices
from latchwork.tools.lint.checked import Checked, Finding, Objects

# Stands for the groups that a function may start. No groupKey is empty.
_ANY_KEY = ""


def unfit_inputs(checked: Checked, objects: Objects) -> Iterator[Finding]:
    """Checks the input of a run, or of those that a schedule or trigger makes, against the declared inputs."""
    plan = checked.plan_to_run(objects) if checked.key.kind in (WORKFLOWS, CRONS, TRIGGERS) else None
    declared, given = dict(plan.definition.inputs or {}) if plan else {}, checked.spec.get("input", {})
    if checked.key.kind != WORKFLOWS:
        # The operator adds private keys, and a trigger's resultKey.
        added = checked.found.manifest["spec"].get("resultKey")
        declared = {key: wanted for key, wanted in declared.items() if key != added and not key.startswith("_")}
    if "forkFrom" in checked.spec:
        declared = {key: wanted for key, wanted in declared.items() if key in given}
    for key, problem in input_problems(declared, given):
        yield checked, (*checked.root, "input", key), problem


def shared_keys(checked: Checked) -> Iterator[Finding]:
    """Finds unordered steps that write one key. Two that both have a `when` are taken to be alternatives."""
    if not (plan := checked.plan):
        return
    places = {id(step): location for location, step in checked.steps()}
    written = _through_blocks(plan, _keys_written, lambda step: not step.result_key)
    for steps in checked.sound_lists():
        writers: dict[str, int] = {}
        conditional = sum(1 << index for index, step in enumerate(steps.steps) if step.when)
        for index, step in enumerate(steps.steps):
            for key in sorted(key for key in written(step) if not (step.block and key.startswith("_"))):
                if rivals := writers.get(key, 0) & ~steps.ancestors[index] & ~(conditional if step.when else 0):
                    other = steps.steps[rivals.bit_length() - 1].label
                    message = f"it writes {key}, as does {other}, which it does not need: the later one listed wins"
                    yield checked, places[id(step)], f"step {step.label}: {message}"
                writers[key] = writers.get(key, 0) | 1 << index


def _keys_written(step: Step) -> set[str]:
    """The keys that the definition shows. A handler's output is unknown, unless it has a resultKey."""
    computed = step.wait_for_resource.compute if step.wait_for_resource else step.compute
    named = (getattr(step.body, field, None) for field in ("result_key", "failures_key"))
    of_actions = map(_key_of_action, step.parallel or [step])
    return {*(step.set or ()), *(computed or ()), *filter(None, (*named, *of_actions))}


def _key_of_action(action: Action) -> str | None:
    return action.result_key or (TEXT_KEY if action.job and action.job.output == "Text" else None)


def _through_blocks(
    plan: Plan, own: Callable[[Step], set[str]], is_open: Callable[[Step], bool] = bool
) -> Callable[[Step], set[str]]:
    """Extends a function of a step to the steps of its block. What happens inside an item stays in that item."""

    @cache
    def of_list(steps: StepList) -> set[str]:
        return set().union(*map(of_step, steps.steps))

    def of_step(step: Step) -> set[str]:
        inner = plan.blocks.used_by(step) if step.block and is_open(step) else None
        return of_list(inner) if inner else own(step)

    return of_step


def unknown_group_keys(checked: Checked) -> Iterator[Finding]:
    """Finds waits for a groupKey that no step before them starts, in their own list or around their block."""
    if not ((plan := checked.plan) and plan.has_step(WaitForWorkflowGroup) and checked.sound_lists()):
        return
    places = {id(step): location for location, step in checked.steps()}
    started = _through_blocks(plan, _group_started)

    @cache
    def unmet(steps: StepList) -> dict[int, tuple[Step, set[str]]]:
        """By the step's identity: the waits that this list does not serve, with the keys that it does offer them."""
        found: dict[int, tuple[Step, set[str]]] = {}
        for index, step in enumerate(steps.steps):
            inner = plan.blocks.used_by(step)
            if waits := unmet(inner).values() if inner else [(step, set())] * bool(_group_awaited(step)):
                offered = set().union(*(started(steps.steps[each]) for each in indices(_run_before(steps, index))))
                found |= {id(wait): (wait, keys | offered) for wait, keys in waits if not _is_served(wait, offered)}
        return found

    before_finally = set().union(*map(started, plan.steps))
    missing = {
        key: entry for key, entry in unmet(plan.lists[FINALLY]).items() if not _is_served(entry[0], before_finally)
    }
    for step, offered in (missing | unmet(plan.lists[STEPS])).values():
        known = ", ".join(sorted(offered)) or "none"
        message = f"no step before it starts a group with groupKey {_group_awaited(step)} (started: {known})"
        yield checked, (*places[id(step)], "groupKey"), f"step {step.label}: {message}"


def _run_before(steps: StepList, index: int) -> int:
    """A step's ancestors. In a chain with a loop, any step may precede one that the first round passes over."""
    step = steps.steps[index]
    is_passed_over = step.when or step.continue_on_failure or step.block_used
    return (
        steps.everything
        if is_passed_over and steps.is_chain and any(each.repeat for each in steps.steps)
        else steps.ancestors[index]
    )


def _is_served(wait: Step, started: set[str]) -> bool:
    return not started.isdisjoint((_group_awaited(wait), _ANY_KEY))


def _group_started(step: Step) -> set[str]:
    if step.function:
        return {_ANY_KEY}
    return {step.body.group_key} if isinstance(step.body, StartWorkflows) and step.body.group_key else set()


def _group_awaited(step: Step) -> str | None:
    return step.body.group_key if isinstance(step.body, WaitForWorkflowGroup) and not step.body.name else None
