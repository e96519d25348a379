"""What `kubectl apply` does to an object that exists."""

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.kinds import KINDS
from latchwork.engine.seen import Key


def merge_patch(last_applied: Json, stored: Json, given: Json) -> Json:
    """Sets what differs and removes what is no longer given. What others have set stays."""
    patch: Json = dict.fromkeys(last_applied.keys() - given.keys())
    for name, value in given.items():
        if isinstance(value, dict) and isinstance(stored.get(name), dict):
            earlier = last_applied.get(name)
            patch[name] = merge_patch(earlier if isinstance(earlier, dict) else {}, stored[name], value)
        elif value is not None or stored.get(name) is not None:
            patch[name] = value
    return patch


def refuse_edits(key: Key, stored: Json, manifest: Json) -> None:
    kind = KINDS.get(key.kind)
    if kind and kind.mutable is not None:
        for field in (stored["spec"].keys() | manifest["spec"].keys()) - set(kind.mutable):
            if stored["spec"].get(field) != manifest["spec"].get(field):
                raise LatchworkError(f"spec.{field} of {key.name} is immutable: {kind.instead_of_editing}")
