"""A fan-out: many actions in one step, a few at a time, of which k must succeed.

The frame's log is the durable record. Under each branch's index it has the result, or the attempt that is due after a
failure. The counts and the open attempts are progress, and are rebuilt from the log after a restart.
"""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from itertools import islice

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.actions import Action
from latchwork.engine.actions.attempts import Attempt, Call
from latchwork.engine.effects import Failed, Outcome, Succeeded
from latchwork.engine.run.step import Body, Done, StepContext, StepKind, Waiting
from latchwork.engine.waits import grace
from latchwork.engine.waits.grace import GraceState
from latchwork.model import rule
from latchwork.model.checkpoint.fields import decode_fields, encode_fields, progress, stored
from latchwork.model.checkpoint.frame import Summary
from latchwork.model.values import Value

_ATTEMPTS = "attempts"
_MAX_INLINE_ATTEMPTS = 16 * 2**10
# How long the branches in flight may take to finish when a step that has `compensate` fails or is stopped.
_FINISH_SECONDS = 10


@dataclass(frozen=True, slots=True)
class FanOutState(GraceState):
    """What the frame of a `forEach` or `parallel` remembers beside its log."""

    # After a retry of the run: whether the failures have been dropped from the log.
    has_carried_over: bool = stored("carried", False)
    # When the step failed or timed out, if branches that its compensation must know of were still in flight.
    failed_at: float = stored("failed_at", 0)
    next_index: int = progress("next", 0)
    succeeded: int = progress("succeeded", 0)
    failed: int = progress("failed", 0)
    output_bytes: int = progress("bytes", 0)
    # The branch whose attempt failed last, and its error. Keeping every branch's error would not fit in a status.
    last_failed: int = progress("last_failed", -1)
    last_error: str = progress("last_error", "")


@dataclass(frozen=True)
class Results:
    """The finished branches of a fan-out, by index and in order."""

    outputs: dict[int, Json]
    failures: dict[int, Failed]


