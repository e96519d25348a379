"""Reads the tail of a job's log, which the run's history keeps after the pod is gone."""

import asyncio
from contextlib import suppress

from latchwork.api.base import Json
from latchwork.api.steps.jobs import MAX_LOG_TAIL_BYTES
from latchwork.controller.jobs.outcomes import container_states
from latchwork.kube.api import Api, ApiError
from latchwork.model.snapshot import Snapshot

_LINES, _TIMEOUT_SECONDS, _CONCURRENT_READS = 40, 3, 16


class LogTails:
    """Reads the tails of pods' logs. Reads bypass the work queue, so that an unresponsive node cannot block it."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._reads = asyncio.Semaphore(_CONCURRENT_READS)

    async def read(self, pod: Snapshot, main: str) -> str:
        """Returns the tail of the pod's log, or an empty string if the log cannot be read in time."""
        if container := container_to_read(pod.body(), main):
            with suppress(ApiError, TimeoutError):
                async with asyncio.timeout(_TIMEOUT_SECONDS), self._reads:
                    return tail_of(await self._api.log_tail(pod.key, container, _LINES))
        return ""


def container_to_read(pod: Json, main: str) -> str | None:
    """Returns `main` once that container has started, or else the init container that delays it, if any."""
    states = container_states(pod)
    started = [name for name, state in states.items() if state.keys() & {"running", "terminated"}]
    if main in started:
        return main
    is_held_up = states.get(main, {}).get("waiting", {}).get("reason") == "PodInitializing"
    return started[-1] if started and is_held_up else None


def tail_of(log: bytes) -> str:
    """The last whole lines that fit the limit, or the end of the last line if that alone is too long."""
    # Replacing invalid bytes can lengthen the text, so the limit is applied afterwards.
    text = log.rstrip()[-2 * MAX_LOG_TAIL_BYTES :].decode(errors="replace").encode()
    if len(text) > MAX_LOG_TAIL_BYTES:
        text = text[-MAX_LOG_TAIL_BYTES - 1 :].partition(b"\n")[2] or text[-MAX_LOG_TAIL_BYTES:]
    return text.decode(errors="ignore")
