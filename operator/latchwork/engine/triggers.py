"""Decides what a WorkflowTrigger does next.

An ending is dealt with in three moves, each of which can be made again after a crash:

1. It joins the trigger's batch. That write is conditional, so an outdated spec or a deposed leader starts nothing.
2. Its run is created, under a name that follows from the ending, until that run appears in the cache.
3. The run that ended gets the trigger's mark, in an annotation.

Until the mark is seen, neither run is deleted and the ended one is not retried. The marks are the trigger's memory, so
its own status stays small, and no clock has a say in whether an ending has fired.
"""

from dataclasses import dataclass, field
from itertools import islice

from pydantic import ValidationError

from latchwork.api.base import Json, first_problem
from latchwork.api.failures import StepFailure
from latchwork.api.names import TEMPLATES, TRIGGER_LABEL, WORKFLOWS
from latchwork.api.phases import Phase, Reason
from latchwork.api.times import timestamp, whole_seconds
from latchwork.api.triggers import MAX_CHAIN, TriggerSpec
from latchwork.engine.children import creation
from latchwork.engine.cluster_view import ClusterView, Inbox, NeedsLookup
from latchwork.engine.decision import Decision, DecisionContext, Subject
from latchwork.engine.effects import Create, Failed, Patch
from latchwork.expressions import cel
from latchwork.model.checkpoint.trigger_record import TriggerRecord
from latchwork.model.endings import Ending
from latchwork.model.family.lineage import Origin
from latchwork.model.keys import endings_topic
from latchwork.model.snapshot import Snapshot
from latchwork.model.trigger_scope import Duty, Scope, current_periods
from latchwork.model.values import Value, public

BATCH = 32
_WHEN_VARIABLES = ("state", "run")


@dataclass(slots=True)
class _Memory:
    """What is kept between the decisions about one generation of a trigger. All of it can be worked out again."""

    spec: TriggerSpec
    scope: Scope
    # By the name of the run to create: the effect, or the state that is being loaded for it.
    creating: dict[str, Create] = field(default_factory=dict)
    states: dict[str, Value] = field(default_factory=dict)


def check_when(source: str) -> None:
    """Raises StepFailure if the expression could not be evaluated for any run."""
    cel.check(source, _WHEN_VARIABLES)


def decide(
    subject: Subject, record: TriggerRecord, cluster: ClusterView, inbox: Inbox, now: float
) -> Decision[TriggerRecord]:
    context = DecisionContext(subject, record, cluster, inbox, now)
    context.decision.only_watch, context.record.ttl_protected = set(), ()
    try:
        if record.cache is None or context.snapshot.generation != record.generation:
            context.record.cache = None
            _read_spec(context)
    except ValidationError as error:
        context.report(Phase.PENDING, first_problem(error), Reason.INVALID_DEFINITION)
    else:
        _Trigger(context, context.record.cache).advance()
    return context.conclude()


def _read_spec(context: DecisionContext[TriggerRecord]) -> None:
    record, spec = context.record, TriggerSpec.model_validate(context.controls)
    record.periods, record.has_begun = current_periods(context.snapshot, context.controls, record, context.now), True
    record.cache = _Memory(spec, Scope(context.snapshot, record.periods))


