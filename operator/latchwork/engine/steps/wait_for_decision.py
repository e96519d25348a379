"""`waitForDecision`: waits to be approved or rejected."""

from dataclasses import dataclass

from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase, Reason
from latchwork.api.signals import APPROVED, REJECTED, WaitForDecision
from latchwork.engine.run.step import Done, StepContext, StepKind, Waiting
from latchwork.engine.waits import signals
from latchwork.model.checkpoint.fields import stored
from latchwork.model.definition.gates import continues_on_reject, open_gates
from latchwork.model.values import public


@dataclass(frozen=True, slots=True)
class DecisionState:
    """Whether a status has shown the run at this step."""

    is_reached: bool = stored("reached", False)


def advance(context: StepContext[DecisionState], step: WaitForDecision) -> Done | Waiting:
    run, frame = context.run, context.frame
    gate = run.tree.by_seq.get(run.record.gate)
    is_first = run.record.gate == 0 or (gate is not None and not gate.halted)
    if not frame.parked and (frame.is_retried or not is_first):
        if not context.saved.is_reached:
            # What is to be decided on must be stored, for a person to see, before any signal can count.
            context.save(is_reached=True)
            context.wake(context.now)
            return context.waiting(Phase.RUNNING, "")
        signals.note_stale(context, run.cluster.existing_signals(run.key))
    # Set even if this gate times out: an answer that comes too late for it must not open the next.
    run.record.gate = run.record.gate or frame.seq

    found = signals.available(context, step)
    for outcome, (signal, spec) in found.signals.items():
        if len(open_gates(run.record, run.plan)) > 1:
            signals.mark(run, run.cluster.existing_signals(run.key), signals.SURPLUS)
        signals.mark(run, [signal.id], signals.USED)
        run.record.gate = frame.seq
        sender = {"by": spec["by"]} if "by" in spec else {}
        if outcome == REJECTED and not continues_on_reject(step, context.later_steps):
            by = f" by {spec['by']}" if sender else ""
            raise StepFailure(Reason.REJECTED, f"rejected{by} in the signal {signal.key.name}")
        return Done({step.result_key: {"outcome": outcome, "data": public(spec.get("data", {}))} | sender})
    message = f"waiting for the signal {APPROVED} or {REJECTED}{found.remark}"
    return context.waiting(Phase.WAITING_FOR_SIGNAL, message, step.signal_names)


KIND = StepKind(advance, DecisionState)
