"""What `latchwork get` shows."""

import time
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.text import Text

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.api.status import MAX_HISTORY
from latchwork.api.times import instant, timestamp, whole_seconds
from latchwork.cli.options import console, phase_style, safe
from latchwork.cli.views.outline import and_more, bracketed
from latchwork.model.checkpoint.frame import STEPS
from latchwork.model.family.spending import spent_text
from latchwork.model.views.outline import SAMPLES, OutlineStep, outline, sample
from latchwork.model.views.stored_run import StepView, StoredRun

Row = tuple[str, ...]
_HEADINGS = ("STEP", "OUTCOME", "STARTED", "DURATION", "ATTEMPTS")
_NEEDS_NAMED = 6


def show_run(run: Json, stored: StoredRun) -> None:
    status, now = run.get("status", {}), time.time()
    phase, template = status.get("phase", Phase.PENDING), status.get("template")
    started, finished = status.get("startedAt"), status.get("finishedAt")
    facts = {
        "Name": run["metadata"]["name"],
        "Namespace": run["metadata"]["namespace"],
        "Template": f"{template['name']} (generation {template['generation']})" if template else "",
        "Fork of": (source := run["spec"].get("forkFrom")) and safe(f"{source['name']}, from {source['step']}"),
        "Phase": phase,
        "Reason": status.get("reason") != phase and status.get("reason"),
        "Progress": status.get("progress"),
        "Message": status.get("message"),
        "Spent": spent_text(run["spec"], status),
        "Not counted": status.get("spentError"),
        "Retry": stored.can_retry_compensations and "runs the failed compensations again",
        "Started": started and whole_seconds(started),
        "Duration": started and duration((instant(finished) if finished else now) - instant(started)),
    }
    _print_rows([(f"{label}:", value) for label, value in facts.items() if value])
    if graph := outline(stored):
        print()
        _print_rows([(*_HEADINGS, "NEEDS"), *_graph_rows(stored, graph, now)])
    elif steps := [*map(_finished_step, status.get("history", ())), *_unfinished_steps(stored, now)]:
        print()
        _print_rows([_HEADINGS, *steps])
    if len(status.get("history", ())) == MAX_HISTORY:
        print(f"\nOnly the latest {MAX_HISTORY} finished steps are shown: `latchwork history` has all.")


def _finished_step(entry: Json) -> Row:
    took = duration(instant(entry["finishedAt"]) - instant(entry["startedAt"]))
    return entry["step"], entry["outcome"], whole_seconds(entry["startedAt"]), took, str(entry.get("attempts", "-"))


def _open_steps(views: Sequence[StepView], now: float) -> Iterator[Row]:
    shown, folded = sample(views)
    for view in shown:
        began, attempt = view.frame.started_at, view.frame.summary.attempt
        yield view.label, view.phase, whole_seconds(timestamp(began)), duration(now - began), str(attempt or "-")
    if folded:
        yield (and_more(folded),)


def _graph_rows(run: StoredRun, steps: list[OutlineStep], now: float) -> Iterator[Row]:
    """Yields each step with its needs, and below it what is inside it. Compensations and `finally` come last."""
    labels = {step.label for step in steps}
    others = [entry for entry in run.record.history if entry["step"] not in labels]
    for step, lead, indent in bracketed(steps):
        needs = [steps[each].label for each in step.needs]
        if len(needs) > _NEEDS_NAMED:
            needs[_NEEDS_NAMED - 1 :] = [f"and {len(needs) - _NEEDS_NAMED + 1} more"]
        row = _finished_step(step.entry) if step.entry else (step.label, step.phase, "-", "-", "-")
        label, *cells = next(_open_steps([step.view], now)) if step.view else row
        yield lead + label, *cells, ", ".join(needs) or "-"
        inside = [entry for entry in others if entry["step"].startswith((f"{step.label}/", f"{step.label}["))]
        others = [entry for entry in others if entry not in inside]
        # Items repeat the same steps, so only the latest are shown, and those that failed.
        if len(inside) > SAMPLES and inside[0]["step"].startswith(f"{step.label}["):
            inside = [entry for entry in inside[:-SAMPLES] if entry["outcome"] == Phase.FAILED] + inside[-SAMPLES:]
        for label, *cells in (*map(_finished_step, inside), *_open_steps(step.inside, now)):
            yield indent + label, *cells
    yield from map(_finished_step, others)
    shown = {step.view.frame.seq for step in steps if step.view}
    yield from _open_steps([view for view in run.open_steps if view.outermost not in shown], now)


def _unfinished_steps(run: StoredRun, now: float) -> Iterator[Row]:
    """Yields a row for each open step, and then for each step that the run has yet to reach."""
    yield from _open_steps(run.open_steps, now)
    if run.plan and not run.snapshot.final and run.record.section == STEPS:
        open_indices = {frame.index for frame in run.record.frames if not frame.parent}
        for index, step in enumerate(run.plan.steps):
            if not run.has_finished(index) and index not in open_indices:
                yield step.label, Phase.PENDING, "-", "-", "-"


def duration(seconds: float) -> str:
    if seconds < 1:
        return f"{max(seconds, 0) * 1000:.0f}ms"
    if seconds < 60:
        return f"{seconds:.1f}s"
    minutes, hours = int(seconds // 60), int(seconds // 3600)
    return f"{hours}h{minutes % 60:02d}m" if hours else f"{minutes}m{int(seconds % 60):02d}s"


def _print_rows(rows: list[Row]) -> None:
    """Prints columns that are never wrapped or cut, so that a pipe gets whole values."""
    cells = [[safe(cell) for cell in row] for row in rows]
    # A row of one cell is a remark, which widens no column.
    widths = [max(map(cell_len, column)) for column in zip_longest(*(row for row in cells if row[1:]), fillvalue="")]
    out = console()
    for row in cells:
        line = Text()
        for place, (cell, width) in enumerate(zip(row, widths, strict=False)):
            line.append(cell, phase_style(cell) if place == 1 and cell in tuple(Phase) else "")
            line.append(" " * (width - cell_len(cell) + 2))
        line.rstrip()
        out.print(line, soft_wrap=True)
