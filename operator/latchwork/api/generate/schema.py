"""Turns a model into the structural schema that Kubernetes accepts: no references, unions or defaults."""

import json
from typing import Any

from latchwork.api.base import Json, Model


def structural_schema(model: type[Model]) -> Json:
    schema = model.model_json_schema()
    return _flatten(schema, schema.pop("$defs", {}))


def _flatten(node: Json, definitions: Json) -> Json:
    node = dict(node)
    if "anyOf" in node:
        [present] = [option for option in node.pop("anyOf") if option.get("type") != "null"]
        node = present | node
    if "$ref" in node:
        node = definitions[node.pop("$ref").rpartition("/")[2]] | node
    node.pop("title", None)
    _describe_default(node, node.pop("default", None))
    if "properties" in node:
        node["properties"] = {name: _flatten(child, definitions) for name, child in node["properties"].items()}
    for keyword in ("items", "additionalProperties"):
        child = node.pop(keyword, None)
        if isinstance(child, dict):
            node[keyword] = _flatten(child, definitions)
    return node


def _describe_default(node: Json, default: Any) -> None:
    """Defaults are applied by the operator, so that what is stored is what the user wrote."""
    if default is not None and default is not False:
        node["description"] += f" Default: {default if isinstance(default, str) else json.dumps(default)}."
