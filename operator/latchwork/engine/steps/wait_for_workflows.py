"""`waitForWorkflow`, `waitForWorkflows` and `waitForAgents`: wait for runs by name or by label."""

from collections.abc import Iterator
from dataclasses import replace

from latchwork.api.steps.waits import WaitForWorkflow, WaitForWorkflows
from latchwork.engine.run.step import Done, Environment, StepContext, StepKind, Waiting
from latchwork.engine.waits.dependencies import DependencyTracker, WaitState
from latchwork.engine.waits.selection import Selection
from latchwork.engine.waits.wait import Wait
from latchwork.model.definition.references import name_at, names_at
from latchwork.model.keys import Key


def _names(environment: Environment, step: WaitForWorkflow | WaitForWorkflows) -> list[str]:
    if isinstance(step, WaitForWorkflow):
        return [step.name or name_at(environment.state, step.name_from or "")]
    if step.selector:
        return []
    return names_at(environment.state, step.names_from or "") if step.names is None else step.names


def _begin(context: StepContext[WaitState], step: WaitForWorkflow | WaitForWorkflows) -> Wait:
    if isinstance(step, WaitForWorkflows) and step.selector:
        context.run.check_items(step.size or 0, "dependencies")
        selection = Selection(context, step.selector, step.size or 0, step.since or "0s")
        return replace(Wait.of(step, DependencyTracker(context, selection.members)), selection=selection)
    names = list(dict.fromkeys(_names(context, step)))
    context.run.check_items(len(names), "dependencies")
    return Wait.of(step, DependencyTracker(context, names))


def advance(context: StepContext[WaitState], step: WaitForWorkflow | WaitForWorkflows) -> Done | Waiting:
    cache = context.frame.cache
    wait: Wait = cache.content or _begin(context, step)
    cache.content = wait
    return wait.advance(context)


def depends_on(environment: Environment, step: WaitForWorkflow | WaitForWorkflows) -> Iterator[Key]:
    return map(environment.run.key.resolve, _names(environment, step))


KIND = StepKind(advance, WaitState, advances_while_paused=True, depends_on=depends_on)
