"""Bounds the memory that calls to workers hold, for each worker, for each namespace and in all."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

import orjson

from latchwork.engine.effects import Perform

_MIB = 2**20
_WORKER_BYTES, _NAMESPACE_BYTES, _TOTAL_BYTES = 96 * _MIB, 128 * _MIB, 192 * _MIB
# A namespace that holds less than this may start a call even when other namespaces have used up the total.
_GUARANTEED_BYTES = 4 * _MIB
# A call's task and connection. With this, the bound in bytes is also a bound in number.
_CALL_BYTES = 8 * 2**10
# A call copies a state up to this size. It streams a larger one, from a copy that the run's calls share.
_COPIED_BYTES = 256 * 2**10


@dataclass(frozen=True, slots=True)
class Claim:
    """The memory that one call needs."""

    namespace: str
    worker: str
    own_bytes: int
    # The run's large state, which counts once however many of the run's calls are in flight.
    run: Hashable
    shared_bytes: int

    @classmethod
    def of(cls, namespace: str, run: Hashable, effect: Perform) -> "Claim":
        own = _CALL_BYTES + len(orjson.dumps(effect.request)) + min(effect.state.size, _COPIED_BYTES)
        whole = effect.whole_state.size
        return cls(namespace, effect.worker, own, run, whole if whole > _COPIED_BYTES else 0)

    @property
    def is_large(self) -> bool:
        return self.shared_bytes > 0

    @property
    def scopes(self) -> tuple[Hashable, Hashable, Hashable]:
        """Its worker, its namespace and the total. Large states have a budget apart, so they delay no small one."""
        return (self.is_large, self.namespace, self.worker), (self.is_large, self.namespace), self.is_large


class CallBudget:
    """Counts the bytes of the claims that have been granted."""

    def __init__(self) -> None:
        self._used: Counter[Hashable] = Counter()
        self._sharers: Counter[Hashable] = Counter()

    def take(self, claim: Claim) -> bool:
        """Grants the claim if it fits."""
        cost = self._cost(claim)
        worker, namespace, total = (self._used[scope] for scope in claim.scopes)
        if worker + cost > _WORKER_BYTES or namespace + cost > _NAMESPACE_BYTES:
            return False
        if total + cost > _TOTAL_BYTES and namespace >= _GUARANTEED_BYTES:
            return False
        _add(self._sharers, _shared_state(claim), 1)
        for scope in claim.scopes:
            _add(self._used, scope, cost)
        return True

    def release(self, claim: Claim) -> None:
        _add(self._sharers, _shared_state(claim), -1)
        for scope in claim.scopes:
            _add(self._used, scope, -self._cost(claim))

    def _cost(self, claim: Claim) -> int:
        return claim.own_bytes + (0 if _shared_state(claim) in self._sharers else claim.shared_bytes)


def _shared_state(claim: Claim) -> Hashable:
    return claim.run, claim.worker, claim.shared_bytes


def _add(counts: Counter[Hashable], name: Hashable, amount: int) -> None:
    counts[name] += amount
    if not counts[name]:
        del counts[name]
