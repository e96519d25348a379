"""The life of a run: `decide` makes moves until one has to wait, and says what to store and to do."""

from contextlib import suppress
from copy import copy

from latchwork.api.base import Json
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.api.steps import Step
from latchwork.api.times import seconds
from latchwork.engine import early, ending, holds, outbox, position
from latchwork.engine.failure import StepFailure, over_limit
from latchwork.engine.outputs import check_nesting
from latchwork.engine.plan import STEPS
from latchwork.engine.record import RunRecord
from latchwork.engine.step import RunTurn
from latchwork.engine.steps import KINDS
from latchwork.engine.turn import Decision, Subject
from latchwork.engine.world import News, NotYet, World

# A run that never has to wait still gives the others a turn after this many moves.
_MAX_MOVES = 200
_NEVER_CAUGHT = (Reason.DEADLINE_EXCEEDED, Reason.LIMIT_EXCEEDED, Reason.INTERNAL_ERROR)


def decide(subject: Subject, record: RunRecord, world: World, news: News, now: float) -> Decision[RunRecord]:
    turn = RunTurn(subject, record, world, news, now)
    early.take_stock(turn)
    ending.retry_if_asked(turn)
    moves_left = 1 if news.one_move else _MAX_MOVES
    while moves_left and turn.record.phase not in FINAL and _move_or_roll_back(turn):
        moves_left -= 1
    if not moves_left and turn.record.phase not in FINAL:
        turn.report(Phase.RUNNING, "")
        turn.store_first()
        turn.wake_at(turn.now)
    if turn.record.outbox:
        outbox.send(turn)
    decision = turn.conclude()
    early.settle(turn)
    return decision


def _move_or_roll_back(turn: RunTurn) -> bool:
    news = turn.news
    before, store, verdicts = copy(turn.record), turn.decision.store, (news.deadlock, news.refusal)
    try:
        try:
            if _move(turn):
                return True
        except StepFailure as failure:
            _on_failure(turn, failure)
            return True
        before, store, verdicts = turn.record, turn.decision.store, (None, None)
        holds.work_out(turn)
    except NotYet as question:
        before.scratch = turn.record.scratch if turn.record.entry == before.entry else None
        turn.record, turn.decision.store, turn.decision.question = before, store, question.detached()
        news.deadlock, news.refusal = verdicts
    return False


def _move(turn: RunTurn) -> bool:
    """Begins the run, opens or ends a step, or ends a section. False if it can do none of these yet."""
    record = turn.record
    refusal, turn.news.refusal = turn.news.refusal, None
    if record.started_at is None:
        return _begin(turn, refusal)
    turn.plan = turn.running_plan()
    step = position.current_step(record, turn.plan)
    if step:
        turn.step = step
    if refusal:
        raise refusal
    cancelled = turn.switches.get("cancel", False)
    if record.section == STEPS:
        if cancelled:
            _cancel(turn)
            return True
        _check_deadline(turn)
    if step is None:
        ending.end_section(turn)
        return True
    must_end = cancelled or record.outcome.get("reason") == Reason.DEADLINE_EXCEEDED
    turn.paused = turn.switches.get("suspend", False) and not must_end
    position.show(turn, step)
    return _advance(turn, step) if record.entry else _open(turn, step)


def _begin(turn: RunTurn, refusal: StepFailure | None) -> bool:
    if refusal:
        raise refusal
    if turn.waits_for_storage():
        return False
    record, plan = turn.record, turn.find_plan()
    if plan is None:
        if turn.switches.get("cancel"):
            ending.finish(turn, Phase.CANCELLED, "", "cancelled before it started")
        return False
    turn.plan, state = plan, turn.input()
    turn.check(plan)
    check_nesting(state.inline)
    turn.check_size(state.size)
    record.state, record.started_at, turn.is_repeatable = state, turn.now, "templateName" not in turn.switches
    if not state.fits:
        turn.store_first()
    turn.report(Phase.RUNNING, "")
    return True


