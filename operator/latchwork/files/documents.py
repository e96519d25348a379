"""YAML or JSON text as JSON values that know their lines."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import yaml
from yaml.reader import ReaderError

from latchwork.api.errors import LatchworkError
from latchwork.api.json_values import INT64
from latchwork.files import paste_mistakes
from latchwork.files.yaml_loaders import TAG, DataLoader, Loader, ManifestLoader, is_text_for_kubectl

Location = tuple[str | int, ...]

# Aliases may repeat this many values, so that a few lines cannot stand for gigabytes.
_MAX_REPEATED = 1_000_000
# Far more than a run's state may have, and less than orjson can write.
_MAX_DEPTH = 200
_JSON_SPACE = re.compile(r"[ \t\r\n]*")


class UnreadableError(LatchworkError):
    """A file that cannot be parsed, with the line of the cause."""

    def __init__(self, source: str, line: int, problem: str) -> None:
        super().__init__(f"{source}:{line}: {problem}")
        self.line, self.problem = line, problem


@dataclass(frozen=True)
class Document:
    """One parsed document, which can find the line of any of its values."""

    value: Any
    node: yaml.Node | None
    _entries: dict[yaml.Node, dict[str, Any]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def line(self, location: Sequence[str | int] = ()) -> int:
        """Returns the line of the deepest part of the location that is written."""
        mark, _ = self._find(location)
        return self._line_of(mark)

    def lookalike(self, location: Sequence[str | int], *, nested: bool) -> str:
        """Describes a character such as a non-breaking space in the key or value at the location, with its line."""
        unvisited = list(reversed(self._find(location)))
        while unvisited:
            node = unvisited.pop()
            if isinstance(node, yaml.ScalarNode):
                if found := paste_mistakes.lookalike_in(node.value):
                    return f"line {self._line_of(node)} has {found}"
            elif node and nested:
                unvisited += (child[1] if isinstance(child, tuple) else child for child in reversed(node.value))
        return ""

    def _root(self) -> yaml.Node | None:
        return self.node

    def _line_of(self, node: yaml.Node | None) -> int:
        return node.start_mark.line + 1 if node else 1

    def _find(self, location: Sequence[str | int]) -> tuple[yaml.Node | None, yaml.Node | None]:
        """Returns the key or item that is written for the deepest part of the location, and its value."""
        node = self._root()
        mark = node
        for part in location:
            if isinstance(node, yaml.MappingNode):
                if node not in self._entries:
                    self._entries[node] = {key.value: (key, value) for key, value in node.value}
                mark, node = self._entries[node].get(str(part), (mark, None))
            elif isinstance(node, yaml.SequenceNode) and isinstance(part, int) and part < len(node.value):
                mark = node = node.value[part]
            else:
                break
        return mark, node


def parse_documents(text: str | bytes, source: str, *, as_kubectl: bool) -> list[Document]:
    """Parses YAML or JSON, and returns the documents that are not empty."""
    text = _decoded(text, source)
    try:
        documents = _parse(text, source, ManifestLoader if as_kubectl else DataLoader)
        _require_json(documents, source, len(text) + _MAX_REPEATED)
    except yaml.MarkedYAMLError as error:
        raise _yaml_problem(error, text, source) from None
    except json.JSONDecodeError as error:
        line, problem = paste_mistakes.in_json(error) or (error.lineno, error.msg)
        raise UnreadableError(source, line, f"not valid JSON: {problem}") from None
    except ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise UnreadableError(source, line, "it has a control character") from None
    except RecursionError:
        raise UnreadableError(source, 1, "it is nested too deeply") from None
    except (ValueError, LookupError, AttributeError, TypeError) as error:
        raise UnreadableError(source, 1, f"it has a value that cannot be read: {error}") from None
    return [document for document in documents if document.value is not None]


def _decoded(text: str | bytes, source: str) -> str:
    if isinstance(text, bytes):
        encoding = json.detect_encoding(text)
        try:
            text = text.decode(encoding)
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise UnreadableError(source, line, "it is not UTF-8 text: save it as UTF-8") from None
    # Files that were joined each bring their byte-order mark.
    return text.removeprefix("\ufeff").replace("\n\ufeff", "\n")


def _yaml_problem(error: yaml.MarkedYAMLError, text: str, source: str) -> UnreadableError:
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    if mistake := paste_mistakes.in_yaml(text, line):
        return UnreadableError(source, *mistake)
    context = f" {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
    return UnreadableError(source, line, f"not valid YAML: {error.problem}{context}")


def _parse(text: str, source: str, loader_type: type[Loader]) -> list[Document]:
    try:
        return list(_json_documents(text))
    except json.JSONDecodeError:
        # A .json file is never read as YAML, which would take a comment or a missing value for data.
        if source.lower().endswith(".json"):
            raise
    if mistake := paste_mistakes.comment_in_json(text):
        raise UnreadableError(source, *mistake)
    loader = loader_type(text)
    documents = [Document(loader.construct_document(node), node) for node in _nodes(loader)]
    if mistake := paste_mistakes.in_yaml(text):
        raise UnreadableError(source, *mistake)
    return documents


def _nodes(loader: Any) -> Iterator[yaml.Node]:
    while loader.check_node():
        yield loader.get_node()


def _json_documents(text: str) -> Iterator[Document]:
    """Parses one value, or objects one after another, as jq prints them."""
    decoder, end, lines_before = json.JSONDecoder(object_pairs_hook=_without_repeats), 0, 0
    while (space := _JSON_SPACE.match(text, end)) and space.end() < len(text):
        if end and text[end - 1] + text[space.end()] != "}{":
            raise json.JSONDecodeError("Extra data", text, space.end())
        value, following = decoder.raw_decode(text, space.end())
        yield _JsonDocument(value, None, text[end:following], lines_before)
        end, lines_before = following, lines_before + text.count("\n", end, following)


@dataclass(frozen=True)
class _JsonDocument(Document):
    """A JSON document. The JSON parser keeps no line numbers, so the YAML parser finds them on demand."""

    text: str
    lines_before: int

    def _root(self) -> yaml.Node | None:
        return self._as_yaml

    def _line_of(self, node: yaml.Node | None) -> int:
        return self.lines_before + super()._line_of(node)

    @cached_property
    def _as_yaml(self) -> yaml.Node | None:
        # YAML has no escaped surrogates, and no tab before a document.
        text = re.sub(r"\\u[dD]", r"\\u0", self.text).replace("\t", " ")
        try:
            return next(_nodes(DataLoader(text)))
        except (yaml.YAMLError, RecursionError):
            return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key {key} is given twice")
        mapping[key] = value
    return mapping


def _require_json(documents: list[Document], source: str, budget: int) -> None:
    def check(document: Document, value: Any, location: Location) -> None:
        nonlocal budget
        budget -= 1
        if budget < 0:
            raise UnreadableError(source, document.line(), f"its aliases repeat more than {_MAX_REPEATED:,} values")
        if isinstance(value, str):
            budget -= len(value.encode()) // 64
        elif len(location) > _MAX_DEPTH:
            raise UnreadableError(source, document.line(location), "it is nested too deeply")
        elif isinstance(value, dict | list):
            for key, child in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(key, str):
                    check(document, key, location)
                check(document, child, (*location, key))
        elif not _is_storable(value):
            problem = f"Kubernetes cannot store {str(value)[:40]} exactly: put it in quotes"
            raise UnreadableError(source, document.line(location), problem)

    for document in documents:
        check(document, document.value, ())


def _is_storable(value: Any) -> bool:
    if isinstance(value, int):
        return value in INT64
    return value is None or (isinstance(value, float) and math.isfinite(value))


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        is_plain = text.isprintable() and is_text_for_kubectl(text)
        return self.represent_scalar(f"{TAG}str", text, None if is_plain else '"')


_Dumper.add_representer(str, _Dumper.represent_text)


def to_yaml(*values: Any) -> str:
    """Writes YAML, with quotes wherever kubectl or PyYAML would take a string for something else."""
    return yaml.dump_all(values, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)
