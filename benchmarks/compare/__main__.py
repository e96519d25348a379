"""Times four workloads on Latchwork and its peers, checks every result, prints a table and draws a chart."""

import argparse
import sys
from pathlib import Path

from benchmarks.compare import runner, systems, workloads
from benchmarks.compare.report import Report
from benchmarks.options import positive


def options():
    parser = argparse.ArgumentParser("make bench ARGS=", description=__doc__)
    parser.add_argument("--systems", nargs="+", choices=systems.LABELS, default=systems.DEFAULT)
    parser.add_argument("--workloads", nargs="+", choices=workloads.WORKLOADS, default=workloads.WORKLOADS)
    parser.add_argument("--sizes", nargs="+", type=positive(int), help="by default 30 300, and 10 100 from 100 KB")
    parser.add_argument("--state-kb", nargs="+", type=positive(int), default=[1, 100], help="the state of each run")
    parser.add_argument("--bound", type=positive(float), default=30, help="seconds for a cell, and for its set-up")
    parser.add_argument("--chart", type=Path, help="an .svg or .png file; docs/benchmark.svg if no option is given")
    chosen = parser.parse_args(None if sys.argv[1:] else ["--chart=docs/benchmark.svg"])
    if chosen.chart and not (chosen.chart.suffix in (".svg", ".png") and chosen.chart.parent.is_dir()):
        parser.error("--chart takes an .svg or .png file in a folder that exists")
    return chosen


def main():
    chosen = options()
    cells = list(dict.fromkeys(workloads.cells(chosen.workloads, chosen.sizes, chosen.state_kb)))
    report = Report(list(dict.fromkeys(chosen.systems)), cells, chosen.bound)
    for system in report.systems:
        for cell, outcome in runner.measure(system, cells, chosen.bound):
            report.outcomes[system, cell] = outcome
            print(f"{system} {cell.name}: {report.text(system, cell)}", file=sys.stderr)
    print(report.table())
    if chosen.chart:
        report.draw(chosen.chart)
        print(f"Drew {chosen.chart}", file=sys.stderr)
    return runner.FAILED in report.outcomes.values()


if __name__ == "__main__":
    sys.exit(main())
