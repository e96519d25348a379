"""What the operator has in memory for one object that it is driving."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from latchwork.controller.queue import Priority
from latchwork.engine.seen import Key, Seen
from latchwork.engine.turn import Blocked, Subject
from latchwork.engine.world import News, NotYet


@dataclass(slots=True, eq=False)
class Entry:
    key: Key
    # The newest copy that is known, and the version that the next write is conditional on.
    latest: Seen
    version: int = 0
    subject: Subject | None = None
    # The record as last acted on. It is ahead of what is stored only by progress.
    record: Any = None
    # Tells our own stored status from one that someone else wrote.
    checkpoint: int | None = None
    stored_bytes: int = 0

    news: News | None = None
    answers: dict[Hashable, Any] = field(default_factory=dict)
    question: NotYet | None = None
    lookup: asyncio.Task[None] | None = None
    effects: dict[str, asyncio.Task[None]] = field(default_factory=dict)
    blocked: Blocked | None = None
    reserved: Key | None = None

    # In the queue at this priority; or writing or looking something up, and to be queued at this priority after.
    queued: Priority | None = None
    busy: bool = False
    again: Priority | None = None
    failures: int = 0
    gone: bool = False

    def inbox(self) -> News:
        if self.news is None:
            self.news = News()
        return self.news

    @property
    def idle(self) -> bool:
        return not self.busy and self.queued in (None, Priority.PROGRESS) and not self.failures

    @property
    def priority(self) -> Priority:
        """Members come in thousands. Everything else is what someone is waiting for."""
        return Priority.BULK if self.latest.origin.by and not self.latest.origin.weight else Priority.URGENT
