"""Decides what a CronWorkflow does next.

A tick is stored before its run is created, and is done once the run appears in the cache.
"""

from contextlib import suppress
from datetime import UTC, datetime

from pydantic import ValidationError

from latchwork.api.base import first_problem
from latchwork.api.cron import CronSpec
from latchwork.api.errors import LatchworkError
from latchwork.api.names import CRON_LABEL, TEMPLATES, WORKFLOWS
from latchwork.api.phases import Phase, Reason
from latchwork.api.status import MAX_WAITING_FOR
from latchwork.api.times import instant
from latchwork.engine.children import creation
from latchwork.engine.cluster_view import ClusterView, Inbox
from latchwork.engine.decision import Decision, DecisionContext, Subject
from latchwork.engine.effects import Failed, Patch
from latchwork.engine.waits.selection import topic
from latchwork.model.checkpoint.cron_record import CronRecord
from latchwork.model.family.lineage import Origin
from latchwork.model.snapshot import Snapshot
from latchwork.model.ticks import Ticks, labels_and_input
from latchwork.model.values import Value


def decide(
    subject: Subject, record: CronRecord, cluster: ClusterView, inbox: Inbox, now: float
) -> Decision[CronRecord]:
    context = DecisionContext(subject, record, cluster, inbox, now)
    context.decision.only_watch = set()
    if context.snapshot.generation != record.generation:
        context.record.cache, context.record.skipped = None, "" if record.generation > 0 else record.skipped
    try:
        if context.record.cache is None:
            spec = CronSpec.model_validate(context.controls)
            _note_edit(context, spec)
            context.record.cache = spec, Ticks(spec.schedule, spec.time_zone)
    except (ValidationError, LatchworkError) as error:
        problem = first_problem(error) if isinstance(error, ValidationError) else str(error)
        context.report(Phase.PENDING, problem, Reason.INVALID_SCHEDULE)
        context.record.next_tick, context.record.next_run = 0, ""
    else:
        _Schedule(context, *context.record.cache).advance()
    return context.conclude()


def _note_edit(context: DecisionContext[CronRecord], spec: CronSpec) -> None:
    """Makes an edited schedule or time zone apply from the next tick.

    If the old and the new schedule have the same latest tick, that tick stays due.
    """
    record, edited = context.record, (spec.schedule, spec.time_zone)
    before = record.schedule, record.time_zone
    record.schedule, record.time_zone = edited
    if before in (edited, ("", "")):
        return
    now = datetime.fromtimestamp(context.now, UTC)
    with suppress(LatchworkError):
        if Ticks(*before).latest(now) == Ticks(*edited).latest(now):
            return
    record.edited_at, record.replacing = context.now, False


