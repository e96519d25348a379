"""The attempts at one function's steps: those that the engine wants, matched with those that the worker is making."""

import asyncio
import json
from dataclasses import dataclass, field
from typing import NoReturn

from latchwork.channels.channel import Channel
from latchwork.controller.functions.news import Collector
from latchwork.controller.reconcile.executor import Noter
from latchwork.controller.workers.replies import connection_lost
from latchwork.engine.effects import CallRef, Failed, Note, OnStop, Outcome, Perform
from latchwork.model.functions.protocol import Call, Run, Stop
from latchwork.model.reports import Report

# An attempt whose function is on no worker for this long counts as waiting.
_SETTLE_SECONDS = 0.25


@dataclass(slots=True)
class _Step:
    """What the worker has said of one step."""

    # The latest attempt that it has started, and whether that one is still under way.
    attempt: int = 0
    is_running: bool = False
    # Set while the attempt waits for a place in the worker.
    wait: Note | None = None
    # The attempt may have begun before the engine knew of it. Its reports, and a failure behind them, wait here.
    reports: list[Report] = field(default_factory=list)
    failure: Failed | None = None


class Attempts:
    """Starts and stops attempts on the function's channel, whichever that is just now."""

    def __init__(self, worker: str) -> None:
        self._worker = worker
        self._channel: Channel | None = None
        self._news: Collector | None = None
        # Whether the worker can be asked to start attempts, which for a compensation takes no `Call`.
        self._is_replayed = False
        self._steps: dict[int, _Step] = {}
        # By call: the attempt that was running when a connection was lost. The worker may still have it.
        self._in_doubt: dict[int, int] = {}
        self._wanted: dict[int, asyncio.Event] = {}

    async def perform(self, effect: Perform, note: Noter) -> NoReturn:
        """Keeps one attempt going until it is cancelled. Its outcome goes to the engine with the function's news."""
        reference = effect.call
        assert reference
        call, attempt = reference.number, effect.request["attempt"]
        changed = self._wanted[call] = asyncio.Event()
        note(OnStop(lambda reason: self._stop(reference, attempt, reason)))
        absent = Note(f"waiting for its function to be replayed on the worker {self._worker}")
        timer = asyncio.get_running_loop().call_later(_SETTLE_SECONDS, changed.set)
        is_settled = False
        try:
            while True:
                changed.clear()
                if self._may_start(effect) and effect.before_call:
                    await effect.before_call()
                if self._may_start(effect):
                    self._start(effect)
                step = self._steps.get(call)
                if step and step.attempt == attempt:
                    self._pass_on(call, step, note)
                elif is_settled:
                    note(absent)
                await changed.wait()
                is_settled = True
        finally:
            timer.cancel()
            if self._wanted.get(call) is changed:
                del self._wanted[call]

    def _may_start(self, effect: Perform) -> bool:
        assert effect.call
        step = self._steps.get(effect.call.number)
        if self._channel is None or not (step or (effect.call.is_undo and self._is_replayed)):
            return False
        return step is None or step.attempt < effect.request["attempt"]

    def _start(self, effect: Perform) -> None:
        assert effect.call and self._channel and self._news
        call, attempt, key = effect.call.number, effect.request["attempt"], effect.request["idempotencyKey"]
        saved, version = (json.loads(effect.saved.text), effect.saved.version) if effect.saved else (None, 0)
        self._steps[call] = _Step(attempt, is_running=True)
        self._news.set_idle(None)
        run = Run(
            call=call,
            attempt=attempt,
            idempotency_key=key,
            undo=effect.call.is_undo,
            saved=saved,
            saved_version=version,
        )
        self._channel.post(run.wire())

    def _pass_on(self, call: int, step: _Step, note: Noter) -> None:
        note(step.wait)
        for report in step.reports:
            note(report)
        step.reports.clear()
        if step.failure and self._news:
            self._news.add_outcome(call, step.attempt, step.failure)
            step.failure = None

    def _stop(self, reference: CallRef, attempt: int, reason: str) -> None:
        call = reference.number
        if self._running(call, attempt) and self._channel:
            # The engine may ask for the same attempt again, if it had only withdrawn it.
            self._steps[call] = _Step(attempt - 1)
            self._channel.post(Stop(call=call, attempt=attempt, reason=reason).wire())
        elif reference.is_undo:
            # A call that was interrupted and then made again can be compensated twice.
            self._steps.pop(call, None)

    def _wake(self, call: int) -> None:
        if changed := self._wanted.get(call):
            changed.set()

    def connect(self, channel: Channel, news: Collector) -> None:
        if news is not self._news:
            # This is another execution. After a retry, the numbers of its calls and attempts mean something else.
            self._in_doubt.clear()
        self._channel, self._news, self._is_replayed, self._steps = channel, news, False, {}

    def disconnect(self, channel: Channel, is_lost: bool = False) -> bool:
        """Returns whether a lost connection has left any attempt in doubt."""
        if channel is not self._channel:
            return False
        steps = self._steps.items()
        running = {call: step.attempt for call, step in steps if (step.is_running and not step.wait) or step.failure}
        self._channel, self._steps = None, {}
        self._in_doubt |= running if is_lost else {}
        for call in self._wanted:
            self._wake(call)
        return is_lost and bool(running)

    def on_replayed(self) -> None:
        """For compensations. One that was in doubt counts as lost, as no `Call` says that the worker still has it."""
        self._is_replayed = True
        for call in list(self._in_doubt):
            self._settle_doubt(call, self._steps.setdefault(call, _Step()))
        for call in self._wanted:
            self._wake(call)

    def on_call(self, call: Call) -> None:
        step = self._steps.setdefault(call.call, _Step(call.attempt, is_running=call.attempt > 0))
        self._settle_doubt(call.call, step)
        self._wake(call.call)

    def _settle_doubt(self, call: int, step: _Step) -> None:
        assert self._news
        if (lost := self._in_doubt.pop(call, 0)) > step.attempt:
            step.attempt, step.is_running = lost, False
            self._news.add_outcome(call, lost, connection_lost(self._worker, "the attempt is no longer there"))

    def _running(self, call: int, attempt: int) -> _Step | None:
        step = self._steps.get(call)
        return step if step and step.attempt == attempt and step.is_running else None

    def on_wait(self, call: int, attempt: int, wait: Note | None) -> None:
        if step := self._running(call, attempt):
            step.wait = wait
            self._wake(call)

    def on_report(self, call: int, attempt: int, report: Report) -> None:
        if (step := self._running(call, attempt)) and self._news:
            step.reports.append(report)
            self._wake(call)
            if call not in self._wanted:
                self._news.publish()

    def on_ended(self, call: int, attempt: int, outcome: Outcome, size: int) -> bool:
        """Returns False for an attempt that has been stopped, whose outcome no longer counts."""
        step = self._running(call, attempt)
        if step is None or self._news is None:
            return False
        step.is_running, step.wait = False, None
        if step.reports and isinstance(outcome, Failed):
            step.failure = outcome
        else:
            self._news.add_outcome(call, attempt, outcome, size)
        return True

    def forget_all_but(self, last_call: int, unfinished: frozenset[int]) -> None:
        for call in [call for call in self._steps if call <= last_call and call not in unfinished]:
            del self._steps[call]
