"""The objects that a run's remaining steps will wait for. Their TTLs are held back until then."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.api.steps.step import Step
from latchwork.api.steps.waits import WorkflowWait
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.outputs import Outputs
from latchwork.engine.run.step import Environment
from latchwork.engine.steps import KINDS
from latchwork.model.checkpoint.frame import FINALLY, STEPS
from latchwork.model.compact_set import CompactSet, compact_set, extended
from latchwork.model.definition.plan import plan_of
from latchwork.model.keys import Key
from latchwork.model.values import Value


def work_out(run: RunContext) -> None:
    record = run.record
    if record.ttl_protected is not None:
        return
    if record.started_at is not None:
        plan, is_in_list = run.plan, record.section in (STEPS, FINALLY)
        steps = (
            plan.lists[record.section].ahead(record.scope.done) if is_in_list and plan.has_step(WorkflowWait) else []
        )
        later = [] if record.section == FINALLY else plan.finally_steps
        record.ttl_protected = of_steps(run, plan.blocks.with_nested([*steps, *later]))
        if steps:
            record.ttl_protected = extended(record.ttl_protected, _of_open_blocks(run, 0, lambda: record.state))
    elif record.places:
        # A queued run has no state yet, so the names come from its input.
        record.ttl_protected = of_steps(run, run.plan.all_steps, run.input)
    elif record.reason == Reason.STORAGE_FULL and "steps" in run.spec:
        # A run may wait long for room, so the names that its definition spells out are held meanwhile.
        with suppress(StepFailure):
            plan = plan_of(dict(run.spec))
            record.ttl_protected = of_steps(run, plan.all_steps)


def hold_until_stored(run: RunContext) -> None:
    """For a run that is about to fail. If that write is lost, the next decision may go on to the later steps."""
    work_out(run)
    run.decision.watch.update(run.record.ttl_protected or ())


def _of_open_blocks(run: RunContext, parent: int, outer: Callable[[], Value]) -> Iterator[Key]:
    """An open block or item has a state of its own, which may hold names that the run's does not."""
    plan = run.plan
    for frame in run.tree.children(parent):
        steps = plan.blocks.used_by(plan.step_at(frame.path))
        if steps and not frame.halted:
            state = Outputs(run, steps, frame.seq, outer).latest
            if frame.scope:
                yield from of_steps(run, plan.blocks.with_nested(steps.ahead(frame.scope.done)), state)
            yield from _of_open_blocks(run, frame.seq, state)


def of_steps(run: RunContext, steps: list[Step], state: Callable[[], Value] | None = None) -> CompactSet[Key]:
    keys: set[Key] = set()
    environment = Environment(run, state or (lambda: run.record.state), {})
    for step in steps:
        if depends_on := KINDS[step.kind].depends_on:
            # A name that is not in the state yet holds nothing yet.
            with suppress(StepFailure):
                keys.update(depends_on(environment, step.body))
    return compact_set(keys)
