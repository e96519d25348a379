"""The metrics of WorkflowQueues."""

import heapq
from collections.abc import Iterable, Iterator

from prometheus_client.core import GaugeMetricFamily, Metric, SummaryMetricFamily

from latchwork.controller.queues.line import Line

# Users name the queues, so only this many have series: those with the most waiters and holders.
MAX_QUEUES = 200
_LABELS = ("queue_namespace", "queue")


def queue_metrics(lines: Iterable[Line], now: float) -> Iterator[Metric]:
    holders = GaugeMetricFamily("latchwork_queue_holders", "Places that are held in a WorkflowQueue.", labels=_LABELS)
    waiters = GaugeMetricFamily("latchwork_queue_waiters", "Runs and attempts that wait for a place.", labels=_LABELS)
    stalled = GaugeMetricFamily(
        "latchwork_queue_stalled_seconds",
        "How long a queue that is not paused has had waiters and given out no place.",
        labels=_LABELS,
    )
    waits = SummaryMetricFamily("latchwork_queue_wait_seconds", "From an arrival until its place.", labels=_LABELS)
    existing = (line for line in lines if line.spec)
    for line in heapq.nlargest(MAX_QUEUES, existing, lambda line: (len(line.waiters), len(line.holders), line.key)):
        labels, is_awaited = line.key[1:], line.waiters and line.spec and not line.spec.paused
        holders.add_metric(labels, len(line.holders))
        waiters.add_metric(labels, len(line.waiters))
        stalled.add_metric(labels, now - line.still_since if is_awaited else 0)
        waits.add_metric(labels, line.served, line.waited_seconds)
    yield from (holders, waiters, stalled, waits)
