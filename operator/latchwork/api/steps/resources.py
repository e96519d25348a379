"""Waiting on an object of any other kind."""

from typing import Annotated

from pydantic import Field

from latchwork.api.base import Expression, Expressions, Model, StatePath, exactly_one
from latchwork.api.names import OBJECT_NAME_PATTERN


class WaitForResource(Model):
    rules = (exactly_one("name", "nameFrom"),)

    api_version: str
    """Such as batch/v1. The operator must have the kind in its --watch list."""
    kind: str
    """Such as Job."""
    name: Annotated[str, Field(pattern=OBJECT_NAME_PATTERN)] | None = None
    """The object to wait for, in this namespace."""
    name_from: StatePath | None = None
    """The state key or dotted path that holds its name."""
    until: Expression
    """A CEL expression over object and state. Once it is true, the run goes on."""
    fail_when: Expression | None = None
    """A CEL expression over object and state. Once it is true, the step fails."""
    compute: Expressions | None = None
    """Merges the values of CEL expressions over object and state."""
