"""Where a run stands, and the book-keeping of opening and closing a step."""

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.api.steps import Step
from latchwork.api.times import timestamp
from latchwork.engine.plan import COMPENSATIONS, STEPS, Plan
from latchwork.engine.record import RunRecord
from latchwork.engine.seen import NOTHING
from latchwork.engine.step import STEP_VALUES, RunTurn

MAX_HISTORY = 16


def current_step(record: RunRecord, plan: Plan) -> Step | None:
    """None at the end of a section."""
    if record.section == COMPENSATIONS:
        return plan.compensation(record.undo[-1]) if record.undo else None
    steps = plan.section(record.section)
    return steps[record.index] if record.index < len(steps) else None


def show(turn: RunTurn, step: Step | None) -> None:
    record = turn.record
    record.step = step.label if step else ""
    if record.section == STEPS:
        record.progress = f"{record.index}/{len(turn.plan.steps)}"


def open_step(turn: RunTurn) -> None:
    record = turn.record
    record.entries += 1
    record.entry, record.entered_at = record.entries, turn.now
    turn.report(Phase.RUNNING, "")


def close_step(turn: RunTurn, outcome: str) -> None:
    record, decision = turn.record, turn.decision
    entry: Json = {
        "step": turn.step.label,
        "outcome": outcome,
        "startedAt": timestamp(record.entered_at or turn.now),
        "finishedAt": timestamp(turn.now),
    }
    if turn.attempts:
        entry["attempts"] = turn.attempts
    record.history = [*record.history[1 - MAX_HISTORY :], entry]
    record.entry, record.entered_at, record.memo, record.waiting_for = 0, 0, NOTHING, ()
    record.scratch = record.holds = None
    record.detach(STEP_VALUES)
    turn.report(Phase.RUNNING, "")
    turn.attempts, turn.working, turn.news.deadlock = 0, False, None
    decision.effects.clear()
    decision.wake_at, decision.blocked, decision.only_watch = None, None, set()


def go_on(turn: RunTurn) -> None:
    record = turn.record
    if record.section == COMPENSATIONS:
        record.undo = record.undo[:-1]
        return
    record.index, turn.jump_to = record.index + 1 if turn.jump_to is None else turn.jump_to, None
    record.transitions += 1
