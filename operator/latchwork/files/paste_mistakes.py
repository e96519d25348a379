"""Names what copying from a web page, a chat or a word processor has done to YAML or JSON.

A parser reports such a mistake far from its cause, or takes it for data. Quoted text and block text are left alone.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import yaml

_NON_BREAKING = "\u00a0\u2007\u202f"
_SPACE = f"[{_NON_BREAKING}\u1680\u2000-\u200a\u205f\u3000]"
_INVISIBLE = "[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]"
_BLANK = f"(?:{_SPACE}|{_INVISIBLE})"
_CURLY = "[\u2018-\u201f]"
_BULLET, _WIDE_COLON = "[\u2013\u2014\u2022\u2212]", "\uff1a"
_LOOKALIKE = re.compile(f"{_BLANK}|{_CURLY}")
_SUSPECT = re.compile(f"{_BLANK}|{_CURLY}|{_BULLET}|{_WIDE_COLON}")

# In each of these patterns, the group that matched last is the offending character.
_IN_ANY_SCALAR = re.compile(
    rf"(?m:^ *-?({_BLANK})|({_BLANK})(?=\r?$|#))"
    rf"|\A[!-~]+((?!\u00ad){_INVISIBLE})(?:[!-~]|{_INVISIBLE})*\Z"
    # Curly quotes around the whole value, or the first half of such a value that a comma has split.
    r"|\A([\u201c-\u201f])[^\u201c-\u201f]*[\u201c-\u201f\"]?\Z|\A([\u2018\u201a])[^\u2018\u2019]*[\u2018\u2019']?\Z"
    r"|\A(\u2019)[^\u2018\u2019]*\u2019\Z"
)
_IN_STRUCTURE = re.compile(rf"(?a)\A(?:[\w./-]+(?::({_BLANK})|({_WIDE_COLON}))|({_BULLET})(?:\s|{_SPACE}))")
# In a file that parses, only a blank that changes the structure is a mistake. Anything else may be the author's text.
_AS_INDENT = re.compile(rf"(?a)(?:-|[\w./-]+:)?({_BLANK})")
_QUOTED_OR_COMMENT = re.compile(r""""(?:[^"\\\n]|\\.)*"|(?<!\w)'[^'\n]*'|(?<!\S)#.*""")
_FENCE = "(?:```|~~~)"
_JSON_START = re.compile(r'\s*(?:[{\[]\s*)*(?://|/\*)|\s*(?:[{\[]\s*)+"')

_FENCE_PROBLEM = "it has a Markdown fence: remove the fence lines, and any text outside them"
_COMMENT_PROBLEM = "it has a comment, which JSON does not allow: remove it"


class Mistake(NamedTuple):
    """A cause, and the line that it is on."""

    line: int
    problem: str


def lookalike_in(text: str) -> str:
    """Describes the first character that only looks like a space, a quote or nothing. Empty if there is none."""
    return _describe(found[0]) if (found := _LOOKALIKE.search(text)) else ""


def in_json(error: json.JSONDecodeError) -> Mistake | None:
    """The cause of a JSON syntax error."""
    text, before, rest = error.doc, error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if fence := re.search(f"(?m)^[ \t]*{_FENCE}", text):
        return _at(text, fence.start(), _FENCE_PROBLEM)
    if rest.startswith(("//", "/*", "#")):
        return Mistake(error.lineno, _COMMENT_PROBLEM)
    is_after_comma = before.endswith(",") and rest.startswith(("}", "]"))
    if is_after_comma or re.match(r",\s*[}\]]", rest):
        position = len(before) - 1 if is_after_comma else error.pos
        return _at(text, position, "it has a trailing comma, which JSON does not allow: remove it")
    if rest.startswith("'"):
        return Mistake(error.lineno, "it has single quotes: JSON needs double quotes")
    if rest.startswith("\t"):
        return Mistake(error.lineno, "it has a tab inside quotes: write \\t")
    if _SUSPECT.match(rest):
        return _character_at(text, error.pos)
    return _first_lookalike(text, text.rfind("\n", 0, error.pos) + 1, error.lineno)


