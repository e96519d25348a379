"""Every value of `status.phase` and `status.reason`."""

from enum import StrEnum


class Phase(StrEnum):
    PENDING = "Pending"
    QUEUED = "Queued"
    RUNNING = "Running"
    WAITING_FOR_WORKFLOWS = "WaitingForWorkflows"
    WAITING_FOR_SIGNAL = "WaitingForSignal"
    WAITING_FOR_RESOURCE = "WaitingForResource"
    DELAYED = "Delayed"
    SUSPENDED = "Suspended"
    COMPLETED = "Completed"
    FAILED = "Failed"
    CANCELLED = "Cancelled"


FINAL = frozenset({Phase.COMPLETED, Phase.FAILED, Phase.CANCELLED})
WAIT_TYPES: dict[str, str] = {
    Phase.WAITING_FOR_WORKFLOWS: "workflow",
    Phase.WAITING_FOR_SIGNAL: "signal",
    Phase.WAITING_FOR_RESOURCE: "resource",
}


class Reason(StrEnum):
    """Where none of these applies, the reason is the phase."""

    TEMPLATE_NOT_FOUND = "TemplateNotFound"
    QUEUE_NOT_FOUND = "QueueNotFound"
    DEPENDENCY_MISSING = "DependencyMissing"
    MEMBER_REFUSED = "MemberRefused"
    STORAGE_FULL = "StorageFull"
    SCHEDULED = "Scheduled"
    FORBIDDEN = "ConcurrencyForbidden"
    TICK_SKIPPED = "TickSkipped"
    INVALID_SCHEDULE = "InvalidSchedule"
    WATCHING = "Watching"
    CHAIN_TOO_LONG = "ChainTooLong"
    RUN_REFUSED = "RunRefused"
    UNREADABLE = "Unreadable"

    STEP_FAILED = "StepFailed"
    REJECTED = "Rejected"
    TIMEOUT = "Timeout"
    DEPENDENCY_FAILED = "DependencyFailed"
    DEADLOCK = "Deadlock"
    DEADLINE_EXCEEDED = "DeadlineExceeded"
    BUDGET_EXCEEDED = "BudgetExceeded"
    LIMIT_EXCEEDED = "LimitExceeded"
    INVALID_DEFINITION = "InvalidDefinition"
    INVALID_INPUT = "InvalidInput"
    INVALID_REFERENCE = "InvalidReference"
    INVALID_OUTPUT = "InvalidOutput"
    CODE_CHANGED = "CodeChanged"
    EXPRESSION_ERROR = "ExpressionError"
    STATE_UNREADABLE = "StateUnreadable"
    INTERNAL_ERROR = "InternalError"

    # Only under a wait's failuresKey, for a dependency that has no status to give a reason.
    DELETED = "Deleted"
    NOT_STARTED = "NotStarted"
