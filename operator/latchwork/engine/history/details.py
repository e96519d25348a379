"""Puts a value into the detail log just as the run lets go of it, so that the history can still show it.

A detail is `[VALUE]`, or `[DIGEST, LENGTH]` for a list that is the beginning of the one that has replaced it.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.frame import Frame
from latchwork.model.checkpoint.log import Log
from latchwork.model.definition.step_input import SLOTS
from latchwork.model.history.entries import (
    DETAIL_LOG,
    FUNCTION_LOGS,
    MAX_OUTPUT_KEYS,
    digest_of,
    needs_digest,
    outputs_in_log,
)
from latchwork.model.values import EMPTY


def keep(run: RunContext, value: Any) -> str:
    """Returns the value's digest."""
    digest = digest_of(value)
    run.append_to_log(DETAIL_LOG, {digest: [value]})
    return digest


def keep_outputs(run: RunContext, outputs: Iterable[Json]) -> None:
    """Keeps outputs that will never be in the state. One with very many keys was kept whole when it was logged."""
    values = (value for output in outputs if len(output) <= MAX_OUTPUT_KEYS for value in output.values())
    if details := {digest_of(value): [value] for value in values if needs_digest(value)}:
        run.append_to_log(DETAIL_LOG, details)


def keep_replaced(run: RunContext, before: Json, output: Json) -> None:
    """Keeps the values that an output replaces, but for those that the run's spec still has as its input."""
    replaced, details = before.keys() & output.keys(), {}
    for key in sorted(replaced) if len(replaced) <= MAX_OUTPUT_KEYS else ():
        old, new = before[key], output[key]
        if old is new or not needs_digest(old):
            continue
        digest = digest_of(old)
        if any(other == old and digest_of(other) == digest for other in (new, run.spec.get("input", {}).get(key))):
            continue
        # A conversation grows with each round, and is then never stored a second time.
        has_grown = isinstance(old, list) and isinstance(new, list) and new[: len(old)] == old
        details[digest] = [digest_of(new), len(old)] if has_grown and digest_of(new[: len(old)]) == digest else [old]
    if details:
        run.append_to_log(DETAIL_LOG, details)


def keep_from_frames(run: RunContext, frames: Iterable[Frame], has_completed: bool) -> None:
    """Keeps what is inside frames that are being forgotten. A completed block or fan-out has that in its own output."""
    record = run.record
    for frame in frames:
        log = record.logs.get(frame.log_name)
        # A block has no log, and a fan-out or a wait has no scope.
        is_function = log is not None and frame.scope is not None
        with suppress(StepFailure):
            if log and is_function and not frame.parent:
                _keep_function_log(run, FUNCTION_LOGS + frame.path, log)
            elif is_function or frame.halted or not has_completed:
                keep_outputs(run, run.open(record.values.get(frame.value_name(SLOTS), EMPTY)).values())
                keep_outputs(run, outputs_in_log(run.read_log(frame.log_name)))


def _keep_function_log(run: RunContext, name: str, log: Log) -> None:
    """The whole log stays for a fork to replay. It replaces that of the step's visit before."""
    with suppress(StepFailure):
        keep_outputs(run, outputs_in_log(run.read_log(name)))
    run.record.logs = {**run.record.logs, name: log}
