"""What the controller needs from a store. `cluster.py` implements it with WorkflowChunks."""

from collections.abc import AsyncIterator
from enum import Enum, auto
from typing import Protocol

from latchwork.api.base import Json
from latchwork.model.checkpoint.log import Archive, Log
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Value


class Placement(Enum):
    """How much of a value or a log may stay in the status."""

    # What is large goes outside, and a quota that refuses it fails the step.
    BY_SIZE = auto()
    # The same, but what a quota refuses stays inline. For a run that has failed already, and must still be stored.
    BEST_EFFORT = auto()
    # The status was too large for the API server.
    ALL_OUTSIDE = auto()

    def needs_chunks(self, is_large: bool) -> bool:
        return self is Placement.ALL_OUTSIDE or (is_large and self is Placement.BY_SIZE)


class Store(Protocol):
    """Keeps what does not belong in a status. Nothing above it knows where.

    `version` is the version of the owner that the coming status write is conditional on. A method raises StepFailure
    for what will never work, such as a missing chunk, and ApiError for what may work later.
    """

    async def offload(self, owner: Snapshot, version: int, value: Value, placement: Placement) -> Value:
        """The same value, with whatever may not stay in the status stored outside."""

    async def load(self, namespace: str, value: Value) -> None:
        """Reads the parts of a value into it."""

    async def flush(self, owner: Snapshot, version: int, name: str, log: Log, placement: Placement) -> Log:
        """Readies a log for a status write, which makes its tail durable.

        The store decides how much of the history's two logs it retains, and never fails a step for their sake.
        """

    def extension_name(self, owner: Snapshot, version: int) -> str:
        """A name for the coming status to give, under which changes can be stored until the next status write."""

    async def extend(self, owner: Snapshot, name: str, position: int, change: Json) -> bool:
        """Makes a change durable, unless that position is taken. False means that the status must be written."""

    async def read_extension(self, namespace: str, name: str) -> list[Json]:
        """The changes stored under a name, oldest first."""

    def read_pages(self, namespace: str, log: Log) -> AsyncIterator[Json]:
        """All of a log's entries, a bounded part at a time and oldest part first. Nothing is kept in the log."""

    async def read_archive(self, namespace: str, archive: Archive) -> None:
        """Reads the archived entries of a log into it."""
