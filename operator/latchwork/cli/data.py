"""`--input FILE` and `--set KEY=VALUE`: a run's input, or a signal's data."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from latchwork.api.errors import LatchworkError

if TYPE_CHECKING:
    from latchwork.api.base import Json

InputFile = Annotated[
    str | None, typer.Option("--input", "-i", metavar="FILE", help="A JSON or YAML object, or - for stdin.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Set a key or dotted path to JSON or text. May be repeated."),
]


def given_data(base: "Json", file: str | None, settings: list[str] | None) -> "Json":
    """Merges `base`, then the file's keys, then the settings, each over the one before."""
    from copy import deepcopy

    from latchwork.files.manifests import read_data

    if file == "":
        raise LatchworkError("--input was given an empty file name")
    data = deepcopy(base) | ({} if file is None else read_data(file))
    for setting in settings or ():
        path, equals, text = setting.partition("=")
        *parents, last = keys = [path] if path in data else path.split(".")
        if not equals or not all(keys):
            raise LatchworkError(f"--set {setting}: write it as KEY=VALUE")
        target = data
        for key in parents:
            if not isinstance(inner := target.get(key, {}), dict):
                raise LatchworkError(f"--set {path}: {key} is not an object")
            # Copy the object, because a YAML alias may share it with another key.
            target[key] = dict(inner)
            target = target[key]
        target[last] = _value(path, text)
    return data


def _value(path: str, text: str) -> Any:
    from latchwork.files.documents import UnreadableError, parse_documents

    as_text = f"""for text, write --set '{path}={json.dumps(text, ensure_ascii=False)}'"""
    try:
        (path + text).encode()
        value = json.loads(text)
    except UnicodeError:
        raise LatchworkError("--set was given bytes that are not UTF-8") from None
    except (ValueError, RecursionError):
        if text.startswith(("{", "[")):
            raise LatchworkError(f"--set {path}: the value is not valid JSON; {as_text}") from None
        return text
    if text in ("NaN", "Infinity", "-Infinity"):
        return text
    # Keep as text what a float would change, such as the version 1.10 or the commit 1234e56.
    if isinstance(value, float) and repr(value) != text:
        raise LatchworkError(f"--set {path}: as a number, {text} is {value}, so write that; {as_text}")
    try:
        parse_documents(text, path, as_kubectl=False)
    except UnreadableError:
        raise LatchworkError(f"--set {path}: Kubernetes cannot store the value exactly; {as_text}") from None
    return value
