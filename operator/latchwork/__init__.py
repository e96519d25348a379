"""Durable workflows that wait for each other, on Kubernetes."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Context", "Handler", "PermanentError", "RetryLater", "Worker", "WorkflowRef"]

if TYPE_CHECKING:
    from latchwork.sdk.context import Context, WorkflowRef
    from latchwork.sdk.errors import PermanentError, RetryLater
    from latchwork.sdk.handler import Handler
    from latchwork.sdk.worker import Worker
else:
    # Loaded on first use, because every command imports this package.
    _MODULES = {
        "Context": "sdk.context",
        "Handler": "sdk.handler",
        "PermanentError": "sdk.errors",
        "RetryLater": "sdk.errors",
        "Worker": "sdk.worker",
        "WorkflowRef": "sdk.context",
    }

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
