"""Reads the tail of a job's log, which the run's history keeps after the pod is gone."""

import asyncio
from contextlib import suppress

from latchwork.api.jobs import MAX_LOG_TAIL_BYTES
from latchwork.controller.job_outcomes import container_states, has_started
from latchwork.engine.seen import Seen
from latchwork.kube.api import Api, ApiError

_LINES, _TIMEOUT_SECONDS, _CONCURRENT_READS = 40, 3, 16


class LogTails:
    """Reads bypass the work queue, so that a node that does not answer holds none of the queue's places."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._reads = asyncio.Semaphore(_CONCURRENT_READS)

    async def read(self, pod: Seen, main: str) -> str:
        """The log of `main`, or of the init container that held it up. Empty if the log cannot be read in time."""
        body = pod.body()
        started = [name for name in container_states(body) if has_started(body, name)]
        if started:
            with suppress(ApiError, TimeoutError):
                async with asyncio.timeout(_TIMEOUT_SECONDS), self._reads:
                    return tail_of(await self._api.log_tail(pod.key, main if main in started else started[-1], _LINES))
        return ""


def tail_of(log: bytes) -> str:
    """The last whole lines that fit the limit, or the end of the last line if that alone is too long."""
    # Replacing invalid bytes can lengthen the text, so the limit is applied afterwards.
    text = log.rstrip()[-2 * MAX_LOG_TAIL_BYTES :].decode(errors="replace").encode()
    if len(text) > MAX_LOG_TAIL_BYTES:
        text = text[-MAX_LOG_TAIL_BYTES - 1 :].partition(b"\n")[2] or text[-MAX_LOG_TAIL_BYTES:]
    return text.decode(errors="ignore")
