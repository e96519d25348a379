"""What `latchwork run` shows on stderr: a live table on a terminal, and a line for each change anywhere else."""

import math
import time
from dataclasses import dataclass, replace
from typing import Self

from rich.console import Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.api.times import timestamp
from latchwork.cli.options import console, phase_style, safe
from latchwork.cli.views.outline import and_more, bracketed
from latchwork.errors import WorkflowFailed
from latchwork.model.checkpoint.frame import Summary
from latchwork.model.definition.plan import Plan
from latchwork.model.views.outline import FINISHED, NOT_STARTED, UNKNOWN, OutlineStep, outline, sample
from latchwork.model.views.run_status import Status
from latchwork.model.views.stored_run import StepView, StoredRun

_BAR_WIDTH = 30
_MAX_STEPS_DRAWN = 20
_MAX_ACTIVITY_BARS = 8
# Without a terminal, a fan-out gets a line for each tenth.
_LOGGED_PARTS = 10


@dataclass(frozen=True)
class _Bar:
    done: float
    failed: int
    total: float

    def share(self, parts: int) -> int:
        return min(parts, int(parts * (self.done + self.failed) // self.total)) if self.total else parts

    def drawn(self) -> Text:
        filled = self.share(_BAR_WIDTH)
        failed = min(filled, math.ceil(_BAR_WIDTH * self.failed / self.total)) if self.failed else 0
        return Text.assemble(("█" * (filled - failed), "green"), ("▒" * failed, "red"), "·" * (_BAR_WIDTH - filled))

    def __str__(self) -> str:
        return f"{self.done}/{self.total}" + (f", {self.failed} failed" if self.failed else "")


def _activity_bars(name: str, views: list[StepView]) -> dict[str, _Bar]:
    """A bar for each of the first few steps whose call has reported how much of a total is done."""
    bars: dict[str, _Bar] = {}
    for view in views:
        summary = view.frame.summary
        if (activity := summary.activity) and activity.total and len(bars) < _MAX_ACTIVITY_BARS:
            label = f"{name} {view.label}" + (f"[{summary.branch}]" if summary.total else "")
            bars[label] = _Bar(activity.done or 0, 0, activity.total)
    return bars


def _has_branches(view: StepView) -> bool:
    """A fan-out inside an item gets no bar, since there may be thousands."""
    summary = view.frame.summary
    return summary.total > 0 and not (view.frame.parked or summary.states or view.is_in_item)


def _step_table(steps: list[OutlineStep]) -> Table:
    """Draws a run's steps. Of a graph that is too large for a screen, it draws a sample of the open ones."""
    table = Table.grid(padding=(0, 2))

    def add_open(views: list[StepView], indent: str) -> None:
        shown, folded = sample(views)
        for view in shown:
            table.add_row(Text(f"  {indent}{safe(view.label)}"), Text(view.phase, phase_style(view.phase)))
        if folded:
            table.add_row(Text(f"  {indent}{and_more(folded)}"))

    if len(steps) > _MAX_STEPS_DRAWN:
        add_open([view for step in steps if step.view for view in step.inside or [step.view]], "")
        return table
    for step, lead, indent in bracketed(steps):
        style = phase_style(step.phase) if step.phase in tuple(Phase) else ""
        table.add_row(Text(f"  {lead}{safe(step.label)}"), Text(step.phase, style))
        add_open(step.inside, indent)
    return table


def _counts(fan_outs: dict[int, StepView]) -> list[Summary]:
    return [replace(view.frame.summary, activity=None, branch=0) for view in fan_outs.values()]


class ProgressView:
    """Shows the runs and groups that are being followed, with a bar for each fan-out and group."""

    def __init__(self) -> None:
        self._console = console(stderr=True)
        self._began = time.monotonic()
        self._runs: dict[str, Status] = {}
        self._bars: dict[str, _Bar] = {}
        # By run: its open `forEach` and `parallel` steps, by their frames' numbers.
        self._fan_outs: dict[str, dict[int, StepView]] = {}
        # By run: the bars of its calls that report progress, by label.
        self._activities: dict[str, dict[str, _Bar]] = {}
        self._outlines: dict[str, list[OutlineStep]] = {}
        self._plans: dict[str, Plan | None] = {}
        self._logged: dict[str, object] = {}
        self._live = Live(console=self._console, get_renderable=self._render, redirect_stdout=False)

    def __enter__(self) -> Self:
        if self._console.is_interactive:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()
        for status in self._runs.values():
            if status.final and status.phase != Phase.COMPLETED:
                self.note(f"error: {WorkflowFailed.of(status)}", "red")

    def note(self, text: str, style: str = "") -> None:
        if text:
            self._console.print(safe(text), style=style, soft_wrap=True)

    def show(self, name: str, body: Json) -> None:
        now = Status.of(body)
        self._runs[name] = now = now if "status" in body else replace(now, message="waiting for the operator")
        stored = None if "items" in body["spec"] else StoredRun.of_body(body)
        views = stored.open_steps if stored else []
        if stored:
            self._show_steps(name, stored)
        fan_outs = {view.frame.seq: view for view in views if _has_branches(view)}
        self._activities[name] = _activity_bars(name, views)
        before = self._fan_outs.get(name, {})
        self._fan_outs[name] = fan_outs
        for seq in before.keys() - fan_outs.keys():
            self._close_fan_out(now, f"{name} {before[seq].label}", before[seq])
        # A failure is told at the end.
        line = "  ".join(filter(None, (name, now.phase, now.progress, now.step, "" if now.final else now.message)))
        is_counting = now.phase == Phase.WAITING_FOR_WORKFLOWS or "total" in body.get("status", {})
        # The steps of a graph have lines of their own.
        is_counting |= bool(self._outlines.get(name))
        if not is_counting and _counts(fan_outs) != _counts(before) and fan_outs.keys() == before.keys():
            # The message has moved with the counts, which have lines of their own.
            self._logged[name] = line
        self._log(name, line, (now.phase, now.progress, now.reason) if is_counting else line)
        for view in fan_outs.values():
            summary = view.frame.summary
            self._move(f"{name} {view.label}", _Bar(summary.succeeded, summary.failed, summary.total))

    def _show_steps(self, name: str, run: StoredRun) -> None:
        before = self._outlines.get(name, [])
        # A run of a template drops its copy of the definition when it ends.
        run.plan = self._plans[name] = run.plan or self._plans.get(name)
        # The history is short, so the outcome of a step that was seen to end is kept.
        steps = [
            before[step.index] if step.phase in (FINISHED, UNKNOWN) and before and before[step.index].entry else step
            for step in outline(run)
        ]
        self._outlines[name] = steps
        for step in steps:
            if step.phase not in (Phase.PENDING, NOT_STARTED, UNKNOWN):
                self._log(f"{name} step {step.index}", f"{name}  step {step.label}  {step.phase}", step.phase)

    def _close_fan_out(self, now: Status, label: str, view: StepView) -> None:
        """Fills the bar of a step that needed every branch and has completed, and drops any other bar.

        The last results arrive in the write that closes the step's frame, so their counts are never seen.
        """
        summary, began = view.frame.summary, timestamp(view.frame.started_at)
        outcomes = [
            each["outcome"] for each in now.history if each["step"] == view.label and each["startedAt"] >= began
        ]
        if summary.need == summary.total and outcomes[:1] == [Phase.COMPLETED]:
            self._move(label, _Bar(summary.total, 0, summary.total))
        else:
            self._bars.pop(label, None)

    def show_members(self, group: Json) -> None:
        if "total" in (status := group.get("status", {})):
            self._move(
                f"group {group['metadata']['name']}", _Bar(status["completed"], status["failed"], status["total"])
            )

    def _move(self, label: str, bar: _Bar) -> None:
        self._bars[label] = bar
        self._log(label, f"{label}  {bar}", bar.share(_LOGGED_PARTS))

    def _log(self, subject: str, line: str, change: object) -> None:
        if not self._console.is_interactive and self._logged.get(subject) != change:
            self._logged[subject] = change
            self.note(f"{time.monotonic() - self._began:5.1f}s  {line}")

    def _render(self) -> Group:
        """Builds the live table. It copies the dicts, because it runs in the thread that draws."""
        runs, bars = Table.grid(padding=(0, 2)), Table.grid(padding=(0, 2))
        for name, status in self._runs.copy().items():
            details = map(safe, (status.progress, status.step, "" if status.final else status.message))
            runs.add_row(Text(name, "bold"), Text(status.phase, phase_style(status.phase)), *map(Text, details))
        activities = [entry for each in self._activities.copy().values() for entry in each.items()]
        for label, bar in [*self._bars.copy().items(), *activities]:
            bars.add_row(Text(f"  {safe(label)}"), bar.drawn(), str(bar))
        outlines = self._outlines.copy()
        # Several runs share one table, and steps below it would not show whose they are.
        steps = [_step_table(each) for each in outlines.values() if each and len(outlines) == 1]
        return Group(runs, *steps, bars)
