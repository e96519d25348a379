"""Prometheus metrics. The hot path only adds to plain counters, and the rest is worked out at each scrape.

Every label's values are fixed here, so nothing that a user names can add a series. `queues.py` has the one exception.
"""

import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from latchwork.api.names import GROUPS, WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.controller.cache.streams import Stream
from latchwork.controller.controller import Controller
from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.controller.telemetry.events import BLOCKED
from latchwork.controller.telemetry.queues import queue_metrics
from latchwork.model.snapshot import Snapshot

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 300.0, float("inf"))
_FINAL = (Phase.COMPLETED, Phase.FAILED, Phase.CANCELLED)


class Durations:
    """A histogram of durations in seconds."""

    def __init__(self) -> None:
        self._counts, self._sum = [0] * len(_SECONDS), 0.0

    def add(self, seconds: float) -> None:
        self._counts[bisect_left(_SECONDS, seconds)] += 1
        self._sum += seconds

    def family(self, name: str, meaning: str) -> Metric:
        bounds = (str(bound).replace("inf", "+Inf") for bound in _SECONDS)
        buckets = list(zip(bounds, accumulate(self._counts), strict=True))
        return HistogramMetricFamily(name, meaning, buckets=buckets, sum_value=self._sum)


class Traffic:
    """Counts and times the operator's writes to the API server and its calls to workers."""

    def __init__(self) -> None:
        self.writes = dict.fromkeys(("ok", "conflict", "refused", "error"), 0)
        self.calls = dict.fromkeys(("succeeded", "failed", "abandoned"), 0)
        self.write_seconds, self.call_seconds = Durations(), Durations()
        self.calls_open = 0


class Metrics(Collector):
    """Collects the operator's metrics for each Prometheus scrape."""

    def __init__(self, controller: Controller, streams: list[Stream], traffic: Traffic) -> None:
        self._controller, self._streams, self._traffic = controller, streams, traffic
        self._finished: dict[str, int] = dict.fromkeys(_FINAL, 0)
        self._triggered = 0
        self._woken_at: dict[TrackedObject, float] = {}
        self._wake_seconds = Durations()
        self.is_leader = False
        controller.cache.listeners.append(self._on_change)
        controller.reconciler.observers.append(self._on_acted)

    def _on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        # A first list brings runs that have begun already, and those are not counted again.
        if new and not old and new.origin.upstream and not (new.has_checkpoint or new.unreadable):
            self._triggered += 1
        if old and new and new.final and not old.final:
            if new.key.kind == WORKFLOWS:
                self._finished[new.phase] += 1
            now = time.monotonic()
            for waiter in self._controller.reconciler.watches.sources(new.key):
                self._woken_at.setdefault(waiter, now)

    def _on_acted(self, tracked: TrackedObject) -> None:
        woken_at = self._woken_at.pop(tracked, None)
        # Count an object that is no longer tracked too, because this wake-up may have finished the run.
        if woken_at is not None:
            self._wake_seconds.add(time.monotonic() - woken_at)

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("latchwork_leader", "1 on the replica that acts, 0 on a standby.", self.is_leader)
        if self.is_leader:
            yield from self._gauges()
        yield _counter("latchwork_runs_finished_total", "Runs seen to finish.", "phase", self._finished)
        yield CounterMetricFamily("latchwork_triggered_runs_total", "Runs seen to be triggered.", self._triggered)
        yield self._wake_seconds.family(
            "latchwork_wake_latency_seconds", "From seeing a dependency finish until its waiter has acted on that."
        )
        traffic = self._traffic
        yield _counter("latchwork_writes_total", "Writes to the API server.", "result", traffic.writes)
        yield traffic.write_seconds.family("latchwork_write_duration_seconds", "How long a write took.")
        yield _counter(
            "latchwork_worker_calls_total", "Attempts at handlers that have ended.", "outcome", traffic.calls
        )
        yield traffic.call_seconds.family("latchwork_worker_call_duration_seconds", "How long an attempt took.")
        yield GaugeMetricFamily("latchwork_worker_calls_in_flight", "Attempts under way.", traffic.calls_open)

    def _gauges(self) -> Iterator[Metric]:
        cache = self._controller.cache
        for name, kind in (("runs", WORKFLOWS), ("groups", GROUPS)):
            phases = Counter(snapshot.phase for snapshot in cache.of_kind(kind))
            yield _gauge(f"latchwork_{name}", f"Stored {name}.", "phase", {phase: phases[phase] for phase in Phase})
        reasons = Counter(snapshot.reason for kind in (WORKFLOWS, GROUPS) for snapshot in cache.of_kind(kind))
        blocked: dict[str, int] = {reason: reasons[reason] for reason in BLOCKED}
        yield _gauge("latchwork_blocked", "Runs and groups that may need a person to go on.", "reason", blocked)
        yield GaugeMetricFamily(
            "latchwork_namespace_storage_ratio",
            "The share of --namespace-storage that the fullest namespace uses.",
            self._controller.namespace_storage.fullest_share,
        )
        yield GaugeMetricFamily(
            "latchwork_trigger_backlog", "Endings that triggers have yet to deal with.", self._controller.endings.total
        )
        yield from queue_metrics(self._controller.arbiter.lines.values(), self._controller.timers.now())
        held_back = self._controller.reconciler.executor.held_back
        yield GaugeMetricFamily("latchwork_attempts_held_back", "Attempts that wait for memory to start.", held_back)
        depth = self._controller.queue.depth
        yield GaugeMetricFamily("latchwork_queue_depth", "Pieces of work that wait for their turn.", depth)
        down = sum(not stream.is_current for stream in self._streams)
        yield GaugeMetricFamily("latchwork_watches_down", "Watches that are unlisted, failing or silent.", down)


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, int]) -> Metric:
    return _fill(GaugeMetricFamily(name, meaning, labels=[label]), values)


def _counter(name: str, meaning: str, label: str, values: Mapping[str, int]) -> Metric:
    return _fill(CounterMetricFamily(name, meaning, labels=[label]), values)


def _fill(family: GaugeMetricFamily | CounterMetricFamily, values: Mapping[str, int]) -> Metric:
    for label, value in values.items():
        family.add_metric([str(label)], value)
    return family
