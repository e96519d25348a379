"""`waitForDecision`"""

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.api.signals import APPROVED, REJECTED, WaitForDecision
from latchwork.engine import signals
from latchwork.engine.step import RunTurn, StepKind
from latchwork.engine.values import public


def advance(turn: RunTurn, step: WaitForDecision) -> Json | None:
    record = turn.record
    if record.gate and record.gate != record.entry:
        if not turn.memo.get("reached"):
            # What is to be decided on must be stored, for a person to see, before any signal can count.
            turn.remember(reached=True)
            turn.store_first()
            turn.wake_at(turn.now)
            return None
        signals.spend(turn, turn.world.existing_signals(turn.key), signals.STALE)
    # Even if this gate times out: an answer that comes too late for it must not open the next.
    record.gate = record.entry

    found = signals.available(turn, step, (APPROVED, REJECTED), signals.USED, signals.STALE)
    for outcome, (signal, data) in found.items():
        signals.spend(turn, [signal.id], signals.USED)
        return {step.result_key: {"outcome": outcome, "data": public(data)}}
    turn.park(Phase.WAITING_FOR_SIGNAL, f"waiting for the signal {APPROVED} or {REJECTED}", [APPROVED, REJECTED])
    return None


KIND = StepKind(advance)
