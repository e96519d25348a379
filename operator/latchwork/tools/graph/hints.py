"""What to add to "it does not exist": the schedule that once had the run, or the name that was probably meant."""

import re
from collections.abc import Iterable, Mapping

from latchwork.api.base import Json
from latchwork.errors import did_you_mean


def history_hint(name: str, phases: Mapping[str, str], schedules: Iterable[Json]) -> str:
    """Explains the absence of the run of a past tick. `phases` has the namespace's runs by name."""
    for schedule in schedules:
        if name.startswith(f"{schedule['metadata']['name']}-"):
            from latchwork.tools.graph.past_ticks import absence  # Late, since it needs every model.

            if cause := absence(name, phases, schedule):
                return f": {cause}"
    return ""


def spelling_hint(name: str, known: Iterable[str]) -> str:
    """Returns `, did you mean NAME?`, or nothing. A name with other digits is another tick or shard, and not a typo."""
    digits = _digits(name)
    if not digits:
        return did_you_mean(name, known)
    names = list(known)
    if generated := [each for each in names if each.startswith(f"{name}-") and _words(each) != _words(name)]:
        return did_you_mean(name, generated)
    same_number = [each for each in names if _digits(each) == digits]
    return did_you_mean(name, (each for each in same_number if did_you_mean(_words(name), [_words(each)])))


def _digits(name: str) -> str:
    return re.sub(r"\D", "", name)


def _words(name: str) -> str:
    return re.sub(r"[-.]*\d+", "", name)
