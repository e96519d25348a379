"""The figures as a table and as a chart."""

import os
import platform
from dataclasses import dataclass, field

from benchmarks.compare.runner import FAILED, OVER
from benchmarks.compare.systems import LABELS
from benchmarks.table import duration, markdown

_COLOURS = dict(zip(LABELS, ("#9aa0a6", "#0072b2", "#e69f00", "#009e73", "#cc79a7"), strict=True))
_TITLES = {
    "chain": "{:,} three-step runs",
    "wake": "one waiter",
    "fanout": "{:,} children",
    "storm": "{:,} waiters",
}


@dataclass
class Report:
    systems: list
    cells: list
    bound: float
    outcomes: dict = field(default_factory=dict)

    def text(self, system, cell):
        outcome = self.outcomes[system, cell]
        return f"over {self.bound:g} s" if outcome == OVER else outcome if outcome == FAILED else duration(outcome)

    def caption(self):
        return f"Time taken, so less is better. One run on {os.cpu_count()} {platform.machine()} cores."

    def table(self):
        peers = [system for system in self.systems if system not in ("write_limit", "latchwork")]
        head = [
            "Workload",
            "Size",
            "State",
            *map(LABELS.get, self.systems),
            "Latchwork / limit",
            "Latchwork / best peer",
        ]
        rows = [
            [
                cell.workload,
                _TITLES[cell.workload].format(cell.size),
                f"{cell.state_kb} KB",
                *(self.text(system, cell) for system in self.systems),
                self._ratio(cell, ["write_limit"]),
                self._ratio(cell, peers),
            ]
            for cell in self.cells
        ]
        return f"{markdown(head, rows)}\n\n{self.caption()}"

    def draw(self, path):
        """A panel for each cell, each on a linear scale of its own."""
        import matplotlib
        from matplotlib.figure import Figure
        from matplotlib.patches import Patch

        rows = {}
        for cell in self.cells:
            rows.setdefault(cell.workload, []).append(cell)
        columns = max(map(len, rows.values()))
        size = (max(8, 2.7 * columns), 0.9 + len(rows) * (0.6 + 0.22 * len(self.systems)))
        figure = Figure(figsize=size, layout="constrained")
        for panels, (workload, cells) in zip(
            figure.subplots(len(rows), columns, squeeze=False), rows.items(), strict=True
        ):
            panels[0].set_ylabel(workload, fontweight="bold", fontsize=11)
            for panel, cell in zip(panels, cells, strict=False):
                self._draw_cell(panel, cell)
            for panel in panels[len(cells) :]:
                panel.set_axis_off()
        legend = [Patch(color=_COLOURS[system], label=LABELS[system]) for system in self.systems]
        figure.legend(handles=legend, loc="outside upper center", ncols=4, frameon=False)
        figure.supxlabel(f"{self.caption()} Each panel has its own scale.", fontsize=9)
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "latchwork"}):
            figure.savefig(path, dpi=130, metadata={"Date": None, "Creator": None})

    def _draw_cell(self, panel, cell):
        outcomes = [self.outcomes[system, cell] for system in self.systems]
        lengths = [{OVER: self.bound, FAILED: 0}.get(outcome, outcome) for outcome in outcomes]
        bars = panel.barh(self.systems, lengths, color=[_COLOURS[system] for system in self.systems])
        for bar, outcome in zip(bars, outcomes, strict=True):
            if outcome == OVER:
                bar.set(hatch="///", edgecolor="white")
        panel.bar_label(bars, [self.text(system, cell) for system in self.systems], padding=3, fontsize=9)
        panel.set_title(f"{_TITLES[cell.workload].format(cell.size)}, {cell.state_kb} KB", fontsize=10, loc="left")
        panel.set(xticks=[], yticks=[], xlim=(0, 1.45 * max(lengths) or 1))
        panel.invert_yaxis()
        panel.spines[["top", "right", "bottom"]].set_visible(False)

    def _ratio(self, cell, others):
        ours = self.outcomes.get(("latchwork", cell))
        theirs = [outcome for system in others if isinstance(outcome := self.outcomes.get((system, cell)), float)]
        return f"{ours / min(theirs):.2f}" if theirs and isinstance(ours, float) else ""
