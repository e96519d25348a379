"""Evaluates expressions for the engine."""

from collections.abc import Hashable
from typing import Any

from latchwork.api.base import Json
from latchwork.engine import cel


class Expressions:
    def evaluate(self, source: str, variables: Json, namespace: str, answers: dict[Hashable, Any]) -> Any:
        return cel.evaluate(source, variables)

    async def close(self) -> None:
        """Nothing is held between evaluations."""
