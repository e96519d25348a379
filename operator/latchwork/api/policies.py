"""Admission policies: the rules that would cost every status write if they stood in a CRD."""

from latchwork.api.base import Json
from latchwork.api.kinds import Kind
from latchwork.api.names import GROUP


def immutability(kind: Kind) -> list[Json]:
    if kind.mutable is None:
        return []
    fields = (field.alias or name for name, field in kind.spec.model_fields.items())
    validations = [
        {
            "expression": f"object.spec[?'{name}'] == oldObject.spec[?'{name}']",
            "message": f"spec.{name} of a {kind.name} is immutable: {kind.instead_of_editing}",
        }
        for name in fields
        if name not in kind.mutable
    ]
    if "cancel" in kind.mutable:
        validations.append(
            {
                "expression": "object.spec.?cancel.orValue(false) || !oldObject.spec.?cancel.orValue(false)",
                "message": f"spec.cancel cannot be undone: {kind.instead_of_editing}",
            }
        )
    return _policy(f"immutable-{kind.plural}", [kind.plural], ["UPDATE"], {"validations": validations})


def _policy(name: str, plurals: list[str], operations: list[str], spec: Json) -> list[Json]:
    name = f"{name}.{GROUP}"
    head = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "", "metadata": {"name": name}}
    resources = {"apiGroups": [GROUP], "apiVersions": ["*"], "operations": operations, "resources": plurals}
    return [
        head
        | {"kind": "ValidatingAdmissionPolicy", "spec": {"matchConstraints": {"resourceRules": [resources]}} | spec},
        head
        | {"kind": "ValidatingAdmissionPolicyBinding", "spec": {"policyName": name, "validationActions": ["Deny"]}},
    ]