class _Schedule:
    """One reconciliation of a CronWorkflow whose spec is valid."""

    def __init__(self, context: DecisionContext[CronRecord], spec: CronSpec, ticks: Ticks) -> None:
        self._context, self._record, self._spec, self._ticks = context, context.record, spec, ticks
        self._now = datetime.fromtimestamp(context.now, UTC)
        labelled = topic(context.key.namespace, f"{CRON_LABEL}={context.key.name}")
        context.watch(labelled)
        runs = filter(None, map(context.observe, context.cluster.labelled(labelled)))
        self._runs = sorted((run for run in runs if self._is_ours(run)), key=lambda run: (run.created, run.key.name))
        self._active = [run for run in self._runs if not run.final]
        template = spec.workflow.spec.template_name
        self._lacks_template = template is not None and not context.observe(context.key.sibling(TEMPLATES, template))

    def _is_ours(self, run: Snapshot) -> bool:
        return run.origin.by == self._record.id

    def advance(self) -> None:
        context, record = self._context, self._record
        next_tick = None if self._spec.suspend else self._ticks.after(self._now)
        record.next_tick, record.next_run = (next_tick.timestamp(), self._name(next_tick)) if next_tick else (0, "")
        if next_tick:
            context.wake_at(next_tick.timestamp())
        self._report_schedule()
        if record.starting:
            self._start()
        if self._spec.suspend or self._lacks_template:
            record.replacing = False
        elif not record.starting:
            self._handle_due_tick()
        record.active = [run.key.name for run in self._active[:MAX_WAITING_FOR]]
        record.ttl_protected = (context.key.sibling(WORKFLOWS, record.starting),) if record.starting else ()
        self._find_surplus()

    def _report_schedule(self) -> None:
        record = self._record
        if self._lacks_template:
            template = self._spec.workflow.spec.template_name
            message = f"the WorkflowTemplate {template} does not exist: no run starts until it is applied"
            self._context.report(Phase.PENDING, message, Reason.TEMPLATE_NOT_FOUND)
        elif self._spec.suspend:
            self._context.report(Phase.SUSPENDED, "suspended: set spec.suspend to false to go on")
        elif record.skipped:
            self._context.report(Phase.RUNNING, record.skipped, Reason.TICK_SKIPPED)
        else:
            self._context.report(Phase.RUNNING, f"the next run is {record.next_run}", Reason.SCHEDULED)

    def _name(self, tick: datetime) -> str:
        return self._ticks.run_name(self._context.key.name, self._spec.name_format, tick)

    def _handle_due_tick(self) -> None:
        """Starts, postpones or skips the latest tick, unless that tick was handled or predates the schedule."""
        context, record, tick = self._context, self._record, self._ticks.latest(self._now)
        if tick is None or tick.timestamp() <= max(
            record.last_tick or instant(context.snapshot.created), record.edited_at
        ):
            return
        name, deadline = self._name(tick), self._spec.starting_deadline_seconds
        # A tick that has cancelled its predecessor must start, however long that run's clean-up takes.
        too_late = deadline is not None and not record.replacing and int(context.now - tick.timestamp()) > deadline
        if self._spec.concurrency_policy == "Forbid" and self._active:
            blocker = self._active[0]
            message = (
                f"Forbid is skipping ticks while {blocker.key.name} is unfinished ({blocker.phase}): cancel it to go on"
            )
            context.report(Phase.RUNNING, message, Reason.FORBIDDEN)
            return
        if not too_late and self._replace_earlier_runs(name):
            record.replacing = True
            return
        record.last_tick, record.skipped, record.replacing = tick.timestamp(), "", False
        if too_late:
            self._skip(f"{name} was skipped: it could not start within startingDeadlineSeconds")
        elif context.observe(context.key.sibling(WORKFLOWS, name)):
            self._skip(f"{name} was skipped: a run of that name exists")
        else:
            record.starting = name
            self._report_schedule()
            self._start()

    def _replace_earlier_runs(self, name: str) -> bool:
        """Under Replace, cancels the other unfinished runs. Returns whether the run `name` must wait for any."""
        if self._spec.concurrency_policy != "Replace":
            return False
        earlier = [run for run in self._active if run.key.name != name]
        for run in earlier:
            if not run.cancel:
                self._context.decision.effects[f"cancel.{run.uid}"] = Patch(
                    run.key, run.uid, {"spec": {"cancel": True}}
                )
        # An unreadable run never ends, so waiting for one would stop the schedule for good.
        awaited = [run for run in earlier if not (run.cancel and run.is_left_alone)]
        if awaited:
            message = f"{name} starts once {awaited[0].key.name}, which it replaces, has ended"
            self._context.report(Phase.RUNNING, message, Reason.SCHEDULED)
        return bool(awaited)

    def _skip(self, why: str) -> None:
        self._record.starting, self._record.skipped = "", why
        self._report_schedule()

    def _start(self) -> None:
        """Creates the run that `record.starting` names, until that run appears or the tick has to be skipped."""
        context, record = self._context, self._record
        key = context.key.sibling(WORKFLOWS, record.starting)
        effect_id = f"create.{record.last_tick}"
        found = [*context.deleted(key), *filter(None, [context.observe(key)])]
        refusal, note = context.inbox.outcomes.get(effect_id), context.inbox.notes.get(effect_id)
        if any(map(self._is_ours, found)):
            record.starting, record.last_run = "", key.name
        elif found:
            self._skip(f"{key.name} was skipped: a run of that name exists")
        elif isinstance(refusal, Failed):
            self._skip(f"{key.name} was skipped: {refusal.message}")
        elif not self._replace_earlier_runs(key.name):
            template = context.controls["workflow"]
            tick = datetime.fromtimestamp(record.last_tick, self._ticks.zone)
            labels, run_input = labels_and_input(context.key.name, template, tick)
            context.decision.effects[effect_id] = creation(
                context.snapshot, key, Origin(record.id), labels, template["spec"], Value(run_input)
            )
            if note:
                context.report(Phase.RUNNING, f"starting {key.name}: {note.text}", Reason.MEMBER_REFUSED)

    def _find_surplus(self) -> None:
        """Records the finished runs that exceed the history limits, so that they are deleted."""
        newest_first = self._runs[::-1]
        completed = [run.key for run in newest_first if run.phase == Phase.COMPLETED]
        others = [run.key for run in newest_first if run.final and run.phase != Phase.COMPLETED]
        spec = self._spec
        self._record.surplus = (
            *completed[spec.successful_jobs_history_limit :],
            *others[spec.failed_jobs_history_limit :],
        )
