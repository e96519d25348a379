"""What an operator still holds once every object has gone."""

from collections import deque

_BOUNDED = ("feeds", "_urgent_at")


def leftovers(controller):
    """The paths to the containers of its parts that are not empty."""
    found, visited, unvisited = [], set(), [("", controller)]
    while unvisited:
        path, part = unvisited.pop()
        for name, value in _attributes(part):
            if id(value) in visited:
                continue
            visited.add(id(value))
            if type(value).__module__.startswith(("latchwork.controller", "latchwork.testing.controller")):
                unvisited.append((f"{path}.{name}", value))
            elif isinstance(value, dict | set | deque) and name not in _BOUNDED and _has_content(value):
                found.append(f"{path}.{name}: {str(value)[:300]}")
    return found


def _attributes(part):
    return [(name, getattr(part, name)) for name in getattr(part, "__slots__", None) or vars(part)]


def _has_content(container):
    return any(value != {} for value in container.values()) if isinstance(container, dict) else bool(container)
