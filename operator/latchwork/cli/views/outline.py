"""The steps of one run as lines of text, with a bracket around those that can be under way side by side."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from latchwork.model.views.outline import OutlineStep
from latchwork.tools.graph.phrases import counts_text


def bracketed(steps: Sequence[OutlineStep]) -> Iterator[tuple[OutlineStep, str, str]]:
    """Yields each step after all that it needs, with what to put before its line and before the lines inside it."""
    for _, same_depth in groupby(sorted(steps, key=lambda step: step.depth), lambda step: step.depth):
        *others, last = same_depth
        for position, step in enumerate(others):
            yield step, "├ " if position else "┌ ", "│   "
        yield (last, "└ ", "    ") if others else (last, "", "  ")


def and_more(counts: dict[str, int]) -> str:
    return f"and {sum(counts.values()):,} more: {counts_text(counts)}"
