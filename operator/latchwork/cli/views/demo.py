"""What `latchwork demo` shows: a live table on a terminal, and one line for each change anywhere else."""

import json
import time
from collections.abc import Iterable

from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from latchwork.local.examples import Example, Run

_PHASE_STYLES = {"Completed": "green", "Failed": "red", "Cancelled": "magenta", "Running": "cyan", "Pending": "dim"}
_PARKED_STYLE = "yellow"
_PIPED_WIDTH = 160


class DemoView:
    """Prints each example of `latchwork demo`: its progress, and whether it ended as it should."""

    def __init__(self) -> None:
        # Names, messages and results are the user's text, never markup.
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._began = time.monotonic()

    def starting(self) -> None:
        self._line("Starting etcd, a Kubernetes API server, the operator and a worker")

    def started(self) -> None:
        self._line(f"Ready in {time.monotonic() - self._began:.1f} s")

    def finished(self, count: int) -> None:
        self._line(f"\n{count} of {count} ended as expected.", "bold green")
        self._line("To keep a cluster and apply your own workflows: latchwork dev WORKER_FILE")

    def show(self, example: Example, changes: Iterable[Run]) -> None:
        self._line(f"\n{example.title()} ({example.file.name})", "bold")
        if self._console.is_terminal:
            with Live(console=self._console, auto_refresh=False) as live:
                for _ in changes:
                    live.update(_table(example), refresh=True)
        else:
            self._log(changes)
        for run in example.own_runs():
            self._result(run)

    def _log(self, changes: Iterable[Run]) -> None:
        began, shown = time.monotonic(), set[tuple[str, ...]]()
        for run in changes:
            name, phase, progress, message = row = _row(run)
            if "phase" in run.status and row not in shown:
                shown.add(row)
                self._line(
                    f"  {time.monotonic() - began:4.1f}s  {name:<32} {phase:<19} {progress:<5} {message}".rstrip()
                )

    def _result(self, run: Run) -> None:
        if run.phase != run.expected_phase:
            self._line(f"  ✗ {run.name} is {run.phase}, not {run.expected_phase}: {_message(run)}", "bold red")
        elif run.phase != "Completed":
            self._line(f"  ✓ {run.name} {run.phase}, as expected: {_message(run)}", "green")
        else:
            self._line(f"  ✓ {run.name} Completed", "green")
            given = run.body["spec"].get("input", {})
            for key, value in run.status.get("state", {}).items():
                if not key.startswith("_") and (key not in given or given[key] != value):
                    line = Text(f"      {key}: {json.dumps(value, ensure_ascii=False)}")
                    line.truncate(
                        self._console.width if self._console.is_terminal else _PIPED_WIDTH, overflow="ellipsis"
                    )
                    self._line(line.plain, "dim")

    def _line(self, text: str, style: str = "") -> None:
        self._console.print(text, style=style, soft_wrap=True)


def _message(run: Run) -> str:
    return str(run.status.get("message", ""))


def _row(run: Run) -> tuple[str, str, str, str]:
    if run.kind == "WorkflowGroup":
        counts = f"{run.status.get('completed', 0)}/{run.status.get('total', '?')}"
        return f"group/{run.name}", run.phase, counts, _message(run)
    return run.name, run.phase, run.status.get("progress", ""), _message(run)


def _table(example: Example) -> Table:
    table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim", expand=True)
    table.add_column("NAME", no_wrap=True)
    table.add_column("PHASE", no_wrap=True, width=len("WaitingForWorkflows"))
    table.add_column("STEPS", no_wrap=True)
    table.add_column("MESSAGE", no_wrap=True, ratio=1)
    started = [run for key, run in sorted(example.runs.items(), key=lambda e: e[0][1]) if key not in example.applied]
    for run in example.own_runs() + started:
        name, phase, progress, message = _row(run)
        table.add_row(Text(name), Text(phase, _PHASE_STYLES.get(phase, _PARKED_STYLE)), progress, Text(message))
    return table
