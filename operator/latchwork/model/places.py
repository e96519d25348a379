"""A run's places in WorkflowQueues: those that it holds, and those that it waits for."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import Unreadable
from latchwork.model.checkpoint.fields import NOTHING, mapping_of, nested, stored


@dataclass(frozen=True, slots=True)
class Place:
    """One place in a queue, for an attempt at an action or for a whole run."""

    queue: str = stored("queue", "")
    # A digest, so that a key of any length costs the same and no state reaches the queue's status.
    key: str = stored("key", "")
    priority: int = stored("priority", 0)
    # The run's version at the arrival orders the arrivals of one instant.
    arrived_at: float = stored("arrived", 0)
    version: int = stored("version", 0)
    # When it was taken, or 0 while it is waited for.
    taken_at: float = stored("taken", 0)
    # The rest is for a whole run. A suspended run stays in the line, and is passed over.
    is_for_run: bool = stored("run", False)
    supersedes: bool = stored("supersedes", False)
    is_suspended: bool = stored("suspended", False)

    @property
    def arrival(self) -> tuple[float, int]:
        return self.arrived_at, self.version


# By the attempt's effect ID, or by `own_place_id`.
Places = Mapping[str, Place]
PLACES_CODEC = mapping_of(nested(Place))


def own_place_id(retries: int) -> str:
    """The ID of the place of the run as a whole. A retry arrives anew."""
    return f"run.{retries}"


def key_digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:16]


def places_in(status: Json) -> Places:
    """Ignores the checkpoint's sum, because a run whose status was edited by hand still holds its place."""
    checkpoint = status.get("checkpoint")
    if isinstance(checkpoint, str) and '"places"' in checkpoint:
        with suppress(ValueError, TypeError, KeyError, AttributeError, Unreadable):
            places: Places = PLACES_CODEC.decode(orjson.loads(checkpoint)["places"])
            return places
    return NOTHING
