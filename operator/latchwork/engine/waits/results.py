"""Collects the public states of the dependencies that a wait has settled on."""

import orjson

from latchwork.api.base import Json
from latchwork.api.steps.waits import TakesResults
from latchwork.engine.run.context import RunContext
from latchwork.engine.waits.dependencies import DependencyTracker
from latchwork.model.values import Value, public


class Results:
    """Large states are loaded one at a time, each in a turn of its own, so this remembers how far it has come."""

    def __init__(self, tracker: DependencyTracker, places: list[int], wait: TakesResults, by_name: bool) -> None:
        self._tally, self._wait, self._by_name = tracker, wait, by_name and wait.result_key is not None
        self._remaining = places[::-1]
        self._loading: Value | None = None
        self._collected: Json = {}
        self._sizes: dict[str, int] = {}
        self._size = 0

    def output(self, context: RunContext) -> Json:
        while self._remaining:
            place = self._remaining[-1]
            state = self._state(context, place)
            for key, value in ({self._tally.names[place]: state} if self._by_name else state).items():
                size = len(orjson.dumps(value))
                self._size += size - self._sizes.get(key, 0)
                self._collected[key], self._sizes[key] = value, size
            context.check_size(self._size)
            self._remaining.pop()
            self._loading = None
        return {self._wait.result_key: self._collected} if self._wait.result_key else self._collected

    def _state(self, context: RunContext, place: int) -> Json:
        run = self._tally.runs[place]
        if kept := self._tally.kept.get(self._tally.names[place]):
            state: Json = kept["state"]
            return state
        if self._wait.keys == []:
            return {}
        assert run
        self._loading = self._loading or run.state()
        if self._wait.keys is not None and all(key in self._loading.inline for key in self._wait.keys):
            return public(self._loading.inline, self._wait.keys)
        context.cluster.load(run.key.namespace, self._loading)
        return public(self._loading.data, self._wait.keys)
