"""Attempts at one action, with their timeouts and back-off."""

import zlib
from dataclasses import dataclass, replace
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.api.queues import QueueUse
from latchwork.api.steps.actions import DEFAULT_HANDLER_TIMEOUT, Action, Retry
from latchwork.api.times import seconds
from latchwork.engine import queues
from latchwork.engine.actions import saves
from latchwork.engine.effects import Failed, Note, Outcome, Perform, Stage, Succeeded, call_id
from latchwork.engine.history import entries
from latchwork.engine.run import budgets
from latchwork.engine.run.step import StepContext
from latchwork.model.checkpoint.fields import progress, stored
from latchwork.model.checkpoint.frame import DERIVED_SEQ
from latchwork.model.places import Place
from latchwork.model.reports import Activity

_MAX_DOUBLINGS = 60
_DEFAULT_MAX_BACKOFF, _JITTER = 300, 0.1
_MAX_ERROR = 200
# How long a job that is about to be stopped is kept, so that the tail of its log can be read.
_LOG_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Attempt:
    """The current attempt at an action. It is open from `opened_at`, and before that it is `due` after a back-off."""

    number: int = stored("attempt", 1)
    due: float = stored("due", 0)
    opened_at: float = stored("started", 0)
    # Of the attempt before.
    error: str = stored("error", "")
    # Set while a budget has held the action back from the start, so that there is nothing to undo.
    is_untried: bool = stored("untried", False)
    # While it waits for a worker or a node: since when. And how long its earlier waits took, and when the last ended.
    waiting_since: float = progress("waiting", 0)
    waited: float = progress("waited", 0)
    taken_at: float = progress("taken", 0)
    # While its next call waits for the rate of its queue: since when.
    paced_since: float = progress("paced", 0)


