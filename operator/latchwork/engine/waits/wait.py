"""The one wait for workflows behind every kind of step that has one."""

from dataclasses import dataclass, replace

from latchwork.api.failures import StepFailure
from latchwork.api.names import GROUPS, WORKFLOWS
from latchwork.api.phases import Reason
from latchwork.api.steps.waits import Graceful, TakesResults, WorkflowWait
from latchwork.engine.decision import Blocked
from latchwork.engine.run import pending_requests
from latchwork.engine.run.step import Done, Waiting
from latchwork.engine.waits import grace
from latchwork.engine.waits.dependencies import DependencyTracker, WaitContext
from latchwork.engine.waits.report import WaitReport
from latchwork.engine.waits.results import Results
from latchwork.engine.waits.selection import Selection
from latchwork.model.checkpoint.record import PendingRequest
from latchwork.model.family import member_states
from latchwork.model.family.steering import Stop
from latchwork.model.reports import CancelReason


@dataclass(slots=True)
class Wait:
    """A wait for k of n runs. It is kept in its frame's cache."""

    tracker: DependencyTracker
    takes: TakesResults
    by_name: bool = False
    mode: str | None = None
    quorum: int | str | None = None
    grace: str = "0s"
    missing_fails: bool = False
    cancel_remaining: bool = False
    selection: Selection | None = None
    # Set once the wait is met, while the results are being loaded.
    _results: Results | None = None

    @classmethod
    def of(cls, step: WorkflowWait, tracker: DependencyTracker) -> "Wait":
        wait = cls(tracker, step, missing_fails=step.if_missing == "Fail", cancel_remaining=step.cancel_remaining)
        if isinstance(step, Graceful):
            wait.by_name, wait.mode, wait.quorum, wait.grace = True, step.mode, step.quorum, step.grace_period
        return wait

    def advance(self, context: WaitContext) -> Done | Waiting:
        if self._results is None or context.is_paused:
            self._results = None
            report = self._refresh(context)
            if context.is_paused or not self._settles(context, report):
                return self._park(context, report)
        return self._take_results(context)

    def take_if_met(self, context: WaitContext) -> Done | None:
        """For a wait that is being given up: it neither parks nor fails."""
        report = self._refresh(context)
        return self._take_results(context) if report.completed >= report.need else None

    def _refresh(self, context: WaitContext) -> WaitReport:
        if self.selection:
            self.selection.fill(context, self.tracker, must_be_sure=self.missing_fails)
        self.tracker.refresh(context, self.missing_fails, self.takes.keys)
        report = self._report(context)
        context.summary = report.summary()
        return report

    def _report(self, context: WaitContext) -> WaitReport:
        return WaitReport(context, self.tracker, self.selection, self.mode, self.quorum, self.missing_fails)

    def _settles(self, context: WaitContext, report: WaitReport) -> bool:
        """True once the wait is met. Raises once it has failed."""
        met = grace.settle(context, report.need, report.completed, report.outstanding, self.grace)
        if met:
            return True
        inbox = context.run.inbox
        deadlock = inbox.deadlock if inbox.deadlock_frame == context.frame.seq and not context.saved.decided else None
        if met is False or deadlock or context.is_overdue:
            self._tell_children(context, is_met=False)
        if met is False:
            raise StepFailure(Reason.DEPENDENCY_FAILED, report.why_failed(), report.failures(self.takes.failures_key))
        if deadlock:
            message = f"these runs wait for each other: {deadlock}"
            raise StepFailure(Reason.DEADLOCK, message, report.failures(self.takes.failures_key))
        return False

    def _park(self, context: WaitContext, report: WaitReport) -> Waiting:
        if self.tracker.revival and not (context.is_paused or context.saved.decided):
            context.effects |= self.tracker.revival.effects(context.run, self.tracker.members_of)
        if context.is_overdue:
            context.failure_output = report.failures(self.takes.failures_key)
        return replace(report.waiting(), blocked=self._blocked(context, report))

    def _blocked(self, context: WaitContext, report: WaitReport) -> Blocked | None:
        forgiving = context.step.continue_on_failure
        # A wait that times out and carries on is a way out for those who wait for this run.
        if context.saved.decided or (forgiving and context.step.timeout):
            return None
        # A missing run may yet be applied, so it is always a way out.
        missing = 0 if self.missing_fails else self.tracker.states.count(member_states.MISSING) + report.vacancies
        need = report.need - report.completed - missing
        return Blocked(need, self.tracker.blockers, forgiving, frame=context.frame.seq) if need > 0 else None

    def _take_results(self, context: WaitContext) -> Done:
        self._results = self._results or Results(self.tracker, self._chosen(), self.takes, self.by_name)
        output = self._results.output(context.run) | self._report(context).failures(self.takes.failures_key)
        needs_all = self.mode in (None, "All")
        if not needs_all:
            self._tell_children(context, is_met=True)
        is_stored = context.frame.parked and not context.run.record.has_unstored_pins
        is_local = all(key.namespace == context.run.key.namespace for key in self.tracker.keys)
        return Done(output, is_replayable=is_stored and is_local and needs_all)

    def _chosen(self) -> list[int]:
        completed = [
            place for place, member_state in enumerate(self.tracker.states) if member_state == member_states.COMPLETED
        ]
        if self.mode == "Any":
            return [min(completed, key=self.tracker.finished_at)]
        return self.selection.oldest_first(self.tracker, completed) if self.selection else completed

    def _tell_children(self, context: WaitContext, is_met: bool) -> None:
        """Applies `cancelRemaining`, and tells each group of this run that has done its part."""
        run, tracker, seq = context.run, self.tracker, context.frame.seq
        stop = Stop(
            run.key.name,
            f"its step {context.step.label} no longer needs it",
            context.now,
            reason=CancelReason.NOT_NEEDED,
        )
        groups = {
            roster for roster in set(tracker.rosters.values()) if run.cluster.get(run.key.sibling(GROUPS, roster.name))
        }
        for roster in sorted(groups, key=lambda roster: roster.name):
            indices = tracker.members_of(roster)
            states = {tracker.states[place] for place, other in tracker.rosters.items() if other == roster}
            is_whole = len(indices) == roster.size
            request = PendingRequest(
                GROUPS, roster.name, seq, None, is_met and is_whole and states != {member_states.COMPLETED}
            )
            if self.cancel_remaining and not states.isdisjoint(member_states.OUTSTANDING):
                request = replace(
                    request, stop=stop if is_whole else replace(stop, members=member_states.to_ranges(indices))
                )
            if request.stop or request.is_met:
                pending_requests.add(run, request)
        for place, child in enumerate(tracker.runs if self.cancel_remaining else ()):
            is_ours = child and child.key.namespace == run.key.namespace and child.origin.parent == run.record.id
            if (
                child
                and is_ours
                and tracker.states[place] == member_states.ACTIVE
                and tracker.rosters.get(place) not in groups
            ):
                pending_requests.add(run, PendingRequest(WORKFLOWS, child.key.name, seq, stop))
