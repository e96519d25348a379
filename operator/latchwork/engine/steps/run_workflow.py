"""`runWorkflow`: starts one child and waits for it."""

from dataclasses import dataclass, replace

from latchwork.api.failures import StepFailure
from latchwork.api.names import WORKFLOWS
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.children import RunWorkflow
from latchwork.engine import children
from latchwork.engine.run.descendants import Descendants
from latchwork.engine.run.step import Done, StepContext, StepKind, Waiting
from latchwork.engine.waits.dependencies import DependencyTracker, WaitState
from latchwork.engine.waits.wait import Wait
from latchwork.model.keys import Key


@dataclass(slots=True)
class _Cache:
    wait: Wait | None = None
    # Set once the step's timeout has passed.
    descendants: Descendants | None = None


def advance(context: StepContext[WaitState], step: RunWorkflow) -> Done | Waiting:
    key = children.child_key(context, WORKFLOWS)
    context.summary = replace(context.summary, child=key.name)
    if key.name in context.run.record.abandoned:
        return _stop_child(context, step, key)
    if context.frame.parked or children.existing_child(context, key):
        result = _wait(context, step, key).advance(context)
    elif context.is_paused:
        result = context.waiting(Phase.RUNNING, "")
    else:
        inherited = children.inheritance(context, step, step.result_key or "")
        result = children.start(context, key, 1, {"templateName": step.template_name}, inherited)
    if isinstance(result, Waiting) and context.is_overdue:
        children.abandon(context, key)
        context.effects.clear()
        return _stop_child(context, step, key)
    return result


def _cache(context: StepContext[WaitState]) -> _Cache:
    cache: _Cache = context.frame.cache.content or _Cache()
    context.frame.cache.content = cache
    return cache


def _wait(context: StepContext[WaitState], step: RunWorkflow, key: Key) -> Wait:
    cache = _cache(context)
    cache.wait = cache.wait or Wait(DependencyTracker(context, [key.name]), step)
    return cache.wait


def _output_if_completed(context: StepContext[WaitState], step: RunWorkflow, key: Key) -> Done | None:
    """A child can complete before its stop reaches it. The step then completes too, so that it can be compensated."""
    child = children.own_child(context, key)
    if context.frame.parked or child:
        return _wait(context, step, key).take_if_met(context)
    return None


def _stop_child(context: StepContext[WaitState], step: RunWorkflow, key: Key) -> Done | Waiting:
    run, cache = context.run, _cache(context)
    cache.descendants = cache.descendants or Descendants(run.record.id, key)
    if not context.is_paused and (done := _output_if_completed(context, step, key)):
        return done
    if waiting := cache.descendants.stop(run, run.record.abandoned[key.name]):
        return replace(waiting, outlasts_timeout=True)
    if context.is_paused:
        return context.waiting(Phase.RUNNING, "")
    raise StepFailure(Reason.TIMEOUT, f"timed out after {context.step.timeout} (waiting for {key.name}, now stopped)")


def wind_down(context: StepContext[WaitState], step: RunWorkflow) -> Done | Waiting | None:
    """The run stops the child itself. The step stays open until then, in case the child completes after all."""
    key = children.child_key(context, WORKFLOWS)
    if done := _output_if_completed(context, step, key):
        return done
    child = context.run.observe(key)
    is_ours = child and child.origin.by == context.run.record.id
    if child and is_ours and not (child.final or child.is_left_alone or child.deleting):
        return context.waiting(Phase.RUNNING, f"waiting for {key.name}")
    return None


KIND = StepKind(advance, WaitState, advances_while_paused=True, wind_down=wind_down)
