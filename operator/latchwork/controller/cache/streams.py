"""The state of each list and watch, and the order in which its events reach the cache."""

import logging
import time
from collections import OrderedDict
from dataclasses import dataclass, field

from latchwork.api.base import Json
from latchwork.api.names import API_VERSION
from latchwork.controller.cache.objects import Cache
from latchwork.model.snapshot import Snapshot, parse_snapshot

logger = logging.getLogger(__name__)
# The API server sends a bookmark about once a minute on a watch with no events.
_SILENT_SECONDS = 180


class Unwatchable(Exception):
    """The API server does not serve a kind in a way that can be watched. The text follows the kind's name."""


@dataclass(frozen=True)
class Watched:
    """A kind to watch, and how."""

    # One of Latchwork's plurals, or written like `batch/v1/jobs`.
    kind: str
    # Whether events about different objects must reach the cache in the order of the stream.
    ordered: bool = False
    metadata_only: bool = False
    label: str | None = None

    @property
    def group_version_plural(self) -> tuple[str, str, str]:
        api_version, _, plural = self.kind.rpartition("/")
        group, _, version = (api_version or API_VERSION).rpartition("/")
        return group, version, plural


@dataclass(eq=False)
class Stream:
    """The list and watch of one kind, in one namespace or in all."""

    watched: Watched
    namespace: str | None
    cache: Cache
    listed: bool = False
    # When the stream last made progress, on the monotonic clock.
    heard_at: float = field(default_factory=time.monotonic)
    is_reachable: bool = True
    # Why this kind is not being watched, apart from an outage. An accepted watch clears it, and a list does not.
    trouble: str | None = None
    is_watch_refused: bool = False
    # The events that the cache has yet to get, in stream order. Each is None until kopf's handler delivers it.
    _pending: OrderedDict[tuple[str, ...], Json | None] = field(default_factory=OrderedDict)

    def __str__(self) -> str:
        return self.watched.kind + (f" in the namespace {self.namespace}" if self.namespace else "")

    @property
    def is_silent(self) -> bool:
        return time.monotonic() - self.heard_at > _SILENT_SECONDS

    @property
    def is_current(self) -> bool:
        return self.listed and self.is_reachable and not self.trouble and not self.is_silent

    @property
    def lists_metadata_only(self) -> bool:
        return self.watched.metadata_only

    def note_progress(self) -> None:
        """Records that the stream is alive. A stream that an undelivered event blocks still counts as silent."""
        if not self._pending:
            self.heard_at = time.monotonic()

    def set_trouble(self, trouble: str | None, is_watch_refused: bool = False) -> None:
        if trouble and trouble != self.trouble:
            logger.warning("%s %s; trying again, with back-off", self, trouble)
        elif self.trouble and not trouble:
            logger.info("watching %s", self)
        self.trouble, self.is_watch_refused = trouble, is_watch_refused

    def on_discovered(self, kind_name: str) -> None:
        """Called before each list, with the name that objects of this kind have in their `kind` field."""

    def record(self, body: Json) -> Snapshot:
        return parse_snapshot(self.watched.kind, body, keep_body=not self.watched.metadata_only)

    def replace(self, listed: list[Snapshot]) -> None:
        """Gives the cache a whole list, which supersedes all earlier events."""
        self._pending.clear()
        self._replace(listed)
        self.listed = True

    def expect(self, event: Json) -> None:
        """Records an event's position in the stream, before kopf hands the event to a per-object task."""
        if self.watched.ordered:
            self._pending.setdefault(_identity(event))

    def deliver(self, event: Json) -> None:
        """Applies an event from kopf's handler, as soon as every event before it has been applied."""
        self._pending[_identity(event)] = event
        while self._pending and (first := next(iter(self._pending.values()))):
            self._pending.popitem(last=False)
            self.heard_at = time.monotonic()
            try:
                self._apply(first)
            except Exception:
                # Log the error and go on, so that later events are not blocked forever.
                meta = first["object"]["metadata"]
                name = f"{meta.get('namespace')}/{meta.get('name')}"
                logger.exception("handling an event of %s %s failed", self.watched.kind, name)

    def _replace(self, listed: list[Snapshot]) -> None:
        self.cache.replace(self.watched.kind, self.namespace, listed)

    def _apply(self, event: Json) -> None:
        (self.cache.remove if event["type"] == "DELETED" else self.cache.put)(self.record(event["object"]))


def _identity(event: Json) -> tuple[str, ...]:
    meta = event["object"]["metadata"]
    return event["type"], meta["uid"], meta["resourceVersion"]
