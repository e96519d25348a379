"""The body of a call from the operator."""

import json
from typing import Any

import orjson
from pydantic import BaseModel, Field

from latchwork.api.json_values import may_exceed_int64
from latchwork.worker.context import Context, WorkflowRef


class Request(BaseModel):
    """One call's body. Every field is optional, so that a handler can be tried with curl. Unknown ones are ignored."""

    workflow: WorkflowRef = WorkflowRef()
    step: str = ""
    attempt: int = 1
    idempotency_key: str = Field(default="", alias="idempotencyKey")
    state: dict[str, Any] = Field(default_factory=dict)
    args: dict[str, Any] = Field(default_factory=dict)
    item: Any = None
    index: int | None = None
    saved: Any = None
    saved_version: int = Field(default=0, alias="savedVersion")

    def context(self) -> Context:
        return Context(**{name: getattr(self, name) for name in self.model_fields_set - {"state", "saved_version"}})


def parse_body(body: bytes | bytearray) -> Any:
    """Raises ValueError if the body is not JSON, or RecursionError if it is nested too deeply."""
    parsed = orjson.loads(body)
    # orjson rounds integers beyond 64 bits, so a body that may hold one is read again by the slower, exact parser.
    return json.loads(body) if may_exceed_int64(body) else parsed
