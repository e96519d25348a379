"""The models' rules as two CEL expressions: whether all hold, and which one does not."""

import json
from collections.abc import Iterator

from latchwork.api.base import Json

RULES = "x-kubernetes-validations"


def without_rules(schema: Json) -> Json:
    return {
        name: without_rules(value) if isinstance(value, dict) else value
        for name, value in schema.items()
        if name != RULES
    }


def all_hold(schema: Json, value: str, depth: int = 0) -> str:
    """Empty if there are none."""
    return " && ".join(holds for holds, _ in _checks(schema, value, "", depth))


def first_broken(schema: Json, value: str, path: str, depth: int = 0) -> str:
    """For a value that breaks one. `path` is the inside of a CEL string."""
    *earlier, (_, last) = _checks(schema, value, path, depth)
    return "".join(f"!({holds}) ? {message} : " for holds, message in earlier) + last


def _checks(schema: Json, value: str, path: str, depth: int) -> Iterator[tuple[str, str]]:
    for rule in schema.get(RULES, ()):
        yield f"({rule['rule'].replace('self', value)})", f'"{path}: {json.dumps(rule["message"])[1:]}'
    for name, field in schema.get("properties", {}).items():
        inner = f"{value}.{name}"
        if holds := all_hold(field, inner, depth):
            yield f"(!has({inner}) || {holds})", f"({first_broken(field, inner, f'{path}.{name}', depth)})"
    each = f"x{depth}"
    if "items" in schema and (holds := all_hold(schema["items"], each, depth + 1)):
        place = f"i{depth}"
        message = first_broken(schema["items"], f"{value}[{place}]", f'{path}[" + string({place}) + "]', depth + 1)
        found = f"[{value}.map({each}, {holds}).indexOf(false)]"
        yield f"{value}.all({each}, {holds})", f"{found}.map({place}, {message})[0]"
