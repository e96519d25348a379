"""Writes a signal for a run, and refuses an answer that the run would pass over. The Sandbox shares this."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.failures import StepFailure
from latchwork.api.kinds import WORKFLOW_SIGNAL
from latchwork.api.names import API_VERSION
from latchwork.api.phases import Phase
from latchwork.api.signals import ANSWERS
from latchwork.errors import ConflictError, one_line
from latchwork.model.gates import Gate, has_step_for, open_gates, takes_early_answer
from latchwork.model.keys import Key
from latchwork.model.lineage import derived_name
from latchwork.model.signal_filters import correlated, misfit
from latchwork.model.stored_run import StoredRun
from latchwork.model.values import encode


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

    @cached_property
    def gates(self) -> list[Gate]:
        run = self._run
        return open_gates(run.record, run.plan) if run.plan and not run.snapshot.final else []

    @property
    def needs_state(self) -> bool:
        return any(gate.wait.correlation_key for gate in self.gates)

    def address(self, signal: Signal, state: Json) -> Json:
        """Returns the signal's manifest. Raises ConflictError if the time for this signal is over."""
        snapshot, plan = self._run.snapshot, self._run.plan
        if snapshot.phase in (Phase.COMPLETED, Phase.CANCELLED):
            raise ConflictError(f"{self._name} is {snapshot.phase}, so it takes no more signals")
        if signal.step and plan and not has_step_for(plan, signal.step, signal.name):
            raise LatchworkError(one_line(f"{self._name} has no step {signal.step} that waits for {signal.name}"))
        if signal.name not in ANSWERS:
            return signal.manifest(snapshot.key)
        if not self.gates:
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

    def _choose_gate(self, step: str | None) -> Gate:
        chosen = [gate for gate in self.gates if step in (None, gate.step)]
        if len(chosen) == 1:
            return chosen[0]
        waits = f"{self._name} waits for an answer at {' and '.join(gate.step for gate in self.gates)}"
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
