"""`waitForSignal`: waits for all, any or a quorum of some signals."""

from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase, Reason
from latchwork.api.signals import ANSWERS, WaitForDecision, WaitForSignal
from latchwork.api.status import MAX_WAITING_FOR
from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind, Waiting
from latchwork.engine.waits import signals
from latchwork.model.checkpoint.frame import Summary
from latchwork.model.definition import rule
from latchwork.model.definition.plan import Plan
from latchwork.model.values import public


def advance(context: StepContext[Stateless], step: WaitForSignal) -> Done | Waiting:
    run, names, available = context.run, step.signal_names, signals.available(context, step)
    found = available.signals
    outstanding = [name for name in names if name not in found]
    need = rule.needed(step.mode, step.quorum, len(names))
    met = rule.verdict(need, len(found), len(outstanding))
    if met is False:
        raise StepFailure(Reason.DEPENDENCY_FAILED, rule.shortfall(step.mode, need, len(names), 0) + " signals")
    if met is None:
        context.summary = Summary(mode=step.mode or "", need=need, total=len(names), succeeded=len(found))
        message = f"{rule.score(step.mode, need, len(found))}waiting for the signal {', '.join(outstanding)}"
        return context.waiting(Phase.WAITING_FOR_SIGNAL, message + available.remark, outstanding[:MAX_WAITING_FOR])
    taken = dict(list(found.items())[: 1 if step.mode == "Any" else None])
    if not taken.keys().isdisjoint(ANSWERS) and _has_a_decision(run.plan):
        signals.mark(run, run.cluster.existing_signals(run.key), signals.SURPLUS)
    signals.mark(run, [signal.id for signal, _ in taken.values()], signals.USED)
    results = {name: public(spec.get("data", {})) for name, (_, spec) in taken.items()}
    return Done({step.result_key: results[step.name] if step.name else results})


def _has_a_decision(plan: Plan) -> bool:
    return plan.has_step(WaitForDecision)


KIND = StepKind(advance, Stateless)
