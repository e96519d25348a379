"""Finds the values that a run's history names by digest, wherever the run still has them."""

from collections import deque
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any

from latchwork.api.base import Json
from latchwork.model.history.entries import digest_of, needs_digest


class Dropped(Enum):
    """Stands for a value that the store no longer has."""

    VALUE = "dropped"


DROPPED = Dropped.VALUE


class KnownValues:
    """Searches some objects, breadth first, and only as far as the digests that are asked for require."""

    def __init__(self, objects: Iterable[Any], details: Mapping[str, list[Any]]) -> None:
        self._found = {digest: detail[0] for digest, detail in details.items() if len(detail) == 1}
        self._prefixes = {digest: detail for digest, detail in details.items() if len(detail) == 2}
        self._unhashed = deque((*objects, *self._found.values()))

    def value(self, reference: Any) -> Any:
        """What one key of an output's reference stands for, or DROPPED."""
        if not isinstance(reference, str):
            return reference
        if reference in self._found or reference not in self._prefixes:
            return self._search(reference)
        # Each list is the beginning of a longer one, so the chain ends. Later searches go straight to its end.
        chain, longest = [], reference
        while longest in self._prefixes and longest not in self._found:
            chain.append(longest)
            longest = self._prefixes[longest][0]
        for digest in chain:
            self._prefixes[digest] = [longest, self._prefixes[digest][1]]
        whole = self._search(longest)
        return self._search(reference) if whole is DROPPED else whole[: self._prefixes[reference][1]]

    def output(self, reference: Json | str) -> Json | Dropped:
        """A whole output, which counts as dropped if any of its values is."""
        if isinstance(reference, str):
            whole: Json | Dropped = self.value(reference)
            return whole
        output = {key: self.value(each) for key, each in reference.items()}
        return DROPPED if any(value is DROPPED for value in output.values()) else output

    def _search(self, digest: str) -> Any:
        while digest not in self._found and self._unhashed:
            value = self._unhashed.popleft()
            self._found[digest_of(value)] = value
            if isinstance(value, dict):
                self._unhashed.extend(filter(needs_digest, value.values()))
                # The summary of a `forEach` has its items' outputs in a list.
                if isinstance(results := value.get("results"), list):
                    self._unhashed.extend(
                        each["output"] for each in results if isinstance(each, dict) and "output" in each
                    )
        return self._found.get(digest, DROPPED)
