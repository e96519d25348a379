"""Evaluates expressions for the engine: the provably cheap at once, the rest in child processes with hard limits."""

import asyncio
import hashlib
import os
import signal
import sys
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.engine.cluster_view import NeedsLookup
from latchwork.expressions import cel, evaluator
from latchwork.expressions.outlines import assemble
from latchwork.model.values import encode

CPU_SECONDS, MEMORY_BYTES = 3, 512 * 2**20
# Each expression gets a short try first, so that ordinary ones never queue behind a whole runaway.
_QUICK_CPU_SECONDS, _QUICK_MEMORY_BYTES, _QUICK_INPUT_BYTES = 0.05, 256 * 2**20, 2**20
_MAX_HELD_BYTES = 2 * MAX_STATE_BYTES


@dataclass(slots=True)
class _Answer:
    reply: Json
    size: int = 0

    def open(self) -> Any:
        if "absent" in self.reply:
            raise cel.AbsentField(*self.reply["absent"])
        if "failure" in self.reply:
            raise StepFailure(*self.reply["failure"])
        return self.reply["value"]


class Expressions:
    def __init__(self) -> None:
        self._quick = _Lane(_QUICK_CPU_SECONDS, _QUICK_MEMORY_BYTES)
        self._slow = _Lane(CPU_SECONDS, MEMORY_BYTES)

    def evaluate(self, source: str, variables: Json, namespace: str, answers: dict[Hashable, Any]) -> Any:
        found = cel.outline(source).narrow(variables)
        # State is never changed in place, so the same objects need not be encoded again for a repeated call.
        identity = (source, *((path, id(value)) for path, value in found.items()))
        if identity in answers:
            key, size, _ = answers[identity]
        else:
            encoded = encode(assemble(found))
            if cel.is_cheap(source, len(encoded)):
                return cel.evaluate(source, encoded)
            key, size = (source, hashlib.sha256(encoded).digest()), len(encoded)
            # Holding `found` keeps its ids from being reused.
            answers[identity] = key, size, found
        if key in answers:
            return answers[key].open()

        async def fetch() -> None:
            reply = b""
            for lane in (self._quick, self._slow) if size <= _QUICK_INPUT_BYTES else (self._slow,):
                reply = reply or await lane.ask(namespace, source, assemble(found))
            held = sum(answer.size for answer in answers.values() if isinstance(answer, _Answer))
            if not reply:
                answers[key] = _refusal(f"it is over the limit of {CPU_SECONDS} s of CPU or {MEMORY_BYTES >> 20} MiB")
            elif held + len(reply) > _MAX_HELD_BYTES:
                answers[key] = _refusal(f"the step's results are over the limit maxStateBytes of {MAX_STATE_BYTES}")
            else:
                answers[key] = _Answer(orjson.loads(reply), len(reply))

        raise NeedsLookup(fetch)

    async def close(self) -> None:
        await asyncio.gather(self._quick.close(), self._slow.close())


def _refusal(cause: str) -> _Answer:
    failure = cel.failure(cause)
    return _Answer({"failure": [failure.reason, failure.message]})


class _Turns:
    """A lock that goes round the namespaces, and within each round the different sources."""

    def __init__(self) -> None:
        self._waiting: dict[str, dict[str, deque[asyncio.Future[None]]]] = {}
        self._taken = False

    @asynccontextmanager
    async def take(self, namespace: str, source: str) -> AsyncIterator[None]:
        context = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(namespace, {}).setdefault(source, deque()).append(context)
        if not self._taken:
            self._pass_on()
        try:
            await context
            yield
        finally:
            if not context.cancelled():
                self._pass_on()

    def _pass_on(self) -> None:
        self._taken = False
        while self._waiting and not self._taken:
            sources = self._waiting.pop(namespace := next(iter(self._waiting)))
            turns = sources.pop(source := next(iter(sources)))
            context = turns.popleft()
            if turns:
                sources[source] = turns
            if sources:
                self._waiting[namespace] = sources
            if not context.cancelled():
                self._taken = True
                context.set_result(None)


class _Lane:
    """One child process, started when first needed, that evaluates one expression at a time."""

    def __init__(self, cpu_seconds: float, memory_bytes: int) -> None:
        self._command = (sys.executable, "-P", "-m", evaluator.__name__, str(cpu_seconds), str(memory_bytes))
        self._turns = _Turns()
        self._child: asyncio.subprocess.Process | None = None

    async def ask(self, namespace: str, source: str, variables: Json) -> bytes:
        async with self._turns.take(namespace, source):
            request = source.encode(), encode(variables)
            try:
                return await self._exchange(*request)
            except (ConnectionError, asyncio.IncompleteReadError):
                # Only forks evaluate, so the child's death is not this expression's fault.
                return await self._exchange(*request)

    async def _exchange(self, source: bytes, variables: bytes) -> bytes:
        if self._child is None or self._child.returncode is not None:
            self._child = await asyncio.create_subprocess_exec(
                *self._command,
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.DEVNULL,
                env={"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                start_new_session=True,
            )
        requests, replies = self._child.stdin, self._child.stdout
        assert requests is not None and replies is not None
        try:
            requests.write(evaluator.REQUEST.pack(len(source), len(variables)) + source + variables)
            await requests.drain()
            (length,) = evaluator.REPLY.unpack(await replies.readexactly(evaluator.REPLY.size))
            return await replies.readexactly(length)
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        child, self._child = self._child, None
        if child is not None and child.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            await child.wait()
