"""`runWorkflow`: starts one child and waits for it."""

from dataclasses import dataclass, replace

from latchwork.api.failures import StepFailure
from latchwork.api.names import WORKFLOWS
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.children import RunWorkflow
from latchwork.engine import children
from latchwork.engine.run.ending.descendants import Descendants
from latchwork.engine.run.step import Done, StepContext, StepKind, Waiting
from latchwork.engine.waits.dependencies import DependencyTracker, WaitState
from latchwork.engine.waits.wait import Wait
from latchwork.model.checkpoint.fields import stored
from latchwork.model.checkpoint.frame import STOPPING
from latchwork.model.family.steering import STOP_CODEC, Stop
from latchwork.model.keys import Key


@dataclass(frozen=True, slots=True)
class ChildState(WaitState):
    """Beside the wait's own state: the stop for the child, once the step has timed out or its block is stopped."""

    stop: Stop | None = stored("stop", None, STOP_CODEC)


@dataclass(slots=True)
class _Cache:
    wait: Wait | None = None
    descendants: Descendants | None = None


def advance(context: StepContext[ChildState], step: RunWorkflow) -> Done | Waiting:
    key = children.child_key(context, WORKFLOWS)
    context.summary = replace(context.summary, child=key.name)
    if context.saved.stop:
        return _after_timeout(context, step, key)
    if context.frame.parked or children.existing_child(context, key):
        result = _wait(context, step, key).advance(context)
    elif context.is_paused:
        result = context.waiting(Phase.RUNNING, "")
    else:
        inherited = children.inheritance(context, step, step.result_key or "", step.failures_key or "")
        inherited = inherited | context.evaluate_all(step.input)
        result = children.start(context, key, 1, step.definition, inherited)
    if isinstance(result, Waiting) and context.is_overdue:
        context.save(stop=children.abandon(context, key))
        context.effects.clear()
        return _after_timeout(context, step, key)
    return result


def _cache(context: StepContext[ChildState]) -> _Cache:
    cache: _Cache = context.frame.cache.content or _Cache()
    context.frame.cache.content = cache
    return cache


def _wait(context: StepContext[ChildState], step: RunWorkflow, key: Key) -> Wait:
    cache = _cache(context)
    cache.wait = cache.wait or Wait(DependencyTracker(context, [key.name]), step)
    return cache.wait


def _output_if_completed(context: StepContext[ChildState], step: RunWorkflow, key: Key) -> Done | None:
    """A child can complete before its stop reaches it. The step then completes too, so that it can be compensated."""
    child = children.own_child(context, key)
    if context.frame.parked or child:
        return _wait(context, step, key).take_if_met(context)
    return None


def _stop_child(context: StepContext[ChildState], key: Key) -> Waiting | None:
    """Returns None once the child, and all that it started, is final."""
    run, cache = context.run, _cache(context)
    assert context.saved.stop
    cache.descendants = cache.descendants or Descendants(run.record.id, key)
    waiting = cache.descendants.stop(run, context.saved.stop)
    if waiting and waiting.blocked:
        waiting = replace(waiting, blocked=replace(waiting.blocked, frame=context.frame.seq))
    return waiting and replace(waiting, outlasts_timeout=True)


def _after_timeout(context: StepContext[ChildState], step: RunWorkflow, key: Key) -> Done | Waiting:
    if not context.is_paused and (done := _output_if_completed(context, step, key)):
        return done
    if waiting := _stop_child(context, key):
        return waiting
    if context.is_paused:
        return context.waiting(Phase.RUNNING, "")
    raise StepFailure(Reason.TIMEOUT, f"timed out after {context.step.timeout} (waiting for {key.name}, now stopped)")


def wind_down(context: StepContext[ChildState], step: RunWorkflow) -> Done | Waiting | None:
    """At a stop, the step stays open until the child is final. Beside another step's failure, the child runs on."""
    run, halt, key = context.run, context.halt, children.child_key(context, WORKFLOWS)
    assert halt
    if done := _output_if_completed(context, step, key):
        return done
    if run.record.section != STOPPING:
        if halt.stop_at is not None and not context.saved.stop:
            context.save(stop=children.abandon(context, key, halt.why))
        return _stop_child(context, key) if context.saved.stop else None
    # A run that is stopping sends the stops to all its children itself.
    child = run.observe(key)
    if child and child.origin.by == run.record.id and not (child.final or child.is_left_alone or child.deleting):
        return context.waiting(Phase.RUNNING, f"waiting for {key.name}")
    return None


KIND = StepKind(advance, ChildState, advances_while_paused=True, wind_down=wind_down)
