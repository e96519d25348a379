"""Waves of runs under kills and other faults, each compared with the same runs under none."""

import argparse
import random
import time
from collections import Counter

from chaos import audit, faults, lasting, queueing, workload
from chaos.rig import drain, running_rig, submit, unfinished
from support.large import wait_for_no_chunks

# Each entry is killed at once. A pair is in the order in which it can start again.
KILLS = [
    *[("operator",)] * 5,
    *[("worker",)] * 6,
    *[("etcd",)] * 2,
    ("apiserver",),
    ("worker", "operator"),
    ("etcd", "apiserver"),
    ("apiserver", "operator"),
]
FAULTS = [*faults.ALL, *[faults.stall_some_watches, faults.cut_watches, faults.lose_replies] * 3, faults.fill_quota]
MAX_UNFINISHED = 100


def fault_free(rig, graphs):
    ns = rig.namespace("fault-free")
    for start in range(0, len(graphs), 50):
        submit(ns, graphs[start : start + 50])
        drain(ns, MAX_UNFINISHED)
    drain(ns)
    expected = audit.outcomes(rig, ns)
    phases = Counter(outcome[1] for outcome in expected.elements() if outcome[0] != "group")
    failures = sum(graph.failures for graph in graphs)
    assert phases == Counter(Completed=sum(graph.runs for graph in graphs) - failures, Failed=failures)
    ns.clear()
    return expected


def crash(rig, ns, victims):
    """Return the unfinished runs as they were stored at the kill, or as soon after it as they can be read."""
    for victim in victims:
        rig.cluster.kill(victim)
    for victim in ("etcd", "apiserver"):
        if victim in victims:
            rig.cluster.restart(victim)
    rig.cluster.wait_ready("apiserver")
    stored = unfinished(ns)
    programs = [victim for victim in victims if victim in ("worker", "operator")]
    for victim in programs:
        rig.cluster.restart(victim, wait=False)
    for victim in programs:
        rig.cluster.wait_ready(victim)
    return stored


def wave(rig, name, graphs, expected, chance, kills=KILLS, other_faults=FAULTS):
    """The graphs are dealt out among the faults, so that each meets work under way. Returns counts."""
    ns, counts, recorded = rig.namespace(name), Counter(), set()
    plan = chance.sample([*kills, *other_faults], len(kills) + len(other_faults))
    queued, throughout = queueing.QueuedRuns(rig, f"{name}-queues"), lasting.LastingRuns(rig, f"{name}-lasting")
    for number, fault in enumerate(plan):
        drain(ns, MAX_UNFINISHED)
        queued.add()
        share = graphs[number :: len(plan)]
        if callable(fault):
            fault(rig, ns, chance, lambda share=share: submit(ns, share))
            counts[fault.__name__.replace("_", " ")] += 1
        else:
            submit(ns, share)
            time.sleep(chance.uniform(0, 0.4))
            stored = crash(rig, ns, fault)
            recorded |= audit.receipts_in(stored)
            counts.update({"kills": len(fault), "kills with no run unfinished": 0 if stored else len(fault)})
            counts["runs unfinished at a kill"] += len(stored)
            counts.update(f"kills of {victim}" for victim in fault)
    drain(ns)
    rig.proxy.replies_to_lose = 0
    counts["runs through a queue"] = queued.check()
    lasting_calls = throughout.check()
    calls, results = rig.calls(ns), rig.results(ns)
    audit.compare(audit.outcomes(rig, ns, recorded), expected)
    assert "Traceback" not in (rig.cluster.folder / "operator.log").read_text()
    ns.clear()
    wait_for_no_chunks(ns)
    actions = len({call["key"] for call in calls})
    counts.update({"actions": actions, "calls repeated before they were recorded": len(calls) - actions})
    counts["calls resumed from a save"] = sum(call["page"] > 0 for call in calls + lasting_calls)
    counts["results replayed"] = len(results) - len({(result["uid"], result["place"]) for result in results})
    return counts + Counter(runs=sum(graph.runs for graph in graphs))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--waves", type=int, default=10, help="each has 1,000 runs and 20 kills")
    options = parser.parse_args()
    graphs, totals, began = workload.at_least(1000, options.seed), Counter(), time.monotonic()
    with running_rig() as rig:
        expected = fault_free(rig, graphs)
        for number in range(1, options.waves + 1):
            print(f"{time.monotonic() - began:5.0f} s: wave {number} of seed {options.seed}", flush=True)
            totals += wave(rig, f"wave-{number}", graphs, expected, random.Random(f"{options.seed}/{number}"))
            so_far = ", ".join(f"{what}: {count}" for what, count in sorted((totals + rig.proxy.counts).items()))
            print(f"  passed. So far, {so_far}", flush=True)
        print(f"nothing lost, doubled or stuck, in {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
