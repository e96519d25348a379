"""A function's log: how each of its calls ended, in the order in which that was recorded.

It is the log of the function's frame. The keys are positions, from 1.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from latchwork.model.functions.protocol import Error, Result

# What an entry takes beside its texts.
_ENTRY_BYTES = 32


class CallEntry(NamedTuple):
    """One call that has ended. It is stored as a list."""

    call: int
    name: str
    # The call whose result the code had seen last when it made this one, or 0.
    after: int
    # JSON text, or None if the call has an error, which is a reason and a message.
    value: str | None
    error: list[str] | None = None
    # The rosters of the groups that it started, by groupKey.
    groups: Mapping[str, list[Any]] | None = None

    def stored(self) -> list[Any]:
        return list(self if self.error or self.groups else self[:4])

    @property
    def size(self) -> int:
        """What counts towards `maxStateBytes`."""
        return _ENTRY_BYTES + len("".join((self.name, self.value or "", *(self.error or ()))).encode())

    def result(self, is_unproven: bool = False) -> Result:
        error = Error(reason=self.error[0], message=self.error[1]) if self.error else None
        after = self.after if is_unproven else None
        return Result(call=self.call, name=self.name, after=after, value=self.value, error=error)


def entries_of(log: Mapping[str, Any]) -> list[CallEntry]:
    return [CallEntry(*log[str(position)]) for position in range(1, len(log) + 1)]
