"""What `kubectl apply` does to an object that exists."""

from latchwork.api.base import Json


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
