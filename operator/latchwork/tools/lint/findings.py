"""Finds, without a cluster, what the API server would refuse and what a run would fail on."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from latchwork.api import manifest as manifest_rules
from latchwork.api import names
from latchwork.api.base import Json, field_path
from latchwork.api.cron import CronSpec
from latchwork.api.errors import LatchworkError
from latchwork.api.failures import StepFailure
from latchwork.api.generate.schema import structural_schema
from latchwork.api.manifest import GENERATED_SUFFIX, KINDS_BY_NAME, manifest_model
from latchwork.api.steps.workspace import MOUNT_PATH_PATTERN, SIZE_PATTERN
from latchwork.api.times import DURATION_PATTERN
from latchwork.engine.triggers import check_when
from latchwork.errors import did_you_mean
from latchwork.expressions import cel
from latchwork.files.documents import Location, UnreadableError
from latchwork.files.manifests import Located, locate_manifests, read_file
from latchwork.model.definition.plan import plan_of
from latchwork.model.keys import Key
from latchwork.model.ticks import Ticks
from latchwork.model.values import compact
from latchwork.tools.lint.checked import Checked
from latchwork.tools.lint.data_flow import shared_keys, unfit_inputs, unknown_group_keys
from latchwork.tools.lint.pods import TYPE_PROBLEMS, missing_images, pod_problems
from latchwork.tools.lint.waits import wait_problems

# Replacements for the messages that pydantic words in terms of Python.
_WORDING = {
    "missing": "it is required",
    "model_type": TYPE_PROBLEMS[dict],
    "dict_type": TYPE_PROBLEMS[dict],
    "string_type": TYPE_PROBLEMS[str],
    "list_type": TYPE_PROBLEMS[list],
    "int_type": TYPE_PROBLEMS[int],
    "bool_type": TYPE_PROBLEMS[bool],
}
_NAME = "it must be lower-case letters, digits, '-' and '.', with a letter or digit at each end"
_KEY = "a key must be at most 63 letters, digits, '-', '_' and '.', after an optional prefix such as example.com/"
_PATTERNS = {
    DURATION_PATTERN: "it must be a duration, like 500ms, 90s, 1h30m or 7d",
    names.NAME_PATTERN: _NAME,
    manifest_rules.GENERATE_NAME_PATTERN: _NAME,
    names.LABEL_KEY_PATTERN: _KEY,
    names.ANNOTATION_KEY_PATTERN: _KEY,
    SIZE_PATTERN: "it must be a size above zero, like 500Mi or 10Gi",
    MOUNT_PATH_PATTERN: "it must be an absolute path below /, without a colon",
}


class Problem(NamedTuple):
    """One finding, and where it is written."""

    file: str
    line: int
    message: str
    # A warning is about a manifest that runs, but perhaps not as its author meant.
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {'warning: ' * (self.severity == 'warning')}{self.message}"


def lint_files(paths: Iterable[str], namespace: str) -> tuple[int, list[Problem]]:
    """Returns how many Latchwork manifests the files hold, and what is wrong with them."""
    found: list[Located] = []
    problems = []
    for path in dict.fromkeys(paths):
        try:
            found += (each for each in locate_manifests(read_file(path), path) if is_ours(each.manifest))
        except UnreadableError as error:
            problems.append(Problem(path, error.line, error.problem))
    return len(found), sorted([*problems, *lint(found, namespace)])


def is_ours(manifest: Json) -> bool:
    """Whether this is a Latchwork manifest. The kind is enough, or a mistyped group would pass unchecked."""
    group, slash, _ = manifest["apiVersion"].partition("/")
    if group == names.GROUP:
        return True
    return manifest["kind"] in KINDS_BY_NAME and (
        not slash or bool(get_close_matches(group.lower(), [names.GROUP], cutoff=0.75))
    )


def lint(manifests: Iterable[Located], namespace: str) -> Iterator[Problem]:
    """Checks the manifests together. `namespace` is that of the manifests that name none."""
    valid = []
    for found in manifests:
        problems = list(schema_problems(found))
        yield from problems
        if found.manifest["kind"] in KINDS_BY_NAME:
            for location, message in pod_problems(found.manifest, _schema(found.manifest["kind"])):
                yield _problem(found, location, f"{field_path(location)}: {message}")
        if not problems:
            valid.append(_checked(found, namespace))
    objects = {checked.key: checked for checked in valid}
    for checked in valid:
        yield from (_problem(checked.found, *problem) for problem in _own_problems(checked))
        for _, location, message in (*unfit_inputs(checked, objects), *unknown_group_keys(checked)):
            yield _problem(checked.found, location, message)
        for _, location, message in shared_keys(checked):
            yield _problem(checked.found, location, message)._replace(severity="warning")
    for checked, location, message in wait_problems(valid, objects):
        yield _problem(checked.found, location, message)


def _problem(found: Located, location: Location, message: str) -> Problem:
    """Adds any character there that the reader cannot tell from the right one. An expression is located by its step."""
    lookalike = found.document.lookalike((*found.location, *location), nested="syntax error" in message)
    return Problem(found.source, found.line(*location), f"{message} ({lookalike})" if lookalike else message)


def schema_problems(found: Located) -> Iterator[Problem]:
    """Finds what the API server would refuse."""
    kind = found.manifest["kind"]
    if kind not in KINDS_BY_NAME:
        yield _problem(found, ("kind",), f"unknown kind {kind}{did_you_mean(kind, KINDS_BY_NAME)}")
        return
    manifest = _as_stored(found.manifest)
    try:
        manifest_model(kind).model_validate(manifest)
    except ValidationError as refusal:
        for error in refusal.errors(include_url=False):
            location = tuple(part for part in error["loc"] if part != "[key]")
            yield _problem(found, location, f"{field_path(location)}: {_explain(error, kind)}")
        return
    for rule in KINDS_BY_NAME[kind].root_rules:
        if not _obeys(manifest, rule["rule"]):
            yield Problem(found.source, found.line("metadata", "name"), rule["message"])


def _as_stored(manifest: Json) -> Json:
    """Returns a copy as the API server would store it: an empty name or a null field is dropped, and 3.0 is 3."""
    stored: Json = _mended(manifest, _schema(manifest["kind"]))
    if KINDS_BY_NAME[manifest["kind"]].is_spec_optional:
        stored.setdefault("spec", {})
    if isinstance(metadata := stored.get("metadata"), dict):
        for field in ("name", "generateName", "namespace"):
            if metadata.get(field) == "":
                del metadata[field]
    return stored


def _mended(value: Any, schema: Json) -> Any:
    if not schema or schema.get("x-kubernetes-preserve-unknown-fields"):
        return value
    if isinstance(value, list):
        return [_mended(item, schema.get("items", {})) for item in value]
    if isinstance(value, dict):
        fields = schema.get("properties", {})
        return {
            key: _mended(child, fields.get(key, {}))
            for key, child in value.items()
            if child is not None or (fields and key not in fields)
        }
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if is_whole and schema.get("type") == "integer" else value


def _obeys(manifest: Json, rule: str) -> bool:
    """Evaluates a CRD's rule on only the fields that it reads, because others may hold text that CEL cannot take."""
    spec = {key: value for key, value in manifest["spec"].items() if f"self.spec.{key}" in rule}
    name = manifest["metadata"].get("name") or manifest["metadata"]["generateName"] + GENERATED_SUFFIX
    variables = {"object": {"metadata": {"name": name}, "spec": spec}}
    return bool(cel.evaluate(rule.replace("self.", "object."), compact(variables)))


