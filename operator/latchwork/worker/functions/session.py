"""The worker's side of the function protocol, for one execution. docs/function-protocol.md describes the messages."""

import asyncio
import inspect
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from latchwork.api.base import Json
from latchwork.api.phases import Reason
from latchwork.channels.channel import Channel, ChannelClosed, Closure
from latchwork.model.functions import protocol
from latchwork.model.functions.protocol import Message, Raised, Result, Results, Returned, Run, Start, Stop
from latchwork.model.reports import CancelReason
from latchwork.worker.context import Context
from latchwork.worker.functions import endings
from latchwork.worker.functions.attempts import Assignment, Attempt
from latchwork.worker.functions.calls import Call, Code
from latchwork.worker.functions.execution import Advance
from latchwork.worker.functions.host import Host
from latchwork.worker.functions.watchdog import Watch
from latchwork.worker.reply import log
from latchwork.worker.request import Request

# How many results one turn on the handlers' loop replays, so that a long log does not hold up other code.
_RESULTS_AT_ONCE = 100


class Replayable(Protocol):
    """An `Execution`, or the Sandbox's stand-in that replays one after every step."""

    on_interrupted: Callable[[Raised], None]

    @property
    def compensations(self) -> dict[int, tuple[Call, Result | None]]: ...

    def advance(self, results: Sequence[Result]) -> Advance: ...

    def close(self) -> None: ...


