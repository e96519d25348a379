"""One attempt at a step or a compensation, in this worker."""

import asyncio
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from latchwork.api.base import Json
from latchwork.api.phases import Reason
from latchwork.errors import PermanentError, RetryLater, describe, first_cause, format_traceback, one_line
from latchwork.model.functions.protocol import AboutAttempt, Ended, Error, Waits
from latchwork.output import InvalidOutput
from latchwork.worker.context import Context
from latchwork.worker.functions.calls import Call, Code
from latchwork.worker.functions.host import Host
from latchwork.worker.functions.results import ResultType
from latchwork.worker.functions.watchdog import Watch
from latchwork.worker.reply import call_name, log, spent_text
from latchwork.worker.reporting import ChannelReporter
from latchwork.worker.runner import Work
from latchwork.worker.tracebacks import stored_traceback

_SHORTEST_PAUSE = 0.1


@dataclass(frozen=True, slots=True)
class Assignment:
    """What an attempt runs. Without a result type, as for a compensation, what the code returns is dropped."""

    call: Call
    code: Code
    result_type: ResultType | None


class Attempt:
    """Waits for a place, runs the code, and posts how it ended. `on_end` is called unless it is stopped first."""

    def __init__(
        self,
        host: Host,
        assignment: Assignment,
        context: Context,
        saved_version: int,
        post: Callable[..., None],
        on_end: Callable[[], None],
    ) -> None:
        self._host, self._assignment, self._context, self._post, self._on_end = host, assignment, context, post, on_end
        self._hold = host.hold(assignment.call.command.spec.get("heartbeatTimeout"))
        about = AboutAttempt(call=assignment.call.number, attempt=context.attempt).wire()
        self._reporter = ChannelReporter(self._report, asyncio.get_running_loop(), saved_version, about)
        context.report_to(self._reporter)
        self.number = context.attempt
        # Whether the code is running, as opposed to waiting for a place or after a RetryLater.
        self.has_place = False
        self._waits: Waits | None = None
        self._ended: Ended | None = None
        self._task = asyncio.create_task(self._run())

    def resend(self) -> None:
        """Posts what an operator that has just connected needs to know."""
        self._reporter.resend()
        if message := self._ended or self._waits:
            self._post(message.wire())

    def stop(self, reason: str) -> None:
        self._context.cancel(reason)
        self._reporter.flush()
        self._task.cancel()
        self._waits = None
        if self._context.spent and not self._ended:
            self._end(self._failed(Error(reason=reason, message="the attempt was stopped")))

    async def _run(self) -> None:
        try:
            while isinstance(outcome := await self._call(), RetryLater):  # noqa: ASYNC110 (the code asked for it)
                await asyncio.sleep(max(outcome.after, _SHORTEST_PAUSE))
        except Exception as error:  # the worker's own, as when it cannot start another thread
            log.error("%s could not be run\n%s", self._title, format_traceback(error))
            outcome = self._failed(Error(message=one_line(f"the worker failed with {describe(error)}")))
        self._end(outcome)
        self._on_end()

    def _end(self, ended: Ended) -> None:
        self._ended = ended.model_copy(update={"spent": spent_text(self._context)})
        self._reporter.flush()
        self._post(self._ended.wire())

    async def _call(self) -> Ended | RetryLater:
        code = self._assignment.code
        work: Work[Ended | RetryLater] = Work(
            partial(code.function, *code.args, **code.kwargs),
            inspect.iscoroutinefunction(code.function),
            self._context,
            self._on_output,
            self._on_error,
            self._assignment.call.variables,
            Watch(self._on_blocked),
        )
        with self._hold:
            await self._host.wait_for_place(self._set_waiting)
            self._set_waiting("")
            self.has_place = True
            try:
                return await self._host.runner.run(work, self._host.handler_loop)
            finally:
                self.has_place = False

    def _report(self, message: Json, *body: bytes) -> None:
        self._hold.on_report()
        self._post(message, *body)

    def _set_waiting(self, text: str) -> None:
        if text or self._waits:
            waits = Waits(call=self._assignment.call.number, attempt=self.number, text=text)
            self._waits = waits if text else None
            self._post(waits.wire())

    def _on_output(self, output: object) -> Ended:
        try:
            value = self._assignment.result_type.encode(output) if self._assignment.result_type else "null"
        except InvalidOutput as invalid:
            problem = one_line(f"its result cannot be stored: {invalid}")
            log.error("%s: %s", self._title, problem)
            return self._failed(Error(reason=Reason.INVALID_OUTPUT, message=problem), permanent=True)
        return Ended(call=self._assignment.call.number, attempt=self.number, value=value)

    def _on_error(self, error: BaseException) -> Ended | RetryLater:
        cause = first_cause(error)
        if isinstance(cause, RetryLater):
            return cause
        is_permanent = isinstance(cause, PermanentError)
        text = one_line((is_permanent and str(cause)) or describe(cause))
        if is_permanent:
            log.warning("%s failed for good: %s", self._title, text)
        else:
            log.error("%s failed\n%s", self._title, format_traceback(error))
        return self._failed(Error(message=text, traceback=stored_traceback(error)), is_permanent)

    def _failed(self, error: Error, permanent: bool = False) -> Ended:
        return Ended(call=self._assignment.call.number, attempt=self.number, error=error, permanent=permanent)

    def _on_blocked(self, where: str) -> None:
        # The step goes on, because failing it would throw away work that may have been paid for.
        problem = (
            f"blocks the worker's event loop at {where}: await an async call there, "
            "or write the step with `def`, so that it runs in a thread"
        )
        self._context.progress(problem)
        log.error("%s %s", self._title, problem)

    @property
    def _title(self) -> str:
        return call_name(f"step {self._assignment.call.command.name}", self._context)
