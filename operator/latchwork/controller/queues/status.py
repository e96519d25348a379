"""Writes a queue's status: at once when a start waits for it, and otherwise a while after a change."""

from collections.abc import Callable

import orjson

from latchwork.api.base import Json
from latchwork.controller.queues.line import Line
from latchwork.controller.scheduling.queue import Priority, Queue, backoff
from latchwork.controller.scheduling.timers import Timers
from latchwork.kube.api import Api, ApiError
from latchwork.model.snapshot import Snapshot

_DELAY_SECONDS = 1


class StatusWriter:
    """Keeps the status of one WorkflowQueue up to date, with one write at a time."""

    def __init__(self, api: Api, work: Queue, timers: Timers, line: Line, snapshot: Snapshot) -> None:
        self._api, self._work, self._timers, self._line = api, work, timers, line
        self.snapshot, self._version = snapshot, 0
        # What is wrong with the spec, if anything.
        self.problem = ""
        self._stored: Json | None = snapshot.body().get("status")
        self._cancel_write: Callable[[], object] | None = None
        self._is_stale, self._failures = False, 0

    def request(self) -> None:
        if self._cancel_write:
            self._is_stale = True
        elif self._line.uncovered and not self._failures:
            self._begin()
        elif self not in self._timers:
            self._timers.after(self, _DELAY_SECONDS, self._begin)

    def close(self) -> None:
        self._timers.cancel(self)
        if self._cancel_write:
            self._cancel_write()

    def _begin(self) -> None:
        self._timers.cancel(self)
        self._cancel_write = self._work.spawn(self._write()).cancel

    async def _write(self) -> None:
        line, self._is_stale = self._line, False
        checkpoint, gains = line.rates.checkpoint()
        status = self._status(checkpoint)
        try:
            if gains or status != self._stored:
                await self._replace(status)
        except ApiError as error:
            self._cancel_write, self._failures = None, self._failures + 1
            self._timers.after(self, max(backoff(self._failures), error.retry_after), self._begin)
            return
        line.on_stored(gains)
        is_due = self._is_stale or line.rates.has_credit or line.uncovered
        # Credit that was given up may have made room for another key.
        line.serve()
        self._cancel_write, self._failures = None, 0
        if is_due or line.uncovered or self._status(checkpoint) != status:
            self.request()

    def _status(self, checkpoint: str) -> Json:
        line = self._line
        if self.problem:
            # The use of the rates stays as it is stored, for an operator that can read the spec.
            checkpoint = self.snapshot.body().get("status", {}).get("checkpoint", "")
        texts = {"message": self.problem or line.describe(), "checkpoint": checkpoint}
        counts = {"active": len(line.holders), "waiting": len(line.waiters)}
        return counts | {"observedGeneration": self.snapshot.generation} | {k: v for k, v in texts.items() if v}

    async def _replace(self, status: Json) -> None:
        """The version keeps a write that lands late from replacing a newer one."""
        key, uid, self._stored = self.snapshot.key, self.snapshot.uid, None

        async def request() -> None:
            version = max(self._version, self.snapshot.version)
            try:
                self._version = await self._api.replace_status(key, uid, version, orjson.dumps(status))
            except ApiError as error:
                if error.outdated and (body := await self._api.get(key, metadata_only=True)):
                    self._version = int(body["metadata"]["resourceVersion"])
                raise

        await self._work.run(key.namespace, Priority.URGENT, request)
        self._stored = status
