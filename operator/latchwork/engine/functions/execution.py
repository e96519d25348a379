"""Decides whether a function's code is on a worker, and asks for that with an effect."""

from dataclasses import replace

from latchwork.api.failures import StepFailure
from latchwork.api.steps.actions import Action
from latchwork.engine.actions.attempts import Attempt, Call
from latchwork.engine.effects import Execution, Failed, Note, Perform, Stage
from latchwork.engine.functions.calls import Calls, worker_of
from latchwork.engine.functions.news import NO_NEWS, News
from latchwork.engine.functions.state import FunctionContext, key_prefix
from latchwork.engine.run import budgets, transitions

# How long code that only waits stays on its worker, so that a short wait costs no replay.
LINGER_SECONDS = 2


class Executions(Call):
    """The attempts at executing one function. Unlike an action's, they have no `timeout` and need no budget."""

    context: FunctionContext

    @classmethod
    def of(cls, context: FunctionContext) -> "Executions":
        step = context.step
        return cls(context, Action(handler=step.function, worker=step.worker, args=step.args, keys=step.keys))

    def effect_id(self, attempt: Attempt) -> str:
        return f"{self.context.frame.seq}.code.{self.context.run.record.retries}.{self.context.saved.lost}"

    @property
    def _note(self) -> Note | None:
        return self.context.run.inbox.notes.get(self.effect_id(self.context.saved.attempt))

    @property
    def news(self) -> News:
        return note if isinstance(note := self._note, News) else NO_NEWS

    @property
    def _name(self) -> str:
        return f"{self.context.run.snapshot.uid}.{self.effect_id(self.context.saved.attempt)}"

    def note_if_inherited(self) -> None:
        """A worker may still have an execution that an earlier operator began, and must hear if it is not wanted."""
        context, saved = self.context, self.context.saved
        if not context.frame.is_live and saved.is_begun and not saved.idle_since:
            context.run.inbox.inherited[self.effect_id(saved.attempt)] = worker_of(context), self._name

    def count_loss(self) -> None:
        """An execution that ends by itself has been lost or refused. The count starts again once a call has ended."""
        context, saved = self.context, self.context.saved
        outcome = context.run.inbox.outcomes.get(self.effect_id(saved.attempt))
        if not isinstance(outcome, Failed):
            return
        after = outcome if outcome.for_good else self._after_failure(saved.attempt, outcome)
        if isinstance(after, Failed) and not context.halt:
            raise StepFailure(after.reason, after.message)
        context.save(attempt=after if isinstance(after, Attempt) else saved.attempt, lost=saved.lost + 1, idle_since=0)

    def keep_going(self, calls: Calls) -> bool:
        """Asks for the execution if it is needed. Returns whether the code only waits."""
        context, news = self.context, self.news
        effects = (effect for _, waiting in calls.waiting.values() for effect in waiting.effects.values())
        has_attempts = any(isinstance(effect, Perform) for effect in effects)
        is_at_rest = news.idle_after == context.saved.length or news.end is not None
        if has_attempts or (context.saved.idle_since and not calls.waiting):
            context.save(idle_since=0)
        elif is_at_rest and calls.waiting and calls.is_up_to_date and not context.saved.idle_since:
            context.save(idle_since=context.now, attempt=Attempt())
        idle_since = context.saved.idle_since
        if has_attempts:
            is_needed = True
        elif context.is_paused:
            # The code may have begun a step that it has yet to tell of. Only a stop does not wait for that.
            is_stopped = context.halt and context.halt.stop_at is not None
            is_needed = news is not NO_NEWS and not (is_stopped or is_at_rest or news.stage is Stage.WAITING)
        else:
            is_needed = not idle_since or context.is_before(idle_since + LINGER_SECONDS)
        if is_needed and not context.is_before(context.saved.attempt.due):
            self._keep_time()
            context.effects[self.effect_id(context.saved.attempt)] = self._effect(calls)
        elif context.saved.attempt.waiting_since:
            context.save(attempt=replace(context.saved.attempt, waiting_since=0))
        return bool(idle_since)

    def _keep_time(self) -> None:
        """Waiting for a worker is bounded by an action's default `queueTimeout`."""
        context, note, attempt = self.context, self._note, self.context.saved.attempt
        if attempt.error and not attempt.opened_at:
            context.save(attempt=(attempt := replace(attempt, opened_at=context.now)))
        is_waiting = note is not None and note.stage is Stage.WAITING
        if is_waiting != bool(attempt.waiting_since):
            context.save(attempt=(attempt := replace(attempt, waiting_since=context.now if is_waiting else 0)))
        if is_waiting and not context.halt and (failure := self._timeout(attempt, note)):
            raise StepFailure(failure.reason, failure.message)

    def _effect(self, calls: Calls) -> Perform:
        context, run, saved = self.context, self.context.run, self.context.saved
        log = run.record.logs.get(context.frame.log_name)
        is_at_limit = not transitions.has_room(run, context, under_way=len(calls.waiting))
        execution = Execution(
            context.frame.seq,
            self._name,
            saved.length,
            log.tail if log else {},
            asks_first=context.is_paused or budgets.applies(run) or is_at_limit,
            last_call=saved.last_call,
            to_repeat=frozenset(saved.to_repeat),
            open_calls=frozenset(calls.waiting),
            unproven_from=saved.unproven_from,
            taken=self.news.serial if calls.is_up_to_date else 0,
        )
        effect = self._perform(saved.attempt)
        key = key_prefix(run.record.id, context.frame.seq, len(saved.cuts))
        return replace(effect, request=effect.request | {"idempotencyKey": key}, execution=execution)
