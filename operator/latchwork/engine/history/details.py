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
from latchwork.model.definition.step_input import SLOTS
from latchwork.model.history.entries import DETAIL_LOG, MAX_OUTPUT_KEYS, digest_of, needs_digest, outputs_in_log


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


def keep_unfinished(run: RunContext, frames: Iterable[Frame]) -> None:
    """Keeps the outputs inside blocks and fan-outs that are forgotten without having completed."""
    record = run.record
    for frame in frames:
        with suppress(StepFailure):
            if slots := record.values.get(frame.value_name(SLOTS)):
                keep_outputs(run, run.open(slots).values())
            if frame.log_name in record.logs:
                keep_outputs(run, outputs_in_log(run.read_log(frame.log_name)))
