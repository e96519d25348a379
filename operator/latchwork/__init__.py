"""Durable workflows that wait for each other, on Kubernetes."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "AsyncClient",
    "AsyncRun",
    "Builder",
    "Client",
    "ConflictError",
    "Context",
    "DefinitionError",
    "ForbiddenError",
    "Handler",
    "LatchworkError",
    "Limits",
    "NotFoundError",
    "PermanentError",
    "Phase",
    "ResultTimeout",
    "Retry",
    "RetryLater",
    "Run",
    "Status",
    "WaitMode",
    "Worker",
    "WorkflowFailed",
    "WorkflowRef",
    "call",
    "from_state",
    "job",
    "matching",
    "workflow",
]

if TYPE_CHECKING:
    from latchwork.api.errors import LatchworkError
    from latchwork.api.phases import Phase
    from latchwork.sdk.actions import call, job
    from latchwork.sdk.arguments import Limits, Retry, WaitMode, from_state, matching
    from latchwork.sdk.builder import Builder, workflow
    from latchwork.sdk.client import AsyncClient, Client
    from latchwork.sdk.context import Context, WorkflowRef
    from latchwork.sdk.errors import (
        ConflictError,
        DefinitionError,
        ForbiddenError,
        NotFoundError,
        PermanentError,
        ResultTimeout,
        RetryLater,
        WorkflowFailed,
    )
    from latchwork.sdk.handler import Handler
    from latchwork.sdk.runs import AsyncRun, Run
    from latchwork.sdk.status import Status
    from latchwork.sdk.worker import Worker
else:
    # Loaded on first use, because every command imports this package.
    _EXPORTS = {
        "api.errors": ("LatchworkError",),
        "api.phases": ("Phase",),
        "sdk.actions": ("call", "job"),
        "sdk.arguments": ("Limits", "Retry", "WaitMode", "from_state", "matching"),
        "sdk.builder": ("Builder", "workflow"),
        "sdk.client": ("AsyncClient", "Client"),
        "sdk.context": ("Context", "WorkflowRef"),
        "sdk.errors": (
            "ConflictError",
            "DefinitionError",
            "ForbiddenError",
            "NotFoundError",
            "PermanentError",
            "ResultTimeout",
            "RetryLater",
            "WorkflowFailed",
        ),
        "sdk.handler": ("Handler",),
        "sdk.runs": ("AsyncRun", "Run"),
        "sdk.status": ("Status",),
        "sdk.worker": ("Worker",),
    }
    _MODULES = {name: module for module, names in _EXPORTS.items() for name in names}

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
