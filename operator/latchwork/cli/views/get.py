"""What `latchwork get` shows."""

import time
from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, Unreadable
from latchwork.api.names import WORKFLOWS
from latchwork.api.phases import FINAL, Phase
from latchwork.api.status import MAX_HISTORY
from latchwork.api.times import instant, timestamp, whole_seconds
from latchwork.cli.options import console, phase_style, safe
from latchwork.model.checkpoint.frame import STEPS
from latchwork.model.checkpoint.status import read_run
from latchwork.model.plan import plan_of
from latchwork.model.snapshot import parse_snapshot

Row = tuple[str, ...]


def show_run(run: Json) -> None:
    status, now = run.get("status", {}), time.time()
    phase, template = status.get("phase", Phase.PENDING), status.get("template")
    started, finished = status.get("startedAt"), status.get("finishedAt")
    facts = {
        "Name": run["metadata"]["name"],
        "Namespace": run["metadata"]["namespace"],
        "Template": f"{template['name']} (generation {template['generation']})" if template else "",
        "Phase": phase,
        "Reason": status.get("reason") != phase and status.get("reason"),
        "Progress": status.get("progress"),
        "Message": status.get("message"),
        "Started": started and whole_seconds(started),
        "Duration": started and _duration((instant(finished) if finished else now) - instant(started)),
    }
    _print_rows([(f"{label}:", value) for label, value in facts.items() if value])
    if steps := [*map(_finished_step, status.get("history", ())), *_steps_to_come(run, now)]:
        print()
        _print_rows([("STEP", "OUTCOME", "STARTED", "DURATION", "ATTEMPTS"), *steps])
    if len(status.get("history", ())) == MAX_HISTORY:
        print(f"\nOnly the latest {MAX_HISTORY} finished steps are kept.")


def _finished_step(entry: Json) -> Row:
    took = _duration(instant(entry["finishedAt"]) - instant(entry["startedAt"]))
    return entry["step"], entry["outcome"], whole_seconds(entry["startedAt"]), took, str(entry.get("attempts", "-"))


def _steps_to_come(run: Json, now: float) -> Iterator[Row]:
    try:
        record = read_run(parse_snapshot(WORKFLOWS, run, keep_body=False), run.get("status", {}))
        if record.phase in FINAL:
            return
        for frame in record.frames:
            began = whole_seconds(timestamp(frame.started_at))
            yield record.step, record.phase, began, _duration(now - frame.started_at), str(frame.summary.attempt or "-")
        if "steps" in run["spec"] and record.section == STEPS:
            for step in plan_of(run["spec"]).steps[record.index + bool(record.frames) :]:
                yield step.label, Phase.PENDING, "-", "-", "-"
    except (Unreadable, StepFailure):
        return  # Its message says so.


def _duration(seconds: float) -> str:
    if seconds < 1:
        return f"{max(seconds, 0) * 1000:.0f}ms"
    if seconds < 60:
        return f"{seconds:.1f}s"
    minutes, hours = int(seconds // 60), int(seconds // 3600)
    return f"{hours}h{minutes % 60:02d}m" if hours else f"{minutes}m{int(seconds % 60):02d}s"


def _print_rows(rows: list[Row]) -> None:
    """In columns that are never wrapped or cut, so that a pipe gets whole values."""
    cells = [[safe(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    out = console()
    for row in cells:
        line = Text()
        for place, (cell, width) in enumerate(zip(row, widths, strict=True)):
            line.append(cell, phase_style(cell) if place == 1 and cell in tuple(Phase) else "")
            line.append(" " * (width - cell_len(cell) + 2))
        line.rstrip()
        out.print(line, soft_wrap=True)
