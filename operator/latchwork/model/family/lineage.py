"""Who started whom: the names of children, and what they are told about their origin."""

import base64
import hashlib
import re
from dataclasses import dataclass, field, replace

import orjson

from latchwork.api.base import Json
from latchwork.api.limits import MAX_ITEMS
from latchwork.api.names import MAX_NAME

_MAX_PREFIX = MAX_NAME - len(f"-{MAX_ITEMS - 1}")


@dataclass(frozen=True, slots=True)
class Origin:
    """Who started an object. It is kept in an annotation, which unlike an owner reference survives a restore."""

    # The ID of the run or group that made this object.
    by: str = ""
    # The ID of the run whose step caused that.
    parent: str = ""
    depth: int = 0
    # The ancestors whose maxDescendants apply, by ID, and how many descendants this object counts as.
    budgets: dict[str, int] = field(default_factory=dict)
    weight: int = 0
    template: Json | None = None
    # References to the spec fields that were too large for the spec.
    large: dict[str, Json] = field(default_factory=dict)
    # Whether the object was started with `detach`, or by a step of `finally`.
    detached: bool = False
    cleanup: bool = False
    # Of a run that a trigger made: the name of the run whose end caused that.
    upstream: str = ""
    # How many triggered runs have led to this object, counting itself or the one that it descends from.
    chain: int = 0

    @property
    def is_spared(self) -> bool:
        """Whether the object goes on when its ancestors are stopped."""
        return self.detached or self.cleanup

    def annotation(self) -> str:
        return orjson.dumps({name: value for name in self.__slots__ if (value := getattr(self, name))}).decode()

    def of_member(self, group_id: str, template: Json | None) -> "Origin":
        return replace(self, by=group_id, weight=0, template=template, large={})


NO_ORIGIN = Origin()


def derived_name(stem: str, *identity: object, is_one_of_many: bool = False) -> str:
    """Returns a name that is readable, unique to `identity`, and short enough to take a member's number."""
    stem = re.sub("[^a-z0-9]+", "-", stem.lower()).strip("-")
    digest = base64.b32encode(hashlib.sha256(repr(identity).encode()).digest()).decode().lower()
    # Use a longer digest if the stem is cut short, because thousands of runs may then share the stem.
    digest = digest[:7] if len(stem) + 8 <= _MAX_PREFIX and not is_one_of_many else digest[:11]
    return f"{stem[: _MAX_PREFIX - len(digest) - 1].rstrip('-')}-{digest}"


@dataclass(frozen=True, slots=True)
class Roster:
    """The members of a group: their names follow from this before any of them exists."""

    name: str
    id: str
    prefix: str
    size: int

    def member(self, index: int) -> str:
        return f"{self.prefix}-{index:0{len(str(self.size - 1))}d}"

    def members(self) -> list[str]:
        return [self.member(index) for index in range(self.size)]

    def index(self, name: str) -> int | None:
        number = name.rpartition("-")[2]
        return (
            int(number) if number.isdecimal() and int(number) < self.size and self.member(int(number)) == name else None
        )

    def saved(self) -> list[str | int]:
        return [self.name, self.id, self.prefix, self.size]