def comment_in_json(text: str) -> Mistake | None:
    """A `//` or `/*` comment in text that begins as JSON. Read as YAML, the comment would become data."""
    if not _JSON_START.match(text):
        return None
    first_document = re.split("(?m)^---", text, maxsplit=1)[0]
    found = re.search(r"(?<![^\s,{}\[\]\d])(//|/\*)", _without_quoted(first_document))
    return found and _at(text, found.start(), _COMMENT_PROBLEM)


def in_yaml(text: str, error_line: int = 0) -> Mistake | None:
    """The first mistake in YAML text. `error_line` is where the parser gave up, if it did."""
    line = "".join(text.split("\n")[error_line - 1 : error_line]) if error_line else ""
    if error_line and (fence := re.search(f"(?m)^{_FENCE}", text)):
        return _at(text, fence.start(), _FENCE_PROBLEM)
    if re.match(rf"\s*{_FENCE}", line):
        return Mistake(error_line, _FENCE_PROBLEM)
    if re.match("[ -]*\t", line):
        return Mistake(error_line, "not valid YAML: indent with spaces, not tabs")
    if not _SUSPECT.search(text):
        return None
    scanned = 0
    for start, scanned, style, is_structure in _scalars(text):
        written = text[start:scanned]
        if not error_line:
            found = _AS_INDENT.match(written) if is_structure and not style else None
        elif not style:
            found = _IN_ANY_SCALAR.search(written) or (_IN_STRUCTURE.match(written) if is_structure else None)
        else:
            # A curly closing quote lets quoted text run on into the next lines.
            found = re.match(rf"[\"'].*({_CURLY})[,\]}} ]*\r?\n", written)
        if found:
            return _character_at(text, start + found.start(found.lastindex or 0))
    return _first_lookalike(text, scanned, error_line) if error_line else None


def _scalars(text: str) -> Iterator[tuple[int, int, str | None, bool]]:
    """The start, end and style of each scalar up to any syntax error, and whether it stands where a key could.

    A `status` is passed over, because kubectl prints a run's state there without quotes.
    """
    previous: Any = None
    status_column = None
    with suppress(yaml.YAMLError):
        for token in yaml.scan(text, yaml.CSafeLoader):
            if isinstance(token, yaml.ScalarToken):
                start: Any = token.start_mark
                end: Any = token.end_mark
                if status_column is not None and start.column <= status_column:
                    status_column = None
                if status_column is None:
                    previous_line = previous.start_mark.line
                    is_value = previous_line == start.line and isinstance(previous, yaml.ValueToken)
                    yield start.index, end.index, token.style, not is_value
                    if token.value == "status" and isinstance(previous, yaml.KeyToken) and start.column <= 2:
                        status_column = start.column
            previous = token


def _first_lookalike(text: str, start: int, last_line: int) -> Mistake | None:
    """The first odd character outside quotes and comments, from the index `start` to the end of a line."""
    end = sum(len(line) + 1 for line in text.split("\n")[:last_line])
    found = re.search(f"{_LOOKALIKE.pattern}|{_WIDE_COLON}", _without_quoted(text[start:end]))
    return found and _character_at(text, start + found.start())


def _without_quoted(text: str) -> str:
    return _QUOTED_OR_COMMENT.sub(lambda found: " " * len(found[0]), text)


def _character_at(text: str, index: int) -> Mistake:
    character = text[index]
    plain = {_SPACE: "a plain space", _CURLY: "a straight quote", _BULLET: "-", _WIDE_COLON: ":"}
    fix = next((f"replace it with {meant}" for kind, meant in plain.items() if re.match(kind, character)), "remove it")
    return _at(text, index, f"it has {_describe(character)}: {fix}, or put the text in straight quotes if it is meant")


def _describe(character: str) -> str:
    kinds = {
        f"[{_NON_BREAKING}]": "a non-breaking space",
        _INVISIBLE: "an invisible zero-width character",
        _CURLY: "a curly quote",
    }
    names = (name for kind, name in kinds.items() if re.match(kind, character))
    return f"{next(names, f'the character {unicodedata.name(character)}')} (U+{ord(character):04X})"


def _at(text: str, index: int, problem: str) -> Mistake:
    return Mistake(text.count("\n", 0, index) + 1, problem)
