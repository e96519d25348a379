"""Events, logs, metrics and probes."""
