"""The one wait for workflows behind every step kind that has one."""

from collections import defaultdict
from dataclasses import dataclass

from latchwork.api.base import Json
from latchwork.api.names import GROUPS
from latchwork.api.phases import Phase, Reason
from latchwork.api.waits import Graceful, TakesResults, WorkflowWait
from latchwork.engine import fates, grace, outbox, rule
from latchwork.engine.failure import StepFailure
from latchwork.engine.lineage import Roster
from latchwork.engine.results import Results
from latchwork.engine.selection import Selection
from latchwork.engine.step import RunTurn
from latchwork.engine.tally import Tally
from latchwork.engine.turn import Blocked

MAX_WAITING_FOR = 100
_NAMES_IN_MESSAGE = 4


@dataclass(slots=True)
class Wait:
    """Kept as the open step's scratch."""

    tally: Tally
    takes: TakesResults
    by_name: bool = False
    mode: str | None = None
    quorum: int | None = None
    grace: str = "0s"
    missing_fails: bool = False
    cancel_remaining: bool = False
    selection: Selection | None = None
    _results: Results | None = None

    @classmethod
    def of(cls, step: WorkflowWait, tally: Tally) -> "Wait":
        wait = cls(tally, step, missing_fails=step.if_missing == "Fail", cancel_remaining=step.cancel_remaining)
        if isinstance(step, Graceful):
            wait.by_name, wait.mode, wait.quorum, wait.grace = True, step.mode, step.quorum, step.grace_period
        return wait

    def advance(self, turn: RunTurn) -> Json | None:
        if self._results is None or turn.paused:
            self._results = None
            if self.selection:
                self.selection.fill(turn, self.tally, must_be_sure=self.missing_fails)
            self.tally.refresh(turn, self.missing_fails, self.takes.keys)
            if turn.paused or not self._settles(turn):
                self._park(turn)
                return None
            self._results = Results(self.tally, self._chosen(), self.takes, self.by_name)
        output = self._results.output(turn)
        self._cancel_remaining(turn)
        turn.is_repeatable = self._is_repeatable(turn)
        if not turn.is_repeatable:
            turn.store_first()
        return output

    def _is_repeatable(self, turn: RunTurn) -> bool:
        is_stored = turn.memo.get("parked") and not turn.record.unstored_pins
        is_local = all(key.namespace == turn.key.namespace for key in self.tally.keys)
        return bool(is_stored and is_local and self.mode in (None, "All"))

    @property
    def _vacancies(self) -> int:
        """A selector's open places, which count as missing runs."""
        return self.selection.vacancies if self.selection else 0

    @property
    def _awaited_vacancies(self) -> int:
        return 0 if self.missing_fails else self._vacancies

    @property
    def _need(self) -> int:
        return rule.needed(self.mode, self.quorum, len(self.tally.names) + self._vacancies)

    def _in_order(self, places: list[int]) -> list[int]:
        selection = self.selection
        return sorted(places, key=lambda place: selection.age(self.tally.names[place])) if selection else places

    def _describe_vacancies(self) -> str:
        assert self.selection
        return f"{self._vacancies} more matching {self.selection.selector.text() or 'any labels'} (missing)"

    @property
    def _outstanding(self) -> tuple[int, ...]:
        return (fates.ACTIVE, fates.UNBORN) if self.missing_fails else (fates.ACTIVE, fates.UNBORN, fates.MISSING)

    def _settles(self, turn: RunTurn) -> bool:
        """True once it is met. Raises once it has failed."""
        tallied = self.tally.fates
        outstanding = fates.count(tallied, *self._outstanding) + self._awaited_vacancies
        met = grace.settle(turn, self._need, tallied.count(fates.COMPLETED), outstanding, self.grace)
        if met:
            return True
        deadlock = None if turn.memo.get("decided") else turn.news.deadlock
        if met is False or deadlock or turn.overdue:
            self._cancel_remaining(turn)
        if met is False:
            raise StepFailure(Reason.DEPENDENCY_FAILED, self._why_failed(turn))
        if deadlock:
            raise StepFailure(Reason.DEADLOCK, f"these runs wait for each other: {deadlock}")
        return False

    def _chosen(self) -> list[int]:
        completed = [place for place, fate in enumerate(self.tally.fates) if fate == fates.COMPLETED]
        return [min(completed, key=self.tally.finished_at)] if self.mode == "Any" else self._in_order(completed)

    def _why_failed(self, turn: RunTurn) -> str:
        tally = self.tally
        kinds = (fates.FAILED, fates.LOST, fates.SKIPPED, *([fates.MISSING] if self.missing_fails else ()))
        causes = [
            fates.explain(tally.names[place], tally.fates[place], tally.runs[place], self._is_local(turn, place))
            for place in fates.first(tally.fates, 3, *kinds)
        ]
        failed = fates.count(tally.fates, *kinds)
        if failed > len(causes):
            causes.append(f"and {failed - len(causes)} more")
        if self.missing_fails and self._vacancies:
            failed += self._vacancies
            causes.append(f"it needs {self._describe_vacancies()}")
        if not failed and turn.memo.get("decided"):
            return "a dependency had failed before the grace period"
        message = rule.shortfall(self.mode, self._need, len(tally.names) + self._vacancies, failed) + "; ".join(causes)
        return message + self._group_trouble(turn)

    def _is_local(self, turn: RunTurn, place: int) -> bool:
        """A message from another namespace may name runs that this one is not invited to see."""
        return self.tally.keys[place].namespace == turn.key.namespace

    def _park(self, turn: RunTurn) -> None:
        tally = self.tally
        outstanding = self._in_order(fates.first(tally.fates, MAX_WAITING_FOR, *self._outstanding))
        missing = [] if self.missing_fails else fates.first(tally.fates, _NAMES_IN_MESSAGE, fates.MISSING)
        shown = sorted([*missing, *(place for place in outstanding if place not in missing)][:_NAMES_IN_MESSAGE])
        names = [self._describe(turn, place) for place in shown]
        more = fates.count(tally.fates, *self._outstanding) - len(shown)
        completed = tally.fates.count(fates.COMPLETED)
        if more:
            names[-1] += f" and {more} more"
        if self._awaited_vacancies:
            names.append(self._describe_vacancies())
        message = f"{rule.score(self.mode, self._need, completed)}waiting for {', '.join(names)}"
        turn.park(
            Phase.WAITING_FOR_WORKFLOWS,
            message + grace.remark(turn) + self._group_trouble(turn),
            [tally.names[place] for place in outstanding],
            Reason.DEPENDENCY_MISSING if missing or self._awaited_vacancies else "",
        )
        turn.decision.blocked = self._blocked(turn, completed)

    def _describe(self, turn: RunTurn, place: int) -> str:
        name, run = self.tally.names[place], self.tally.runs[place]
        if (live := turn.see(self.tally.keys[place])) and (live.unreadable or live.reason == Reason.UNREADABLE):
            return f"{name} (unreadable)"
        if run is None:
            return f"{name} (missing)" if self.tally.fates[place] == fates.MISSING else name
        return (
            f"{name} ({run.message})"
            if run.reason == Reason.TEMPLATE_NOT_FOUND and self._is_local(turn, place)
            else name
        )

    def _group_trouble(self, turn: RunTurn) -> str:
        """Members that do not exist cannot say why. Their group can."""
        for place in fates.first(self.tally.fates, 1, fates.UNBORN, fates.SKIPPED):
            group = turn.see(turn.key.sibling(GROUPS, self.tally.rosters[place].name))
            if group and group.reason not in (group.phase, "", Reason.DEPENDENCY_FAILED):
                return f"; group {group.key.name}: {group.message}"
        return ""

    def _blocked(self, turn: RunTurn, completed: int) -> Blocked | None:
        forgiving = turn.step.continue_on_failure
        # A wait that times out and carries on is a way out for those who wait for this run.
        if turn.memo.get("decided") or (forgiving and turn.step.timeout):
            return None
        tally = self.tally
        # A missing run may yet be applied, so it is always a way out.
        need = (
            self._need - completed - (0 if self.missing_fails else tally.fates.count(fates.MISSING) + self._vacancies)
        )
        return Blocked(need, tally.blockers, forgiving) if need > 0 else None

    def _cancel_remaining(self, turn: RunTurn) -> None:
        if not self.cancel_remaining:
            return
        tally = self.tally
        members: defaultdict[Roster, list[int]] = defaultdict(list)
        unfinished: set[Roster] = set()
        for place, fate in enumerate(tally.fates):
            roster, run = tally.rosters.get(place), tally.runs[place]
            if roster and turn.world.see(turn.key.sibling(GROUPS, roster.name)):
                members[roster].append(roster.index(tally.keys[place].name) or 0)
                if fate in (fates.ACTIVE, fates.UNBORN):
                    unfinished.add(roster)
            elif fate == fates.ACTIVE and run and self._is_local(turn, place) and run.origin.parent == turn.record.id:
                outbox.cancel_run(turn, run.key.name)
        for roster, indices in members.items():
            if roster in unfinished:
                outbox.cancel_members(turn, roster, None if len(indices) == roster.size else indices)
