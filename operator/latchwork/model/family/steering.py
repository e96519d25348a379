"""How a run steers what it started: by requests in the annotations of its children. It never edits their specs.

A request names the round that it is meant for, which is the number of retries that its target has had. So a patch that
lands late, or an annotation that stays behind, does nothing in a later round.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, TypeVar

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import Unreadable, one_line
from latchwork.api.names import CANCEL_MEMBERS_PREFIX, MET_ANNOTATION, RETRY_ANNOTATION, STOP_ANNOTATION
from latchwork.model.checkpoint.fields import NOTHING, Codec, decode_fields, encode_fields, mapping_of, nested, stored
from latchwork.model.reports import CancelReason

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Stop:
    """A request to end as Cancelled, in a way that a retry of the sender can take back."""

    by: str = stored("by", "")
    why: str = stored("why", "")
    at: float = stored("at", 0)
    round: int = stored("round", 0)
    # For a group: the index ranges of the members to stop, or nothing for the whole group.
    members: str = stored("members", "")
    # What the calls that it cancels are told.
    reason: str = stored("reason", CancelReason.CANCELLED, Codec(str, str))

    def __str__(self) -> str:
        return one_line(f"stopped by {self.by}: {self.why}") if self.by else "stopped"


@dataclass(frozen=True, slots=True)
class Retry:
    """A request to come back, for a run or for a group's members that had failed or been stopped by the time `at`."""

    at: float = stored("at", 0)
    round: int = stored("round", 0)
    # For a group: the frame that waits, and the index ranges of the members that it waits for.
    seq: int = stored("seq", 0)
    members: str = stored("members", "")

    def is_same(self, other: "Retry | None") -> bool:
        return other is not None and (self.at, self.seq) == (other.at, other.seq)


STOP_CODEC, RETRY_CODEC = nested(Stop), nested(Retry)


@dataclass(frozen=True, slots=True)
class Steering:
    """What has been asked of a run or group, and what its checkpoint says of stops and retries."""

    # From its annotations, for whichever round.
    stop_requests: tuple[Stop, ...] = ()
    retry_request: Retry | None = None
    is_met: bool = False

    # Its round, counting a retry that has been asked for and is not stored yet.
    round: int = 0
    has_pending_retry: bool = False
    # When a person last retried it, if that began this round. No earlier stop of its maker applies to it.
    own_retry_at: float = 0
    # The stop that it has obeyed in this round, and the last request to retry that it has.
    stopped: Stop | None = None
    retried_for: Retry | None = None
    # Of a run: whether its maker's retry can bring it back, and whether its steps are over.
    can_resume: bool = False
    is_ending: bool = False
    # Of a run: the stop that applies to all its children, and those that apply to one, by name.
    stops_children: Stop | None = None
    abandoned: Mapping[str, Stop] = field(default_factory=lambda: NOTHING)
    # Of a group: when it last gave up on members that it had not created.
    skipped_at: float = 0

    def stops_in(self, round: int) -> list[Stop]:
        return [stop for stop in self.stop_requests if stop.round == round]

    def retry_in(self, round: int) -> Retry | None:
        return self.retry_request if self.retry_request and self.retry_request.round == round else None

    @property
    def is_asked_to_stop(self) -> bool:
        return any(not stop.members for stop in self.stops_in(self.round))


NO_STEERING = Steering()
_CHECKPOINT_FIELDS = frozenset({"retries", "stopped", "resume", "section", "stopping", "abandoned", "skipped_at"})


def read_steering(annotations: Mapping[str, str], checkpoint: Json) -> Steering:
    """Anyone who may patch the object can write its annotations, so a damaged request is ignored."""
    stops = tuple(filter(None, (_stop_in(name, text) for name, text in annotations.items())))
    retry = _parse(Retry, annotations[RETRY_ANNOTATION]) if RETRY_ANNOTATION in annotations else None
    if not (stops or retry or MET_ANNOTATION in annotations) and _CHECKPOINT_FIELDS.isdisjoint(checkpoint):
        return NO_STEERING
    return Steering(
        stops,
        retry,
        MET_ANNOTATION in annotations,
        round=int(checkpoint.get("retries", 0)),
        own_retry_at=0 if "retried_for" in checkpoint else float(checkpoint.get("retried_at", 0)),
        stopped=STOP_CODEC.decode(checkpoint["stopped"]) if "stopped" in checkpoint else None,
        retried_for=RETRY_CODEC.decode(checkpoint["retried_for"]) if "retried_for" in checkpoint else None,
        can_resume="resume" in checkpoint and "outcome" not in checkpoint["resume"],
        is_ending="section" in checkpoint,
        stops_children=STOP_CODEC.decode(checkpoint["stopping"]) if "stopping" in checkpoint else None,
        abandoned=mapping_of(STOP_CODEC).decode(checkpoint.get("abandoned", {})),
        skipped_at=float(checkpoint.get("skipped_at", 0)),
    )


def with_pending_retry(steering: Steering, is_own: bool) -> Steering:
    pending = replace(steering, round=steering.round + 1, has_pending_retry=True, own_retry_at=inf if is_own else 0)
    return replace(pending, stopped=None, is_ending=False)


def _stop_in(name: str, text: str) -> Stop | None:
    if name.startswith(CANCEL_MEMBERS_PREFIX):
        # Format 1 wrote only the ranges.
        return Stop(members=text) if text else None
    return _parse(Stop, text) if name.startswith(STOP_ANNOTATION) else None


def _parse(kind: type[T], text: str) -> T | None:
    with suppress(ValueError, AttributeError, Unreadable):
        return kind(**decode_fields(kind, orjson.loads(text)))
    return None


def stop_annotation(stop: Stop, seq: int = 0) -> Json:
    """A stop for some members has an annotation of its own for each frame, so that none replaces another."""
    return {f"{STOP_ANNOTATION}-{seq}" if stop.members else STOP_ANNOTATION: _text(stop)}


def retry_annotation(retry: Retry) -> Json:
    return {RETRY_ANNOTATION: _text(retry)}


def _text(request: Any) -> str:
    return orjson.dumps(encode_fields(request)).decode()
