"""One time that a run turned final, and the marks by which triggers note that they have dealt with it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from latchwork.api.base import Json
from latchwork.api.names import HANDLED_PREFIX
from latchwork.model.family.lineage import derived_name

_NOBODY: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Ending:
    """A run's stored end. It lasts until the operator has stored a retry, and the next end is another ending."""

    run_id: str
    # How many retries came before it.
    round: int
    phase: str
    finished_at: str
    template_name: str
    # The names of the triggers whose mark the run has.
    marked_by: frozenset[str]
    # The run's version and labels when the ending was first seen.
    version: int
    labels: Mapping[str, str]
    # Whether the run was seen unfinished before. If not, it may have been edited between its end and `version`.
    is_witnessed: bool = False
    # Like `marked_by`, with the marks that have since been removed.
    ever_marked_by: frozenset[str] = _NOBODY

    def after(self, earlier: "Ending | None") -> "Ending":
        """This ending, with what is known from the previous version of a readable run."""
        if earlier is None or earlier.round != self.round:
            return replace(self, is_witnessed=True)
        ever_marked_by = (earlier.ever_marked_by | earlier.marked_by) - self.marked_by
        return replace(earlier, marked_by=self.marked_by, ever_marked_by=ever_marked_by or _NOBODY)

    def mark(self, trigger: str) -> Json:
        """The annotation that says that the trigger has dealt with this ending."""
        return {HANDLED_PREFIX + trigger: _mark_text(self.run_id, self.round)}

    def triggered_name(self, trigger: str) -> str:
        """The name of the run that the trigger makes for this ending. Part of the stored format."""
        return derived_name(trigger, trigger, self.run_id, self.round, is_one_of_many=True)


def triggers_marked(annotations: Mapping[str, str], run_id: str, round: int) -> frozenset[str]:
    text = _mark_text(run_id, round)
    names = [name for name, value in annotations.items() if value == text and name.startswith(HANDLED_PREFIX)]
    return frozenset(name.removeprefix(HANDLED_PREFIX) for name in names) if names else _NOBODY


def _mark_text(run_id: str, round: int) -> str:
    # With the ID, a mark means nothing on a copy of the run's manifest.
    return f"{run_id} {round}"
