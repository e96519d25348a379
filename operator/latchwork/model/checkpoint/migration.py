"""Reads a checkpoint of format 1 as one of format 2. The object changes only with its next write."""

from latchwork.api.base import Json

_ATTEMPT_OF_ACTION = "slot"
# The parts of format 1's `memo` that a kind of step still has, under the same names.
_STATE, _PROGRESS = ("carried", "decided", "group", "rule", "uid", "reached", "kept", "members"), ("pin_changes",)
_RENAMED = {"entries": "last_seq", "detours": "key_epoch"}


def from_format_1(checkpoint: Json) -> Json:
    """For a run, a group or a schedule alike: no name of a field means two things among them."""
    new = {_RENAMED.get(name, name): value for name, value in checkpoint.items()}
    section, undo = new.get("section", "steps"), new.pop("undo", [])
    values, logs = dict(new.pop("values", {})), _step_log(new, undo)

    seq, started_at, memo = new.pop("entry", 0), new.pop("entered_at", 0), new.pop("memo", {})
    if seq:
        path = f"compensations/steps/{undo[-1]}" if section == "compensations" else f"{section}/{new.get('index', 0)}"
        new["frames"] = [_frame(path, seq, started_at, memo)]
        _move_values(values, logs, "step.", seq)
        if memo.get("slots"):
            values[f"progress.{seq}.attempts"] = {"inline": memo["slots"]}
    groups, rounds = new.pop("groups", {}), new.pop("rounds", {})
    if "resume" in new:
        resume = new["resume"]
        new["resume"] = {"scope": _scope(resume.get("index", 0), resume.get("transitions", 0), groups, rounds, "")}
        if failed_seq := resume.get("entry", 0):
            new["failed_frames"] = [{"path": f"steps/{resume['index']}", "seq": failed_seq, "halted": "Failed"}]
            _move_values(values, logs, "resume.step.", failed_seq)
    index, transitions, is_in_finally = new.pop("index", 0), new.pop("transitions", 0), section == "finally"
    if transitions:
        # Format 1 logged no history, and the gap tells a reader so.
        new["logged"] = max(transitions, len(undo))
    if index or transitions or groups:
        # `finally` now counts its own steps from 0.
        new["scope"] = _scope(index, 0 if is_in_finally else transitions, groups, rounds, "finally" * is_in_finally)
    if "outcome" not in new:
        # A finished run kept the section that it ended in.
        new.pop("section", None)
    if new.pop("closed", False):
        new["stopped"] = {}
    _move_cancellations(new)
    return new | {name: part for name, part in (("values", values), ("logs", logs)) if part}


def _frame(path: str, seq: int, started_at: float, memo: Json) -> Json:
    frame = {
        "path": path,
        "seq": seq,
        "started": started_at,
        "parked": memo.get("parked", False),
        "state": memo.get(_ATTEMPT_OF_ACTION, {}) | {name: memo[name] for name in _STATE if name in memo},
        "progress": {name: memo[name] for name in _PROGRESS if name in memo},
    }
    return frame | ({"first_started": started_at} if memo.get("retried") or memo.get("carried") else {})


def _step_log(new: Json, undo: list[int]) -> Json:
    """Format 1 kept no outputs, so these compensations see the current state alone."""
    if not undo:
        return {}
    new["undo"] = new["logged"] = len(undo)
    entries = {str(at + 1): [0, f"steps/{index}", "Completed", 0, 0, 0, {}, at] for at, index in enumerate(undo)}
    return {"steps": {"tail": entries}}


def _move_values(values: Json, logs: Json, prefix: str, seq: int) -> None:
    """A step's values become its frame's, and the pages of its journal become the archive of its log."""
    pages = []
    for name in [name for name in values if name.startswith(prefix)]:
        value, rest = values.pop(name), name.removeprefix(prefix)
        if rest.startswith("journal."):
            pages.append(value)
        else:
            values[f"{'progress' if rest == 'pins' else 'frame'}.{seq}.{rest}"] = value
    if pages:
        logs[str(seq)] = {"archive": {"pages": pages}}


def _scope(index: int, transitions: int, groups: Json, rounds: Json, section: str) -> Json:
    """Format 1 counted the rounds of a loop under its section's name and its index, such as `3` or `finally3`."""
    own = {loop.removeprefix(section): count for loop, count in rounds.items() if loop.rstrip("0123456789") == section}
    return {"done": f"{(1 << index) - 1:x}", "transitions": transitions, "groups": groups, "rounds": own}


def _move_cancellations(new: Json) -> None:
    for entry in new.pop("outbox", ()):
        request = {"kind": entry["kind"], "name": entry["name"], "stop": {"members": entry.get("members", "")}}
        request["seq"] = int(entry.get("request", "/0").rpartition("/")[2])
        new.setdefault("requests", []).append(request)
        if entry.get("expected"):
            new.setdefault("abandoned", {})[entry["name"]] = {}
