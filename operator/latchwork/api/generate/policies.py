"""Admission policies: the rules that would cost every status write if they stood in a CRD."""

from collections.abc import Iterator
from typing import get_args, get_origin

from latchwork.api.base import Json, Model
from latchwork.api.generate import rules
from latchwork.api.generate.schema import structural_schema
from latchwork.api.kinds import WORKFLOW, WORKFLOW_SIGNAL, Kind
from latchwork.api.names import GROUP, WORKFLOWS
from latchwork.api.phases import Reason
from latchwork.api.steps.actions import Action
from latchwork.api.steps.definition import DEFINITION_FIELDS
from latchwork.api.steps.jobs import JobDefaults
from latchwork.api.steps.workspace import Workspace

_MAY_CREATE_JOBS = "authorizer.group('batch').resource('jobs').namespace(request.namespace).check('create').allowed()"


def shape(kind: Kind) -> list[Json]:
    """In a CRD these rules took a third of the API server's time for a run, as each `has` copies part of the schema."""
    schema = structural_schema(kind.spec)
    holds = rules.all_hold(schema, "object.spec")
    if not holds:
        return []
    # As a condition it is evaluated once. A validation's message would be worked out even when it holds.
    spec = {
        "matchConditions": [{"name": "breaks-a-rule", "expression": f"!({holds})"}],
        "validations": [
            {"expression": "false", "messageExpression": rules.first_broken(schema, "object.spec", "spec")}
        ],
    }
    operations = ["CREATE", "UPDATE"] if kind.mutable is None else ["CREATE"]
    return _policy(f"shape-of-{kind.plural}", [kind.plural], operations, spec)


