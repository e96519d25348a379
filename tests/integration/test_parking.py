"""A parked run costs nothing."""

import re
import time

from support.waiting import eventually

QUIET_SECONDS = 2


def requests_served(cluster):
    """The API server's own count of reads and writes of Latchwork's kinds."""
    lines = cluster.client.get("/metrics").decode().splitlines()
    ours = [line for line in lines if re.match(r'apiserver_request_total\{.*group="latchwork.dev"', line)]
    return sum(float(line.split()[-1]) for line in ours if 'verb="WATCH"' not in line)


def test_parked_runs_cause_no_request_even_across_a_restart(ns, worker, cluster):
    ns.hold("slow")
    waiters = {f"waiter-{number}": "slow" if number % 2 else "absent" for number in range(20)}
    for name, dependency in waiters.items():
        ns.run(name, {"waitForWorkflow": {"name": dependency}, "timeout": "1h"})
    for name, dependency in waiters.items():
        ns.parked(name, dependency)
    parked = [ns.get(name) for name in waiters]
    cluster.restart("operator")

    def is_quiet():
        # That nothing happens can only be seen over a stretch of time.
        before = requests_served(cluster)
        time.sleep(QUIET_SECONDS)
        return before > 0 and requests_served(cluster) == before

    eventually(is_quiet, f"{QUIET_SECONDS} s without a request")
    assert [ns.get(name) for name in waiters] == parked
    assert {call.run for call in worker.calls()} == {"slow"}
    ns.finish("slow", {"a": 1})
    assert ns.completed("waiter-1") == {"a": 1}
