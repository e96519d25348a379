"""`waitForDecision`"""

from latchwork.api.base import Json
from latchwork.api.phases import Phase, Reason
from latchwork.api.signals import APPROVED, REJECTED, WaitForDecision
from latchwork.engine import signals
from latchwork.engine.failure import StepFailure
from latchwork.engine.gates import continues_on_reject
from latchwork.engine.step import RunTurn, StepKind
from latchwork.engine.values import public


def advance(turn: RunTurn, step: WaitForDecision) -> Json | None:
    record = turn.record
    follows_a_decision = record.gate not in (0, record.entry)
    was_just_retried = turn.memo.get("retried") and not turn.memo.get("parked")
    if follows_a_decision or was_just_retried:
        if not turn.memo.get("reached"):
            # What is to be decided on must be stored, for a person to see, before any signal can count.
            turn.remember(reached=True)
            turn.store_first()
            turn.wake_at(turn.now)
            return None
        signals.mark(turn, turn.world.existing_signals(turn.key), signals.STALE)
    # Even if this gate times out: an answer that comes too late for it must not open the next.
    record.gate = record.entry

    found = signals.available(turn, step)
    for outcome, (signal, spec) in found.signals.items():
        signals.mark(turn, [signal.id], signals.USED)
        sender = {"by": spec["by"]} if "by" in spec else {}
        later = turn.plan.section(record.section)[record.index + 1 :]
        if outcome == REJECTED and not continues_on_reject(step, later):
            by = f" by {spec['by']}" if sender else ""
            raise StepFailure(Reason.REJECTED, f"rejected{by} in the signal {signal.key.name}")
        return {step.result_key: {"outcome": outcome, "data": public(spec.get("data", {}))} | sender}
    message = f"waiting for the signal {APPROVED} or {REJECTED}{found.remark}"
    turn.park(Phase.WAITING_FOR_SIGNAL, message, step.signal_names)
    return None


KIND = StepKind(advance)