@dataclass(frozen=True, slots=True)
class Call:
    """An action in one frame, or one branch of a fan-out."""

    context: StepContext[Any]
    action: Action
    branch: int | None = None
    # What the request holds beyond the usual.
    extra: Json | None = None

    def advance(self, attempt: Attempt) -> Attempt | Outcome:
        """Returns the action's outcome once it has one, and its current attempt until then."""
        context, inbox = self.context, self.context.run.inbox
        if not attempt.opened_at and (context.is_paused or context.is_before(attempt.due)):
            return attempt
        if not attempt.opened_at and budgets.holds_back(context.run, context.frame.seq):
            return replace(attempt, is_untried=True) if self._is_new(attempt) else attempt
        place = None
        if self.action.queue and self.effect_id(attempt) not in inbox.outcomes:
            try:
                place = self._claim(self.action.queue, attempt)
            except StepFailure as failure:
                return Failed(failure.reason, failure.message)
            if not place.taken_at:
                return self._wait_in_line(attempt, place)
        if not attempt.opened_at:
            waited = context.now - place.arrived_at if place and self._has_own_queue_timeout else 0
            attempt = replace(attempt, opened_at=context.now, is_untried=False, waited=round(waited, 6))

        effect_id = self.effect_id(attempt)
        outcome, note = inbox.outcomes.get(effect_id), inbox.notes.get(effect_id)
        if note and note.report and note.report.saved:
            saves.store(context, self.branch, note.report.saved)
        if outcome is None:
            if self.action.handler and not context.frame.is_live and attempt.opened_at < context.now:
                inbox.inherited[effect_id] = self._worker, call_id(context.run.snapshot.uid, self._key, effect_id)
            is_waiting = note is not None and note.stage is Stage.WAITING
            if is_waiting and (context.is_paused or budgets.holds_back(context.run, context.frame.seq)):
                return Attempt(attempt.number, attempt.due, error=attempt.error)
            if attempt.paced_since or (note and note.is_paced):
                attempt = _with_pacing(attempt, note, context.now, self._has_own_queue_timeout)
            attempt = _with_stage(attempt, note, context.now)
            if outcome := self._timeout(attempt, note):
                inbox.timed_out.add(effect_id)
        if outcome is None:
            context.effects[effect_id] = self._perform(attempt)
            if place:
                context.claims[effect_id] = place
            return attempt
        context.job_log = outcome.log or context.job_log
        if isinstance(outcome, Failed):
            entries.note_error(context, self.branch, attempt.number, attempt.opened_at, outcome)
        if self.branch is not None and isinstance(outcome, Succeeded):
            saves.drop(context, self.branch)
        if outcome.spend:
            budgets.charge(context.run, outcome.spend, context.step.label)
        return outcome if isinstance(outcome, Succeeded) or outcome.for_good else self._after_failure(attempt, outcome)

    def _is_new(self, attempt: Attempt) -> bool:
        """Whether this is a step's only action, and the step was opened just now."""
        frame = self.context.frame
        is_first = self.branch is None and attempt.number == 1 and not frame.is_retried
        return is_first and frame.started_at == self.context.now

    def _claim(self, use: QueueUse, attempt: Attempt) -> Place:
        context, run, place_id = self.context, self.context.run, self.effect_id(attempt)
        place = run.record.places.get(place_id)
        if place is None:
            key = queues.key_of(use, lambda source: context.evaluate(source, **(self.extra or {})))
            place = Place(use.name, key, use.priority, context.now, run.snapshot.version)
        return queues.claim(run, place_id, place)

    @property
    def _has_own_queue_timeout(self) -> bool:
        return "queue_timeout" in self.action.model_fields_set

    def _wait_in_line(self, attempt: Attempt, place: Place) -> Attempt | Failed:
        context, limit = self.context, self.action.queue_timeout
        if self._has_own_queue_timeout and not context.is_before(place.arrived_at + seconds(limit)):
            cause = queues.explain(context.run, place.queue)[0]
            return Failed(Reason.TIMEOUT, _because(f"it never started within {limit}", cause))
        if not context.is_paused:
            context.claims[self.effect_id(attempt)] = place
        # An attempt that has lost its place keeps its start as `due`, since it may have acted.
        return Attempt(attempt.number, attempt.opened_at, error=attempt.error) if attempt.opened_at else attempt

    def effect_id(self, attempt: Attempt) -> str:
        """Unique among the attempts of one run. A Job's name derives from it."""
        return f"{self.context.frame.seq}.{self.branch or 0}.{self.context.run.record.retries}.{attempt.number}"

    def is_plainly_running(self, attempt: Attempt) -> bool:
        """Whether the attempt is under way with no note, and its effect is all that it asks of a decision."""
        effect_id = self.effect_id(attempt)
        is_plain = effect_id not in self.context.run.inbox.notes and effect_id not in self.context.claims
        return is_plain and effect_id in self.context.effects

    def is_running(self, attempt: Attempt) -> bool:
        return bool(attempt.opened_at and not attempt.waiting_since)

    def has_returned(self, attempt: Attempt) -> bool:
        """Whether the attempt has just done its work, even if its result is too large or cannot be stored."""
        outcome = self.context.run.inbox.outcomes.get(self.effect_id(attempt))
        if isinstance(outcome, Failed):
            # A job can also be over a limit before it starts, whereas a handler's limit is on its reply.
            return outcome.reason == Reason.LIMIT_EXCEEDED and bool(self.action.handler)
        return outcome is not None

    def activity(self, attempt: Attempt) -> Activity | None:
        """The progress that the attempt has last reported."""
        note = self.context.run.inbox.notes.get(self.effect_id(attempt))
        return note.report.activity if note and note.report else None

    def trouble(self, attempt: Attempt) -> str | None:
        """What is holding the action up, if anything."""
        if (note := self.context.run.inbox.notes.get(self.effect_id(attempt))) and note.text:
            return note.text
        if (place := self.context.claims.get(self.effect_id(attempt))) and not place.taken_at:
            return queues.explain(self.context.run, place.queue)[0]
        if attempt.error:
            stage = "under way" if attempt.opened_at else "backing off"
            return f"attempt {attempt.number} of {self._policy().attempts} is {stage}, after: {attempt.error}"
        return None

    def may_go_on(self, attempt: Attempt, finish_seconds: float) -> bool:
        """Whether an attempt of a step that is being given up is left to run for now.

        Beside a failure it may finish. At a stop, it gets `finish_seconds` if the step can be undone.
        """
        context = self.context
        assert context.halt
        if not self.is_running(attempt) or context.halt.stop_at is None:
            return self.is_running(attempt)
        stop_at = context.halt.stop_at + (finish_seconds if context.step.compensate else 0)
        return context.is_before(stop_at) or self._awaits_log(attempt, stop_at)

    def _awaits_log(self, attempt: Attempt, stop_at: float) -> bool:
        """Asks for the log of a job that is to be stopped at `stop_at`. Returns whether to keep the job for now."""
        if not (self.action.job and self.is_running(attempt)):
            return False
        context, effect_id = self.context, f"{self.effect_id(attempt)}.log"
        if answer := context.run.inbox.outcomes.get(effect_id):
            context.job_log = answer.log or context.job_log
        elif context.is_before(stop_at + _LOG_SECONDS):
            context.effects[effect_id] = replace(self._perform(attempt), log_only=True)
            return True
        return False

    def _timeout(self, attempt: Attempt, note: Note | None) -> Failed | None:
        action, context = self.action, self.context
        if attempt.paced_since and not self._has_own_queue_timeout:
            return None
        if since := attempt.waiting_since or attempt.paced_since:
            if context.is_before(since + seconds(action.queue_timeout) - attempt.waited):
                return None
            return Failed(
                Reason.TIMEOUT, _because(f"it never started within {action.queue_timeout}", note.text if note else "")
            )
        timeout = action.timeout or (action.handler and DEFAULT_HANDLER_TIMEOUT)
        if not timeout:
            return None
        ends_at = (attempt.taken_at or attempt.opened_at) + seconds(timeout)
        if context.is_before(ends_at) or self._awaits_log(attempt, ends_at):
            return None
        last_line = context.job_log.rstrip().rpartition("\n")[2]
        return Failed(
            Reason.TIMEOUT, _because(f"no result within {timeout}", (note.text if note else "") or last_line), False
        )

    def _after_failure(self, attempt: Attempt, failure: Failed) -> Attempt | Failed:
        retry, context = self._policy(), self.context
        if attempt.number >= retry.attempts:
            used = f" (after {attempt.number} attempts)" if attempt.number > 1 else ""
            return Failed(failure.reason, failure.message + used)
        first = seconds(retry.backoff)
        longest = seconds(retry.max_backoff) if retry.max_backoff else max(_DEFAULT_MAX_BACKOFF, first)
        pause = min(first * 2 ** min(attempt.number - 1, _MAX_DOUBLINGS), longest)
        # The jitter comes from a hash, because the engine uses no randomness.
        share = zlib.crc32(f"{context.run.record.id}.{self.effect_id(attempt)}".encode()) / 2**32
        due = round(context.now + pause * (1 + _JITTER * share), 6)
        context.wake(due)
        return Attempt(attempt.number + 1, due, error=failure.message[:_MAX_ERROR])

    def _policy(self) -> Retry:
        default, own = self.context.run.plan.retry, self.action.retry
        return default if own is None else default.model_copy(update=own.model_dump(exclude_unset=True))

    @property
    def _worker(self) -> str:
        return self.action.worker or self.context.run.plan.definition.worker

    @property
    def _key(self) -> str:
        """The idempotency key."""
        context, run = self.context, self.context.run
        epoch = f".{run.record.key_epoch}" if run.record.key_epoch and context.frame.seq < DERIVED_SEQ else ""
        branch = "" if self.branch is None else f"-{self.branch}"
        return f"{run.record.id}-{context.frame.seq}{epoch}{branch}"

    def _perform(self, attempt: Attempt) -> Perform:
        context, action, run = self.context, self.action, self.context.run
        request = {
            "workflow": {"namespace": run.key.namespace, "name": run.key.name, "uid": run.snapshot.uid},
            "step": context.step.label,
            "attempt": attempt.number,
            "idempotencyKey": self._key,
            "args": action.args or {},
            **context.item,
            **(self.extra or {}),
        }
        state = context.input
        run.load(state)
        sent = state if action.keys is None else state.narrowed(action.keys)
        definition = run.plan.definition
        return Perform(
            action,
            self._worker,
            request,
            sent,
            state,
            self.effect_id(attempt),
            run_id=run.record.id,
            root=run.snapshot.root,
            job_defaults=definition.job_defaults,
            workspace=definition.workspace,
            opened_at=attempt.opened_at,
            saved=saves.read(context, self.branch),
        )


