"""A deterministic simulator: the real controller on an API server in memory, on virtual time, under faults."""
