"""Manifests and input files, in YAML or JSON."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.files.documents import Document, Location, UnreadableError, parse_documents

STDIN = "-"


@dataclass(frozen=True)
class Located:
    """A manifest, and where it is written."""

    manifest: Json
    source: str
    document: Document
    location: Location = ()

    def line(self, *location: str | int) -> int:
        return self.document.line((*self.location, *location))


def read_manifests(path: str | Path) -> list[Json]:
    return parse_manifests(read_file(path), str(path))


def parse_manifests(text: str | bytes, source: str) -> list[Json]:
    """Parses manifests as kubectl does: empty documents are skipped, and a List stands for its items."""
    return [found.manifest for found in locate_manifests(text, source)]


def locate_manifests(text: str | bytes, source: str) -> list[Located]:
    documents = parse_documents(text, source, as_kubectl=True)
    return [found for document in documents for found in _flatten(document.value, source, document, ())]


def _flatten(value: object, source: str, document: Document, location: Location) -> Iterator[Located]:
    if not isinstance(value, dict) or not all(isinstance(value.get(key), str) for key in ("apiVersion", "kind")):
        raise UnreadableError(source, document.line(location), "this is no manifest: it needs apiVersion and kind")
    if value["kind"].endswith("List") and isinstance(value.get("items"), list):
        for index, item in enumerate(value["items"]):
            yield from _flatten(item, source, document, (*location, "items", index))
    else:
        yield Located(value, source, document, location)


def read_data(path: str | Path) -> Json:
    """Reads the one object in a file, such as a run's input."""
    documents = parse_documents(read_file(path), str(path), as_kubectl=False)
    if not documents:
        raise LatchworkError(f"{path} is empty: write {{}} for no data")
    if len(documents) > 1:
        raise UnreadableError(str(path), documents[1].line(), "a second document begins here: give one object")
    if not isinstance(documents[0].value, dict):
        raise UnreadableError(str(path), documents[0].line(), 'it must hold an object, such as {"key": "value"}')
    return documents[0].value


def read_file(path: str | Path) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == STDIN else Path(path).read_bytes()
    except OSError as error:
        raise LatchworkError(f"cannot read {path}: {error.strerror}") from None
