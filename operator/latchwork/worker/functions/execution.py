"""One run of a function's code, from its first line. It does no I/O: results go in, and calls come out.

A replay and a live run are the same thing here. Each result is handed to the code alone, and the code runs to rest
before the next, so the calls that follow get the same numbers every time.
"""

import asyncio
import contextvars
import itertools
import sys
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from pydantic import ValidationError

from latchwork.api.phases import Reason
from latchwork.builder.arguments import duration
from latchwork.errors import PermanentError, StepError, describe_invalid, first_cause, format_traceback
from latchwork.model.functions.protocol import Raised, Result, Returned
from latchwork.worker.current import CURRENT
from latchwork.worker.functions import endings
from latchwork.worker.functions.calls import Call, Command, PendingCommand
from latchwork.worker.functions.endings import Ending
from latchwork.worker.functions.locations import awaiting, locate, stack
from latchwork.worker.functions.loop import ReplayLoop
from latchwork.worker.reply import log

_USE_A_STEP = "only a flow's calls can be replayed, so move that into a function, and call it with flow.step"


@dataclass(slots=True)
class Advance:
    """What the code has done since it was last at rest."""

    # New calls that have no result yet.
    calls: dict[int, Call] = field(default_factory=dict)
    cancelled: list[int] = field(default_factory=list)
    ending: Ending | None = None


