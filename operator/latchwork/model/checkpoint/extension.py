"""A checkpoint's extension: changes that are stored after it, one after another, without a status write."""

from copy import copy

from latchwork.api.base import Json
from latchwork.model.checkpoint.fields import decode_fields, encode_fields
from latchwork.model.checkpoint.log import Log
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.values import Value

# The fields of a record that an extension carries: of the frames those that have changed, and the others whole.
# `engine/durability.py` sends any other change to the status.
INTERNAL_FIELDS = ("frames", "scope", "history_length", "undo_head", "undo_bytes")


def change_between(before: RunRecord, after: RunRecord) -> Json | None:
    """What `after` has that `before` lacks. None if a value is too large to go without chunks of its own."""
    values = {name: value for name, value in after.values.items() if value is not before.values.get(name)}
    if not all(value.fits for value in values.values()):
        return None
    earlier, changed = {frame.seq: frame for frame in before.frames}, copy(after)
    changed.frames = tuple(frame for frame in after.frames if frame is not earlier.get(frame.seq))
    return {
        "fields": encode_fields(changed, only=INTERNAL_FIELDS),
        "closed": sorted(earlier.keys() - {frame.seq for frame in after.frames}),
        "values": {name: values[name].ref() if name in values else None for name in after.values},
        "logs": {name: {"new": _is_new(log), "entries": dict(log.unstored)} for name, log in after.logs.items()},
    }


def _is_new(log: Log) -> bool:
    return not log.archive.location and len(log.unstored) == len(log.tail)


def apply_change(record: RunRecord, change: Json) -> None:
    blank, fields = RunRecord(), decode_fields(RunRecord, change["fields"])
    frames = {frame.seq: frame for frame in record.frames if frame.seq not in change["closed"]}
    fields["frames"] = tuple((frames | {frame.seq: frame for frame in fields.get("frames", ())}).values())
    for name in INTERNAL_FIELDS:
        setattr(record, name, fields.get(name, getattr(blank, name)))
    # A value that the change only names may be missing: progress is not stored each time it changes.
    record.values = {
        name: record.values[name] if reference is None else Value.from_ref(reference)
        for name, reference in change["values"].items()
        if reference is not None or name in record.values
    }
    record.logs = {
        name: (Log() if log["new"] else record.logs[name]).append(log["entries"])
        for name, log in change["logs"].items()
    }
