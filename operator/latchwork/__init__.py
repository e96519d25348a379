"""Durable workflows that wait for each other, on Kubernetes."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "AsyncClient",
    "AsyncRun",
    "AttemptError",
    "Builder",
    "Client",
    "ConflictError",
    "Context",
    "DefinitionError",
    "FinishedStep",
    "Flow",
    "ForbiddenError",
    "Function",
    "Handler",
    "Input",
    "LatchworkError",
    "Limits",
    "NotFoundError",
    "PermanentError",
    "Phase",
    "Queue",
    "ResultTimeout",
    "Retry",
    "RetryLater",
    "Run",
    "Status",
    "StepError",
    "WaitMode",
    "Worker",
    "WorkflowFailed",
    "WorkflowRef",
    "Workspace",
    "block",
    "call",
    "current_context",
    "from_state",
    "job",
    "job_defaults",
    "join",
    "matching",
    "workflow",
]

if TYPE_CHECKING:
    from latchwork.api.errors import LatchworkError
    from latchwork.api.phases import Phase
    from latchwork.builder.actions import call, job, job_defaults
    from latchwork.builder.arguments import Input, Limits, Queue, Retry, WaitMode, Workspace, from_state, matching
    from latchwork.builder.builder import Builder, block, join, workflow
    from latchwork.client.client import AsyncClient, Client
    from latchwork.client.runs import AsyncRun, Run
    from latchwork.errors import (
        ConflictError,
        DefinitionError,
        ForbiddenError,
        NotFoundError,
        PermanentError,
        ResultTimeout,
        RetryLater,
        StepError,
        WorkflowFailed,
    )
    from latchwork.model.history.finished_steps import AttemptError, FinishedStep
    from latchwork.model.views.run_status import Status
    from latchwork.worker.context import Context, WorkflowRef
    from latchwork.worker.current import current_context
    from latchwork.worker.functions.flow import Flow
    from latchwork.worker.functions.function import Function
    from latchwork.worker.handler import Handler
    from latchwork.worker.worker import Worker
else:
    # Loaded on first use, because every command imports this package.
    _EXPORTS = {
        "api.errors": ("LatchworkError",),
        "api.phases": ("Phase",),
        "builder.actions": ("call", "job", "job_defaults"),
        "builder.arguments": ("Input", "Limits", "Queue", "Retry", "WaitMode", "Workspace", "from_state", "matching"),
        "builder.builder": ("Builder", "block", "join", "workflow"),
        "client.client": ("AsyncClient", "Client"),
        "worker.context": ("Context", "WorkflowRef"),
        "errors": (
            "ConflictError",
            "DefinitionError",
            "ForbiddenError",
            "NotFoundError",
            "PermanentError",
            "ResultTimeout",
            "RetryLater",
            "StepError",
            "WorkflowFailed",
        ),
        "worker.current": ("current_context",),
        "worker.functions.flow": ("Flow",),
        "worker.functions.function": ("Function",),
        "worker.handler": ("Handler",),
        "client.runs": ("AsyncRun", "Run"),
        "model.history.finished_steps": ("AttemptError", "FinishedStep"),
        "model.views.run_status": ("Status",),
        "worker.worker": ("Worker",),
    }
    _MODULES = {name: module for module, names in _EXPORTS.items() for name in names}

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
