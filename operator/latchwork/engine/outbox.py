"""Cancellations of what a run has started. They are stored with the decision, so a crash cannot lose them."""

from latchwork.api.base import Json
from latchwork.api.names import CANCEL_MEMBERS_PREFIX, GROUPS, WORKFLOWS
from latchwork.engine import fates
from latchwork.engine.effects import Patch
from latchwork.engine.lineage import Roster
from latchwork.engine.seen import Seen
from latchwork.engine.step import RunTurn


def cancel_child(turn: RunTurn, name: str) -> None:
    """The child may be on its way to being created, so this waits for it to appear."""
    _add(turn, {"kind": WORKFLOWS, "name": name, "expected": True})


def cancel_run(turn: RunTurn, name: str) -> None:
    _add(turn, {"kind": WORKFLOWS, "name": name})


def cancel_members(turn: RunTurn, roster: Roster, indices: list[int] | None) -> None:
    """The group does this, as only it can keep a member from being created. None means all of them."""
    some = {"request": f"{CANCEL_MEMBERS_PREFIX}{turn.record.entry}", "members": fates.to_ranges(indices or ())}
    _add(turn, {"kind": GROUPS, "name": roster.name} | ({} if indices is None else some))


def _add(turn: RunTurn, entry: Json) -> None:
    turn.record.outbox = [*turn.record.outbox, entry]
    turn.store_first()


def send(turn: RunTurn) -> None:
    unsent = []
    for entry in turn.record.outbox:
        target = turn.see(turn.key.sibling(entry["kind"], entry["name"]))
        if target is None and entry.get("expected"):
            unsent.append(entry)
        elif target and target.origin.parent == turn.record.id and (changes := _changes(entry, target)):
            unsent.append(entry)
            turn.decision.effects[f"cancel.{target.uid}.{entry.get('request')}"] = Patch(
                target.key, target.uid, changes
            )
    if len(unsent) < len(turn.record.outbox):
        turn.record.outbox = unsent
        turn.store_later()


def _changes(entry: Json, target: Seen) -> Json | None:
    if target.cancel:
        return None
    if target.group is None:
        return None if target.final else {"spec": {"cancel": True}}
    if "request" not in entry:
        return {"spec": {"cancel": True}}
    if target.group.cancel_requests.get(entry["request"]) == entry["members"]:
        return None
    return {"metadata": {"annotations": {entry["request"]: entry["members"]}}}
