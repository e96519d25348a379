"""Durations and instants as manifests write them. The code works in seconds."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated

from pydantic import Field

_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}
_TERM = r"([0-9]+(?:\.[0-9]+)?)(ms|s|m|h|d)"
_MAX_LENGTH = 32
_LAST_INSTANT = datetime(9999, 1, 1, tzinfo=UTC).timestamp()

DURATION_PATTERN = f"^({_TERM})+$"
Duration = Annotated[str, Field(pattern=DURATION_PATTERN, max_length=_MAX_LENGTH)]


@lru_cache(maxsize=1024)
def seconds(duration: str) -> float:
    if len(duration) > _MAX_LENGTH or not re.fullmatch(f"({_TERM})+", duration):
        raise ValueError(f"{duration!r} is no duration: write it like 500ms, 90s, 1h30m or 7d")
    return sum(float(amount) * _UNITS[unit] for amount, unit in re.findall(_TERM, duration))


@lru_cache(maxsize=1024)
def timestamp(instant: float) -> str:
    """RFC 3339 to the microsecond. Of one width, so that timestamps sort as text."""
    return datetime.fromtimestamp(min(instant, _LAST_INSTANT), UTC).isoformat(timespec="microseconds")[:-6] + "Z"


def whole_seconds(stamp: str) -> str:
    return stamp[:19] + "Z"


def instant(stamp: str) -> float:
    return datetime.fromisoformat(stamp).timestamp()
