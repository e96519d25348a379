"""Runs the branches of a fan-out that are actions. Their open attempts are one value of the frame, by index."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.api.steps.actions import Action
from latchwork.engine import queues
from latchwork.engine.actions.attempts import Attempt, Call
from latchwork.engine.actions.fan_out import FanOut, is_result
from latchwork.engine.effects import Effect, Outcome
from latchwork.engine.history import entries
from latchwork.engine.run.step import Done, Waiting
from latchwork.model.checkpoint.fields import decode_fields, encode_fields
from latchwork.model.values import Value

_ATTEMPTS = "attempts"
_MAX_INLINE_ATTEMPTS = 16 * 2**10
# How long the branches in flight may take to finish when a step that has `compensate` fails or is stopped.
_FINISH_SECONDS = 10


class _Running(NamedTuple):
    """A branch whose handler is at work: its stored attempt, and what the last decision asked for."""

    row: Json
    effect_id: str
    effect: Effect
    wake_at: float


@dataclass
class ActionBranches:
    """The actions of one `forEach` or `parallel` during one decision."""

    fan_out: FanOut
    # A branch's action, and what its request holds beyond the usual.
    branch: Callable[[int], tuple[Action, Json]]
    parallelism: int

    def __post_init__(self) -> None:
        self._context = self.fan_out.context
        cache = self._context.frame.cache
        cache.running = cache.running or {}
        self._running: dict[str, _Running] = cache.running

    def advance(self) -> Done | Waiting:
        context, fan_out = self._context, self.fan_out
        context.is_draining = bool(context.saved.settled_at) or context.is_overdue
        attempts = self._open_attempts()
        polled = list(attempts)
        while True:
            self._poll(attempts, polled)
            if is_met := fan_out.verdict():
                return fan_out.settle(is_met)
            if is_met is False or not (
                polled := list(map(str, fan_out.next_branches(self.parallelism - len(attempts))))
            ):
                break
            attempts |= {name: {} for name in polled}
        if attempts != self._stored_attempts():
            limit = _MAX_INLINE_ATTEMPTS // (1 + len(context.run.record.frames) // 16)
            context.set_value(_ATTEMPTS, Value(attempts).with_inline_limit(limit), is_progress=True)
        if (is_met is False or context.is_overdue) and self._drains():
            return context.waiting(Phase.RUNNING, f"failing: {self._message(attempts)}", outlasts_timeout=True)
        if is_met is False:
            return fan_out.settle(is_met)
        is_untouched = context.frame.log_name not in context.run.record.logs
        is_all_queued = len(self._queued()) == len(attempts) and not context.saved.decided
        return queues.step_waiting(context, self._message(attempts), is_all_queued, is_replayable=is_untouched)

    def _queued(self) -> list[str]:
        """The branches that wait for a place in a queue."""
        return [place_id.split(".")[1] for place_id, place in self._context.claims.items() if not place.taken_at]

    def _drains(self) -> bool:
        """Whether the failure waits for the branches in flight, whose work would otherwise escape the compensation."""
        context = self._context
        if not (context.step.compensate and self._first_running()):
            return False
        context.save(settled_at=context.saved.settled_at or context.now)
        return context.is_before(context.saved.settled_at + _FINISH_SECONDS)

    def _first_running(self) -> tuple[Call, Attempt] | None:
        calls = ((self._call(name), _decode(row)) for name, row in self._stored_attempts().items())
        return next(((call, attempt) for call, attempt in calls if call.is_running(attempt)), None)

    def wind_down(self) -> Done | Waiting | None:
        """Takes the results that are there. If the step can be undone, the branches in flight get time to finish."""
        result = self.advance()
        if isinstance(result, Done):
            return result
        running = self._first_running()
        if running and running[0].may_go_on(running[1], _FINISH_SECONDS):
            return self._context.waiting(Phase.RUNNING, result.message)
        return None

    def partial_output(self, is_cut_off: bool) -> Json | None:
        logged = self._context.read_log()
        is_interrupted = not self._context.frame.is_live or not all(
            map(is_result, map(logged.get, self._stored_attempts()))
        )
        may_have_acted = is_interrupted and (is_cut_off or self._first_running() is not None)
        return self.fan_out.partial_output(is_interrupted, may_have_acted)

    def _call(self, name: str) -> Call:
        action, extra = self.branch(int(name))
        return Call(self._context, action, int(name), extra)

    def _stored_attempts(self) -> Json:
        return self._context.value(_ATTEMPTS, is_progress=True)

    def _open_attempts(self) -> Json:
        """The attempts of the branches that have begun and have no result, by index."""
        attempts = dict(self._stored_attempts())
        if self._context.frame.is_live:
            return attempts
        for name, entry in self.fan_out.recover(map(int, attempts)).items():
            if is_result(entry):
                attempts.pop(name, None)
            elif attempts.get(name, {}).get("attempt", 1) < entry["attempt"]:
                attempts[name] = entry
        return attempts

    def _poll(self, attempts: Json, names: list[str]) -> None:
        """Advances these attempts, and logs those that have ended."""
        context, due_later = self._context, {}
        finished: dict[str, tuple[str, Outcome]] = {}
        ended: list[tuple[int, int, float, Outcome]] = []
        for name in [name for name in names if not self._is_unchanged(name, attempts[name])]:
            call, before = self._call(name), _decode(attempts[name])
            after = self._advance(name, attempts[name], call, before)
            if not isinstance(after, Attempt):
                finished[call.effect_id(before)] = name, after
                ended.append((int(name), before.number, before.opened_at, after))
                del attempts[name]
            elif after is not before:
                attempts[name] = encode_fields(replace(after, error="") if after.error else after)
                if after.number > before.number:
                    due_later[name] = attempts[name]
                    context.save(last_failed=int(name), last_error=after.error)
        if due_later:
            context.append_to_log(due_later)
        if finished:
            entries.note_branches(context, ended)
            arrival = {effect_id: place for place, effect_id in enumerate(context.run.inbox.outcomes)}
            self.fan_out.record([finished[key] for key in sorted(finished, key=lambda key: arrival.get(key, -1))])

    def _advance(self, name: str, row: Json, call: Call, attempt: Attempt) -> Attempt | Outcome:
        """Advances one attempt, and remembers its effect and timer if it is running and nothing has changed."""
        context = self._context
        others_wake_at, context.wake_at = context.wake_at, None
        after, effect_id = call.advance(attempt), call.effect_id(attempt)
        wake_at, context.wake_at = context.wake_at, others_wake_at
        if wake_at is not None:
            context.wake(wake_at)
        self._running.pop(name, None)
        # A handler with no note is at work, and only its outcome, a note or its timer changes that.
        if after is attempt and call.action.handler and wake_at and call.is_plainly_running(attempt):
            self._running[name] = _Running(row, effect_id, context.effects[effect_id], wake_at)
        return after

    def _is_unchanged(self, name: str, row: Json) -> bool:
        """Lists the effect and timer of an attempt that has no news, which keeps a decision on a wide step short."""
        context, inbox, running = self._context, self._context.run.inbox, self._running.get(name)
        if "started" not in row:
            return context.is_before(row.get("due", 0))
        if running is None or running.row is not row or running.wake_at <= context.now:
            return False
        if running.effect_id in inbox.outcomes or running.effect_id in inbox.notes:
            return False
        context.effects[running.effect_id] = running.effect
        context.wake(running.wake_at)
        return True

    def _message(self, attempts: Json) -> str:
        saved, headline, own = self._context.saved, self.fan_out.headline(), f"{self._context.frame.seq}."
        notes = self._context.run.inbox.notes.items()
        headline += self._show_activity()
        noted = next(
            (effect_id.split(".")[1] for effect_id, note in notes if note.text and effect_id.startswith(own)), ""
        )
        for name in (noted, str(saved.last_failed), *self._queued()[:1]):
            if name in attempts:
                error = saved.last_error if name == str(saved.last_failed) else ""
                if trouble := self._call(name).trouble(replace(_decode(attempts[name]), error=error)):
                    return f"{headline}; {self.fan_out.noun} {name}: {trouble}"
        return headline

    def _show_activity(self) -> str:
        """Puts the progress of the first branch that has any into the summary, and returns it for the message."""
        context, own = self._context, f"{self._context.frame.seq}."
        for effect_id, note in context.run.inbox.notes.items():
            activity = note.report and note.report.activity
            if activity and effect_id.startswith(own) and effect_id in context.effects and str(activity):
                branch = int(effect_id.split(".")[1])
                context.summary = replace(context.summary, activity=activity, branch=branch)
                return f"; {self.fan_out.noun} {branch}: {activity}"
        return ""


def _decode(row: Json) -> Attempt:
    return Attempt(**decode_fields(Attempt, row))
