"""Finds, without a cluster, what the API server would refuse and what a run would fail on."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, reduce
from operator import getitem
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from latchwork.api import names
from latchwork.api.base import Json, field_path
from latchwork.api.cron import CronSpec
from latchwork.api.errors import LatchworkError
from latchwork.api.manifest import KINDS_BY_NAME, manifest_model
from latchwork.api.schema import structural_schema
from latchwork.api.times import DURATION_PATTERN
from latchwork.engine.cron_ticks import Ticks
from latchwork.engine.plan import plan_of
from latchwork.engine.seen import Key
from latchwork.sdk.documents import Location, UnreadableError
from latchwork.sdk.lint_waits import Checked, wait_problems
from latchwork.sdk.manifests import Located, locate_manifests, read_file

# pydantic words these in terms of Python.
_WORDING = {
    "missing": "it is required",
    "model_type": "it must be an object",
    "dict_type": "it must be an object",
    "string_type": "it must be text: put a value such as 12, no or on in quotes",
}


class Problem(NamedTuple):
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


def lint_files(paths: Iterable[str], namespace: str) -> tuple[int, list[Problem]]:
    """How many of our manifests the files hold, and what is wrong with them."""
    found: list[Located] = []
    problems = []
    for path in dict.fromkeys(paths):
        try:
            found += (each for each in locate_manifests(read_file(path), path) if is_ours(each.manifest))
        except UnreadableError as error:
            problems.append(Problem(path, error.line, error.problem))
    return len(found), sorted([*problems, *lint(found, namespace)])


def is_ours(manifest: Json) -> bool:
    """A mistyped group counts, or its manifest would pass unchecked."""
    return bool(get_close_matches(manifest["apiVersion"].partition("/")[0].lower(), [names.GROUP], cutoff=0.75))


def lint(manifests: Iterable[Located], namespace: str) -> Iterator[Problem]:
    """`namespace` is that of the manifests that name none."""
    valid = []
    for found in manifests:
        problems = list(schema_problems(found))
        yield from problems
        if not problems:
            valid.append(_checked(found, namespace))
    for checked in valid:
        for location, message in _own_problems(checked):
            yield Problem(checked.found.source, checked.found.line(*location), message)
    for checked, location, message in wait_problems(valid):
        yield Problem(checked.found.source, checked.found.line(*location), message)


def schema_problems(found: Located) -> Iterator[Problem]:
    kind = found.manifest["kind"]
    if kind not in KINDS_BY_NAME:
        yield Problem(found.source, found.line("kind"), f"unknown kind {kind}{_suggestion(kind, KINDS_BY_NAME)}")
        return
    for error in _errors(found.manifest):
        location = tuple(part for part in error["loc"] if part != "[key]")
        yield Problem(found.source, found.line(*location), f"{field_path(location)}: {_explain(error, kind)}")


def _errors(manifest: Json) -> list[ErrorDetails]:
    """What the API server would put right, it puts right too: a null field is dropped, and 3.0 is 3."""
    try:
        manifest_model(manifest["kind"]).model_validate(manifest)
    except ValidationError as refusal:
        mended = [error for error in refusal.errors() if _mend(manifest, error)]
        return _errors(manifest) if mended else refusal.errors()
    return []


def _mend(manifest: Json, error: ErrorDetails) -> bool:
    value, (*path, field) = error["input"], error["loc"]
    is_whole = error["type"] == "int_type" and isinstance(value, float) and value.is_integer()
    if not is_whole and (value is not None or isinstance(field, int) or error["type"] == "extra_forbidden"):
        return False
    parent: Any = reduce(getitem, path, manifest)  # type: ignore[arg-type]
    if is_whole:
        parent[field] = int(value)
    else:
        parent.pop(field, None)
    return True


def _explain(error: ErrorDetails, kind: str) -> str:
    *path, field = error["loc"]
    if error["type"] == "extra_forbidden":
        return f"unknown field{_suggestion(str(field), _schema_at(kind, path)['properties'])}"
    if _schema_at(kind, error["loc"]).get("pattern") == DURATION_PATTERN and error["type"] != "missing":
        return "it must be a duration, like 500ms, 90s, 1h30m or 7d"
    return _WORDING.get(error["type"], error["msg"])


def _schema_at(kind: str, location: Iterable[str | int]) -> Json:
    schema = _schema(kind)
    for part in location:
        schema = schema.get("items", {}) if isinstance(part, int) else schema.get("properties", {}).get(part, {})
    return schema


@cache
def _schema(kind: str) -> Json:
    return structural_schema(manifest_model(kind))


def _suggestion(word: str, known: Iterable[str]) -> str:
    return "".join(f", did you mean {match}?" for match in get_close_matches(word, list(known), n=1))


def _checked(found: Located, namespace: str) -> Checked:
    kind, metadata, spec = KINDS_BY_NAME[found.manifest["kind"]], found.manifest["metadata"], found.manifest["spec"]
    key = Key(kind.plural, metadata.get("namespace") or namespace, metadata.get("name") or metadata["generateName"])
    root: Location = ("spec",)
    if kind.plural == names.CRONS:
        root, spec = ("spec", "workflow", "spec"), spec["workflow"]["spec"]
    return Checked(found, key, root, spec, plan_of(spec) if spec.get("steps") else None)


def _own_problems(checked: Checked) -> Iterator[tuple[Location, str]]:
    if checked.plan:
        for field, index, problem in checked.plan.located_problems():
            yield (*checked.root, field, index), problem.message
    if checked.key.kind == names.CRONS:
        cron = CronSpec.model_validate(checked.found.manifest["spec"])
        try:
            Ticks(cron.schedule, cron.time_zone)
        except LatchworkError as error:
            yield ("spec", str(error).partition(" ")[0]), str(error)
