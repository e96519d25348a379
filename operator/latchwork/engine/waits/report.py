"""How a wait for workflows stands: its counts, its message and its summary."""

from dataclasses import dataclass, replace

from latchwork.api.base import Json
from latchwork.api.names import GROUPS
from latchwork.api.phases import Phase, Reason
from latchwork.api.status import MAX_WAITING_FOR
from latchwork.engine.run.step import Waiting
from latchwork.engine.waits import grace
from latchwork.engine.waits.dependencies import DependencyTracker, WaitContext
from latchwork.engine.waits.selection import Selection
from latchwork.model.checkpoint.frame import Summary
from latchwork.model.definition import rule
from latchwork.model.family import member_states
from latchwork.model.snapshot import explain_member

_NAMES_IN_MESSAGE, _CAUSES_IN_MESSAGE = 4, 3
_REASONS = {member_states.MISSING: Reason.DEPENDENCY_MISSING, member_states.SKIPPED: Reason.NOT_STARTED}


@dataclass(frozen=True, slots=True)
class WaitReport:
    """A view of a wait's dependencies during one move."""

    context: WaitContext
    tracker: DependencyTracker
    selection: Selection | None
    mode: str | None
    quorum: int | str | None
    missing_fails: bool

    @property
    def vacancies(self) -> int:
        """A selector's open places, which count as missing runs."""
        return self.selection.vacancies if self.selection else 0

    @property
    def total(self) -> int:
        return len(self.tracker.names) + self.vacancies

    @property
    def need(self) -> int:
        return rule.needed(self.mode, self.quorum, self.total)

    @property
    def completed(self) -> int:
        return self.tracker.states.count(member_states.COMPLETED)

    @property
    def outstanding(self) -> int:
        return member_states.count(self.tracker.states, *self._outstanding_states) + self._awaited_vacancies

    @property
    def _outstanding_states(self) -> tuple[int, ...]:
        return member_states.OUTSTANDING if self.missing_fails else (*member_states.OUTSTANDING, member_states.MISSING)

    @property
    def _awaited_vacancies(self) -> int:
        return 0 if self.missing_fails else self.vacancies

    def summary(self) -> Summary:
        tracker, group, completed = self.tracker, self.tracker.whole_group, self.completed
        return replace(
            self.context.summary,
            mode=self.mode or "",
            need=self.need,
            total=self.total,
            succeeded=completed,
            failed=self.total - completed - self.outstanding,
            states=member_states.pack(bytes(self.selection.states(tracker) if self.selection else tracker.states)),
            group=group.name if group else "",
            group_id=group.id if group else "",
        )

    def waiting(self) -> Waiting:
        tracker = self.tracker
        outstanding = member_states.first(tracker.states, MAX_WAITING_FOR, *self._outstanding_states)
        outstanding = self.selection.oldest_first(tracker, outstanding) if self.selection else outstanding
        missing = (
            [] if self.missing_fails else member_states.first(tracker.states, _NAMES_IN_MESSAGE, member_states.MISSING)
        )
        shown = sorted([*missing, *(place for place in outstanding if place not in missing)][:_NAMES_IN_MESSAGE])
        names = [self._describe(place) for place in shown]
        if more := member_states.count(tracker.states, *self._outstanding_states) - len(shown):
            names[-1] += f" and {more} more"
        if self._awaited_vacancies:
            names.append(self._describe_vacancies())
        message = f"{rule.score(self.mode, self.need, self.completed)}waiting for {', '.join(names)}"
        return self.context.waiting(
            Phase.WAITING_FOR_WORKFLOWS,
            message + grace.remark(self.context.saved) + self._group_trouble(),
            [tracker.names[place] for place in outstanding],
            reason=Reason.DEPENDENCY_MISSING if missing or self._awaited_vacancies else "",
        )

    def why_failed(self) -> str:
        tracker = self.tracker
        kinds = (
            member_states.FAILED,
            member_states.LOST,
            member_states.SKIPPED,
            *([member_states.MISSING] if self.missing_fails else ()),
        )
        causes = [self._explain(place) for place in member_states.first(tracker.states, _CAUSES_IN_MESSAGE, *kinds)]
        failed = member_states.count(tracker.states, *kinds)
        if failed > len(causes):
            causes.append(f"and {failed - len(causes)} more")
        if self.missing_fails and self.vacancies:
            failed += self.vacancies
            causes.append(f"it needs {self._describe_vacancies()}")
        if not failed and self.context.saved.decided:
            return "a dependency had failed before the grace period"
        return rule.shortfall(self.mode, self.need, self.total, failed) + "; ".join(causes) + self._group_trouble()

    def failures(self, key: str | None) -> Json:
        """The output for `failuresKey`. Of a run in another namespace, only the phase is shown."""
        if key is None:
            return {}
        tracker, failures = self.tracker, {}
        for place, state in enumerate(tracker.states):
            name, failed = tracker.names[place], tracker.runs[place]
            if state == member_states.FAILED and failed:
                failures[name] = {"phase": failed.phase, "reason": failed.reason, "message": failed.message}
            elif state != member_states.COMPLETED and state not in self._outstanding_states:
                reason = _REASONS.get(state, Reason.DELETED)
                failures[name] = {"phase": Phase.FAILED.value, "reason": reason.value, "message": self._explain(place)}
            if name in failures and not self._is_local(place):
                failures[name] = {"phase": failures[name]["phase"]}
        return {key: failures}

    def _explain(self, place: int) -> str:
        tracker, record = self.tracker, self.context.run.record
        name, child = tracker.names[place], tracker.runs[place]
        if record.retries and child and child.origin.parent == record.id and child.final:
            if child.cancel:
                return f"{name} was cancelled, so the retry cannot bring it back"
            if not child.steering.can_resume:
                return f"{name} has been compensated, so the retry cannot bring it back"
        return explain_member(name, tracker.states[place], child, self._is_local(place))

    def _is_local(self, place: int) -> bool:
        """A message from another namespace may name runs that this one is not invited to see."""
        return self.tracker.keys[place].namespace == self.context.run.key.namespace

    def _describe(self, place: int) -> str:
        name, found = self.tracker.names[place], self.tracker.runs[place]
        if (live := self.context.run.observe(self.tracker.keys[place])) and live.is_left_alone:
            return f"{name} (unreadable)"
        if found is None:
            return f"{name} (missing)" if self.tracker.states[place] == member_states.MISSING else name
        lacks_template = found.reason == Reason.TEMPLATE_NOT_FOUND and self._is_local(place)
        return f"{name} ({found.message})" if lacks_template else name

    def _describe_vacancies(self) -> str:
        assert self.selection
        return f"{self.vacancies} more matching {self.selection.selector.text() or 'any labels'} (missing)"

    def _group_trouble(self) -> str:
        """Members that do not exist cannot say why. Their group can."""
        run = self.context.run
        for place in member_states.first(self.tracker.states, 1, member_states.UNBORN, member_states.SKIPPED):
            group = run.observe(run.key.sibling(GROUPS, self.tracker.rosters[place].name))
            if group and group.reason not in (group.phase, "", Reason.DEPENDENCY_FAILED):
                return f"; group {group.key.name}: {group.message}"
        return ""
