"""What is generated from the models has not drifted from them."""

import json
from pathlib import Path

import pytest

from latchwork.api import crds
from latchwork.api.manifest import editor_schema
from latchwork.api.steps import STEP_KINDS
from latchwork.engine.steps import KINDS

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("folder", ["crds", "charts/latchwork/files"])
def test_the_crds_folders_are_what_the_models_give(folder):
    assert {path.name: path.read_text() for path in (ROOT / folder).iterdir()} == crds.files(), "run `make crds`"


def test_the_schema_for_editors_is_what_the_models_give():
    assert (ROOT / "schema/latchwork.json").read_text() == editor_schema(), "run `make crds`"


def test_each_manifest_fits_the_annotation_that_kubectl_apply_keeps():
    assert max(len(json.dumps(manifest)) for manifest in crds.manifests()) < 200 * 1024


def test_every_kind_of_step_in_the_models_has_its_rules_in_the_engine():
    assert set(STEP_KINDS) == set(KINDS)
