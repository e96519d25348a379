"""How a run ends: its steps' outcome, then compensations, then `finally`. And how a failed one is resumed."""

from latchwork.api.phases import Phase
from latchwork.api.steps import Step
from latchwork.engine import position
from latchwork.engine.failure import StepFailure, one_line
from latchwork.engine.plan import COMPENSATIONS, FINALLY, STEPS
from latchwork.engine.seen import NOTHING
from latchwork.engine.step import STEP_VALUES, RunTurn
from latchwork.engine.steps import KINDS

# The values that a retry goes back to.
_RESUME = "resume."
_STATE_BEFORE_FINALLY = f"{_RESUME}state"


def fail_to_begin(turn: RunTurn, failure: StepFailure) -> None:
    """Nothing has run, so there is nothing to clean up, and a retry begins from the template and input again."""
    turn.record.values, turn.record.plan, turn.record.resume = NOTHING, None, {"index": 0}
    finish(turn, Phase.FAILED, failure.reason, failure.message)


def fail_step(turn: RunTurn, step: Step | None, failure: StepFailure) -> None:
    record = turn.record
    message = f"step {step.label}: {failure.message}" if step else failure.message
    if record.section == STEPS:
        _note_where_to_resume(turn, step)
        end_steps(turn, Phase.FAILED, step, failure.reason, message)
        return
    if step:
        position.close_step(turn, Phase.FAILED)
    if record.outcome["phase"] == Phase.COMPLETED:
        record.outcome = _outcome(Phase.FAILED, step, failure.reason, message)
        if not turn.plan.definition.compensate_on_failure:
            record.resume = {"index": len(turn.plan.steps)}
    else:
        record.outcome = {**record.outcome, "message": one_line(f"{record.outcome['message']}; then {message}")}
    if record.section == COMPENSATIONS and step:
        # One compensation that fails is no reason to leave the earlier steps standing.
        position.go_on(turn)
    else:
        _finish_with_outcome(turn)


def _note_where_to_resume(turn: RunTurn, step: Step | None) -> None:
    record = turn.record
    if turn.plan.definition.compensate_on_failure:
        return
    record.resume = {"index": record.index, "entry": record.entry, "transitions": record.transitions}
    if step and KINDS[step.kind].acts:
        record.values = {
            _RESUME + name if name.startswith(STEP_VALUES) else name: v for name, v in record.values.items()
        }


def _outcome(phase: str, step: Step | None, reason: str, message: str) -> dict[str, str]:
    return {"phase": phase, "step": step.label if step else "", "reason": reason, "message": one_line(message)}


def end_steps(turn: RunTurn, phase: Phase, step: Step | None, reason: str, message: str) -> None:
    record = turn.record
    position.show(turn, step)
    if record.entry:
        position.close_step(turn, phase)
    record.outcome, record.holds = _outcome(phase, step, reason, message), None
    compensates = phase == Phase.CANCELLED or (phase == Phase.FAILED and turn.plan.definition.compensate_on_failure)
    if compensates and record.undo:
        record.section = COMPENSATIONS
    else:
        _begin_finally(turn)


def end_section(turn: RunTurn) -> None:
    if turn.record.section == STEPS:
        end_steps(turn, Phase.COMPLETED, None, Phase.COMPLETED, "")
    elif turn.record.section == COMPENSATIONS:
        _begin_finally(turn)
    else:
        _finish_with_outcome(turn)


def can_open_state(turn: RunTurn) -> bool:
    try:
        turn.open(turn.record.state)
    except StepFailure:
        return False
    return True


def _begin_finally(turn: RunTurn) -> None:
    record = turn.record
    if not turn.plan.finally_steps:
        _finish_with_outcome(turn)
    elif not can_open_state(turn):
        record.outcome = {**record.outcome, "message": f"{record.outcome['message']}; finally had no state to run on"}
        _finish_with_outcome(turn)
    else:
        record.attach(_STATE_BEFORE_FINALLY, record.state)
        record.state = record.state.merged({"_outcome": dict(record.outcome)})
        record.section, record.index = FINALLY, 0
        turn.store_first()


def _finish_with_outcome(turn: RunTurn) -> None:
    record = turn.record
    outcome = record.outcome
    if record.section == FINALLY and can_open_state(turn):
        record.state = record.state.merged({}, dropping=("_outcome",))
    record.step = outcome["step"]
    finish(turn, outcome["phase"], outcome["reason"], outcome["message"])


def finish(turn: RunTurn, phase: str, reason: str, message: str) -> None:
    record, decision = turn.record, turn.decision
    turn.report(phase, message, "" if reason == phase else reason)
    record.finished_at, record.outcome, record.holds, record.waiting_for = turn.now, NOTHING, frozenset(), ()
    if not record.resume:
        # Nothing will ever go on from here.
        record.values = record.groups = record.rounds = NOTHING
        record.undo, record.index, record.transitions, record.detours = (), 0, 0, 0
    decision.effects.clear()
    decision.wake_at, decision.only_watch = None, set()
    turn.store_first()


def retry_if_asked(turn: RunTurn) -> None:
    record, asked = turn.record, turn.switches.get("retryGeneration", 0)
    if asked <= record.retry_generation:
        return
    if record.phase != Phase.FAILED or not record.resume:
        # Noted all the same, or it would retry a later failure that nobody has seen.
        record.retry_generation = asked
        return
    resume, values = record.resume, dict(record.values)
    record.state = values.pop(_STATE_BEFORE_FINALLY, record.state)
    record.values = {name.removeprefix(_RESUME): value for name, value in values.items()}
    record.section, record.index = STEPS, resume["index"]
    record.transitions = resume.get("transitions", 0)
    # The same entry as before, so that idempotency keys and the names of children are the same too.
    record.entry = resume.get("entry", 0)
    record.entered_at, record.memo = (turn.now, {"retried": True}) if record.entry else (0, NOTHING)
    record.retry_generation, record.retried_at = asked, turn.now
    record.retries += 1
    record.resume, record.finished_at, record.holds = NOTHING, None, None
    turn.report(Phase.RUNNING, "")
    turn.store_first()
