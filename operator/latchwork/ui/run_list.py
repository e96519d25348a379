"""A line for each run of the namespace, kept up to date by one watch."""

import asyncio
from collections import Counter
from typing import NamedTuple

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.names import WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.client.connection import Connection
from latchwork.kube.watch import SYNCED

PAGE_SIZE = 100


class Row(NamedTuple):
    """One run's line in the list."""

    name: str
    created: str
    phase: str
    step: str
    progress: str
    reason: str
    message: str

    @classmethod
    def of(cls, run: Json) -> "Row":
        metadata, status = run["metadata"], run.get("status", {})
        texts = (status.get(field, "") for field in ("step", "progress", "reason", "message"))
        return cls(metadata["name"], metadata["creationTimestamp"], status.get("phase", Phase.PENDING), *texts)

    def has(self, words: list[str]) -> bool:
        text = f"{self.name} {self.step} {self.reason} {self.message}".casefold()
        return all(word in text for word in words)


class RunList:
    """The rows of all runs in the namespace, and a version that grows with each change."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: dict[str, Row] = {}
        self._changed = asyncio.Event()
        self.loaded = asyncio.Event()
        self.version = 0
        self.trouble = ""

    async def follow(self) -> None:
        """Keeps the rows current. Raises if the first list fails, and shows later trouble on the page."""
        async for change, run in self._connection.watch(WORKFLOWS, on_error=self._show_trouble):
            if change == SYNCED:
                self.trouble = ""
                self.loaded.set()
            elif change == "DELETED":
                self._rows.pop(run["metadata"]["name"], None)
            else:
                self._rows[run["metadata"]["name"]] = Row.of(run)
            self._announce()

    def _show_trouble(self, error: LatchworkError) -> None:
        self.trouble = str(error)
        self._announce()

    def _announce(self) -> None:
        self.version += 1
        self._changed.set()
        self._changed.clear()

    async def wait_for_change(self, seen_version: int, seconds: float) -> None:
        try:
            async with asyncio.timeout(seconds):
                while self.version == seen_version:
                    await self._changed.wait()
        except TimeoutError:
            # Probe the API server, because the watch retries in silence and a stale list must not look current.
            await self._connection.get(WORKFLOWS, "any")

    def page(self, search: str, phase: str, page: int) -> Json:
        """Returns one page of rows, newest first. A page past the end gives the last one."""
        words = search.casefold().split()
        found = [row for row in self._rows.values() if not words or row.has(words)]
        counts = Counter(row.phase for row in found)
        found = sorted((row for row in found if phase in ("", row.phase)), key=lambda row: row.name)
        found.sort(key=lambda row: row.created, reverse=True)
        page = max(0, min(page, (len(found) - 1) // PAGE_SIZE))
        skipped = page * PAGE_SIZE
        return {
            "namespace": self._connection.namespace,
            "phases": {each: counts[each] for each in Phase},
            "total": len(found),
            "page": page,
            "skipped": skipped,
            "rows": [row._asdict() for row in found[skipped : skipped + PAGE_SIZE]],
        }
