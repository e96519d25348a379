"""Finds the kind of a manifest that a client is asked to write."""

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.api.kinds import Kind
from latchwork.api.manifest import KINDS_BY_NAME
from latchwork.api.names import API_VERSION


def kind_of(manifest: Json) -> Kind:
    if manifest.get("apiVersion") != API_VERSION or manifest.get("kind") not in KINDS_BY_NAME:
        raise LatchworkError(f"{manifest.get('kind')} is no kind of {API_VERSION}: apply it with kubectl")
    return KINDS_BY_NAME[manifest["kind"]]
