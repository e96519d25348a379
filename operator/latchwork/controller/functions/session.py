"""Carries out one `Execution`: keeps a channel to the worker open, and passes on what each side says."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

import orjson
from pydantic import ValidationError

from latchwork.api.base import Json, first_problem
from latchwork.api.failures import StepFailure, clip_traceback, one_line, over_limit
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.api.phases import Reason
from latchwork.channels.channel import Channel, ChannelClosed, Closure
from latchwork.controller.functions.attempts import Attempts
from latchwork.controller.functions.feed import Feed
from latchwork.controller.functions.news import Collector
from latchwork.controller.functions.results import ResultSender
from latchwork.controller.reconcile.executor import Noter
from latchwork.controller.workers.backlog import Backlog
from latchwork.controller.workers.call_loop import call_until_answered
from latchwork.controller.workers.connections import Opener
from latchwork.controller.workers.replies import CallAgain, connection_lost, interpret, with_spend
from latchwork.controller.workers.reports import read_report
from latchwork.engine.effects import Failed, Note, OnStop, Outcome, Perform, Stage, Succeeded
from latchwork.engine.functions.steps import VALUE
from latchwork.model.functions import protocol
from latchwork.model.reports import Report

# How many messages are read before other work gets a turn.
_MESSAGES_PER_TURN = 256


class Session:
    """One function on a worker. A worker that stops, or a lost connection, leads to another channel."""

    def __init__(self, effect: Perform, feed: Feed, note: Noter, open_channel: Opener, attempts: Attempts) -> None:
        self._effect, self._feed, self._note, self._open = effect, feed, note, open_channel
        self._attempts, self._news = attempts, Collector(feed, note)
        self._channel: Channel | None = None
        self._sender: ResultSender | None = None

    async def run(self) -> Outcome:
        """Returns only if the execution fails. Otherwise the engine stops it, once it has ended or only waits."""
        self._feed.on_change = self._on_stored
        self._note(OnStop(self._close))
        try:
            return await call_until_answered(self._effect, self._connect, self._on_note, Backlog())
        finally:
            self._news.close()

    def _on_note(self, note: object) -> None:
        self._news.set_trouble(note if isinstance(note, Note) else None)

    def _on_stored(self) -> None:
        execution = self._feed.execution
        self._news.on_stored()
        self._attempts.forget_all_but(execution.last_call, execution.open_calls | execution.to_repeat)
        if self._sender:
            self._sender.wake()

    def _close(self, reason: str) -> None:
        if self._channel:
            self._attempts.disconnect(self._channel)
            self._channel.close(reason)

    async def _connect(self, on_sent: Callable[[], None]) -> Outcome | CallAgain:
        effect, execution = self._effect, self._feed.execution
        start = protocol.Start(function=effect.action.handler or "", execution=execution.name, undo=execution.is_undo)
        channel = await self._open(
            self._feed.namespace, effect.worker, start.wire(), *effect.body(), key=execution.name
        )
        if isinstance(channel, Failed) and not channel.for_good:
            return replace(channel, message=one_line(f"a function needs a connection, but {channel.message}"))
        if not isinstance(channel, Channel):
            return channel
        on_sent()
        self._channel, self._sender = channel, ResultSender(channel, self._feed)
        self._attempts.connect(channel, self._news)
        self._news.publish(is_urgent=False)
        closure = await self._serve(channel, self._sender)
        if self._news.end:
            await asyncio.Future()  # The worker has said all, and the engine has yet to store it.
        is_lost = isinstance(closure, ChannelClosed) and closure.reason == Closure.LOST
        has_lost_attempts = self._attempts.disconnect(channel, is_lost)
        channel.close(Closure.REFUSED, closure.message if isinstance(closure, Failed) else "")
        await self._news.until_taken()
        return self._after(closure, has_lost_attempts) if isinstance(closure, ChannelClosed) else closure

    def _after(self, closure: ChannelClosed, has_lost_attempts: bool) -> Failed | CallAgain:
        """A lost connection costs the steps in flight an attempt each. If there are none, it costs the function one."""
        worker = self._effect.worker
        if closure.reason == Closure.WORKER_STOPPING or has_lost_attempts:
            return CallAgain(Note(f"connecting to the worker {worker} again"), after=0)
        if closure.reason == Closure.LOST:
            return connection_lost(worker, closure.detail or "while the function's own code ran")
        message = f"the worker {worker} cannot run it: {closure.detail or 'it closed the channel'}"
        return Failed(Reason.STEP_FAILED, one_line(message), for_good=False)

    async def _serve(self, channel: Channel, sender: ResultSender) -> ChannelClosed | Failed:
        tasks = asyncio.create_task(self._receive(channel, sender)), asyncio.create_task(sender.run())
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            errors = [task.exception() for task in tasks if task in done]
        finally:
            for task in tasks:
                task.cancel()
        match error := errors[0]:
            case ChannelClosed():
                return error
            case StepFailure():
                return Failed(error.reason, error.message)
            case ValueError():
                cause = first_problem(error) if isinstance(error, ValidationError) else str(error)
                return Failed(Reason.STEP_FAILED, one_line(f"the worker broke the function protocol: {cause}"))
        raise error or AssertionError

    async def _receive(self, channel: Channel, sender: ResultSender) -> None:
        while True:
            for _ in range(_MESSAGES_PER_TURN):
                await self._take(await channel.receive(), sender)
                if self._news.is_overfull:
                    raise StepFailure(Reason.LIMIT_EXCEEDED, "too many calls, or too large ones, are under way at once")
            await asyncio.sleep(0)

    async def _take(self, raw: Json, sender: ResultSender) -> None:
        news, attempts, is_undo = self._news, self._attempts, self._feed.execution.is_undo
        if raw.get("type") == "report":
            self._take_report(raw)
            return
        match message := protocol.FROM_WORKER.validate_python(raw):
            case protocol.Fetch():
                news.set_trouble(None)
                sender.fetch(message.seen, attempts.on_replayed if is_undo else None)
            case protocol.Call() if not is_undo:
                news.add_call(message, len(orjson.dumps([message.spec, message.input, message.items])))
                if message.kind == "step":
                    attempts.on_call(message)
            case protocol.Waits():
                wait = Note(one_line(message.text), Stage.WAITING) if message.text else None
                attempts.on_wait(message.call, message.attempt, wait)
            case protocol.Ended():
                outcome = _outcome_of(message)
                is_counted = attempts.on_ended(message.call, message.attempt, outcome, len(message.value or ""))
                if outcome.spend and not is_counted:
                    self._note(outcome.spend)
            case protocol.Cancel() if not is_undo:
                news.add_cancel(message.call)
            case protocol.Idle():
                news.set_idle(message.seen)
            case protocol.Returned() if not is_undo:
                news.set_end(await self._end_of(message))
            case protocol.Raised() if not is_undo or message.error.reason == Reason.CODE_CHANGED:
                news.set_end(message)

    def _take_report(self, raw: Json) -> None:
        about, report = protocol.AboutAttempt.model_validate(raw), read_report(raw)
        if isinstance(report, Report):
            self._attempts.on_report(about.call, about.attempt, report)
        else:
            self._attempts.on_ended(about.call, about.attempt, report, 0)

    async def _end_of(self, returned: protocol.Returned) -> Succeeded | protocol.Raised:
        """The output is read by the rules of a handler's."""
        outcome = await interpret(self._effect.worker, 200, returned.output.encode(), "", "")
        if isinstance(outcome, Failed):
            return protocol.Raised(error=protocol.Error(reason=outcome.reason, message=outcome.message))
        assert isinstance(outcome, Succeeded)
        return outcome


def _outcome_of(ended: protocol.Ended) -> Outcome:
    outcome: Outcome
    if error := ended.error:
        outcome = Failed(error.reason, one_line(error.message), ended.permanent)
        outcome = replace(outcome, traceback=clip_traceback(error.traceback or ""))
    else:
        outcome = _checked_value(ended.value or "null")
    with_cost = with_spend(outcome, ended.spent)
    assert not isinstance(with_cost, CallAgain)
    return with_cost


def _checked_value(text: str) -> Outcome:
    if len(text) > MAX_STATE_BYTES:
        failure = over_limit("maxStateBytes", MAX_STATE_BYTES, f"the result is {len(text)} bytes or more")
        return Failed(failure.reason, failure.message)
    try:
        orjson.loads(text)
    except orjson.JSONDecodeError:
        return Failed(Reason.INVALID_OUTPUT, "the result cannot be stored: it is not JSON")
    return Succeeded({VALUE: text})
