"""What a worker has said about a function, as the engine gets it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from latchwork.engine.effects import Note, Outcome, Stage, Succeeded
from latchwork.model.functions.protocol import Call, Raised


@dataclass(frozen=True, slots=True)
class News(Note):
    """The note of a function's execution. It repeats each item until a stored decision has taken that item in."""

    text: str = ""
    stage: Stage = Stage.RUNNING
    # Rises with each note. A decision that has taken in all that it can returns it in `Execution.taken`.
    serial: int = 0
    # In the order of their numbers, each with the time at which it came.
    calls: Sequence[tuple[Call, float]] = ()
    cancelled: frozenset[int] = frozenset()
    # By call: the latest attempt that has ended, and how.
    ended: Mapping[int, tuple[int, Outcome]] = field(default_factory=dict)
    # How many results the code had seen when it came to rest, unless it has gone on since.
    idle_after: int | None = None
    end: Succeeded | Raised | None = None

    @property
    def has_raised(self) -> bool:
        return isinstance(self.end, Raised)

    def outcome_of(self, call: int, attempt: int) -> Outcome | None:
        number, outcome = self.ended.get(call, (0, None))
        return outcome if number == attempt else None


NO_NEWS = News()
