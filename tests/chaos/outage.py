"""How soon work resumes after the API server has been down, with no restart of the operator."""

import argparse
import time

from chaos import audit, workload
from chaos.rig import PATIENCE_SECONDS, drain, running_rig, submit, unfinished
from chaos.storm import fault_free
from support.waiting import eventually


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    graphs = workload.at_least(200, seed=0)
    with running_rig(through_proxy=False) as rig:
        cluster, expected, ns = rig.cluster, fault_free(rig, graphs), rig.namespace("outage")
        # With no worker the runs pile up, so that the outage meets them all under way.
        cluster.kill("worker")
        submit(ns, graphs[:-1])
        cluster.restart("worker")
        eventually(lambda: rig.calls(ns), "the first calls")
        stored = unfinished(ns)
        cluster.kill("apiserver")
        time.sleep(options.seconds)
        calls_before, restarted = len(rig.calls(ns)), time.monotonic()
        cluster.restart("apiserver")
        ready = time.monotonic()
        print(f"{len(stored)} runs were unfinished; the API server took {ready - restarted:.1f} s to be ready")
        submit(ns, graphs[-1:])
        eventually(lambda: len(rig.calls(ns)) > calls_before, "a call to the worker", PATIENCE_SECONDS, interval=0.1)
        print(f"calls had resumed {time.monotonic() - ready:.1f} s after that")
        drain(ns)
        print(f"every run, and a new one, had ended {time.monotonic() - ready:.1f} s after it was ready")
        audit.compare(audit.outcomes(rig, ns, audit.receipts_in(stored)), expected)
        print("every outcome equals that of a fault-free run")


if __name__ == "__main__":
    main()
