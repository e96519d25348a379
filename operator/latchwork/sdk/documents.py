"""YAML or JSON text as JSON values that know their lines."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import yaml
from yaml.composer import Composer
from yaml.constructor import ConstructorError
from yaml.reader import ReaderError

from latchwork.api.errors import LatchworkError
from latchwork.engine.outputs import INT64

Location = tuple[str | int, ...]

_TAG = "tag:yaml.org,2002:"
# Aliases may repeat this many values, so that a few lines cannot stand for gigabytes.
_MAX_REPEATED = 1_000_000
# Far more than a run's state may have, and less than orjson can write.
_MAX_DEPTH = 200
_JSON_SPACE = re.compile(r"[ \t\r\n]*")


class UnreadableError(LatchworkError):
    def __init__(self, source: str, line: int, problem: str) -> None:
        super().__init__(f"{source}:{line}: {problem}")
        self.line, self.problem = line, problem


@dataclass(frozen=True)
class Document:
    value: Any
    node: yaml.Node | None
    _entries: dict[yaml.Node, dict[str, Any]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def line(self, location: Sequence[str | int] = ()) -> int:
        """Of the deepest part of the location that is written."""
        return self._line_below(self.node, location)

    def _line_below(self, node: yaml.Node | None, location: Sequence[str | int]) -> int:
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
        return mark.start_mark.line + 1 if mark else 1


class _Loader(yaml.CSafeLoader, Composer):
    """The C composer has no bound on depth, so only the parser is taken from C."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]
    check_node, get_node = Composer.check_node, Composer.get_node

    def __init__(self, text: str | bytes) -> None:
        super().__init__(text)
        Composer.__init__(self)

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node, keys = super().compose_mapping_node(anchor), set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise ConstructorError(None, None, "a key must be text: quote a value that has {{ }}", key.start_mark)
            if key.value in keys and key.value != "<<":
                raise ConstructorError(None, None, f"the key {key.value} is given twice", key.start_mark)
            keys.add(key.value)
        return node

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        super().flatten_mapping(node)
        # Or a chain of merges would double at each link.
        node.value = list({key.value: (key, value) for key, value in node.value}.values())

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        self.flatten_mapping(node)
        return {self.construct_key(key): self.construct_object(value, deep) for key, value in node.value}

    def construct_key(self, node: yaml.ScalarNode) -> str:
        return str(node.value)


class _ManifestLoader(_Loader):
    """YAML 1.1 as kubectl has it: no dates or base 60, but y, n and 1e3."""

    bool_values: ClassVar[dict[str, bool]] = yaml.SafeLoader.bool_values | {"y": True, "n": False}

    def construct_key(self, node: yaml.ScalarNode) -> str:
        key = self.construct_object(node)
        return key if isinstance(key, str) else json.dumps(key)


class _DataLoader(_Loader):
    """Only what JSON would write is a number or a boolean, so that NO, 007 and 12:30 stay text."""


def _resolve(loader: type[_Loader], **patterns: str) -> None:
    for tag, pattern in {"null": "~|null|Null|NULL|", "merge": "<<", **patterns}.items():
        loader.add_implicit_resolver(_TAG + tag, re.compile(f"(?:{pattern})$"), None)


_BOOLEANS = "true|True|TRUE|false|False|FALSE"
_resolve(
    _ManifestLoader,
    bool=f"{_BOOLEANS}|[yYnN]|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF",
    int="[-+]?(0b[01_]+|0o?[0-7_]+|0x[0-9a-fA-F_]+|0|[1-9][0-9_]*)",
    float=r"[-+]?((\.[0-9]+|[0-9][0-9_]*(\.[0-9_]*)?)([eE][-+]?[0-9]+)?|\.(inf|Inf|INF))|\.(nan|NaN|NAN)",
)
_resolve(_DataLoader, bool=_BOOLEANS, int="-?(0|[1-9][0-9]*)", float=r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")


def parse_documents(text: str | bytes, source: str, *, as_kubectl: bool) -> list[Document]:
    """Those that are not empty."""
    text = _decoded(text, source)
    try:
        documents = _parse(text, source, _ManifestLoader if as_kubectl else _DataLoader)
        _require_json(documents, source, len(text) + _MAX_REPEATED)
    except yaml.MarkedYAMLError as error:
        raise _yaml_problem(error, text, source) from None
    except json.JSONDecodeError as error:
        raise UnreadableError(source, error.lineno, f"not valid JSON: {error.msg}") from None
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
    if re.match(" *\t", "".join(text.splitlines()[line - 1 : line])):
        return UnreadableError(source, line, "not valid YAML: indent with spaces, not tabs")
    context = f" {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
    return UnreadableError(source, line, f"not valid YAML: {error.problem}{context}")


def _parse(text: str, source: str, loader_type: type[_Loader]) -> list[Document]:
    try:
        return list(_json_documents(text))
    except json.JSONDecodeError:
        # As YAML, a comment or a missing value in JSON would be taken for data.
        if source.lower().endswith(".json"):
            raise
    loader = loader_type(text)
    return [Document(loader.construct_document(node), node) for node in _nodes(loader)]


def _nodes(loader: Any) -> Iterator[yaml.Node]:
    while loader.check_node():
        yield loader.get_node()


def _json_documents(text: str) -> Iterator[Document]:
    """One value, or objects one after another, as jq prints them."""
    decoder, end, lines_before = json.JSONDecoder(object_pairs_hook=_without_repeats), 0, 0
    while (space := _JSON_SPACE.match(text, end)) and space.end() < len(text):
        if end and text[end - 1] + text[space.end()] != "}{":
            raise json.JSONDecodeError("Extra data", text, space.end())
        value, following = decoder.raw_decode(text, space.end())
        yield _JsonDocument(value, None, text[end:following], lines_before)
        end, lines_before = following, lines_before + text.count("\n", end, following)


@dataclass(frozen=True)
class _JsonDocument(Document):
    """The JSON parser keeps no lines, so the YAML parser finds them once one is asked for."""

    text: str
    lines_before: int

    def line(self, location: Sequence[str | int] = ()) -> int:
        return self.lines_before + self._line_below(self._as_yaml, location)

    @cached_property
    def _as_yaml(self) -> yaml.Node | None:
        # YAML has no escaped surrogates, and no tab before a document.
        text = re.sub(r"\\u[dD]", r"\\u0", self.text).replace("\t", " ")
        try:
            return next(_nodes(_DataLoader(text)))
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
        is_ambiguous = any(pattern.match(text) for _, pattern in _ManifestLoader.yaml_implicit_resolvers[None])
        return self.represent_scalar(f"{_TAG}str", text, '"' if is_ambiguous or not text.isprintable() else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def to_yaml(*values: Any) -> str:
    """With quotes wherever kubectl or PyYAML would take a string for something else."""
    return yaml.dump_all(values, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=120)
