"""The operator's memory under a steady flow of runs with a TTL."""

import argparse
import os
import statistics
import subprocess
import time
from pathlib import Path

from chaos import workload
from latchwork.local.cluster import Cluster
from latchwork.local.process import free_port
from support.large import chunk_names
from support.namespace import API_VERSION, Group, Namespace, Workflow, connect
from support.signals import Signal
from support.waiting import eventually

SAMPLE_SECONDS = 10
TTL_SECONDS = 20


def resident_mib(pid):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def create(ns, document):
    plural = f"{document['kind'].lower()}s"
    ns.api.post(version=API_VERSION, namespace=ns.name, url=plural, json=document).raise_for_status()


def churn(ns, minutes, rate):
    began, runs, samples = time.monotonic(), 0, []
    for graph in workload.graphs(seed=0):
        time.sleep(max(0, began + runs / rate - time.monotonic()))
        elapsed = time.monotonic() - began
        if elapsed >= len(samples) * SAMPLE_SECONDS:
            ns.cluster.check()
            samples.append(resident_mib(ns.cluster.processes["operator"].pid))
            print(f"{elapsed:6.0f} s {runs:7} runs {samples[-1]:7.1f} MiB", flush=True)
        if elapsed >= minutes * 60:
            return runs, samples
        for document in graph.documents:
            if document["kind"] == Workflow.kind:
                document["spec"]["ttlSecondsAfterFinished"] = TTL_SECONDS
            create(ns, document)
        runs += graph.runs
    raise AssertionError


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--rate", type=float, default=10, help="runs a second")
    options = parser.parse_args()
    os.environ["CHAOS_CALLS"] = os.devnull
    with Cluster() as cluster:
        port = free_port()
        cluster.start_worker(Path(__file__).with_name("handlers.py"), port)
        cluster.start_operator(f"http://127.0.0.1:{port}")
        ns = Namespace(cluster, connect(cluster), "churn", None)
        for template in workload.TEMPLATES:
            create(ns, template)
        runs, samples = churn(ns, options.minutes, options.rate)
        sixth = max(1, len(samples) // 6)
        medians = [f"{statistics.median(samples[i * sixth :][:sixth]):.1f}" for i in range(min(6, len(samples)))]
        print(f"{runs} runs; median MiB in each sixth of the time: {', '.join(medians)}; peak {max(samples):.1f}")

        def left():
            return ns.names() + ns.names(Group) + ns.names(Signal) + chunk_names(ns)

        eventually(lambda: not left(), lambda: f"the TTL to remove {left()}", timeout=TTL_SECONDS + 30)
        print("the TTL has removed every run, group, signal and chunk")


if __name__ == "__main__":
    main()
