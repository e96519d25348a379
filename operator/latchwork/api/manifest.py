"""Whole manifests as models, for checks without an API server: `lint`, and the JSON Schema for editors."""

import json
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model
from pydantic.json_schema import models_json_schema

from latchwork.api.base import Model, Rule
from latchwork.api.kinds import KINDS
from latchwork.api.names import API_VERSION, GROUP, NAME_PATTERN, DnsLabel
from latchwork.api.selectors import LabelKey, LabelValue

KINDS_BY_NAME = {kind.name: kind for kind in KINDS.values()}

_NAMED = Rule("give name or generateName", "", lambda given: "name" in given or "generateName" in given)


class _Metadata(Model):
    rules = (_NAMED,)

    generate_name: str | None = None
    """In place of a name: the start of one, to which the API server adds five characters."""
    namespace: DnsLabel | None = None
    labels: dict[LabelKey, LabelValue] | None = None
    annotations: dict[str, str] | None = None
    # What `kubectl get -o yaml` shows beside those.
    uid: Any = None
    resource_version: Any = None
    generation: Any = None
    creation_timestamp: Any = None
    deletion_timestamp: Any = None
    deletion_grace_period_seconds: Any = None
    owner_references: Any = None
    managed_fields: Any = None
    finalizers: Any = None


@cache
def manifest_model(kind_name: str) -> type[Model]:
    kind = KINDS_BY_NAME[kind_name]
    name = Annotated[str, Field(pattern=NAME_PATTERN, max_length=kind.max_name)]
    metadata = create_model(f"{kind.name}Metadata", __base__=_Metadata, name=(name | None, None))
    return create_model(
        kind.name,
        __base__=Model,
        __doc__=kind.description,
        api_version=(Literal[API_VERSION], ...),
        kind=(Literal[kind.name], ...),
        metadata=(metadata, ...),
        spec=(kind.spec, ...),
        status=(Any, None),
    )


def editor_schema() -> str:
    """It leaves alone the documents of other API groups, which often share a file with ours."""
    models = {name: manifest_model(name) for name in KINDS_BY_NAME}
    references, found = models_json_schema(
        [(model, "validation") for model in models.values()], ref_template="#/definitions/{model}"
    )
    for definition in found["$defs"].values():
        definition.pop("x-kubernetes-validations", None)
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
        "definitions": found["$defs"],
    }
    return json.dumps(schema, indent=1) + "\n"
