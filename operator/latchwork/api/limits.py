"""The limits that keep one run from harming the others."""

from pydantic import Field

from latchwork.api.base import Model

MAX_STATE_BYTES = 16 * 2**20
MAX_INLINE_BYTES = 256 * 2**10
MAX_ITEMS = 10_000
MAX_TRANSITIONS = 10_000
MAX_DESCENDANTS = 50_000
MAX_GENERATIONS = 16
MAX_NESTING = 64
MAX_STEPS = 256
MAX_BLOCKS = 32
# How many steps one run may have under way at a time, those of blocks and of their items included.
MAX_OPEN_STEPS = 1024


class Limits(Model):
    max_state_bytes: int = Field(default=MAX_STATE_BYTES, ge=1, le=MAX_STATE_BYTES)
    """The size of the state as compact JSON."""
    max_items: int = Field(default=MAX_ITEMS, ge=0, le=MAX_ITEMS)
    """Items in one fan-out or group, and dependencies in one wait."""
    max_transitions: int = Field(default=MAX_TRANSITIONS, ge=1, le=MAX_TRANSITIONS)
    """Finished steps in the run, counting every round of a loop."""
    max_descendants: int = Field(default=MAX_DESCENDANTS, ge=0, le=MAX_DESCENDANTS)
    """Runs that this one starts, that those start, and so on."""
