"""Two readings of YAML: kubectl's for manifests, and a strict one for data."""

import base64
import json
import math
import re
import struct
from contextlib import suppress
from decimal import Decimal
from typing import Any, ClassVar

import yaml
from yaml.composer import Composer
from yaml.constructor import ConstructorError

TAG = "tag:yaml.org,2002:"
_BOOLEANS = "true|True|TRUE|false|False|FALSE"
_INTEGER = re.compile(r"[-+]?(0[bB][01]+|0[oO]?[0-7]+|0[xX][0-9a-fA-F]+|0|[1-9][0-9]*)|0b[-+][01]+")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")


def _refusal(problem: str, node: yaml.Node) -> ConstructorError:
    return ConstructorError(None, None, problem, node.start_mark)


class Loader(yaml.CSafeLoader, Composer):
    """The base of both loaders. It takes only the parser from C, because the C composer has no bound on depth."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]
    check_node, get_node = Composer.check_node, Composer.get_node

    def __init__(self, text: str | bytes) -> None:
        super().__init__(text)
        Composer.__init__(self)

    def compose_node(self, parent: Any, index: Any) -> Any:
        event: Any = self.peek_event()
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            # YAML lets an anchor be defined again, and PyYAML does not.
            self.anchors.pop(event.anchor, None)
        if isinstance(event, yaml.ScalarEvent) and event.tag == "!":
            event.tag = f"{TAG}str"
        return super().compose_node(parent, index)

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node, keys = super().compose_mapping_node(anchor), set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise _refusal("a key must be text: quote a value that has {{ }}", key)
            if key.value in keys and key.value != "<<":
                raise _refusal(f"the key {key.value} is given twice", key)
            keys.add(key.value)
        return node

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        super().flatten_mapping(node)
        # Repeated keys are dropped, or a chain of merges would double at each link.
        node.value = list({key.value: (key, value) for key, value in node.value}.values())

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        self.flatten_mapping(node)
        return {self.construct_key(key): self.construct_object(value, deep) for key, value in node.value}

    def construct_key(self, node: yaml.ScalarNode) -> str:
        return self.construct_text(node)

    def construct_text(self, node: yaml.ScalarNode) -> str:
        return str(self.construct_scalar(node))

    def refuse_tag(self, node: yaml.Node) -> None:
        """Refuses an unknown tag. kubectl drops it in silence, which leaves `when: !state.done` an empty expression."""
        raise _refusal(f"{node.tag} is read as a tag: quote a value that begins with !", node)


class DataLoader(Loader):
    """Loads a user's data. Only what JSON would write is a number or a boolean, so NO, 007 and 12:30 stay text."""


class ManifestLoader(Loader):
    """YAML 1.1 as kubectl reads it: no dates or base 60, but y, n, 1e3 and Go's forms of numbers."""

    bool_values: ClassVar[dict[str, bool]] = yaml.SafeLoader.bool_values | {"y": True, "n": False}

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        if kind is yaml.ScalarNode and implicit[0] and (number := _number(value)) is not None:
            return TAG + type(number).__name__
        return super().resolve(kind, value, implicit)

    def flatten_mapping(self, node: yaml.MappingNode) -> None:
        """A merge overrides the keys written before it, against the YAML standard. In a list, the first source wins."""
        entries = []
        for key, value in node.value:
            if key.tag != f"{TAG}merge":
                entries.append((key, value))
                continue
            for source in reversed(value.value) if isinstance(value, yaml.SequenceNode) else [value]:
                if not isinstance(source, yaml.MappingNode):
                    raise _refusal("<< needs an object, or a list of objects", source)
                self.flatten_mapping(source)
                entries += source.value
        # Repeated keys are dropped, or a chain of merges would double at each link.
        node.value = list({self.construct_key(key): (key, value) for key, value in entries}.values())

    def construct_key(self, node: yaml.ScalarNode) -> str:
        key = self.construct_object(node)
        if key is None:
            raise _refusal("a key cannot be null: put it in quotes", node)
        if isinstance(key, float):
            return _float_key(key)
        return key if isinstance(key, str) else json.dumps(key)

    def construct_number(self, node: yaml.ScalarNode) -> int | float:
        number = _number(node.value)
        if node.tag == f"{TAG}float":
            return self.construct_yaml_float(node) if number is None else float(number)
        if not isinstance(number, int):
            raise _refusal(f"{node.value!r} cannot be read as a whole number", node)
        return number

    def construct_binary(self, node: yaml.ScalarNode) -> str:
        return base64.b64decode(node.value).decode()


def _number(text: str) -> int | float | None:
    """The number that kubectl reads in an unquoted value, or None if kubectl keeps the value as text."""
    if not text or text[0] not in "+-.0123456789":
        return None
    # After a leading point, an underscore must be between two digits. Elsewhere it is dropped wherever it is.
    digits = re.sub(r"(?<=[0-9])_(?=[0-9])", "", text) if text[0] == "." else text.replace("_", "")
    if _INTEGER.fullmatch(digits):
        magnitude = re.sub("[-+]", "", digits)
        if magnitude[1:2].isalpha():
            number = int(magnitude, 0) * (-1 if "-" in digits else 1)
            return number if -(2**63) <= number < 2**64 else None
        return int(digits, 8 if magnitude[0] == "0" else 10)
    return float(digits) if _FLOAT.fullmatch(digits) and math.isfinite(float(digits)) else None


def _float_key(number: float) -> str:
    """A float as kubectl writes it in a key: the fewest digits that identify it in single precision."""
    single = math.copysign(math.inf, number)
    with suppress(OverflowError):
        [single] = struct.unpack("<f", struct.pack("<f", number))
    if not math.isfinite(single):
        return str(single).replace("inf", ".inf").replace("nan", ".nan")
    forms = (f"{single:.{places}e}" for places in range(9))
    shortest = next(form for form in forms if struct.pack("f", float(form)) == struct.pack("f", single))
    return format(Decimal(shortest), "f") if -4 <= int(shortest.partition("e")[2]) < 6 else shortest


def is_text_for_kubectl(value: str) -> bool:
    """Whether kubectl reads the value as text when it has no quotes."""
    patterns = ManifestLoader.yaml_implicit_resolvers[None]
    return _number(value) is None and not any(pattern.match(value) for _, pattern in patterns)


def _add_resolvers(loader: type[Loader], **patterns: str) -> None:
    for tag, pattern in {"null": "~|null|Null|NULL|", "merge": "<<", **patterns}.items():
        loader.add_implicit_resolver(TAG + tag, re.compile(f"(?:{pattern})$"), None)


_add_resolvers(
    DataLoader, bool=_BOOLEANS, int="-?(0|[1-9][0-9]*)", float=r"-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?"
)
_add_resolvers(
    ManifestLoader,
    bool=f"{_BOOLEANS}|[yYnN]|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF",
    float=r"[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)",
)
Loader.add_constructor(None, Loader.refuse_tag)
Loader.add_constructor(f"{TAG}merge", Loader.construct_text)
ManifestLoader.add_constructor(f"{TAG}int", ManifestLoader.construct_number)
ManifestLoader.add_constructor(f"{TAG}float", ManifestLoader.construct_number)
ManifestLoader.add_constructor(f"{TAG}binary", ManifestLoader.construct_binary)
ManifestLoader.add_constructor(f"{TAG}timestamp", ManifestLoader.construct_text)
ManifestLoader.add_constructor(f"{TAG}set", ManifestLoader.construct_mapping)
