"""Begins a function's frame: afresh, from the log that a retry finds, or from the part of a log that a fork copies.

A retry makes the failed calls again, so it drops the calls that followed from their errors. Those that the code made
on seeing an error are known. One made after a later result may have followed from it, or may belong to another task.
Such a call is *unproven*: its result stays, and is dropped only if the replay does not make the call.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from math import inf
from typing import Any

from latchwork.engine.functions import replays
from latchwork.engine.functions.state import FunctionContext
from latchwork.engine.history import details
from latchwork.engine.run import frames
from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.frame import Frame, Scope
from latchwork.model.functions.log import CallEntry, entries_of
from latchwork.model.history.entries import CALL_RESULT
from latchwork.model.values import Value

# The frame's value for what a retry needs beside the log. Unlike the frame's state, a value outlasts a failure.
_FOR_RETRY = "retry"


def note_for_retry(context: FunctionContext, failed_calls: Iterable[int] = ()) -> None:
    saved = context.saved
    facts = {"cuts": list(saved.cuts), "undo": saved.is_needed_to_undo, "unproven": saved.unproven_from}
    context.set_value(_FOR_RETRY, Value(facts | {"failed": sorted(failed_calls)}))


def seed(run: RunContext, frame: Frame, log: Mapping[str, Any], position: int) -> None:
    """Gives a fork's new frame the calls of another run's log that do not follow from the one at this position."""
    entries = entries_of(log)
    later = {entry.call for entry in entries[position - 1 :]}
    independent = [entry for entry in entries[position:] if entry.after not in later and not entry.error]
    _set_log(run, frame, [*entries[: position - 1], *independent])


def begin(context: FunctionContext) -> None:
    facts, logged = context.value(_FOR_RETRY), entries_of(context.read_log())
    first = next((at for at, entry in enumerate(logged) if entry.call in facts.get("failed", ())), len(logged))
    later = {entry.call for entry in logged[first:]}
    errors = {entry.call for entry in logged[first:] if entry.error}
    succeeded = later - errors
    sites = (frame.call for frame in context.run.tree.children(context.frame.seq) if frame.call)
    after = {site.number: site.after for site in sites} | {entry.call: entry.after for entry in logged}
    suspects = [call for call in sorted(after) if after[call] in later]
    dropped_from = next((call for call in suspects if after[call] in errors or call not in succeeded), inf)
    context.save(
        is_begun=True,
        last_call=max(after, default=0),
        cuts=facts.get("cuts", ()),
        is_needed_to_undo=facts.get("undo", False),
        unproven_from=min(filter(None, (*suspects[:1], facts.get("unproven"))), default=0),
    )
    _go_on_without(context, logged, errors, dropped_from, is_proven=not facts.get("unproven"))


def drop_unproven(context: FunctionContext, call: int) -> None:
    """The replay has not made this call. It and the later ones are dropped, and another replay begins."""
    logged = entries_of(context.read_log())
    context.save(lost=context.saved.lost + 1)
    _go_on_without(context, logged, (), call, is_proven=False)


def _go_on_without(
    context: FunctionContext, logged: list[CallEntry], errors: Collection[int], dropped_from: float, is_proven: bool
) -> None:
    run, saved = context.run, context.saved
    entries = [entry for entry in logged if entry.call < dropped_from and entry.call not in errors]
    ended, open_calls = {entry.call for entry in entries}, set[int]()
    # The frames that a retry has reopened go on, unless the code has caught their errors or has yet to get to them.
    for frame in run.tree.children(context.frame.seq):
        assert frame.call
        if frame.call.number in ended or frame.call.number >= dropped_from:
            frames.drop(run, frame)
        else:
            open_calls.add(frame.call.number)
    if saved.is_needed_to_undo and (len(entries) < len(logged) or dropped_from <= saved.last_call):
        replays.keep_removed(context, logged, entries, is_proven)
    if len(entries) < len(logged):
        details.keep_outputs(run, ({CALL_RESULT: entry.value} for entry in logged if entry.call >= dropped_from))
        _set_log(run, context.frame, entries)
    last_call = int(min(saved.last_call, dropped_from - 1))
    context.save(
        length=len(entries),
        size=sum(entry.size for entry in entries),
        last_call=last_call,
        to_repeat=sorted(set(range(1, last_call + 1)) - ended - open_calls),
        cuts=[*saved.cuts, last_call] if last_call < saved.last_call else saved.cuts,
        unproven_from=saved.unproven_from if saved.unproven_from <= last_call else 0,
    )
    if context.frame.is_retried:
        note_for_retry(context)
    if saved.is_needed_to_undo:
        replays.keep_request(context)
    groups = {key: roster for entry in entries for key, roster in (entry.groups or {}).items()}
    run.put_frames(replace(run.tree.by_seq[context.frame.seq], scope=Scope(groups=groups)))


def _set_log(run: RunContext, frame: Frame, entries: list[CallEntry]) -> None:
    run.record.logs = {name: log for name, log in run.record.logs.items() if name != frame.log_name}
    run.append_to_log(frame.log_name, {str(position): entry.stored() for position, entry in enumerate(entries, 1)})
