"""Gates: the steps that take the signal `approved` or `rejected`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from latchwork.api.signals import ANSWERS, WaitForDecision, WaitForSignal
from latchwork.api.steps.step import Step
from latchwork.expressions import cel
from latchwork.model.checkpoint.frame import Frame
from latchwork.model.checkpoint.frame_tree import FrameTree
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.definition.plan import Plan


@dataclass(frozen=True, slots=True)
class Gate:
    """One visit of a step that waits for an answer."""

    step: str
    visit: str
    wait: WaitForSignal | WaitForDecision
    frame: Frame


def open_gates(record: RunRecord, plan: Plan) -> list[Gate]:
    """Returns the gates that a run stands at, whether or not it is suspended."""
    tree = FrameTree(record.frames)
    waits = ((frame, gate_wait(plan.step_of(frame))) for frame in tree.below(0) if not frame.halted)
    return [Gate(tree.title(frame, plan), visit_of(record, frame), wait, frame) for frame, wait in waits if wait]


def by_name(gates: Sequence[Gate]) -> dict[str, Gate]:
    """Gates whose steps have the same title are numbered, as in `waitForDecision#2`."""
    total, seen, named = Counter(gate.step for gate in gates), Counter[str](), {}
    for gate in gates:
        seen[gate.step] += 1
        named[f"{gate.step}#{seen[gate.step]}" if total[gate.step] > 1 else gate.step] = gate
    return named


def gate_wait(step: Step) -> WaitForSignal | WaitForDecision | None:
    """Returns the step's wait, if it takes an answer."""
    wait = step.wait_for_decision or step.wait_for_signal
    return wait if wait and any(name in ANSWERS for name in wait.signal_names) else None


def takes_early_answer(record: RunRecord, plan: Plan | None, name: str) -> bool:
    """Whether an answer sent while no gate is open can count. Only a run's first decision takes an early one."""
    if not record.gate or (plan and plan.has_function):
        return True
    steps = plan.all_steps if plan else ()
    return any(step.wait_for_signal and name in step.wait_for_signal.signal_names for step in steps)


def visit_of(record: RunRecord, frame: Frame) -> str:
    """Names an open step's visit. A retry opens the same frame again, and is a new visit."""
    return f"{frame.seq}.{record.retries}"


def continues_on_reject(decision: WaitForDecision, later: Sequence[Step]) -> bool:
    """Whether a rejection lets the run go on to the later steps of the decision's list."""
    if decision.on_reject:
        return decision.on_reject == "Continue"
    outcome = ("state", decision.result_key, "outcome")
    for step in later:
        waits = (step.repeat, step.wait_for_resource)
        conditions = filter(None, (step.when, *(wait.until for wait in waits if wait)))
        if any(outcome in cel.outline(condition).paths for condition in conditions):
            return True
        if step.wait_for_decision and step.wait_for_decision.result_key == decision.result_key:
            # From here on, conditions read that decision's outcome.
            break
    return False


def has_step_for(plan: Plan, label: str, name: str) -> bool:
    """Whether a step with this label waits for a signal of this name. A function may make any call."""
    if plan.has_function:
        return True
    steps = (step for step in plan.all_steps if label == step.label or label.endswith(f"/{step.label}"))
    waits = (step.wait_for_decision or step.wait_for_signal for step in steps)
    return any(wait and name in wait.signal_names for wait in waits)