class Session:
    """Feeds an execution its log, runs its steps, and tells the operator the rest. It may outlive a channel."""

    def __init__(self, host: Host, start: Start, request: Request, execution: Replayable) -> None:
        self._host, self._start, self._request, self._execution = host, start, request, execution
        self._loop, self._serving = asyncio.get_running_loop(), asyncio.Lock()
        self._channel: Channel | None = None
        # Whether this channel has brought the whole log. Nothing but `Fetch` is sent before.
        self._is_live = False
        self._seen = 0
        self._ask_first = False
        self._known_to_operator: set[int] = set()
        # The calls without a result, and what has become of them.
        self._open: dict[int, Call] = {}
        self._unsent: dict[int, Call] = {}
        self._cancelled: set[int] = set()
        self._attempts: dict[int, Attempt] = {}
        self._running: dict[int, Attempt] = {}
        self._ending: endings.Ending | None = None
        self._has_sent_ending = False
        self._is_draining = False
        execution.on_interrupted = self._interrupt_from_any_thread

    @property
    def has_work(self) -> bool:
        """Whether closing would lose an attempt, or an outcome that is not stored."""
        return bool(self._attempts)

    def is_on(self, channel: Channel) -> bool:
        return self._channel is channel

    async def serve(self, channel: Channel) -> str:
        """Serves the channel in place of any earlier one, and returns why it closed."""
        earlier, self._channel, self._is_live = self._channel, channel, False
        if earlier:
            earlier.close(Closure.LOST)
        async with self._serving:
            self._is_live = False
            channel.post(protocol.Fetch(seen=self._seen).wire())
            try:
                while True:
                    message = protocol.FROM_OPERATOR.validate_python(await channel.receive())
                    if isinstance(message, Results):
                        await self._on_results(message, channel)
                    elif isinstance(message, Run):
                        self._on_run(message)
                    else:
                        self._on_stop(message)
            except ChannelClosed as closed:
                return closed.reason

    def drain(self) -> None:
        """Starts no more attempts, and leaves once those in flight have ended."""
        self._is_draining = True
        self._settle()

    def close(self, reason: str) -> None:
        for number in list(self._running):
            self._stop(number, reason)
        self._host.submit(self._execution.close)

    async def _on_results(self, message: Results, channel: Channel) -> None:
        self._ask_first = message.ask_first
        for first in range(0, len(message.results) or 1, _RESULTS_AT_ONCE):
            results = message.results[first : first + _RESULTS_AT_ONCE]
            self._take(results, await self._host.submit(partial(self._advance, results)))
        if not self.is_on(channel):
            return
        if message.more:
            channel.post(protocol.Fetch(seen=self._seen).wire())
            return
        if not self._is_live:
            self._is_live, self._has_sent_ending = True, False
            self._known_to_operator, self._unsent = set(message.open), dict(self._open)
        self._send_calls()
        self._settle()

    def _advance(self, results: Sequence[Result]) -> Advance:
        """Runs on the handlers' loop."""
        try:
            with Watch(self._on_blocked):
                return self._execution.advance(results)
        finally:
            self._host.runner.blocked_since = None

    def _take(self, results: Sequence[Result], advance: Advance) -> None:
        self._seen += len(results)
        for result in results:
            self._stop(result.call, CancelReason.NOT_NEEDED)
            for calls in (self._open, self._unsent, self._attempts):
                calls.pop(result.call, None)
            self._cancelled.discard(result.call)
        self._open |= advance.calls
        self._unsent |= advance.calls
        self._ending = self._ending or advance.ending
        for number in advance.cancelled:
            if number in self._open:
                self._cancelled.add(number)
                self._stop(number, CancelReason.NOT_NEEDED)
                if number not in self._unsent:
                    self._post(protocol.Cancel(call=number))

    def _send_calls(self) -> None:
        unsent, self._unsent = self._unsent, {}
        # Code that has ended starts nothing more. The operator still needs the calls that have had an attempt.
        last = max(self._attempts, default=0) if self._ending else max(unsent, default=0)
        for number, call in unsent.items():
            if number > last or self._start.undo:
                break
            command = call.command
            if command.code and self._starts_unasked(call):
                assignment = Assignment(call, command.code, command.result_type)
                self._begin(assignment, attempt=1, idempotency_key=f"{self._request.idempotency_key}-{number}")
            attempt = self._attempts.get(number)
            self._post(_call_message(call, attempt.number if attempt else 0))
            if attempt:
                attempt.resend()
            if number in self._cancelled:
                self._post(protocol.Cancel(call=number))

    def _starts_unasked(self, call: Call) -> bool:
        needs_permission = self._ask_first or "queue" in call.command.spec or call.command.compensate is not None
        is_new = call.number not in self._attempts and call.number not in self._known_to_operator
        return is_new and not needs_permission and self._may_start(call.number)

    def _may_start(self, number: int) -> bool:
        return not (self._ending or self._is_draining or number in self._cancelled)

    def _on_run(self, run: Run) -> None:
        if (earlier := self._attempts.get(run.call)) and earlier.number >= run.attempt:
            earlier.resend()
            return
        call, assignment = self._open.get(run.call), None
        if run.undo and not self._is_draining:
            assignment = self._compensation(run)
        elif call and call.command.code and self._may_start(run.call):
            assignment = Assignment(call, call.command.code, call.command.result_type)
        if assignment:
            self._begin(
                assignment,
                attempt=run.attempt,
                idempotency_key=run.idempotency_key,
                saved=run.saved,
                saved_version=run.saved_version,
            )

    def _compensation(self, run: Run) -> Assignment | None:
        call, result = self._execution.compensations.get(run.call, (None, None))
        if call is None or not callable(undo := call.command.compensate):
            cause = f" ({self._ending.error.message})" if isinstance(self._ending, Raised) else ""
            text = f"the function {self._start.function} no longer has a compensation for call {run.call}{cause}"
            error = endings.failure(text, Reason.CODE_CHANGED).error
            self._post(protocol.Ended(call=run.call, attempt=run.attempt, error=error, permanent=True))
            return None
        value = call.command.result_type.decode(result.value) if result and result.value else None
        return Assignment(call, Code(undo, (value,) if _needs_argument(undo) else ()), None)

    def _begin(self, assignment: Assignment, saved_version: int = 0, **own: Any) -> None:
        number, request = assignment.call.number, self._request
        self._stop(number, CancelReason.TIMEOUT)
        context = Context(
            workflow=request.workflow,
            step=assignment.call.command.name,
            args=request.args,
            item=request.item,
            index=request.index,
            **own,
        )
        attempt = Attempt(
            self._host, assignment, context, saved_version, self._post_json, partial(self._on_attempt_ended, number)
        )
        self._attempts[number] = self._running[number] = attempt

    def _on_attempt_ended(self, number: int) -> None:
        self._running.pop(number, None)
        self._settle()

    def _on_stop(self, stop: Stop) -> None:
        if (attempt := self._running.get(stop.call)) and attempt.number == stop.attempt:
            self._stop(stop.call, stop.reason)
            # The operator may have only withdrawn the attempt, and may ask for it again.
            del self._attempts[stop.call]
            self._settle()

    def _stop(self, number: int, reason: str) -> None:
        if attempt := self._running.pop(number, None):
            attempt.stop(reason)

    def _settle(self) -> None:
        """Once no attempt runs, tells the operator that the code has ended or waits, or that the worker leaves."""
        ending = None if self._start.undo else self._ending
        if ending or self._is_draining:
            # After a failure, steps in flight finish, so that a retry need not run them again.
            for number, attempt in list(self._running.items()):
                if isinstance(ending, Returned) or not attempt.has_place:
                    self._stop(number, CancelReason.NOT_NEEDED if ending else CancelReason.WORKER_STOPPING)
        if self._running or not self._channel or self._has_sent_ending:
            return
        if ending and self._is_live:
            self._has_sent_ending = True
            self._post(ending)
        elif self._is_draining:
            self._channel.close(Closure.WORKER_STOPPING)
        elif not self._start.undo:
            self._post(protocol.Idle(seen=self._seen))

    def _post(self, message: Message) -> None:
        self._post_json(message.wire())

    def _post_json(self, message: Json, *body: bytes) -> None:
        if self._channel and self._is_live:
            self._channel.post(message, *body)

    def _on_blocked(self, where: str) -> None:
        self._host.runner.blocked_since = time.monotonic()
        problem = (
            f"the function {self._start.function} blocks the worker's event loop at {where}: "
            "move that into a function, and call it with flow.step"
        )
        log.error("%s", problem)
        self._interrupt_from_any_thread(endings.failure(problem))

    def _interrupt_from_any_thread(self, failure: Raised) -> None:
        with suppress(RuntimeError):  # the worker has stopped
            self._loop.call_soon_threadsafe(self._interrupt, failure)

    def _interrupt(self, failure: Raised) -> None:
        """Fails the function without waiting for its code or its steps, which may never come back."""
        self._ending = self._ending or failure
        if not self._start.undo:
            for number in list(self._running):
                self._stop(number, CancelReason.NOT_NEEDED)
            self._is_live = True
            self._settle()


def _call_message(call: Call, attempt: int) -> protocol.Call:
    command = call.command
    return protocol.Call(
        call=call.number,
        name=command.name,
        after=call.after,
        kind=command.kind,
        spec=command.spec,
        input=command.input,
        items=command.items,
        compensate=command.compensate if isinstance(command.compensate, dict) else command.compensate is not None,
        attempt=attempt,
    )


def _needs_argument(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function).bind()
    except (TypeError, ValueError):  # the second is for a built-in that has no signature
        return True
    return False
