"""One module for each system. Its `servers()` yields what its `connected()` needs to yield a `System`."""

from typing import Protocol

LABELS = {
    "write_limit": "Write limit",
    "latchwork": "Latchwork",
    "dbos": "DBOS",
    "temporal": "Temporal dev server",
    "temporal_local": "Temporal, all local",
}
DEFAULT = ("write_limit", "latchwork", "dbos", "temporal")


class System(Protocol):
    async def start_chain(self, name, state):
        """Three steps."""

    async def start_dependency(self, name, state, waiters):
        """One step, which is held until `release`."""

    async def start_waiter(self, name, state, dependency):
        """Waits for the dependency, takes a step, and ends with the dependency's `at` under `dependency`."""

    async def start_parent(self, name, state, count):
        """Starts one-step children on its state, takes a step, and ends with their `item` and `steps`, by child."""

    async def until_parked(self, dependency, waiters):
        """Returns once the dependency's step is held and the waiters have reached their wait."""

    async def release(self, dependency): ...

    async def result(self, name):
        """The run's final state, once that is stored."""
