"""What is generated from the models has not drifted from them."""

import json
import re
from pathlib import Path

import pytest

from latchwork.api.generate import crds, reference
from latchwork.api.manifest import editor_schema
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.calls import FUNCTION_COMPENSATION
from latchwork.api.steps.step import STEP_KINDS
from latchwork.engine.steps import KINDS

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("folder", ["crds", "charts/latchwork/files"])
def test_the_crds_folders_are_what_the_models_give(folder):
    assert {path.name: path.read_text() for path in (ROOT / folder).iterdir()} == crds.files(), "run `make crds`"


def test_the_schema_for_editors_is_what_the_models_give():
    assert (ROOT / "schema/latchwork.json").read_text() == editor_schema(), "run `make crds`"


def test_the_field_reference_is_what_the_models_give():
    assert (ROOT / "docs/reference.md").read_text() == reference.page(), "run `make crds`"


def field_names(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        # The entries of a status list have no schema, only a description.
        yield from re.findall(r"(?m)^- (\w+): ", schema.get("description", ""))
        for child in (*schema.get("properties", {}).values(), schema.get("items"), schema.get("additionalProperties")):
            yield from field_names(child)


def test_the_field_reference_has_every_field_of_the_crds_and_each_type_once():
    page = reference.page()
    versions = (version for manifest in crds.manifests() for version in manifest["spec"].get("versions", ()))
    roots = [version["schema"]["openAPIV3Schema"]["properties"] for version in versions]
    fields = {name for root in roots for part in ("spec", "status") for name in field_names(root.get(part))}
    assert set(re.findall(r"(?m)^\| `(\w+)`", page)) == fields
    headings = re.findall(r"(?m)^### (\w+)", page.lower())
    assert sorted(headings[len(roots) :]) == sorted(set(re.findall(r"\(#(\w+)\)", page)))
    assert len(set(headings)) == len(headings)


def test_the_page_on_status_explains_every_phase_and_reason():
    page = (ROOT / "docs/status.md").read_text()
    assert [value for value in (*Phase, *Reason) if f"`{value}`" not in page] == []


def test_each_manifest_fits_the_annotation_that_kubectl_apply_keeps():
    assert max(len(json.dumps(manifest)) for manifest in crds.manifests()) < 200 * 1024


def test_every_kind_of_step_in_the_models_has_its_rules_in_the_engine():
    assert {*STEP_KINDS, FUNCTION_COMPENSATION} == set(KINDS)