@dataclass
class FanOut:
    """One move of a fan-out step."""

    context: StepContext[FanOutState]
    total: int
    # A branch's action, and what its request holds beyond the usual.
    branch: Callable[[int], tuple[Action, Json]]
    # The step's output, and its failure when too few branches have succeeded.
    output: Callable[[Results], Json]
    failure: Callable[[Results], StepFailure]
    noun: str
    parallelism: int
    mode: str | None = None
    quorum: int | str | None = None
    grace_period: str = "0s"

    @property
    def need(self) -> int:
        return rule.needed(self.mode, self.quorum, self.total)

    def advance(self) -> Done | Waiting:
        context = self.context
        context.is_draining = bool(context.saved.failed_at) or context.is_overdue
        attempts = self._open_attempts()
        polled = list(attempts)
        while True:
            self._poll(attempts, polled)
            saved = context.saved
            outstanding = self.total - saved.succeeded - saved.failed
            context.summary = Summary(0, self.mode or "", self.need, self.total, saved.succeeded, saved.failed)
            is_met = grace.settle(context, self.need, saved.succeeded, outstanding, self.grace_period)
            if is_met:
                return Done(self.output(self._results()))
            if is_met is False or not (polled := self._open_more(attempts)):
                break
        if attempts != self._stored_attempts():
            context.set_value(_ATTEMPTS, Value(attempts).with_inline_limit(_MAX_INLINE_ATTEMPTS), is_progress=True)
        if (is_met is False or context.is_overdue) and self._drains():
            return context.waiting(Phase.RUNNING, f"failing: {self._message(attempts)}", outlasts_timeout=True)
        if is_met is False:
            raise self.failure(self._results())
        is_untouched = context.frame.log_name not in context.run.record.logs
        return context.waiting(Phase.RUNNING, self._message(attempts), is_replayable=is_untouched)

    def _drains(self) -> bool:
        """Whether the failure waits for the branches in flight, whose work would otherwise escape the compensation."""
        context = self.context
        if not (context.step.compensate and self._first_running()):
            return False
        context.save(failed_at=context.saved.failed_at or context.now)
        return context.is_before(context.saved.failed_at + _FINISH_SECONDS)

    def _first_running(self) -> tuple[Call, Attempt] | None:
        calls = ((self._call(name), _decode(row)) for name, row in self._stored_attempts().items())
        return next(((call, attempt) for call, attempt in calls if call.is_running(attempt)), None)

    def wind_down(self) -> Done | Waiting | None:
        """Takes the results that are there. If the step can be undone, the branches in flight get time to finish."""
        context, result = self.context, self.advance()
        if isinstance(result, Done):
            return result
        stop = context.run.record.stops_children
        assert stop
        running = self._first_running()
        stop_at = stop.at + (_FINISH_SECONDS if context.step.compensate else 0)
        if running and (context.is_before(stop_at) or running[0].awaits_log(running[1], stop_at)):
            return context.waiting(Phase.RUNNING, result.message)
        return None

    def _results(self) -> Results:
        entries = sorted((int(name), entry) for name, entry in self.context.read_log().items())
        return Results(
            {index: entry["output"] for index, entry in entries if "output" in entry},
            {index: Failed(entry["reason"], entry["error"]) for index, entry in entries if "error" in entry},
        )

    def partial_output(self, is_stopped: bool) -> Json | None:
        """What the step's compensation sees. `_interrupted` says that branches may have acted without a result."""
        results, logged = self._results(), self.context.read_log()
        unfinished = (name for name in self._stored_attempts() if not _is_result(logged.get(name)))
        is_interrupted = next(unfinished, None) is not None or not self.context.frame.is_live
        if not (results.outputs or (is_interrupted and (is_stopped or self._first_running()))):
            return None
        return self.output(results) | ({"_interrupted": True} if is_interrupted else {})

    def _call(self, name: str) -> Call:
        action, extra = self.branch(int(name))
        return Call(self.context, action, int(name), extra)

    def _stored_attempts(self) -> Json:
        return self.context.value(_ATTEMPTS, is_progress=True)

    def _open_attempts(self) -> Json:
        """The attempts of the branches that have begun and have no result, by index."""
        context, attempts = self.context, dict(self._stored_attempts())
        if context.frame.is_live:
            return attempts
        logged = context.read_log()
        if context.frame.is_retried and not context.saved.has_carried_over:
            logged = {name: entry for name, entry in logged.items() if _is_result(entry) and "error" not in entry}
            context.clear_log()
            context.append_to_log(logged)
            context.save(has_carried_over=True)
        for name, entry in logged.items():
            if _is_result(entry):
                attempts.pop(name, None)
            elif attempts.get(name, {}).get("attempt", 1) < entry["attempt"]:
                attempts[name] = entry
        results = [entry for entry in logged.values() if _is_result(entry)]
        failed = sum("error" in entry for entry in results)
        context.save(next_index=0, succeeded=len(results) - failed, failed=failed, output_bytes=_size(results))
        context.frame.cache.content = frozenset(map(int, (*logged, *attempts)))
        return attempts

    def _open_more(self, attempts: Json) -> list[str]:
        """Fills the free places with the next branches, and returns their indices."""
        context, opened = self.context, []
        begun_earlier: Container[int] = context.frame.cache.content or ()
        index = context.saved.next_index
        while len(attempts) < self.parallelism and index < self.total and not context.is_paused:
            if index not in begun_earlier:
                attempts[str(index)] = {}
                opened.append(str(index))
            index += 1
        if index != context.saved.next_index:
            context.save(next_index=index)
        return opened

    def _poll(self, attempts: Json, names: list[str]) -> None:
        """Advances these attempts, and logs those that have ended."""
        context, entries = self.context, {}
        finished: dict[str, tuple[str, Outcome]] = {}
        for name in names:
            call, before = self._call(name), _decode(attempts[name])
            after = call.advance(before)
            if not isinstance(after, Attempt):
                finished[call.effect_id(before)] = name, after
                del attempts[name]
            elif after is not before:
                attempts[name] = encode_fields(replace(after, error="") if after.error else after)
                if after.number > before.number:
                    entries[name] = attempts[name]
                    context.save(last_failed=int(name), last_error=after.error)
        if finished:
            arrival = {effect_id: place for place, effect_id in enumerate(context.run.inbox.outcomes)}
            entries |= self._count([finished[key] for key in sorted(finished, key=lambda key: arrival.get(key, -1))])
        if entries:
            context.append_to_log(entries)

    def _count(self, outcomes: list[tuple[str, Outcome]]) -> Json:
        """Counts the outcomes, given in order of arrival, and returns their entries for the log."""
        saved, entries = self.context.saved, dict[str, Json]()
        succeeded, failed = saved.succeeded, saved.failed
        for name, outcome in outcomes:
            if isinstance(outcome, Succeeded):
                # Any keeps only its first result, so the later ones need not be stored.
                entries[name] = {"output": outcome.output} if self.mode != "Any" or not succeeded else {}
                succeeded += 1
            elif outcome.reason == Reason.LIMIT_EXCEEDED:
                raise StepFailure(outcome.reason, f"{self.noun} {name}: {outcome.message}")
            else:
                entries[name] = {"reason": outcome.reason, "error": outcome.message}
                failed += 1
        output_bytes = saved.output_bytes + _size(list(entries.values()))
        self.context.run.check_size(output_bytes)
        self.context.save(succeeded=succeeded, failed=failed, output_bytes=output_bytes)
        return entries

    def _message(self, attempts: Json) -> str:
        saved = self.context.saved
        message = rule.score(self.mode, self.need, saved.succeeded)
        message += f"{saved.succeeded} of {self.total} {self.noun}s done"
        message += (f", {saved.failed} failed" if saved.failed else "") + grace.remark(saved)
        noted = (effect_id.split(".")[1] for effect_id, note in self.context.run.inbox.notes.items() if note.text)
        for name in (*islice(noted, 1), str(saved.last_failed)):
            if name in attempts:
                attempt = replace(_decode(attempts[name]), error=saved.last_error * (name == str(saved.last_failed)))
                if trouble := self._call(name).trouble(attempt):
                    return f"{message}; {self.noun} {name}: {trouble}"
        return message


def fan_out_kind(describe: Callable[[StepContext[FanOutState], Body], FanOut]) -> StepKind[Body, FanOutState]:
    """The kind of a step that is a fan-out, from the function that describes its branches."""
    return StepKind(
        lambda context, body: describe(context, body).advance(),
        FanOutState,
        has_actions=True,
        advances_while_paused=True,
        wind_down=lambda context, body: describe(context, body).wind_down(),
        partial_output=lambda context, body, is_stopped: describe(context, body).partial_output(is_stopped),
    )


def _decode(row: Json) -> Attempt:
    return Attempt(**decode_fields(Attempt, row))


def _is_result(entry: Json | None) -> bool:
    return entry is not None and "attempt" not in entry


def _size(entries: list[Json]) -> int:
    return sum(len(orjson.dumps(entry["output"])) + 1 for entry in entries if "output" in entry)
