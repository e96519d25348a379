"""What the text of an expression says: the names that it uses, the fields that it reads, and whether it is cheap."""

import re
from dataclasses import dataclass
from typing import Any

from latchwork.api.base import Json

Path = tuple[str, ...]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# None of these loops, or returns more than it was given plus a few bytes.
_CHEAP = _words(
    "has size type dyn bool int uint double string contains startsWith endsWith lowerAscii upperAscii trim substring "
    "or orValue hasValue value abs sign ceil floor round trunc greatest least"
)
_BINDING = _words("all exists exists_one map filter sortBy bind optMap optFlatMap")
_OTHER = _words(
    "matches bytes timestamp duration getFullYear getMonth getDate getDayOfMonth getDayOfWeek getDayOfYear getHours "
    "getMinutes getSeconds getMilliseconds charAt indexOf lastIndexOf replace split join format quote reverse "
    "distinct flatten range slice sort first last of ofNonZeroValue none sqrt isInf isNaN isFinite "
    "bitAnd bitOr bitXor bitNot bitShiftLeft bitShiftRight encode decode"
)
_FUNCTIONS = _CHEAP | _BINDING | _OTHER
_BUILT_IN = _words("true false null bool int uint double string bytes list map type null_type optional_type")
_NAMESPACES = _words("cel math lists strings optional base64")

# Only ever applied to a source that has parsed.
_TOKEN = re.compile(
    r"""//[^\n]*
    | [bB]?[rR] (?: \"{3}.*?\"{3} | '{3}.*?'{3} | "[^"]*" | '[^']*' )
    | [bB]? (?: \"{3}(?:\\.|[^\\])*?\"{3} | '{3}(?:\\.|[^\\])*?'{3} | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' )
    | `[^`]*` | 0x[0-9a-fA-F]+[uU]? | \.?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?[uU]? | \w+ | \.\s*\? | \S""",
    re.VERBOSE | re.DOTALL,
)
_PLAIN_STRING = re.compile(r"""'[^'\\]*'|"[^"\\]*"|`[^`]*`""")


@dataclass(frozen=True, slots=True)
class Outline:
    # Each mention of a variable with the constant fields that follow it. Nothing outside these can be read.
    paths: tuple[Path, ...]
    # Every name and plain string. A message may quote these, as they are the author's and not the state's.
    literals: frozenset[str]
    functions: frozenset[str]
    bound: frozenset[str]

    @property
    def linear(self) -> bool:
        return self.functions <= _CHEAP

    def unknown(self, variables: tuple[str, ...]) -> str | None:
        if functions := self.functions - _FUNCTIONS:
            return f"unknown function {min(functions)}"
        if names := {path[0] for path in self.paths} - self.bound - _BUILT_IN - _NAMESPACES - set(variables):
            return f"unknown variable {min(names)} (there is only {', '.join(variables)})"
        return None

    def narrow(self, variables: Json) -> dict[Path, Any]:
        """The values that can be read, by their paths. An object that lacks the field asked of it is left empty."""
        found: dict[Path, Any] = {}
        whole: set[Path] = set()
        for path in sorted(set(self.paths), key=len):
            depth, value = follow(path, variables)
            if depth == 0 or any(path[:length] in whole for length in range(1, depth + 1)):
                continue
            if depth < len(path) and type(value) is dict:
                found.setdefault(path[:depth], NOTHING_READ)
            else:
                found[path[:depth]] = value
                whole.add(path[:depth])
        return found


NOTHING_READ: Json = {}


def follow(path: Path, value: Any) -> tuple[int, Any]:
    """How far the path leads, and to what."""
    for depth, field in enumerate(path):
        if type(value) is not dict or field not in value:
            return depth, value
        value = value[field]
    return len(path), value


def assemble(found: dict[Path, Any]) -> Json:
    variables: Json = {}
    for path, value in found.items():
        holder = variables
        for field in path[:-1]:
            holder = holder.setdefault(field, {})
        holder.setdefault(path[-1], {} if value is NOTHING_READ else value)
    return variables


def outline(source: str) -> Outline:
    tokens = ["", "", *(token for token in _TOKEN.findall(source) if not token.startswith("//")), "", "", ""]
    paths, functions, bound = [], set(), set()
    for at, token in enumerate(tokens):
        if token == "in" or not (token.isidentifier() or (token[:1] == "`" and tokens[at + 1] == "(")):
            continue
        if tokens[at + 1] == "(":
            functions.add(token)
            if token in _BINDING:
                bound.add(tokens[at + 2])
        elif not (_is_dot(tokens[at - 1]) and _ends_operand(tokens[at - 2])):
            paths.append(_path(tokens, at))
    literals = {token[1:-1] if _PLAIN_STRING.fullmatch(token) else token for token in set(tokens) if token}
    return Outline(tuple(paths), frozenset(literals), frozenset(functions), frozenset(bound))


def _is_dot(token: str) -> bool:
    return token == "." or (token.startswith(".") and token.endswith("?"))


def _ends_operand(token: str) -> bool:
    """A dot after anything else begins an absolute name, as in `.state`."""
    return token not in ("", "in") and (token[-1].isalnum() or token[-1] in "_)]}'\"`")


def _path(tokens: list[str], at: int) -> Path:
    path = [tokens[at]]
    while True:
        opener, field, after = tokens[at + 1 : at + 4]
        if _is_dot(opener) and field.isidentifier() and after != "(":
            path.append(field)
            at += 2
        elif opener == "[" and after == "]" and _PLAIN_STRING.fullmatch(field) and "\r" not in field:
            path.append(field[1:-1])
            at += 3
        else:
            return tuple(path)
