# The rules of the PrometheusRule. $release stands for the labels that select one release's series.
- alert: LatchworkNoLeader
  expr: absent(latchwork_leader{$release} == 1)
  for: 2m
  severity: critical
  summary: No replica of the operator leads, so no run advances.
- alert: LatchworkWatchesDown
  expr: max(latchwork_watches_down{$release}) > 0
  for: 5m
  severity: critical
  summary: The operator cannot watch the API server, so it misses changes. Its log says why.
- alert: LatchworkWritesFailing
  expr: >-
    sum(rate(latchwork_writes_total{$release,result="error"}[5m]))
    / sum(rate(latchwork_writes_total{$release}[5m])) > 0.05
  for: 10m
  severity: warning
  summary: Over 5% of the operator's writes to the API server fail.
- alert: LatchworkBacklog
  expr: max(latchwork_queue_depth{$release}) > 100
  for: 15m
  severity: warning
  summary: The operator is falling behind. Give it more CPU, or split the namespaces between releases.
- alert: LatchworkSlowWakes
  expr: histogram_quantile(0.99, sum by (le) (rate(latchwork_wake_latency_seconds_bucket{$release}[5m]))) > 5
  for: 15m
  severity: warning
  summary: Runs take over 5 s to go on after their dependencies finish.
- alert: LatchworkWorkerCallsFailing
  expr: >-
    sum(rate(latchwork_worker_calls_total{$release,outcome="failed"}[5m]))
    / sum(rate(latchwork_worker_calls_total{$release}[5m])) > 0.5
  for: 15m
  severity: warning
  summary: Over half of the calls to workers fail.
- alert: LatchworkRunsBlocked
  expr: max by (reason) (latchwork_blocked{$release}) > 0
  for: 1h
  severity: warning
  summary: "{{ $value }} runs or groups have the reason {{ $labels.reason }}, and may need a person to go on."
- alert: LatchworkQueueStalled
  expr: max by (queue_namespace, queue) (latchwork_queue_stalled_seconds{$release}) > 3600
  for: 5m
  severity: warning
  summary: "The queue {{ $labels.queue_namespace }}/{{ $labels.queue }} has had waiters for an hour, and has served none."
- alert: LatchworkNamespaceStorage
  expr: max(latchwork_namespace_storage_ratio{$release}) >= 0.8
  for: 5m
  severity: warning
  summary: A namespace uses 80% of its storage, and new runs wait at 100%. The Event StorageNearlyFull names it.
