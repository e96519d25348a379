"""The life of a CronWorkflow. A tick is stored before its run is created, and is done once that run is seen."""

from datetime import UTC, datetime

from pydantic import ValidationError

from latchwork.api.base import first_problem
from latchwork.api.cron import CronSpec
from latchwork.api.errors import LatchworkError
from latchwork.api.names import CRON_LABEL, WORKFLOWS
from latchwork.api.phases import Phase, Reason
from latchwork.api.times import instant
from latchwork.engine.children import creation
from latchwork.engine.cron_record import CronRecord
from latchwork.engine.cron_ticks import Ticks
from latchwork.engine.effects import Failed, Patch
from latchwork.engine.lineage import Origin
from latchwork.engine.seen import Seen
from latchwork.engine.selection import topic
from latchwork.engine.turn import Decision, Subject, Turn
from latchwork.engine.values import Value
from latchwork.engine.waiting import MAX_WAITING_FOR
from latchwork.engine.world import News, World


def decide(subject: Subject, record: CronRecord, world: World, news: News, now: float) -> Decision[CronRecord]:
    turn = Turn(subject, record, world, news, now)
    turn.decision.only_watch = set()
    if turn.seen.generation != record.generation:
        turn.record.scratch, turn.record.skipped = None, "" if record.generation > 0 else record.skipped
    try:
        if turn.record.scratch is None:
            spec = CronSpec.model_validate(turn.switches)
            turn.record.scratch = spec, Ticks(spec.schedule, spec.time_zone)
    except (ValidationError, LatchworkError) as error:
        problem = first_problem(error) if isinstance(error, ValidationError) else str(error)
        turn.report(Phase.PENDING, problem, Reason.INVALID_SCHEDULE)
        turn.record.next_tick, turn.record.next_run = 0, ""
    else:
        _Schedule(turn, *turn.record.scratch).advance()
    return turn.conclude()


class _Schedule:
    def __init__(self, turn: Turn[CronRecord], spec: CronSpec, ticks: Ticks) -> None:
        self._turn, self._record, self._spec, self._ticks = turn, turn.record, spec, ticks
        self._now = datetime.fromtimestamp(turn.now, UTC)
        labelled = topic(turn.key.namespace, f"{CRON_LABEL}={turn.key.name}")
        turn.watch(labelled)
        runs = filter(None, map(turn.see, turn.world.labelled(labelled)))
        self._runs = sorted((run for run in runs if self._is_ours(run)), key=lambda run: (run.created, run.key.name))
        self._active = [run for run in self._runs if not run.final]

    def _is_ours(self, run: Seen) -> bool:
        return run.origin.by == self._record.id

    def advance(self) -> None:
        turn, record = self._turn, self._record
        following = None if self._spec.suspend else self._ticks.after(self._now)
        record.next_tick, record.next_run = (following.timestamp(), self._name(following)) if following else (0, "")
        if following:
            turn.wake_at(following.timestamp())
        self._report_usual()
        if record.starting:
            self._start()
        if not record.starting and not self._spec.suspend:
            self._take_tick()
        record.active = [run.key.name for run in self._active[:MAX_WAITING_FOR]]
        record.holds = frozenset({turn.key.sibling(WORKFLOWS, record.starting)} if record.starting else ())
        self._find_surplus()

    def _report_usual(self) -> None:
        record = self._record
        if self._spec.suspend:
            self._turn.report(Phase.SUSPENDED, "suspended: set spec.suspend to false to go on")
        elif record.skipped:
            self._turn.report(Phase.RUNNING, record.skipped, Reason.TICK_SKIPPED)
        else:
            self._turn.report(Phase.RUNNING, f"the next run is {record.next_run}", Reason.SCHEDULED)

    def _name(self, tick: datetime) -> str:
        return f"{self._turn.key.name}-{tick.astimezone(self._ticks.zone).strftime(self._spec.name_format)}"

    def _take_tick(self) -> None:
        turn, record, tick = self._turn, self._record, self._ticks.latest(self._now)
        if tick is None or tick.timestamp() <= (record.last_tick or instant(turn.seen.created)):
            return
        name, deadline = self._name(tick), self._spec.starting_deadline_seconds
        too_late = deadline is not None and int(turn.now - tick.timestamp()) > deadline
        if self._spec.concurrency_policy == "Forbid" and self._active:
            blocker = self._active[0]
            message = (
                f"Forbid is skipping ticks while {blocker.key.name} is unfinished ({blocker.phase}): cancel it to go on"
            )
            turn.report(Phase.RUNNING, message, Reason.FORBIDDEN)
            return
        record.last_tick, record.skipped = tick.timestamp(), ""
        turn.store_first()
        if too_late:
            self._skip(f"{name} was skipped: it could not start within startingDeadlineSeconds")
        elif turn.see(turn.key.sibling(WORKFLOWS, name)):
            self._skip(f"{name} was skipped: a run of that name exists")
        else:
            record.starting = name
            self._report_usual()
            self._start()

    def _skip(self, why: str) -> None:
        self._record.starting, self._record.skipped = "", why
        self._turn.store_first()
        self._report_usual()

    def _start(self) -> None:
        turn, record = self._turn, self._record
        key = turn.key.sibling(WORKFLOWS, record.starting)
        effect_id = f"create.{record.last_tick}"
        earlier = [run for run in self._active if run.key != key and not run.cancel]
        if self._spec.concurrency_policy == "Replace" and earlier:
            for run in earlier:
                turn.decision.effects[f"cancel.{run.uid}"] = Patch(run.key, run.uid, {"spec": {"cancel": True}})
            return
        found = [*turn.graves(key), *filter(None, [turn.see(key)])]
        refusal, note = turn.news.outcomes.get(effect_id), turn.news.notes.get(effect_id)
        if any(map(self._is_ours, found)):
            record.starting, record.last_run = "", key.name
            turn.store_first()
        elif found:
            self._skip(f"{key.name} was skipped: a run of that name exists")
        elif isinstance(refusal, Failed):
            self._skip(f"{key.name} was skipped: {refusal.message}")
        else:
            template = turn.switches["workflow"]
            labels = template.get("metadata", {}).get("labels", {}) | {CRON_LABEL: turn.key.name}
            scheduled_at = datetime.fromtimestamp(record.last_tick, self._ticks.zone).isoformat()
            given = Value(template["spec"].get("input", {}) | {"_scheduled_at": scheduled_at})
            turn.decision.effects[effect_id] = creation(
                turn.seen, key, Origin(record.id), labels, template["spec"], given
            )
            if note:
                turn.report(Phase.RUNNING, f"starting {key.name}: {note.text}", Reason.MEMBER_REFUSED)

    def _find_surplus(self) -> None:
        newest_first = self._runs[::-1]
        completed = [run.key for run in newest_first if run.phase == Phase.COMPLETED]
        others = [run.key for run in newest_first if run.final and run.phase != Phase.COMPLETED]
        spec = self._spec
        self._record.surplus = (
            *completed[spec.successful_jobs_history_limit :],
            *others[spec.failed_jobs_history_limit :],
        )
