"""Whole manifests as models, for checks without an API server: `lint`, and the JSON Schema for editors."""

import json
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model
from pydantic.json_schema import models_json_schema

from latchwork.api.base import JsonObject, JsonValue, Model, Rule
from latchwork.api.kinds import KINDS
from latchwork.api.names import (
    ANNOTATION_KEY_PATTERN,
    API_VERSION,
    GROUP,
    LABEL_KEY_PATTERN,
    MAX_NAME,
    NAME_PATTERN,
    DnsLabel,
)
from latchwork.api.steps.selectors import LabelValue

KINDS_BY_NAME = {kind.name: kind for kind in KINDS.values()}

GENERATED_SUFFIX = "xxxxx"
GENERATE_NAME_PATTERN = f"{NAME_PATTERN[:-1]}-*$"

_NAMED = Rule("give name or generateName", "", lambda given: "name" in given or "generateName" in given)


class _Metadata(Model):
    rules = (_NAMED,)

    namespace: DnsLabel | None = None
    labels: dict[Annotated[str, Field(pattern=LABEL_KEY_PATTERN)], LabelValue] | None = None
    annotations: dict[Annotated[str, Field(pattern=ANNOTATION_KEY_PATTERN)], str] | None = None
    finalizers: list[str] | None = None
    owner_references: list[JsonObject] | None = None
    # What `kubectl get -o yaml` shows beside those.
    uid: JsonValue = None
    resource_version: JsonValue = None
    generation: JsonValue = None
    creation_timestamp: JsonValue = None
    deletion_timestamp: JsonValue = None
    deletion_grace_period_seconds: JsonValue = None
    managed_fields: JsonValue = None
    self_link: JsonValue = None


@cache
def manifest_model(kind_name: str) -> type[Model]:
    kind = KINDS_BY_NAME[kind_name]
    # The API server cuts a long generateName short, so that the name has at most 63 characters.
    longest_start = 253 if kind.max_name >= MAX_NAME else kind.max_name - len(GENERATED_SUFFIX)
    metadata = create_model(
        f"{kind.name}Metadata",
        __base__=_Metadata,
        name=(str | None, Field(None, pattern=NAME_PATTERN, max_length=kind.max_name)),
        generate_name=(str | None, Field(None, pattern=GENERATE_NAME_PATTERN, max_length=longest_start)),
    )
    fields: dict[str, Any] = {
        "api_version": (Literal[API_VERSION], ...),
        "kind": (Literal[kind.name], ...),
        "metadata": (metadata, ...),
        "spec": (kind.spec | None, None) if kind.is_spec_optional else (kind.spec, ...),
    }
    if kind.status:
        fields["status"] = (JsonObject | None, None)
    return create_model(kind.name, __base__=Model, __doc__=kind.description, **fields)


def editor_schema() -> str:
    """It leaves alone the documents of other API groups, which often share a file with ours."""
    models = {name: manifest_model(name) for name in KINDS_BY_NAME}
    references, found = models_json_schema(
        [(model, "validation") for model in models.values()], ref_template="#/definitions/{model}"
    )
    for definition in found["$defs"].values():
        definition.pop("x-kubernetes-validations", None)
        # An editor does not know how Kubernetes writes a union.
        for field in definition.get("properties", {}).values():
            for option in field.get("anyOf", [field]):
                if option.pop("x-kubernetes-int-or-string", False):
                    option["type"] = ["integer", "string"]
    by_kind = [
        {"if": {"properties": {"kind": {"const": name}}, "required": ["kind"]}, "then": references[model, "validation"]}
        for name, model in models.items()
    ]
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Generated from the models in latchwork.api by `make crds`.",
        "title": "Latchwork manifests",
        "if": {"properties": {"apiVersion": {"pattern": f"^{GROUP}/"}}, "required": ["apiVersion"]},
        "then": {"properties": {"kind": {"enum": list(models)}}, "required": ["kind"], "allOf": by_kind},
        "else": {
            "if": {"properties": {"kind": {"const": "List"}}, "required": ["kind"]},
            "then": {"properties": {"items": {"items": {"$ref": "#"}}}},
        },
        "definitions": found["$defs"],
    }
    return json.dumps(schema, indent=1) + "\n"