def _explain(error: ErrorDetails, kind: str) -> str:
    *path, field = error["loc"]
    if error["type"] == "extra_forbidden":
        return f"unknown field{did_you_mean(str(field), _schema_at(kind, path)['properties'])}"
    pattern = error.get("ctx", {}).get("pattern")
    if error["type"] == "string_type" and _schema_at(kind, error["loc"]).get("pattern") == DURATION_PATTERN:
        pattern = DURATION_PATTERN
    return _PATTERNS.get(pattern or "") or _WORDING.get(error["type"], error["msg"])


def _schema_at(kind: str, location: Iterable[str | int]) -> Json:
    schema = _schema(kind)
    for part in location:
        schema = schema.get("items", {}) if isinstance(part, int) else schema.get("properties", {}).get(part, {})
    return schema


@cache
def _schema(kind: str) -> Json:
    return structural_schema(manifest_model(kind))


def _checked(found: Located, namespace: str) -> Checked:
    found = replace(found, manifest=_as_stored(found.manifest))
    kind, metadata, spec = KINDS_BY_NAME[found.manifest["kind"]], found.manifest["metadata"], found.manifest["spec"]
    # Nothing can wait for a name that is yet to be generated.
    name = metadata.get("name") or f"{metadata['generateName']}*"
    key = Key(kind.plural, metadata.get("namespace", namespace), name)
    root: Location = ("spec",)
    if kind.plural in (names.CRONS, names.TRIGGERS):
        root, spec = ("spec", "workflow", "spec"), spec["workflow"]["spec"]
    return Checked(found, key, root, spec, plan_of(spec) if spec.get("steps") else None)


def _own_problems(checked: Checked) -> Iterator[tuple[Location, str]]:
    if checked.plan:
        yield from missing_images(checked.plan.definition, checked.root)
        for location, problem in checked.plan.located_problems():
            yield (*checked.root, *location), problem.message
    if checked.key.kind == names.TRIGGERS and (when := checked.found.manifest["spec"].get("when")):
        try:
            check_when(when)
        except StepFailure as failure:
            yield ("spec", "when"), failure.message
    if checked.key.kind == names.CRONS:
        cron = CronSpec.model_validate(checked.found.manifest["spec"])
        try:
            Ticks(cron.schedule, cron.time_zone)
        except LatchworkError as error:
            yield ("spec", str(error).partition(" ")[0]), str(error)
