"""The field reference, docs/reference.md, made from the models."""

import json

from pydantic.json_schema import models_json_schema

from latchwork.api.base import Json, Model
from latchwork.api.kinds import KINDS, Kind
from latchwork.api.names import API_VERSION
from latchwork.api.times import DURATION_PATTERN

_INTRODUCTION = f"""\
<!-- Generated from the models in latchwork.api by `make crds`. -->

# Field reference

Every kind is namespaced and has `apiVersion: {API_VERSION}`. An unknown field is refused. The operator applies
the defaults, so they do not show in a stored object. A duration looks like `500ms`, `90s`, `1h30m` or `7d`.
`kubectl explain` gives the same descriptions, and [the JSON Schema](../schema/latchwork.json) has the patterns.
"""


def page() -> str:
    roots = [model for kind in KINDS.values() for model in (kind.spec, kind.status) if model]
    types = models_json_schema([(model, "validation") for model in roots])[1]["$defs"]
    roots_first = dict.fromkeys([*(model.__name__ for model in roots), *sorted(types)])
    sections = [_section(name, types) for name in roots_first if "properties" in types[name]]
    return "\n".join([_INTRODUCTION, "## Kinds\n", *map(_kind, KINDS.values()), "## Types\n", *sections])


def _kind(kind: Kind) -> str:
    editable = "all" if kind.mutable is None else ", ".join(f"`{name}`" for name in kind.mutable) or "none"
    facts = {
        "`spec`": _model_link(kind.spec),
        "`status`": _model_link(kind.status),
        "Short name": kind.short_name and f"`{kind.short_name}`",
        "Longest name": f"{kind.max_name} characters",
        "Fields of `spec` that may be edited": editable,
        "Field selectors": ", ".join(f"`{path.lstrip('.')}`" for path in kind.selectable),
        "Refused if": "; ".join(rule["message"] for rule in kind.root_rules),
    }
    lines = (f"- {name}: {fact}\n" for name, fact in facts.items() if fact)
    return f"### {kind.name}\n\n{kind.description}\n\n{''.join(lines)}"


def _section(name: str, types: Json) -> str:
    schema = types[name]
    required = schema.get("required", ())
    fields = sorted(schema["properties"].items(), key=lambda field: (field[0] not in required, field[0]))
    rows = (
        f"| `{field}` | {_type(node, types)} | {'required' if field in required else _default(node)} "
        f"| {node['description']} |\n"
        for field, node in fields
    )
    rules = "".join(f"- {rule['message']}\n" for rule in schema.get("x-kubernetes-validations", ()))
    parts = (
        f"### {name}\n",
        "description" in schema and f"{schema['description']}\n",
        f"| Field | Type | Default | Meaning |\n|---|---|---|---|\n{''.join(rows)}",
        rules and f"Rules:\n\n{rules}",
    )
    return "\n".join(part for part in parts if part)


def _type(node: Json, types: Json) -> str:
    if "anyOf" in node:
        [node] = [option for option in node["anyOf"] if option.get("type") != "null"]
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        return _link(name) if "properties" in types[name] else _type(types[name], types)
    if "enum" in node:
        return ", ".join(f"`{value}`" for value in node["enum"])
    if node.get("pattern") == DURATION_PATTERN:
        return "duration"
    if node.get("format") == "date-time":
        return "timestamp"
    if "items" in node:
        return f"list{_bounds(node, 'minItems', 'maxItems')} of {_type(node['items'], types)}"
    if isinstance(values := node.get("additionalProperties"), dict):
        return f"map{_bounds(node, 'minProperties', 'maxProperties')} of {_type(values, types)}"
    bounds = _bounds(node, "minimum", "maximum") or _bounds(node, "minLength", "maxLength", " characters")
    return f"{node.get('type', 'any value')}{bounds}"


def _bounds(node: Json, lowest: str, highest: str, unit: str = "") -> str:
    if highest in node:
        start = f"{node[lowest]:,} to" if lowest in node else "up to"
        return f" ({start} {node[highest]:,}{unit})"
    return f" ({node[lowest]:,} or more{unit})" if lowest in node else ""


def _default(node: Json) -> str:
    default = node.get("default")
    return "" if default is None else f"`{default if isinstance(default, str) else json.dumps(default)}`"


def _model_link(model: type[Model] | None) -> str:
    return _link(model.__name__) if model else ""


def _link(name: str) -> str:
    return f"[{name}](#{name.lower()})"
