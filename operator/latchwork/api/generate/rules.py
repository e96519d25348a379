"""The models' rules as two CEL expressions: whether all hold, and which one does not.

The API server's time to compile an expression grows faster than its length, so the rules of a step are written once
for all the lists of steps in a definition.
"""

import json
from collections.abc import Iterator

from latchwork.api.base import Json

RULES = "x-kubernetes-validations"
_STEP_LISTS = frozenset({"steps", "finally", "blocks"})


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
    # The longest check comes last, where `first_broken` need not repeat it.
    yield from sorted(_field_checks(schema.get("properties", {}), value, path, depth), key=lambda check: len(check[0]))
    each = f"x{depth}"
    if "items" in schema and (holds := all_hold(schema["items"], each, depth + 1)):
        place = f"i{depth}"
        message = first_broken(schema["items"], f"{value}[{place}]", f'{path}[" + string({place}) + "]', depth + 1)
        found = f"[{value}.map({each}, {holds}).indexOf(false)]"
        yield f"{value}.all({each}, {holds})", f"{found}.map({place}, {message})[0]"


def _field_checks(fields: Json, value: str, path: str, depth: int) -> Iterator[tuple[str, str]]:
    is_definition = fields.keys() >= _STEP_LISTS
    if is_definition:
        yield _step_check(fields["steps"]["items"], value, path, depth)
    for name, field in fields.items():
        inner = f"{value}.{name}"
        if not (is_definition and name in _STEP_LISTS) and (holds := all_hold(field, inner, depth)):
            yield f"(!has({inner}) || {holds})", f"({first_broken(field, inner, f'{path}.{name}', depth)})"


def _step_check(step: Json, definition: str, path: str, depth: int) -> tuple[str, str]:
    steps, cleanup, blocks = (
        f"dyn(has({definition}.{name}) ? dyn({definition}.{name}) : [])" for name in ("steps", "finally", "blocks")
    )
    lists = f"([{steps}, {cleanup}] + {blocks}.map(block, dyn(block.?steps.orValue([]))))"
    holds = all_hold(step, "step", depth)
    name = '(n == 0 ? "steps" : n == 1 ? "finally" : "blocks[" + string(n - 2) + "].steps")'
    message = first_broken(step, "step", '" + place + "', depth)
    # CEL has no variables, so `[VALUE].map(NAME, ...)[0]` gives a value a name.
    for variable, bound in (
        ("place", f'"{path}." + {name} + "[" + string(broken[n]) + "]"'),
        ("step", f"{lists}[n][broken[n]]"),
        ("n", "broken.map(index, index >= 0).indexOf(true)"),
        ("broken", f"{lists}.map(steps, steps.map(step, {holds}).indexOf(false))"),
    ):
        message = f"[{bound}].map({variable}, {message})[0]"
    return f"{lists}.all(steps, steps.all(step, {holds}))", message
