"""What `latchwork run` shows on stderr: a live table on a terminal, and a line for each change anywhere else."""

import re
import time
from dataclasses import dataclass, replace
from typing import Self

from rich.console import Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.cli.options import console, phase_style, safe
from latchwork.errors import WorkflowFailed
from latchwork.model.run_status import Status

_BRANCHES = re.compile(r"(?P<rule>\w+ \d+/\d+: )?(?P<done>\d+) of (?P<total>\d+) \w+ done(, (?P<failed>\d+) failed)?")
_BAR_WIDTH = 30
# Without a terminal, a fan-out gets a line for each tenth.
_LOGGED_PARTS = 10


@dataclass(frozen=True)
class _Bar:
    done: int
    failed: int
    total: int
    needs_all: bool = False

    def share(self, parts: int) -> int:
        return parts * (self.done + self.failed) // self.total if self.total else parts

    def drawn(self) -> Text:
        filled = self.share(_BAR_WIDTH)
        failed = min(filled, -(-_BAR_WIDTH * self.failed // self.total)) if self.failed else 0
        return Text.assemble(("█" * (filled - failed), "green"), ("▒" * failed, "red"), "·" * (_BAR_WIDTH - filled))

    def __str__(self) -> str:
        return f"{self.done}/{self.total}" + (f", {self.failed} failed" if self.failed else "")


class RunView:
    def __init__(self) -> None:
        self._console = console(stderr=True)
        self._began = time.monotonic()
        self._runs: dict[str, Status] = {}
        self._bars: dict[str, _Bar] = {}
        self._fanning_out: dict[str, Status] = {}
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
        self._close_fan_out(name, now)
        counts = _BRANCHES.match(now.message) if now.phase == Phase.RUNNING else None
        # The counts have their own lines, and a failure is told at the end.
        message = now.message[counts.end() :].lstrip(";, ") if counts else "" if now.final else now.message
        line = "  ".join(filter(None, (name, now.phase, now.progress, now.step, message)))
        is_counting = now.phase == Phase.WAITING_FOR_WORKFLOWS or "total" in body.get("status", {})
        self._log(name, line, (now.phase, now.progress, now.reason) if is_counting else line)
        if counts:
            self._fanning_out[name] = now
            done, failed, total = (int(counts[each] or 0) for each in ("done", "failed", "total"))
            self._move(f"{name} {now.step}", _Bar(done, failed, total, needs_all=not counts["rule"]))

    def _close_fan_out(self, name: str, now: Status) -> None:
        """The last results arrive in the write that ends the step, which has no counts. A stale bar is dropped."""
        before = self._fanning_out.get(name)
        if not before or (now.history == before.history and not now.final):
            return
        del self._fanning_out[name]
        label = f"{name} {before.step}"
        bar = self._bars[label]
        since = [entry for entry in now.history if entry["step"] == before.step and entry not in before.history]
        if bar.needs_all and since and since[0]["outcome"] == Phase.COMPLETED:
            self._move(label, replace(bar, done=bar.total))
        else:
            del self._bars[label]

    def show_members(self, group: Json) -> None:
        if "total" in (status := group.get("status", {})):
            self._move(
                f"group {group['metadata']['name']}", _Bar(status["completed"], status["failed"], status["total"])
            )

    def _move(self, label: str, bar: _Bar) -> None:
        self._bars[label] = bar
        self._log(label, f"{label}  {bar}", bar.share(_LOGGED_PARTS))

    def _log(self, subject: str, line: str, news: object) -> None:
        if not self._console.is_interactive and self._logged.get(subject) != news:
            self._logged[subject] = news
            self.note(f"{time.monotonic() - self._began:5.1f}s  {line}")

    def _render(self) -> Group:
        """Called from the thread that draws, hence the copies."""
        runs, bars = Table.grid(padding=(0, 2)), Table.grid(padding=(0, 2))
        for name, status in self._runs.copy().items():
            details = map(safe, (status.progress, status.step, "" if status.final else status.message))
            runs.add_row(Text(name, "bold"), Text(status.phase, phase_style(status.phase)), *map(Text, details))
        for label, bar in self._bars.copy().items():
            bars.add_row(Text(f"  {safe(label)}"), bar.drawn(), str(bar))
        return Group(runs, bars)
