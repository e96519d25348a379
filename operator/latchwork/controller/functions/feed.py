"""What the executor tells a function's execution after each decision that has been stored."""

from collections.abc import Callable
from dataclasses import dataclass

from latchwork.engine.effects import Execution
from latchwork.model.checkpoint.log import Log
from latchwork.store.interface import Store


@dataclass(slots=True)
class Feed:
    """The latest `Execution` that the engine has asked for, and the function's log as it is stored."""

    store: Store
    namespace: str
    now: Callable[[], float]
    execution: Execution
    log: Log
    on_change: Callable[[], None] = lambda: None

    def put(self, execution: Execution, log: Log) -> None:
        self.execution, self.log = execution, log
        self.on_change()
