"""A parked run costs nothing."""

import re
import time

from support.waiting import eventually

# A poll with any shorter period never leaves the API server alone for this long.
QUIET_SECONDS = 11


def requests_served(cluster):
    """The API server's own count of reads, writes and finished watches of Latchwork's kinds."""
    lines = cluster.client.get("/metrics").decode().splitlines()
    ours = [line for line in lines if re.match(r'apiserver_request_total\{.*group="latchwork.dev"', line)]
    return sum(float(line.split()[-1]) for line in ours)


def wait_until_quiet(cluster):
    """That nothing happens can only be seen over a stretch of time."""
    first_seen_at = {}

    def is_quiet():
        count, now = requests_served(cluster), time.monotonic()
        return count > 0 and now - first_seen_at.setdefault(count, now) > QUIET_SECONDS

    eventually(is_quiet, lambda: f"{QUIET_SECONDS} s without a request: {list(first_seen_at)}", timeout=60, interval=1)


def test_parked_runs_cause_no_request_even_across_a_restart(ns, worker, cluster):
    ns.hold("slow")
    waiters = {f"waiter-{number}": "slow" if number % 2 else "absent" for number in range(20)}
    for name, dependency in waiters.items():
        ns.run(name, {"waitForWorkflow": {"name": dependency}, "timeout": "1h"})
    for name, dependency in waiters.items():
        ns.parked(name, dependency)
    parked = [ns.get(name) for name in waiters]
    cluster.restart("operator")

    wait_until_quiet(cluster)
    assert [ns.get(name) for name in waiters] == parked
    assert {call.run for call in worker.calls()} == {"slow"}
    ns.finish("slow", {"a": 1})
    assert ns.completed("waiter-1") == {"a": 1}