def _check_deadline(turn: RunTurn) -> None:
    deadline, record = turn.plan.definition.deadline, turn.record
    if deadline and not turn.is_before((record.retried_at or record.started_at or 0) + seconds(deadline)):
        raise StepFailure(Reason.DEADLINE_EXCEEDED, f"the deadline of {deadline} has passed" + _while(record))


def _open(turn: RunTurn, step: Step) -> bool:
    if turn.paused:
        return _suspended(turn)
    # `finally` has an allowance of its own: nothing else would stop a loop there.
    spent = turn.record.transitions - (0 if turn.record.section == STEPS else turn.plan.limits.max_transitions)
    if spent >= turn.limits.max_transitions:
        raise over_limit("maxTransitions", turn.limits.max_transitions, "the run would take another step")
    if step.when and not turn.is_true(step.when):
        position.close_step(turn, "Skipped")
        position.go_on(turn)
    else:
        position.open_step(turn)
    return True


def _advance(turn: RunTurn, step: Step) -> bool:
    kind = KINDS[step.kind]
    if turn.paused and not (kind.acts or kind.observes):
        return _suspended(turn)
    # An action's timeout is for each attempt, and is kept by the attempt.
    timed = step.timeout and step.body is not step and not turn.paused
    turn.overdue = bool(timed and not turn.is_before(turn.record.entered_at + seconds(step.timeout)))
    output = kind.advance(turn, step.body)
    if output is not None:
        _complete(turn, output)
        return True
    if turn.overdue:
        raise StepFailure(Reason.TIMEOUT, f"timed out after {step.timeout}" + _while(turn.record))
    if turn.paused and turn.working:
        turn.report(Phase.RUNNING, f"suspending: {turn.record.message}")
    elif turn.paused:
        return _suspended(turn)
    return False


def _while(record: RunRecord) -> str:
    return f" ({record.message})" if record.message else ""


def _suspended(turn: RunTurn) -> bool:
    turn.report(Phase.SUSPENDED, "suspended: set spec.suspend to false to go on")
    turn.record.waiting_for, turn.decision.blocked = (), None
    return False


def _complete(turn: RunTurn, output: Json) -> None:
    record = turn.record
    if output:
        check_nesting(output)
        turn.open(record.state)
        state = record.state.merged(output)
        turn.check_size(state.size)
        record.state = state
        if not state.fits:
            turn.store_first()
    if turn.step.compensate and record.section == STEPS:
        record.undo = [*record.undo, record.index]
        turn.store_first()
    position.close_step(turn, Phase.COMPLETED)
    position.go_on(turn)


def _on_failure(turn: RunTurn, failure: StepFailure) -> None:
    record = turn.record
    turn.store_first()
    if record.started_at is None:
        ending.fail_to_begin(turn, failure)
        return
    step = position.current_step(record, turn.plan)
    _leave_the_path(turn)
    if step and step.continue_on_failure and failure.reason not in _NEVER_CAUGHT and ending.can_open_state(turn):
        error = {"step": step.label, "reason": failure.reason, "message": failure.message}
        record.state = record.state.merged({"_error": error})
        position.close_step(turn, Phase.FAILED)
        position.go_on(turn)
    else:
        ending.fail_step(turn, step, failure)


def _leave_the_path(turn: RunTurn) -> None:
    """Not from an open action, whose key a retry keeps."""
    if turn.record.section == STEPS and not (turn.record.entry and KINDS[turn.step.kind].acts):
        early.note_detour(turn)


def _cancel(turn: RunTurn) -> None:
    record = turn.record
    turn.store_first()
    _leave_the_path(turn)
    if record.entry:
        kind = KINDS[turn.step.kind]
        turn.paused = True
        # An action that did finish is recorded, so that it is compensated.
        with suppress(StepFailure):
            if kind.acts and (output := kind.advance(turn, turn.step.body)) is not None:
                _complete(turn, output)
        if record.entry and kind.on_cancel:
            kind.on_cancel(turn, turn.step.body)
    step = position.current_step(record, turn.plan)
    ending.end_steps(
        turn, Phase.CANCELLED, step, Phase.CANCELLED, f"cancelled at step {step.label}" if step else "cancelled"
    )