class Execution:
    """Runs the code on a loop of its own. All methods are for one thread, that of the handlers' loop."""

    def __init__(self, name: str, main: Callable[["Execution"], Coroutine[Any, Any, object]]) -> None:
        self._name, self._start_main = name, main
        # mypy counts the methods that the loop refuses as missing.
        self._loop = ReplayLoop(self)  # type: ignore[abstract]
        self._main: asyncio.Task[object] | None = None
        self._numbers, self._serials = itertools.count(1), itertools.count(1)
        self._last_result = 0
        self._open: dict[int, Call] = {}
        self._advance = Advance()
        self._ending: Ending | None = None
        # Whether the ending is the worker's verdict on the code, and not the code's own.
        self._is_refused = False
        self._is_closed = False
        # For each command that has not been awaited: the last result when it was made, and how to describe it.
        self._unawaited: dict[int, tuple[int, str]] = {}
        self._forgotten = ""
        self._has_given_up_calls = False
        # The calls that this worker can compensate, each with its result if it has one.
        self.compensations: dict[int, tuple[Call, Result | None]] = {}
        # Told of each call as it is made.
        self.on_call: Callable[[Call], None] = lambda call: None
        # Told, on any thread, of a failure that comes while the code is at rest.
        self.on_interrupted: Callable[[Raised], None] = lambda failure: None

    def advance(self, results: Sequence[Result]) -> Advance:
        """Starts the code if it has not started, and hands it the next results of the log."""
        if self._main is None:
            self._run(self._start)
        for result in results:
            if not self._is_refused:
                self._deliver(result)
        advance, self._advance = self._advance, Advance()
        advance.ending = self._ending
        return advance

    def close(self) -> None:
        """Drops the code. Its `finally` blocks run, but a call made there goes nowhere and is cancelled too."""
        self._is_closed = True
        self._loop.close()
        self._open.clear()
        self.compensations.clear()

    def _start(self) -> None:
        self._main = self._loop.create_task(self._start_main(self), context=contextvars.copy_context())

    def _deliver(self, result: Result) -> None:
        call = self._open.pop(result.call, None)
        if call is None or call.command.name != result.name or result.after not in (None, call.after):
            self._code_changed(result, f"now asks for {call.command.name}" if call else self._what_code_does())
            return
        self._advance.calls.pop(call.number, None)
        if call.number in self.compensations:
            self.compensations[call.number] = call, result
        # A result may have been stored just as the code ended, or gave the call up.
        if self._ending or call.result.cancelled():
            return
        self._last_result = call.number
        if result.error:
            self._has_given_up_calls = True
            error = StepError(result.error.reason, result.error.message, result.name, call.number)
            self._run(lambda: call.result.set_exception(error))
            return
        try:
            value = call.command.result_type.decode(result.value or "null")
        except ValidationError as invalid:
            self._code_changed(result, f"can no longer read it ({describe_invalid(invalid, 'result')})")
        else:
            self._run(lambda: call.result.set_result(value))

    def _what_code_does(self) -> str:
        if isinstance(self._ending, Raised):
            return f"now fails before it ({self._ending.error.message})"
        names = [call.command.name for call in self._open.values() if not call.result.done()]
        return "now returns before it" if self._ending else f"now waits for {', '.join(names[:3])} instead"

    def _code_changed(self, result: Result, difference: str) -> None:
        message = (
            f"the log has {result.name} as call {result.call}, but the function {self._name} {difference}: "
            "restore the code and retry"
        )
        self._ending, self._is_refused = endings.failure(message, Reason.CODE_CHANGED, result.call), True
        self.compensations = {number: each for number, each in self.compensations.items() if each[1]}

    def _run(self, first: Callable[[], object]) -> None:
        is_at_rest = self._loop.run_until_rest(first)
        assert self._main is not None
        if self._is_refused:
            return
        if self._main.done():
            self._finish(self._main)
        elif self._forgotten:
            self._fail(self._forgotten)
        elif not is_at_rest:
            self._fail(f"never comes to rest at {self._waiting_at()}: wait for a flow's call, and do not poll")
        elif all(call.result.done() for call in self._open.values()):
            self._fail(f"waits at {self._waiting_at()} for something that no step or wait will bring: {_USE_A_STEP}")

    def _waiting_at(self) -> str:
        return locate(awaiting(self._loop.tasks[-1].get_coro()))

    def _finish(self, main: asyncio.Task[object]) -> None:
        try:
            self._ending = endings.returned(main.result())
        except BaseException as error:
            self._ending = endings.raised(error)
            if not isinstance(first_cause(error), StepError | PermanentError):
                log.error("the function %s failed\n%s", self._name, format_traceback(error))
            # These are what using a coroutine in place of its result raises.
            if not isinstance(error, TypeError | AttributeError | ValidationError):
                return
        # After a failure or a cancellation, code may rightly leave a command that it had prepared.
        unawaited = [] if self._has_given_up_calls else [problem for _, problem in self._unawaited.values()]
        if problem := self._forgotten or next(iter(unawaited), ""):
            own = "" if isinstance(self._ending, Returned) else f" ({self._ending.error.message})"
            self._fail(problem + own)

    def _fail(self, problem: str) -> None:
        if not self._is_refused and not self._is_closed:
            self._ending, self._is_refused = endings.failure(f"the function {self._name} {problem}"), True

    # What the flow and the loop call.

    def command(self, method: str, command: Command) -> Coroutine[Any, Any, Any]:
        """Returns the coroutine that makes the call."""
        self.require_inside(method)
        serial, where = next(self._serials), locate(stack(sys._getframe(1)))
        self._unawaited[serial] = self._last_result, f"never awaits flow.{method} at {where}: put `await` before it"
        return PendingCommand(lambda: self._make_call(method, command), serial, self)

    def require_inside(self, method: str) -> None:
        if not self._loop.is_running():
            context = CURRENT.get(None)
            place = f"inside the step {context.step}" if context else f"outside the function {self._name}"
            raise PermanentError(
                f"flow.{method} was called {place}, at {locate(stack(sys._getframe(1)))}: only the function's own code "
                "may use its flow, so await a helper that needs the flow directly, and not through flow.step"
            )

    def require_awaited(self, argument: object) -> None:
        if isinstance(argument, PendingCommand) and argument.serial in self._unawaited:
            self._forgotten = self._unawaited[argument.serial][1]

    async def _make_call(self, method: str, command: Command) -> Any:
        self.require_inside(method)
        return await self._open_call(command)

    def _open_call(self, command: Command) -> asyncio.Future[Any]:
        result = self._loop.create_future()
        if self._is_closed or self._is_refused:
            return result
        call = Call(next(self._numbers), self._last_result, command, result, contextvars.copy_context())
        self._open[call.number] = self._advance.calls[call.number] = call
        if callable(command.compensate):
            self.compensations[call.number] = call, None
        number = call.number
        result.add_done_callback(lambda result: self._on_cancelled(number) if result.cancelled() else None)
        self.on_call(call)
        return result

    def _on_cancelled(self, number: int) -> None:
        self._has_given_up_calls = True
        self._advance.cancelled.append(number)

    def on_used(self, serial: int) -> None:
        self._unawaited.pop(serial, None)

    def on_dropped(self, serial: int) -> None:
        made_after, problem = self._unawaited[serial]
        # Fail before the next call starts, which might be one that a forgotten wait was to hold back.
        if made_after == self._last_result and self._loop.is_running():
            self._forgotten = self._forgotten or problem

    def start_timer(self, seconds: float) -> asyncio.Future[Any]:
        return self._open_call(Command("timeout", "manifest", {"delay": duration(seconds)}))

    def refuse(self, problem: str, advice: str) -> NoReturn:
        # The verdict stands even if the code, or a library, catches the exception.
        problem = f"{problem}, at {locate(stack(sys._getframe(1)))}: {advice}"
        self._fail(problem)
        raise PermanentError(f"the function {self._name} {problem}")

    def woken_from_outside(self) -> None:
        if self._ending is None:
            problem = f"waits for a thread, or for a lock or event that other code shares: {_USE_A_STEP}"
            self.on_interrupted(endings.failure(f"the function {self._name} {problem}"))
