"""Puts the end of a function's code into the protocol's words."""

from collections.abc import Iterator

from latchwork.api.phases import Reason
from latchwork.errors import PermanentError, StepError, describe, first_cause, one_line
from latchwork.model.functions.protocol import Error, Raised, Returned
from latchwork.output import InvalidOutput, encode_output
from latchwork.worker.functions.results import require_storable
from latchwork.worker.tracebacks import stored_traceback

Ending = Returned | Raised


def failure(message: str, reason: str = Reason.STEP_FAILED, *calls: int) -> Raised:
    return Raised(error=Error(reason=reason, message=one_line(message)), calls=list(calls))


def returned(output: object) -> Ending:
    try:
        encoded = encode_output({} if output is None else output)
        require_storable(encoded)
        return Returned(output=encoded.decode())
    except InvalidOutput as error:
        return failure(str(error), Reason.INVALID_OUTPUT)


def raised(error: BaseException) -> Raised:
    cause = first_cause(error)
    reason, message = str(Reason.STEP_FAILED), describe(cause)
    if isinstance(cause, StepError):
        reason, message = cause.reason, str(cause)
    elif isinstance(cause, PermanentError):
        message = str(cause) or message
    calls = sorted(set(_failed_calls(error, set())))
    return Raised(error=Error(reason=reason, message=one_line(message), traceback=stored_traceback(error)), calls=calls)


def _failed_calls(error: BaseException | None, seen: set[int]) -> Iterator[int]:
    """The calls that a retry makes again. A failure that the code had handled before the last one is not among them."""
    if error is None or id(error) in seen:
        return
    seen.add(id(error))
    if isinstance(error, StepError) and error.call:
        yield error.call
    elif isinstance(error, BaseExceptionGroup):
        for member in error.exceptions:
            yield from _failed_calls(member, seen)
    else:
        yield from _failed_calls(error.__cause__ or error.__context__, seen)
