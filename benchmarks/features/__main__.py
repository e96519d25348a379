"""Times each feature at a usual size and at ten times that. A ratio above 10 means growth faster than the input.

Jobs and `latchwork logs` are left out, because they need a node: see `make e2e`.
"""

import argparse
import asyncio
import sys
import time

import uvloop

from benchmarks.embedded import new_namespace, running_latchwork
from benchmarks.features import commands, engine, functions, graphs, history, lint, queues, sdk, takeover
from benchmarks.features.rig import DONE, Feature, Rig
from benchmarks.options import positive
from benchmarks.table import duration, markdown

GROWTH = 10
# The last two stop the operator, and starting it again takes time.
FEATURES = {
    "signals": Feature(engine.signals, 50, "signals"),
    "for-each": Feature(engine.for_each, 500, "items"),
    "graph": Feature(graphs.graph, 26, "steps"),
    "block-items": Feature(graphs.block_items, 1000, "items"),
    "history": Feature(history.history, 1000, "items"),
    "function-steps": Feature(functions.steps, 100, "steps"),
    "parked-functions": Feature(functions.parked, 1000, "functions"),
    "selectors": Feature(engine.selectors, 100, "runs"),
    "large-state": Feature(engine.large_state, 1500, "KB"),
    "ttl": Feature(engine.time_to_live, 50, "runs"),
    "queue-waiters": Feature(queues.waiters, 1000, "waiters"),
    "queue-keys": Feature(queues.keys, 1000, "keys"),
    "sdk": Feature(sdk.dispatching, 50, "runs"),
    "builder": Feature(sdk.building, 25, "steps"),
    "lint": Feature(lint.lint, 200, "runs"),
    "page": Feature(commands.page, 100, "members"),
    "commands": Feature(commands.commands, 100, "members"),
    "takeover": Feature(takeover.takeover, 100, "parked runs"),
}


def options():
    parser = argparse.ArgumentParser("make bench-features ARGS=", description=__doc__)
    parser.add_argument("--features", nargs="+", choices=FEATURES, default=FEATURES)
    parser.add_argument("--scale", type=positive(float), default=1, help="multiplies every size")
    parser.add_argument("--bound", type=positive(float), default=90, help="seconds for one feature at one size")
    return parser.parse_args()


async def measure(cluster, name, size, bound):
    """Returns the figures that were finished within the bound, and whether it was passed."""
    if not cluster.processes["operator"].pid:
        cluster.restart("operator")
    began = time.monotonic()
    async with new_namespace(cluster, f"{name}-{size}") as namespace:
        rig = Rig(namespace, size)
        try:
            async with asyncio.timeout(bound) as limit:
                await FEATURES[name].measure(rig)
        except TimeoutError:
            print(f"{name} passed its bound, and what it left running may slow the rest", file=sys.stderr)
    print(f"{name} at {size}: {duration(time.monotonic() - began)} with its set-up", file=sys.stderr)
    return rig.figures(), limit.expired()


async def rows_of(cluster, name, scale, bound):
    usual = max(1, round(FEATURES[name].usual * scale))
    small, small_over = await measure(cluster, name, usual, bound)
    large, large_over = await measure(cluster, name, usual * GROWTH, bound)
    lead = [name, f"{usual:,} {FEATURES[name].unit}"]
    rows = [
        [
            *lead,
            what,
            *(figures[what][1] if what in figures else "" for figures in (small, large)),
            f"{large[what][0] / small[what][0]:.1f}" if what in small and what in large and small[what][0] else "",
        ]
        for what in small | large
    ]
    if small_over or large_over:
        rows.append([*lead, "all, with set-up", *(f"over {bound:g} s" * over for over in (small_over, large_over)), ""])
    return rows


async def warm_up(cluster):
    """So that the first feature's usual size does not pay for first uses, which would flatter its ratio."""
    async with new_namespace(cluster, "warm-up") as namespace:
        names = await namespace.run_many("run", 20, {"steps": [DONE, {"compute": {"n": "1"}}]})
        await namespace.reached("Completed", names)


def main():
    chosen, rows = options(), []
    with running_latchwork() as (cluster, _):
        uvloop.run(warm_up(cluster))
        for name in dict.fromkeys(chosen.features):
            rows += uvloop.run(rows_of(cluster, name, chosen.scale, chosen.bound))
    print(markdown(["Feature", "Usual size", "Measured", "Usual", "Ten times", "Ratio"], rows))
    print(f"\n{__doc__.partition('. ')[2]}", end="")


if __name__ == "__main__":
    main()
