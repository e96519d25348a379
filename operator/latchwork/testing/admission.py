"""Admission for the Sandbox: it checks a manifest against the models, and evaluates the cluster's own CEL rules."""

from functools import cache
from importlib import import_module
from typing import Any

from pydantic import ValidationError

from latchwork.api.base import Json, first_problem
from latchwork.api.errors import LatchworkError
from latchwork.api.generate import policies
from latchwork.api.kinds import KINDS, Kind
from latchwork.api.manifest import manifest_model

_NAMESPACE = {"status": {"phase": "Active"}}


def check_schema(kind: Kind, manifest: Json) -> None:
    """Validates a manifest with the models that the CRDs and the shape policies are generated from."""
    try:
        manifest_model(kind.name).model_validate(manifest)
    except ValidationError as error:
        raise _refusal(kind, manifest, first_problem(error)) from None
    for rule in kind.root_rules:
        if not _evaluate(rule["rule"], {"self": manifest}):
            raise _refusal(kind, manifest, rule["message"])


def admit(kind: Kind, old: Json, new: Json | None, options: Json | None = None) -> None:
    """Checks an update, or a deletion if there is no `new`. The Sandbox's user has every right."""
    operation = "UPDATE" if new else "DELETE"
    request = {"operation": operation, "options": options or {}}
    variables = {"object": new, "oldObject": old, "request": request, "namespaceObject": _NAMESPACE}
    for policy in _policies(kind.plural, operation):
        if all(_evaluate(condition["expression"], variables) for condition in policy.get("matchConditions", ())):
            for validation in policy["validations"]:
                if not _evaluate(validation["expression"], variables):
                    raise _refusal(kind, old, validation["message"])


@cache
def _policies(plural: str, operation: str) -> list[Json]:
    made = (manifest["spec"] for make in policies.FOR_EVERYONE for manifest in make(KINDS[plural]))
    return [
        spec
        for spec in made
        if "validations" in spec and operation in spec["matchConstraints"]["resourceRules"][0]["operations"]
    ]


def _evaluate(source: str, variables: Json) -> bool:
    value = _program(source).eval(data=variables)
    if value.type().name() == "ERROR":
        raise LatchworkError(f"the admission rule `{source}` cannot be evaluated: {value.value()}")
    return bool(value.plain_value())


@cache
def _program(source: str) -> Any:
    return _environment().compile(source, disable_check=True)


@cache
def _environment() -> Any:
    cel = import_module("cel_expr_python.cel")
    optional, strings = (import_module(f"cel_expr_python.ext.ext_{name}") for name in ("optional", "strings"))
    variables = dict.fromkeys(("self", "object", "oldObject", "request", "namespaceObject"), cel.Type.DYN)
    return cel.NewEnv(variables=variables, extensions=[optional.ExtOptional(), strings.ExtStrings()])


def _refusal(kind: Kind, manifest: Json, cause: str) -> LatchworkError:
    return LatchworkError(f"{kind.name} {manifest['metadata']['name']}: {cause}")
