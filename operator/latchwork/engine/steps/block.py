"""`block`: runs a named list of steps inside this run."""

from dataclasses import replace

from latchwork.api.base import Json
from latchwork.engine.run import frames
from latchwork.engine.run.scopes import ScopeRunner
from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind, Waiting


def _runner(context: StepContext[Stateless]) -> ScopeRunner:
    steps = context.run.plan.blocks.used_by(context.step)
    assert steps
    return ScopeRunner(context.run, context.kinds, steps, context)


def advance(context: StepContext[Stateless], name: str) -> Done | Waiting:
    _runner(context).begin(context.step.input)
    return wind_down(context, name) or frames.SUSPENDED


def wind_down(context: StepContext[Stateless], name: str) -> Done | Waiting | None:
    step, result = context.step, _runner(context).advance(context.halt)
    if isinstance(result, Done):
        return replace(result, output=step.keyed(result.output))
    if result is None or not step.timeout:
        return result
    # A block that times out and carries on is a way out for those who wait for this run.
    return replace(result, is_quiet=False, blocked=None if step.continue_on_failure else result.blocked)


def partial_output(context: StepContext[Stateless], name: str, is_cut_off: bool) -> Json | None:
    """The outputs of the steps that finished, if any did or the block was stopped or timed out."""
    runner = _runner(context)
    if not (runner.scope.done or (is_cut_off and context.run.tree.children(context.frame.seq))):
        return None
    return context.step.keyed(runner.outputs.result()) | ({"_interrupted": True} if is_cut_off else {})


KIND = StepKind(advance, Stateless, advances_while_paused=True, wind_down=wind_down, partial_output=partial_output)
