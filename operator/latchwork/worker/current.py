"""The context of the handler, step or function that is running."""

from contextvars import ContextVar

from latchwork.api.errors import LatchworkError
from latchwork.worker.context import Context

CURRENT = ContextVar[Context]("latchwork.context")


def current_context() -> Context:
    """Returns the context of the step or handler that calls it, at any depth."""
    if (context := CURRENT.get(None)) is None:
        raise LatchworkError("latchwork.current_context() was called outside a step or handler")
    return context