class _Trigger:
    """One reconciliation of a WorkflowTrigger whose spec is valid."""

    def __init__(self, context: DecisionContext[TriggerRecord], memory: _Memory) -> None:
        self._context, self._record, self._memory, self._spec = context, context.record, memory, memory.spec
        self._name = context.key.name
        self._has_loaded_a_large_state = False

    def advance(self) -> None:
        context, record = self._context, self._record
        context.watch(endings_topic(context.key))
        open_endings = self._take_batch()
        try:
            for name, run in open_endings.items():
                self._deal_with(name, run)
        except NeedsLookup as needed_lookup:
            context.decision.needed_lookup = needed_lookup.detached()
        unsettled = open_endings.keys() - record.settled
        for kept in (self._memory.creating, self._memory.states):
            for name in kept.keys() - unsettled:
                del kept[name]
        record.detach(*record.values.keys() - unsettled)
        record.pending = len(context.cluster.unhandled_endings(context.key)) if record.periods else 0
        self._report()

    def _take_batch(self) -> dict[str, Snapshot]:
        """The runs of the batch that still lack their mark. It is refilled when half empty, so endings share writes."""
        context, record = self._context, self._record
        runs = (context.cluster.get(context.key.sibling(WORKFLOWS, name)) for name in record.batch.values())
        open_endings = {name: run for run in runs if run and (name := self._name_for(run)) in record.batch}
        if len(open_endings) > BATCH // 2:
            return open_endings
        waiting = map(context.cluster.get, islice(context.cluster.unhandled_endings(context.key), BATCH))
        new = {name: run for run in waiting if run and (name := self._name_for(run)) and name not in open_endings}
        if new or not open_endings:
            open_endings |= islice(new.items(), BATCH - len(open_endings))
            record.batch = {name: run.key.name for name, run in open_endings.items()}
            record.settled = [name for name in record.settled if name in open_endings] or ()
        return open_endings

    def _name_for(self, run: Snapshot) -> str:
        """The name of the run for this one's ending. Empty if the trigger owes it nothing."""
        return run.ending.triggered_name(self._name) if run.ending and self._memory.scope.duty(run) else ""

    def _deal_with(self, name: str, run: Snapshot) -> None:
        context, record, ending = self._context, self._record, run.ending
        assert ending
        if name not in record.settled:
            try:
                if self._memory.scope.duty(run) is Duty.FIRE and not self._fire(name, run, ending):
                    return
            except StepFailure as failure:
                record.last_skipped = {
                    "run": run.key.name,
                    "reason": failure.reason,
                    "message": failure.message,
                    "time": whole_seconds(timestamp(context.now)),
                }
            record.settled = [*record.settled, name]
        marking = {"metadata": {"annotations": ending.mark(self._name)}}
        context.decision.effects[f"mark.{name}"] = Patch(run.key, run.uid, marking)

    def _fire(self, name: str, run: Snapshot, ending: Ending) -> bool:
        """Asks for the ending's run. Returns True once that run has been seen, or if `when` wants none."""
        context, memory = self._context, self._memory
        key, effect_id = context.key.sibling(WORKFLOWS, name), f"create.{name}.{context.snapshot.generation}"
        if context.observe(key) or context.deleted(key):
            self._record.last_run = name
            return True
        if isinstance(refusal := context.inbox.outcomes.get(effect_id), Failed):
            raise StepFailure(Reason.RUN_REFUSED, refusal.message)
        if name not in memory.creating:
            if not self._may_prepare(name):
                return False
            state = self._public_state(name, run)
            if not self._is_wanted(run, state):
                return True
            if run.origin.chain >= MAX_CHAIN:
                message = f"{MAX_CHAIN} triggered runs have led to it, which is the limit"
                raise StepFailure(Reason.CHAIN_TOO_LONG, message)
            if (given := self._stored_input(name, run, ending, state)) is None:
                return False
            template = context.controls["workflow"]
            labels = template.get("metadata", {}).get("labels", {}) | {TRIGGER_LABEL: self._name}
            origin = Origin(upstream=run.key.name, chain=run.origin.chain + 1)
            memory.creating[name] = creation(None, key, origin, labels, template["spec"], given)
        context.decision.effects[effect_id] = memory.creating[name]
        return False

    def _is_wanted(self, run: Snapshot, state: Json) -> bool:
        when = self._spec.when
        variables = {"state": state, "run": {"name": run.key.name, "namespace": run.key.namespace}}
        return not when or cel.as_condition(when, self._context.cluster.evaluate(when, variables))

    def _may_prepare(self, name: str) -> bool:
        """Large states are taken one at a time, which bounds the operator's memory and the trigger's status."""
        if self._has_loaded_a_large_state:
            self._context.wake_at(self._context.now)
            return False
        return not self._record.values or name in self._record.values

    def _public_state(self, name: str, run: Snapshot) -> Json:
        if not (self._spec.when or self._spec.result_key):
            return {}
        states = self._memory.states
        if name not in states:
            states[name] = run.state()
        state = public(self._context.open(states[name]))
        self._has_loaded_a_large_state |= bool(states[name].parts)
        return state

    def _stored_input(self, name: str, run: Snapshot, ending: Ending, state: Json) -> Value | None:
        """The new run's input. None while a large one is being written to chunks."""
        context, result_key = self._context, self._spec.result_key
        cause = {"name": run.key.name, "phase": ending.phase, "reason": run.reason, "message": run.message}
        own = context.controls["workflow"]["spec"].get("input", {})
        given = Value(own | ({result_key: state} if result_key else {}) | {"_trigger": cause})
        if context.inbox.refusal and not given.fits and name not in self._record.values:
            raise context.inbox.refusal
        return context.persist_for_child(name, given)

    def _report(self) -> None:
        context, record, template = self._context, self._record, self._spec.workflow.spec.template_name
        note = next((note for effect, note in context.inbox.notes.items() if effect in context.decision.effects), None)
        if self._spec.suspend:
            context.report(Phase.SUSPENDED, "suspended: endings are skipped until spec.suspend is false")
        elif problem := self._problem_of_when():
            context.report(Phase.PENDING, f"when: {problem}; every ending is skipped", Reason.INVALID_DEFINITION)
        elif note:
            context.report(Phase.RUNNING, f"held up by the API server: {note.text}", Reason.RUN_REFUSED)
        elif template and not context.observe(context.key.sibling(TEMPLATES, template)):
            message = f"the WorkflowTemplate {template} does not exist: triggered runs wait until it is applied"
            context.report(Phase.PENDING, message, Reason.TEMPLATE_NOT_FOUND)
        else:
            skipped = record.last_skipped
            remark = f"; it skipped {skipped['run']} at {skipped['time']}: {skipped['message']}" if skipped else ""
            context.report(Phase.RUNNING, f"follows {self._spec.after.text()}{remark}", Reason.WATCHING)

    def _problem_of_when(self) -> str:
        try:
            check_when(self._spec.when or "true")
        except StepFailure as failure:
            return failure.message
        return ""
