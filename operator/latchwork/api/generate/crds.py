"""Everything that `kubectl apply -f crds/` installs, made from the models."""

import yaml

from latchwork.api.base import Json
from latchwork.api.generate import policies
from latchwork.api.generate.rules import without_rules
from latchwork.api.generate.schema import structural_schema
from latchwork.api.kinds import KINDS, Kind
from latchwork.api.names import GROUP, VERSION

_HEADER = "# Generated from the models in latchwork.api by `make crds`.\n"


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def manifests() -> list[Json]:
    return [manifest for documents in _documents().values() for manifest in documents]


def files() -> dict[str, str]:
    """The contents of `crds/`, by file name."""
    return {
        name: _HEADER + yaml.dump_all(documents, Dumper=_Dumper, sort_keys=False, explicit_start=True, width=120)
        for name, documents in _documents().items()
    }


def _documents() -> dict[str, list[Json]]:
    admission = [policy for kind in KINDS.values() for make in policies.ALL for policy in make(kind)]
    return {f"{plural}.yaml": [_crd(kind)] for plural, kind in KINDS.items()} | {"policies.yaml": admission}


def _with_free_lists(status: Json) -> Json:
    """Checking each condition and history entry would take a tenth of a write, so their fields are only described."""
    for field in status["properties"].values():
        if entry := field.get("items", {}).get("properties"):
            field["description"] += "".join(f"\n- {name}: {part['description']}" for name, part in entry.items())
            field["items"] = {"x-kubernetes-preserve-unknown-fields": True}
    return status


def _crd(kind: Kind) -> Json:
    properties = {
        "apiVersion": {"type": "string"},
        "kind": {"type": "string"},
        "metadata": {"type": "object", "properties": {"name": {"type": "string", "maxLength": kind.max_name}}},
        "spec": without_rules(structural_schema(kind.spec)) | ({"default": {}} if kind.is_spec_optional else {}),
    }
    root: Json = {"type": "object", "description": kind.description, "required": ["spec"], "properties": properties}
    if kind.root_rules:
        root["x-kubernetes-validations"] = list(kind.root_rules)
    columns = (*kind.columns, ("Age", "date", ".metadata.creationTimestamp"))
    version: Json = {
        "name": VERSION,
        "served": True,
        "storage": True,
        "additionalPrinterColumns": [{"name": name, "type": type_, "jsonPath": path} for name, type_, path in columns],
    }
    if kind.selectable:
        version["selectableFields"] = [{"jsonPath": path} for path in kind.selectable]
    if kind.status:
        version["subresources"] = {"status": {}}
        properties["status"] = _with_free_lists(structural_schema(kind.status)) | {
            "description": f"What the operator reports about the {kind.name}.",
            # Without a status, Helm and Flux would take a new object for ready.
            "default": {"observedGeneration": -1},
            "x-kubernetes-map-type": "atomic",
        }
    names: Json = {"kind": kind.name, "plural": kind.plural, "singular": kind.name.lower()}
    if kind.short_name:
        names |= {"shortNames": [kind.short_name], "categories": ["latchwork"]}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{kind.plural}.{GROUP}"},
        "spec": {
            "group": GROUP,
            "scope": "Namespaced",
            "names": names,
            "versions": [version | {"schema": {"openAPIV3Schema": root}}],
        },
    }
