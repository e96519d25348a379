"""Serves the user's functions on virtual time, and checks on request that they replay alike."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import date, time
from decimal import Decimal
from uuid import UUID

from pydantic import BaseModel

from latchwork.api.phases import Reason
from latchwork.model.functions.protocol import Raised, Result, Returned
from latchwork.testing.hold import VirtualHold
from latchwork.testing.loop import VirtualLoop
from latchwork.worker.functions import endings
from latchwork.worker.functions.calls import Call
from latchwork.worker.functions.execution import Advance, Execution
from latchwork.worker.functions.host import Host
from latchwork.worker.functions.server import FunctionServer
from latchwork.worker.functions.session import Replayable
from latchwork.worker.worker import Worker

_SCALARS = (str, bytes, int, float, UUID, date, time, Decimal)
_MAX_DEPTH = 32


class _VirtualHost(Host):
    def __init__(self, worker: Worker, real: asyncio.AbstractEventLoop, virtual: VirtualLoop) -> None:
        super().__init__(worker.runner, real)
        self._virtual = virtual

    def hold(self, heartbeat_timeout: str | None = None) -> VirtualHold:
        return VirtualHold(self._virtual, self.handler_loop, heartbeat_timeout)


class SandboxFunctions(FunctionServer):
    """Speaks the protocol on the virtual loop, and runs users' code on the real one."""

    def __init__(
        self, worker: Worker, real: asyncio.AbstractEventLoop, virtual: VirtualLoop, replay_every_step: bool
    ) -> None:
        super().__init__(worker, _VirtualHost(worker, real, virtual))
        self._replay_every_step = replay_every_step

    def _execution(self, make: Callable[[], Execution]) -> Replayable:
        return _Crashing(make) if self._replay_every_step else make()


class _Run:
    """One execution, and what each of its calls looked like when it was made."""

    def __init__(self, execution: Execution, on_interrupted: Callable[[Raised], None]) -> None:
        self.execution, self.calls = execution, dict[int, tuple[str, object]]()
        execution.on_call, execution.on_interrupted = self._note, on_interrupted

    def _note(self, call: Call) -> None:
        command, code = call.command, call.command.code
        given = (command.spec, command.input, command.items, code and (code.args, code.kwargs))
        self.calls[call.number] = command.name, _comparable(given, 0)


class _Crashing:
    """After each result, drops the code and replays it from the log. The two runs must have done the same."""

    def __init__(self, make: Callable[[], Execution]) -> None:
        self.on_interrupted: Callable[[Raised], None] = lambda failure: None
        self._make, self._log = make, list[Result]()
        self._run = self._new_run()

    def _new_run(self) -> _Run:
        return _Run(self._make(), lambda failure: self.on_interrupted(failure))

    @property
    def compensations(self) -> dict[int, tuple[Call, Result | None]]:
        return self._run.execution.compensations

    def close(self) -> None:
        self._run.execution.close()

    def advance(self, results: Sequence[Result]) -> Advance:
        self._log += results
        before, live = self._run, self._run.execution.advance(results)
        before.execution.close()
        self._run = self._new_run()
        replayed = self._run.execution.advance(self._log)
        if difference := _difference(before, live, self._run, replayed):
            advice = "take the time from flow.now(), and anything else that can change from a step's result"
            problem = f"the function is not deterministic: {difference}; {advice}"
            return Advance(ending=endings.failure(problem, Reason.CODE_CHANGED))
        return Advance({number: replayed.calls[number] for number in live.calls}, live.cancelled, live.ending)


def _difference(first: _Run, live: Advance, second: _Run, replayed: Advance) -> str:
    for number in range(1, max(len(first.calls), len(second.calls)) + 1):
        (name, given), (new_name, new_given) = (run.calls.get(number, ("nothing", None)) for run in (first, second))
        if name != new_name:
            return f"call {number} was {name}, and on a replay {new_name}"
        if given != new_given:
            return f"call {number}, {name}, got other arguments on a replay"
    if type(live.ending) is not type(replayed.ending):
        return "it ended differently on a replay"
    if isinstance(live.ending, Returned) and live.ending != replayed.ending:
        return "it returned something else on a replay"
    return ""


def _comparable(value: object, depth: int) -> object:
    """A copy of the data in a value. Any other object, such as a client, counts only by its type."""
    if value is None or isinstance(value, _SCALARS):
        return repr(value)
    if depth < _MAX_DEPTH:
        if isinstance(value, dict | BaseModel):
            return _comparable(list(dict(value).items()), depth)
        if isinstance(value, list | tuple):
            return [_comparable(member, depth + 1) for member in value]
    return type(value).__qualname__
