"""The child process that evaluates expressions: `python -m latchwork.expressions.evaluator CPU_SECONDS BYTES`.

The process forks for each expression, so that killing an evaluation costs no new start-up and frees all of its memory.
It exits when its standard input closes, which happens however the operator ends. An empty reply means that the fork hit
a limit.
"""

import os
import resource
import select
import signal
import struct
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import orjson

from latchwork.api.failures import StepFailure
from latchwork.expressions import cel

# The headers: a request gives the lengths of the source and the variables, and a reply gives its own length.
REQUEST, REPLY = struct.Struct("!II"), struct.Struct("!I")
_NICENESS = 10
# A wall-clock limit for a fork that uses no CPU. The main limit is CPU time, so that load does not change a result.
_STUCK_SECONDS = 60


def serve(cpu_seconds: float, memory_bytes: int) -> None:
    os.nice(_NICENESS)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # If the container runs out of memory, the kernel should pick an expression and not the operator.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    cel.evaluate("[1].map(x, x)", b"{}")
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    while header := requests.read(REQUEST.size):
        source, variables = map(requests.read, REQUEST.unpack(header))
        reading, writing = os.pipe()
        if (fork := os.fork()) == 0:
            _answer(source.decode(), variables, writing, cpu_seconds, memory_bytes)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            if pipe not in select.select([pipe, requests], [], [], _STUCK_SECONDS)[0]:
                os.kill(fork, signal.SIGKILL)
            reply = pipe.read()
        if os.waitpid(fork, 0)[1] != 0:
            reply = b""
        replies.write(REPLY.pack(len(reply)) + reply)
        replies.flush()


def _answer(source: str, variables: bytes, pipe: int, cpu_seconds: float, memory_bytes: int) -> NoReturn:
    try:
        # macOS refuses this limit.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (memory_bytes, memory_bytes))
        # With no handler, the kernel ends the process even in the middle of native code.
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        try:
            reply = {"value": cel.evaluate(source, variables)}
        except cel.AbsentField as absent:
            reply = {"absent": [absent.message, absent.field, absent.variable]}
        except StepFailure as failure:
            reply = {"failure": [failure.reason, failure.message]}
        with os.fdopen(pipe, "wb") as out:
            out.write(orjson.dumps(reply))
        os._exit(0)
    finally:
        os._exit(1)


if __name__ == "__main__":
    serve(float(sys.argv[1]), int(sys.argv[2]))
