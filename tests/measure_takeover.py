"""Prints how long a standby takes to lead, after SIGTERM and after SIGKILL: `python tests/measure_takeover.py`."""

import os
import signal
import time

from latchwork.local.cluster import Cluster
from support.namespace import Namespace, connect
from support.replicas import Replica

if __name__ == "__main__":
    with Cluster() as cluster:
        ns = Namespace(cluster, connect(cluster), "takeover", None)
        for number in range(200):
            ns.run(f"run-{number}", {"waitForWorkflows": {"names": ["absent"]}})
        flags = ("--leader-elect", "--lease", "takeover/lead")
        leader, standby = (Replica(cluster, cluster.folder, *flags) for _ in range(2))
        try:
            leader.start()
            leader.said("operator ready")
            for sent in [signal.SIGTERM] * 3 + [signal.SIGKILL] * 2:
                standby.start()
                standby.said("standing by")
                began = time.monotonic()
                os.kill(leader.pid, sent)
                standby.said("operator ready")
                print(f"{sent.name}: {time.monotonic() - began:.2f} s")
                leader, standby = standby, leader
        finally:
            leader.kill()
            standby.kill()
