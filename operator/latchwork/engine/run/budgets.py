"""Counts what a run spends, holds its actions back once a budget is reached, and stops the run that has the budget.

A run stores only its own spending as a fact, in the write that records the outcome. Its descendants' sums come from
`controller/cache/spending.py`. A run that is held back says so in `record.held_by`, and the controller wakes the owner.
"""

from dataclasses import replace

from latchwork.api.amounts import MAX_UNITS, added, excess
from latchwork.api.failures import StepFailure, one_line
from latchwork.api.phases import Reason
from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.frame import STEPS
from latchwork.model.family.spending import Budget, Spend, read_budget

# Two operators can be at work during a change of leader, so the newest meter is not the only one in use.
_MAX_METERS = 8


def catch_up(run: RunContext) -> None:
    """Takes in the descendants' sums, and what replies without an outcome have cost."""
    record, meter = run.record, run.inbox.meter
    record.held_by = ""
    if sums := run.cluster.spent_below(run.snapshot):
        record.spent_below, record.spent_deleted = sums
    if meter:
        counted = record.meters.get(meter.id, {})
        if (amounts := excess(meter.total.amounts, counted)) or (meter.total.problem and not record.spent_error):
            charge(run, Spend(amounts, meter.total.problem), record.step)
            others = [(name, reading) for name, reading in record.meters.items() if name != meter.id]
            record.meters = dict([*others, (meter.id, meter.total.amounts)][-_MAX_METERS:])


def charge(run: RunContext, spend: Spend, step: str) -> None:
    """Adds to the run's own spending. A unit that has a budget counts however many units the run has."""
    record, problem = run.record, spend.problem
    for unit, amount in spend.amounts.items():
        has_room = unit in record.spent or len(record.spent) < MAX_UNITS
        if has_room or any(unit in budget.limits for budget in _budgets(run)):
            record.spent = added(record.spent, {unit: amount})
        else:
            problem = problem or f"{unit} was not counted: a run can spend in at most {MAX_UNITS} units"
    if problem and not record.spent_error:
        record.spent_error = one_line(f"step {step}: {problem}" if step else problem)
    run.is_replayable = False


def _budgets(run: RunContext) -> list[Budget]:
    """The budgets that apply to the run, outermost first. The record's own spending may be ahead of the cache."""
    record = run.record
    above = run.cluster.budgets_above(run.snapshot) if run.snapshot.origin.parent else ()
    budgets = [replace(budget, spent=added(budget.spent, record.spent)) for budget in above]
    return [*budgets, _own_budget(run)] if "budget" in run.controls else budgets


def _own_budget(run: RunContext) -> Budget:
    record = run.record
    return Budget(run.key.name, record.id, read_budget(run.controls), added(record.spent_below, record.spent))


def applies(run: RunContext) -> bool:
    """Whether an attempt that is about to start could be held back."""
    return run.record.section == STEPS and bool(_budgets(run))


def holds_back(run: RunContext, seq: int) -> bool:
    """Whether a budget forbids the attempt that the frame wants to start. If so, `enforce` deals with that."""
    if run.record.section != STEPS:
        return False
    reached = next((budget for budget in _budgets(run) if budget.overrun()), None)
    if reached:
        run.held_frames[seq] = reached
    return reached is not None


def enforce(run: RunContext) -> str:
    """For a run that has to wait. Raises if it must stop for a budget, and returns the message if an ancestor must."""
    record = run.record
    if record.section != STEPS or not (run.held_frames or run.controls.get("budget")):
        return ""
    waiting = (run.held_frames.get(frame.seq) for frame in record.frames if not frame.halted)
    budget = next(filter(None, waiting), None)
    if budget and budget.owner_id != record.id:
        message = f"the budget of {budget.owner} is spent ({budget.overrun()})"
        if not budget.can_stop:
            raise StepFailure(Reason.BUDGET_EXCEEDED, f"{message}: raise it, and retry this run")
        record.held_by = budget.owner_id
        return f"{message}, so no further action starts"
    if (budget or run.cluster.is_budget_awaited(run.snapshot)) and (overrun := _own_budget(run).overrun()):
        raise StepFailure(Reason.BUDGET_EXCEEDED, f"the budget is spent ({overrun}): raise it, and retry")
    return ""