def immutability(kind: Kind) -> list[Json]:
    if kind.mutable is None:
        return []
    validations = [
        {
            "expression": f"object.spec[?'{name}'] == oldObject.spec[?'{name}']",
            "message": f"spec.{name} of a {kind.name} is immutable: {kind.instead_of_editing}",
        }
        for name in _fields(kind.spec)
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


def cleanup(kind: Kind) -> list[Json]:
    """Deleting a run skips its compensations and `finally`. A finalizer would block deletion when no operator runs."""
    if kind is not WORKFLOW:
        return []
    owes = "oldObject.?status.?owesCleanup.orValue(false) == true"
    exemptions = (
        # `kubectl delete --force` sends this.
        "has(request.options.gracePeriodSeconds) && request.options.gracePeriodSeconds == 0",
        "namespaceObject.status.phase == 'Terminating'",
        # The garbage collector deletes a run whose owner has gone, and finishes a deletion that was admitted.
        "size(oldObject.metadata.?ownerReferences.orValue([])) > 0",
        "has(oldObject.metadata.deletionTimestamp)",
        f"oldObject.status.?reason.orValue('') == '{Reason.UNREADABLE}'",
    )
    spec = {
        "matchConditions": [{"name": "owes-cleanup", "expression": owes}],
        "validations": [
            {
                "expression": " || ".join(exemptions),
                "message": "this run still owes a compensation or finally: cancel it first with `latchwork cancel`, "
                "or skip them with `kubectl delete --force`",
                "reason": "Forbidden",
            }
        ],
    }
    return _policy(f"cleanup-of-{kind.plural}", [kind.plural], ["DELETE"], spec)


def sender(kind: Kind) -> list[Json]:
    """Whoever may write a run's status could store any `by` there anyway, and a restore must keep others' names."""
    if kind is not WORKFLOW_SIGNAL:
        return []
    status = f"authorizer.group('{GROUP}').resource('{WORKFLOWS}').subresource('status').namespace(request.namespace)"
    names_another = "has(object.spec.by) && object.spec.by != request.userInfo.username"
    spec = {
        "matchConditions": [{"name": "names-another-user", "expression": names_another}],
        "validations": [
            {
                "expression": " || ".join(f"{status}.check('{verb}').allowed()" for verb in ("patch", "update")),
                "messageExpression": "'spec.by must be your own user name, ' + request.userInfo.username",
                "reason": "Forbidden",
            }
        ],
    }
    return _policy(f"sender-of-{kind.plural}", [kind.plural], ["CREATE"], spec)


def forks(kind: Kind) -> list[Json]:
    """A fork can pass a gate. Admission cannot see the original's jobs, so the operator asks for `allowJobs`."""
    if kind is not WORKFLOW:
        return []
    original = f"authorizer.group('{GROUP}').resource('{WORKFLOWS}').namespace(request.namespace)"
    spec = {
        "matchConditions": [{"name": "is-a-fork", "expression": "has(object.spec.forkFrom)"}],
        "validations": [
            {
                "expression": f"{original}.name(object.spec.forkFrom.name).check('fork').allowed()",
                "messageExpression": "'spec.forkFrom needs the verb fork on the workflow ' + object.spec.forkFrom.name",
                "reason": "Forbidden",
            },
            {
                "expression": f"!object.spec.forkFrom.?allowJobs.orValue(false) || {_MAY_CREATE_JOBS}",
                "message": "only someone who may create Jobs in this namespace may run another run's jobs on other "
                "input: ask for that right, or fork it without input",
                "reason": "Forbidden",
            },
        ],
    }
    return _policy(f"forks-of-{kind.plural}", [kind.plural], ["CREATE"], spec)


def jobs(kind: Kind) -> list[Json]:
    """The operator creates Jobs with its own rights, so whoever writes a `job` must have that right too."""
    tests = {
        name: f"has(object.spec.{name}) && {test}"
        for name, annotation in _fields(kind.spec).items()
        if (test := _holds_job(annotation, f"object.spec.{name}"))
    }
    if not tests:
        return []
    definition = [name for name in _fields(kind.spec) if name in tests or name in DEFINITION_FIELDS]
    changed = " || ".join(f"object.spec[?'{name}'] != oldObject.spec[?'{name}']" for name in definition)
    spec = {
        "matchConditions": [
            {"name": "writes-the-definition", "expression": f"oldObject == null || {changed}"},
            {"name": "has-a-job", "expression": " || ".join(tests.values())},
        ],
        "validations": [
            {
                "expression": _MAY_CREATE_JOBS,
                "message": "only someone who may create Jobs in this namespace may write a job action, "
                "jobDefaults or a workspace: ask for that right, or run a WorkflowTemplate that has the job",
                "reason": "Forbidden",
            }
        ],
    }
    return _policy(f"jobs-in-{kind.plural}", [kind.plural], ["CREATE", "UPDATE"], spec)


# These refuse a change whatever the user's rights, so the Sandbox evaluates them too.
FOR_EVERYONE = (immutability, cleanup)
ALL = (shape, *FOR_EVERYONE, jobs, sender, forks)


def _holds_job(annotation: object, value: str, depth: int = 0) -> str:
    """CEL for whether `value`, of this type, has a job or settings for jobs in it. Empty if it cannot."""
    tests = list(_job_tests(annotation, value, depth))
    return f"({' || '.join(tests)})" if len(tests) > 1 else "".join(tests)


def _job_tests(annotation: object, value: str, depth: int) -> Iterator[str]:
    origin, arguments, each = get_origin(annotation), get_args(annotation), f"x{depth}"
    if origin in (list, dict):
        if test := _holds_job(arguments[-1], each if origin is list else f"{value}[{each}]", depth + 1):
            yield f"{value}.exists({each}, {test})"
    elif origin:
        for argument in arguments:
            yield from _job_tests(argument, value, depth)
    elif annotation in (JobDefaults, Workspace):
        yield "true"
    elif isinstance(annotation, type) and issubclass(annotation, Model):
        if issubclass(annotation, Action):
            yield f"has({value}.job)"
        for name, inner in _fields(annotation).items():
            if test := _holds_job(inner, f"{value}.{name}", depth):
                yield f"has({value}.{name}) && {test}"


def _fields(model: type[Model]) -> dict[str, object]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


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
