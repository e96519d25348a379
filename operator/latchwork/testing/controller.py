"""The operator's controller, with nothing that reaches outside the process."""

from collections.abc import Hashable
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.api.steps.jobs import TEXT_KEY
from latchwork.controller.cache.resources import Resources
from latchwork.controller.controller import Controller
from latchwork.controller.jobs.resolving import resolve
from latchwork.controller.reconcile.executor import Noter
from latchwork.controller.reconcile.expressions import Expressions
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine.effects import Failed, Outcome, Perform, Succeeded
from latchwork.expressions import cel
from latchwork.expressions.outlines import assemble
from latchwork.model.keys import Key
from latchwork.model.snapshot import parse_snapshot
from latchwork.model.values import encode


class _Timers(Timers):
    longest_sleep = 3600.0


class _Expressions(Expressions):
    def evaluate(self, source: str, variables: Json, namespace: str, answers: dict[Hashable, Any]) -> Any:
        return cel.evaluate(source, encode(assemble(cel.outline(source).narrow(variables))))


class _Resources(Resources):
    def trouble(self, api_version: str, kind: str, namespace: str) -> None:
        """Reports no trouble, because the Sandbox allows every kind."""


class InMemoryController(Controller):
    """The operator's controller, wired to the Sandbox's store and handlers."""

    timers_type: type[Timers] = _Timers
    expressions_type: type[Expressions] = _Expressions
    resources_type: type[Resources] = _Resources

    async def _perform(self, effect: Perform, note: Noter) -> Outcome:
        """Performs an action. A job is called like a handler, once its `vars` and image are checked, and has no log."""
        if effect.log_only:
            return Succeeded({})
        if effect.action.job:
            try:
                await resolve(effect, self._expressions)
            except StepFailure as failure:
                return Failed(failure.reason, failure.message)
        outcome = await self._call_worker(effect, note)
        is_text = effect.action.job and effect.action.job.output == "Text"
        if is_text and isinstance(outcome, Succeeded) and not isinstance(outcome.output.get(TEXT_KEY), str):
            return Failed(Reason.INVALID_OUTPUT, f'a handler for `output: Text` must return {{"{TEXT_KEY}": text}}')
        return outcome

    def take(self, event: str, key: Key, body: bytes) -> None:
        snapshot = parse_snapshot(key.kind, orjson.loads(body))
        (self.cache.remove if event == "DELETED" else self.cache.put)(snapshot)
