"""What `latchwork history` shows: a row for each step, and below it the errors of its attempts."""

from collections.abc import Iterator, Sequence

import orjson
from rich.cells import cell_len

from latchwork.api.times import whole_seconds
from latchwork.cli.options import safe
from latchwork.cli.views.get import duration
from latchwork.model.history.finished_steps import FinishedStep

_HEADINGS = ("RUN", "STEP", "OUTCOME", "STARTED", "DURATION", "ATTEMPTS", "OUTPUT")
_OUTPUT_WIDTH = 60


def show_history(steps: Sequence[FinishedStep], with_runs: bool, if_empty: str) -> None:
    """Prints plain lines, because rich takes seconds for ten thousand rows."""
    if not steps:
        print(safe(if_empty))
        return
    rows = [[safe(cell) for cell in row[not with_runs :]] for row in (_HEADINGS, *map(_row, steps))]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row, step in zip(rows, (None, *steps), strict=True):
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        lines += ["  ".join(padded).rstrip(), *map(safe, _errors(step) if step else ())]
    print("\n".join(lines))


def _row(step: FinishedStep) -> tuple[str, ...]:
    took = duration((step.finished_at - step.started_at).total_seconds())
    output = "(dropped)" if step.output_dropped else "-" if step.output is None else _shortened(step.output)
    return step.run, step.name, step.outcome, whole_seconds(step["startedAt"]), took, str(step.attempts or "-"), output


def _shortened(output: object) -> str:
    text = orjson.dumps(output)[: 5 * _OUTPUT_WIDTH].decode(errors="ignore")
    return text if len(text) <= _OUTPUT_WIDTH else f"{text[: _OUTPUT_WIDTH - 1]}…"


def _errors(step: FinishedStep) -> Iterator[str]:
    earlier = ""
    for error in step.errors:
        attempt = f"attempt {error.attempt}: " if error.attempt else ""
        yield f"    {attempt}{error.reason}: {error.message}"
        if error.traceback_dropped:
            yield "      (its traceback was dropped)"
        elif error.traceback != earlier:
            yield from (f"      {line}".rstrip() for line in error.traceback.splitlines())
        earlier = error.traceback
