"""Runs schedules: `python -m sim --help`, with tests/ on PYTHONPATH."""

import argparse
import os
import sys
import time
import warnings
from collections import Counter

from sim import mutants
from sim.focus import NO_FOCUS
from sim.planting import plant


def main():
    parser = argparse.ArgumentParser(prog="python -m sim")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1, help="how many seeds")
    parser.add_argument("--trace", action="store_true", help="print every write, action and fault")
    parser.add_argument("--mutant", choices=mutants.MUTANTS, help="plant this bug first")
    parser.add_argument("--focus", choices=mutants.MUTANTS, help="lean as for this mutant, without planting it")
    parser.add_argument("--queues", action="store_true", help="run the schedules that are about queues")
    parser.add_argument("--keep-going", action="store_true", help="do not stop at the first broken promise")
    parser.add_argument("--spending", action="store_true", help="run a tree with a budget instead of the usual mix")
    parser.add_argument("--calls", action="store_true", help="run long calls on two pods of the real worker")
    parser.add_argument("--functions", action="store_true", help="run functions on two pods of the real worker")
    options = parser.parse_args()
    if os.environ.get("PYTHONHASHSEED") != "0":
        # The order of a set of names is part of a schedule.
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONHASHSEED": "0"})
    # A crash drops the tasks that had not begun.
    warnings.filterwarnings("ignore", "coroutine .* was never awaited")
    if options.mutant:
        plant(mutants.MUTANTS[options.mutant])
    from sim.calling import CallSimulation
    from sim.functions.simulation import FunctionSimulation
    from sim.queueing import QueueSimulation
    from sim.simulation import Simulation, shrink_limits
    from sim.spending import SpendingSimulation

    shrink_limits()
    kind = QueueSimulation if options.queues else SpendingSimulation if options.spending else Simulation
    kind = CallSimulation if options.calls else FunctionSimulation if options.functions else kind
    focus = mutants.MUTANTS[name].focus if (name := options.focus or options.mutant) else NO_FOCUS
    counts, digest, began = Counter(), 0, time.process_time()
    for seed in range(options.first, options.first + options.count):
        simulation = kind(seed, options.trace, focus)
        failure = simulation.run()
        counts += simulation.counts + Counter(schedule=1, broken=bool(failure))
        digest ^= simulation.digest
        if failure:
            print(f"seed {seed} breaks '{failure[0]}': {failure[1]}", flush=True)
            if not options.keep_going:
                same = "".join(f" --{flag} {name}" for flag in ("mutant", "focus") if (name := getattr(options, flag)))
                flags = ("spending", "queues", "calls", "functions")
                same += "".join(f" --{flag}" for flag in flags if getattr(options, flag))
                print(f"replay it with: make soak ARGS='--first {seed} --count 1 --trace{same}'")
                break
    print(", ".join(f"{name} {count}" for name, count in sorted(counts.items())) + f"; digest {digest:08x}")
    print(f"{time.process_time() - began:.1f} s of CPU", file=sys.stderr)
    sys.exit(counts["broken"] > 0)


main()
