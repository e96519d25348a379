"""Runs that share a queue while a wave's faults strike. The times that they store show how many held a place."""

from itertools import accumulate

from chaos import workload
from chaos.rig import drain, submit
from support.namespace import Queue, manifest

CONCURRENCY, _AT_A_TIME = 2, 4
_RUN = {"queue": {"name": "shared"}, "steps": [{"handler": "work", "args": {"into": "out", "seconds": 0.2}}]}


class QueuedRuns:
    def __init__(self, rig, namespace):
        self._ns, self._count = rig.namespace(namespace), 0
        submit(self._ns, [workload.Graph([manifest("shared", {"concurrency": CONCURRENCY}, Queue)])])

    def add(self):
        runs = [manifest(f"run-{self._count + number}", _RUN) for number in range(_AT_A_TIME)]
        submit(self._ns, [workload.Graph(runs)])
        self._count += _AT_A_TIME

    def check(self):
        """Return how many runs have passed through the queue."""
        drain(self._ns)
        statuses = [self._ns.status(f"run-{number}") for number in range(self._count)]
        assert {status["phase"] for status in statuses} == {"Completed"}
        changes = [
            (status[field], step) for status in statuses for field, step in (("startedAt", 1), ("finishedAt", -1))
        ]
        most = max(accumulate(step for _, step in sorted(changes)))
        assert most <= CONCURRENCY, f"{most} runs held a place at once"
        self._ns.until("shared", kind=Queue, active=0, waiting=0)
        self._ns.clear()
        return self._count
