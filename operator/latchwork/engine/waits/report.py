"""How a wait for workflows stands: its counts, its message and its summary."""

from dataclasses import dataclass, replace

from latchwork.api.names import GROUPS
from latchwork.api.phases import Phase, Reason
from latchwork.api.status import MAX_WAITING_FOR
from latchwork.engine.run.step import Waiting
from latchwork.engine.waits import grace
from latchwork.engine.waits.dependencies import Tally, WaitContext
from latchwork.engine.waits.selection import Selection
from latchwork.model import member_states, rule
from latchwork.model.checkpoint.frame import Summary
from latchwork.model.snapshot import explain_fate

_NAMES_IN_MESSAGE, _CAUSES_IN_MESSAGE = 4, 3


@dataclass(frozen=True, slots=True)
class WaitReport:
    """A view of a wait's dependencies during one move."""

    context: WaitContext
    tally: Tally
    selection: Selection | None
    mode: str | None
    quorum: int | None
    missing_fails: bool

    @property
    def vacancies(self) -> int:
        """A selector's open places, which count as missing runs."""
        return self.selection.vacancies if self.selection else 0

    @property
    def total(self) -> int:
        return len(self.tally.names) + self.vacancies

    @property
    def need(self) -> int:
        return rule.needed(self.mode, self.quorum, self.total)

    @property
    def completed(self) -> int:
        return self.tally.fates.count(member_states.COMPLETED)

    @property
    def outstanding(self) -> int:
        return member_states.count(self.tally.fates, *self._outstanding_fates) + self._awaited_vacancies

    @property
    def _outstanding_fates(self) -> tuple[int, ...]:
        return member_states.OUTSTANDING if self.missing_fails else (*member_states.OUTSTANDING, member_states.MISSING)

    @property
    def _awaited_vacancies(self) -> int:
        return 0 if self.missing_fails else self.vacancies

    def summary(self) -> Summary:
        tally, group, completed = self.tally, self.tally.whole_group, self.completed
        return replace(
            self.context.summary,
            mode=self.mode or "",
            need=self.need,
            total=self.total,
            succeeded=completed,
            failed=self.total - completed - self.outstanding,
            states=member_states.pack(self.selection.states(tally) if self.selection else tally.fates),
            group=group.name if group else "",
            group_id=group.id if group else "",
        )

    def waiting(self) -> Waiting:
        tally = self.tally
        outstanding = member_states.first(tally.fates, MAX_WAITING_FOR, *self._outstanding_fates)
        outstanding = self.selection.oldest_first(tally, outstanding) if self.selection else outstanding
        missing = (
            [] if self.missing_fails else member_states.first(tally.fates, _NAMES_IN_MESSAGE, member_states.MISSING)
        )
        shown = sorted([*missing, *(place for place in outstanding if place not in missing)][:_NAMES_IN_MESSAGE])
        names = [self._describe(place) for place in shown]
        if more := member_states.count(tally.fates, *self._outstanding_fates) - len(shown):
            names[-1] += f" and {more} more"
        if self._awaited_vacancies:
            names.append(self._describe_vacancies())
        message = f"{rule.score(self.mode, self.need, self.completed)}waiting for {', '.join(names)}"
        return self.context.waiting(
            Phase.WAITING_FOR_WORKFLOWS,
            message + grace.remark(self.context.saved) + self._group_trouble(),
            [tally.names[place] for place in outstanding],
            reason=Reason.DEPENDENCY_MISSING if missing or self._awaited_vacancies else "",
        )

    def why_failed(self) -> str:
        tally = self.tally
        kinds = (
            member_states.FAILED,
            member_states.LOST,
            member_states.SKIPPED,
            *([member_states.MISSING] if self.missing_fails else ()),
        )
        causes = [self._explain(place) for place in member_states.first(tally.fates, _CAUSES_IN_MESSAGE, *kinds)]
        failed = member_states.count(tally.fates, *kinds)
        if failed > len(causes):
            causes.append(f"and {failed - len(causes)} more")
        if self.missing_fails and self.vacancies:
            failed += self.vacancies
            causes.append(f"it needs {self._describe_vacancies()}")
        if not failed and self.context.saved.decided:
            return "a dependency had failed before the grace period"
        return rule.shortfall(self.mode, self.need, self.total, failed) + "; ".join(causes) + self._group_trouble()

    def _explain(self, place: int) -> str:
        tally, record = self.tally, self.context.run.record
        name, child = tally.names[place], tally.runs[place]
        if record.retries and child and child.origin.parent == record.id and child.final:
            if child.cancel:
                return f"{name} was cancelled, so the retry cannot bring it back"
            if not child.control.can_resume:
                return f"{name} has been compensated, so the retry cannot bring it back"
        return explain_fate(name, tally.fates[place], child, self._is_local(place))

    def _is_local(self, place: int) -> bool:
        """A message from another namespace may name runs that this one is not invited to see."""
        return self.tally.keys[place].namespace == self.context.run.key.namespace

    def _describe(self, place: int) -> str:
        name, found = self.tally.names[place], self.tally.runs[place]
        if (live := self.context.run.see(self.tally.keys[place])) and live.is_left_alone:
            return f"{name} (unreadable)"
        if found is None:
            return f"{name} (missing)" if self.tally.fates[place] == member_states.MISSING else name
        lacks_template = found.reason == Reason.TEMPLATE_NOT_FOUND and self._is_local(place)
        return f"{name} ({found.message})" if lacks_template else name

    def _describe_vacancies(self) -> str:
        assert self.selection
        return f"{self.vacancies} more matching {self.selection.selector.text() or 'any labels'} (missing)"

    def _group_trouble(self) -> str:
        """Members that do not exist cannot say why. Their group can."""
        run = self.context.run
        for place in member_states.first(self.tally.fates, 1, member_states.UNBORN, member_states.SKIPPED):
            group = run.see(run.key.sibling(GROUPS, self.tally.rosters[place].name))
            if group and group.reason not in (group.phase, "", Reason.DEPENDENCY_FAILED):
                return f"; group {group.key.name}: {group.message}"
        return ""
