"""`waitForSignal`"""

from latchwork.api.base import Json
from latchwork.api.phases import Phase, Reason
from latchwork.api.signals import ANSWERS, WaitForSignal
from latchwork.engine import rule, signals
from latchwork.engine.failure import StepFailure
from latchwork.engine.step import RunTurn, StepKind
from latchwork.engine.values import public
from latchwork.engine.waiting import MAX_WAITING_FOR


def advance(turn: RunTurn, step: WaitForSignal) -> Json | None:
    names, available = step.signal_names, signals.available(turn, step)
    found = available.signals
    outstanding = [name for name in names if name not in found]
    need = rule.needed(step.mode, step.quorum, len(names))
    met = rule.verdict(need, len(found), len(outstanding))
    if met is False:
        raise StepFailure(Reason.DEPENDENCY_FAILED, rule.shortfall(step.mode, need, len(names), 0) + " signals")
    if met is None:
        message = f"{rule.score(step.mode, need, len(found))}waiting for the signal {', '.join(outstanding)}"
        turn.park(Phase.WAITING_FOR_SIGNAL, message + available.remark, outstanding[:MAX_WAITING_FOR])
        return None
    taken = dict(list(found.items())[: 1 if step.mode == "Any" else None])
    if not taken.keys().isdisjoint(ANSWERS) and _has_a_decision(turn):
        signals.mark(turn, turn.world.existing_signals(turn.key), signals.SURPLUS)
    signals.mark(turn, [signal.id for signal, _ in taken.values()], signals.USED)
    results = {name: public(spec.get("data", {})) for name, (_, spec) in taken.items()}
    return {step.result_key: results[step.name] if step.name else results}


def _has_a_decision(turn: RunTurn) -> bool:
    return any(step.wait_for_decision for step in (*turn.plan.steps, *turn.plan.finally_steps))


KIND = StepKind(advance)