def _with_stage(attempt: Attempt, note: Note | None, now: float) -> Attempt:
    """Starts or stops the attempt's clocks. Only time at work counts for `timeout`, and the rest for `queueTimeout`."""
    is_waiting = note is not None and note.stage is not Stage.RUNNING
    if is_waiting == bool(attempt.waiting_since):
        return attempt
    if is_waiting:
        return replace(attempt, waiting_since=now)
    return replace(
        attempt, waiting_since=0, waited=round(attempt.waited + now - attempt.waiting_since, 6), taken_at=now
    )


def _with_pacing(attempt: Attempt, note: Note | None, now: float, uses_queue_timeout: bool) -> Attempt:
    """Stops both clocks while a call waits for a queue's rate. Only a `queueTimeout` that is set goes on."""
    is_paced = note is not None and note.is_paced
    if not attempt.paced_since:
        return replace(attempt, paced_since=now)
    if note and is_paced and (note.stage is not Stage.RUNNING) == bool(attempt.waiting_since):
        return attempt
    paced = now - attempt.paced_since
    waited = attempt.waited + (paced if uses_queue_timeout else 0)
    if attempt.waiting_since:
        attempt = replace(attempt, waiting_since=round(attempt.waiting_since + paced, 6))
    else:
        attempt = replace(attempt, taken_at=round((attempt.taken_at or attempt.opened_at) + paced, 6))
    return replace(attempt, waited=round(waited, 6), paced_since=now if is_paced else 0)


def _because(message: str, cause: str) -> str:
    return f"{message}: {cause}" if cause else message
