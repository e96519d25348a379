"""Temporal with only local activities. A chain then stores no step before it ends, so a crash can repeat them all."""

from functools import partial

from benchmarks.compare.systems import temporal

servers = temporal.servers
connected = partial(temporal.connected, local=True)
