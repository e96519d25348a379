"""A workflow written as an async Python function."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from latchwork.api.amounts import BudgetArgument
from latchwork.api.base import Json
from latchwork.builder.served import ServedFunction
from latchwork.worker.handler import SOURCES, P, R, Served

if TYPE_CHECKING:
    from latchwork.builder.builder import Builder
    from latchwork.client.runs import AsyncRun, Run


class Function(ServedFunction, Served[P, R]):
    """What `@worker.function` returns. Calling it calls the function, as another function may with its own flow."""

    noun = "function"
    leading_parameters = 1

    def _check(self, function: Callable[..., Any]) -> None:
        if not (self.is_async or inspect.iscoroutinefunction(inspect.unwrap(function))):
            raise ValueError("write it with `async def`, so that it can await its flow's calls")
        first = next(iter(inspect.signature(function).parameters.values()), None)
        is_positional = first and first.kind in (first.POSITIONAL_ONLY, first.POSITIONAL_OR_KEYWORD)
        if not first or not is_positional or first.name in (*SOURCES, "self"):
            raise ValueError("its first parameter must take the flow, as in (flow: latchwork.Flow, state)")

    def manifests(
        self,
        input: Any = None,
        name: str | None = None,
        *,
        idempotency_key: str | None = None,
        budget: BudgetArgument | None = None,
    ) -> list[Json]:
        """Returns a Workflow whose one step is this function. With it, a client or a Sandbox can dispatch it."""
        return self._workflow().manifests(input, name, idempotency_key=idempotency_key, budget=budget)

    def dispatch(
        self,
        input: Any = None,
        *,
        name: str | None = None,
        idempotency_key: str | None = None,
        budget: BudgetArgument | None = None,
    ) -> "Run":
        """Starts a run of this function where kubectl points. `workflow(...).then(function)` has every option."""
        return self._workflow().dispatch(input, name=name, idempotency_key=idempotency_key, budget=budget)

    async def dispatch_async(
        self,
        input: Any = None,
        *,
        name: str | None = None,
        idempotency_key: str | None = None,
        budget: BudgetArgument | None = None,
    ) -> "AsyncRun":
        return await self._workflow().dispatch_async(input, name=name, idempotency_key=idempotency_key, budget=budget)

    def _workflow(self) -> "Builder":
        from latchwork.builder.builder import workflow  # slow to import, and a worker may never dispatch

        return workflow(self.object_name).then(self)
