"""How a worker's token names its sender and its recipient. The operator and the worker must agree on both."""

import re
from dataclasses import dataclass
from typing import Self

from latchwork.api.errors import LatchworkError
from latchwork.api.names import GROUP, NAME_PATTERN


def audience(namespace: str, worker: str) -> str:
    return f"{GROUP}/worker/{namespace}/{worker}"


@dataclass(frozen=True)
class Account:
    """A service account."""

    namespace: str
    name: str

    @classmethod
    def parse(cls, text: str, setting: str) -> Self:
        namespace, _, name = text.partition("/")
        if not all(re.fullmatch(NAME_PATTERN, part) for part in (namespace, name)):
            raise LatchworkError(f"{setting} must be a service account as NAMESPACE/NAME, not {text!r}")
        return cls(namespace, name)

    @property
    def subject(self) -> str:
        return f"system:serviceaccount:{self.namespace}:{self.name}"
