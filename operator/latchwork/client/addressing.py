"""Writes a signal for a run, and refuses an answer that the run would pass over. The Sandbox shares this."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.failures import StepFailure
from latchwork.api.kinds import WORKFLOW_SIGNAL
from latchwork.api.names import API_VERSION
from latchwork.api.phases import Phase
from latchwork.api.signals import ANSWERS
from latchwork.errors import ConflictError, one_line
from latchwork.model.definition.gates import Gate, has_step_for, takes_early_answer
from latchwork.model.definition.signal_filters import correlated, misfit
from latchwork.model.family.lineage import derived_name
from latchwork.model.keys import Key
from latchwork.model.values import encode
from latchwork.model.views.stored_run import StoredRun

_GATES_NAMED = 5


@dataclass(frozen=True)
class Signal:
    """A signal as a person wants to send it, before it is addressed to a run."""

    name: str
    data: Json | None = None
    step: str | None = None
    by: str | None = None

    def manifest(self, run: Key, run_id: str | None = None, gate: Gate | None = None) -> Json:
        """Builds the WorkflowSignal. All answers to one visit share a name, so the API server takes only the first."""
        naming = {"name": derived_name(run.name, run_id, gate.visit)} if gate else {"generateName": f"{run.name}-"}
        spec = {"workflowName": run.name, "name": self.name, "data": self.data, "by": self.by, "workflowId": run_id}
        spec |= {"step": gate.step, "visit": gate.visit} if gate else {"step": self.step}
        return {
            "apiVersion": API_VERSION,
            "kind": WORKFLOW_SIGNAL.name,
            "metadata": naming | {"namespace": run.namespace},
            "spec": {field: value for field, value in spec.items() if value is not None},
        }


class Recipient:
    """A run as the sender of a signal has read it."""

    def __init__(self, run: StoredRun) -> None:
        self._run, self._name = run, run.snapshot.key.name

    def correlating_gate(self, signal: Signal) -> Gate | None:
        """Returns the gate that the signal is for, if `address` needs the state that its step sees."""
        gates = list(self._gates_at(signal.step).values())
        return gates[0] if len(gates) == 1 and gates[0].wait.correlation_key else None

    def address(self, signal: Signal, state: Json) -> Json:
        """Returns the signal's manifest. Raises ConflictError if the time for this signal is over."""
        snapshot, plan = self._run.snapshot, self._run.plan
        if snapshot.phase in (Phase.COMPLETED, Phase.CANCELLED):
            raise ConflictError(f"{self._name} is {snapshot.phase}, so it takes no more signals")
        is_at_gate = signal.name in ANSWERS and self._gates_at(signal.step)
        if signal.step and plan and not is_at_gate and not has_step_for(plan, signal.step, signal.name):
            raise LatchworkError(one_line(f"{self._name} has no step {signal.step} that waits for {signal.name}"))
        if signal.name not in ANSWERS:
            return signal.manifest(snapshot.key)
        if not self._run.gates:
            if not takes_early_answer(self._run.record, plan, signal.name):
                raise ConflictError(self._not_waiting())
            return signal.manifest(snapshot.key, snapshot.id)
        gate = self._choose_gate(signal.step)
        _check_fit(self._name, gate, signal, state)
        return signal.manifest(snapshot.key, snapshot.id, gate)

    def _not_waiting(self) -> str:
        if self._run.failed:
            return f"{self._name} has failed, and a retry waits for a new answer: retry it, and then answer"
        return f"{self._name} is not waiting for an answer, and a later decision would ignore one sent now"

    def _gates_at(self, step: str | None) -> dict[str, Gate]:
        """Returns the gate of this name, or else those of which `step` is the title, its end or its beginning."""
        gates = self._run.gates
        if step is None or step in gates:
            return gates if step is None else {step: gates[step]}
        return {
            name: gate
            for name, gate in gates.items()
            if f"/{gate.step}".endswith(f"/{step}") or gate.step.startswith((f"{step}/", f"{step}["))
        }

    def _choose_gate(self, step: str | None) -> Gate:
        chosen = self._gates_at(step)
        if len(chosen) == 1:
            return next(iter(chosen.values()))
        names = list(chosen or self._run.gates)
        if len(names) > _GATES_NAMED:
            names[_GATES_NAMED - 1 :] = [f"{len(names) - _GATES_NAMED + 1} more"]
        listed = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
        waits = f"{self._name} waits for an answer at {listed}"
        raise LatchworkError(one_line(f"{waits}: say which with --step" if chosen else f"{waits}, not at {step}"))


def _check_fit(run: str, gate: Gate, signal: Signal, state: Json) -> None:
    where, wait = f"step {gate.step} of {run}", gate.wait
    if signal.name not in wait.signal_names:
        raise LatchworkError(one_line(f"{where} does not take {signal.name}: to stop the run, cancel it"))
    wanted = None
    # Without the value, as when the sender may not read a large state, only `match` can be checked.
    with suppress(StepFailure):
        wanted = correlated(wait, state) if wait.correlation_key else None
    checked = wait.model_copy(update={"correlation_key": None}) if wanted is None else wait
    if needed := misfit(checked, signal.data or {}, wanted):
        raise LatchworkError(one_line(f"{where} takes only an answer whose data contains {encode(needed).decode()}"))


def already_answered(manifest: Json, first: Json | None) -> ConflictError:
    """Returns the error for a second answer. `first` is the first answer, if the sender may read it."""
    spec = manifest["spec"]
    outcome = _describe(first) if first else "answered"
    return ConflictError(one_line(f"step {spec['step']} of {spec['workflowName']} was already {outcome}"))


def with_last_answer(refusal: ConflictError, signals: Sequence[Json]) -> ConflictError:
    """Tells someone who came too late what the answer was. `signals` are all of the run's."""
    answers = [signal for signal in signals if signal["spec"]["name"] in ANSWERS]
    if not answers:
        return refusal
    last = max(answers, key=lambda s: (s["metadata"]["creationTimestamp"], int(s["metadata"]["resourceVersion"])))
    return ConflictError(one_line(f"{refusal} (it was last {_describe(last)})"))


def _describe(answer: Json) -> str:
    spec = answer["spec"]
    by = f" by {spec['by']}" if "by" in spec else ""
    return f"{spec['name']}{by} at {answer['metadata']['creationTimestamp']}"
