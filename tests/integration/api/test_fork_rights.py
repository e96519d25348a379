"""Who may write a fork, and where. The API server decides, as an impersonated account."""

import json

import pytest

from support import accounts
from support.namespace import Cron, Group, Trigger, manifest
from support.waiting import eventually

SOURCE = {"name": "w", "step": "a"}


def test_a_fork_needs_the_verb_on_its_original_and_allow_jobs_the_right_to_create_jobs(ns):
    def attempt(**source):
        words = ("create", "-f", "-", "--dry-run=server", f"--as=system:serviceaccount:{ns.name}:user")
        return ns.try_kubectl(*words, stdin=json.dumps(manifest("f", {"forkFrom": SOURCE | source}))).stderr

    def grant(role, *rule):
        ns.kubectl("create", "role", role, *rule)
        ns.kubectl("create", "rolebinding", role, f"--role={role}", f"--serviceaccount={ns.name}:user")

    accounts.grant(ns, "user", "get,create", "workflows")
    eventually(lambda: "needs the verb fork on the workflow w" in attempt(), "the refusal")
    rule = {"apiGroups": ["latchwork.dev"], "resources": ["workflows"], "resourceNames": ["w"], "verbs": ["fork"]}
    ns.apply(
        {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": {"name": "fork"}, "rules": [rule]}
    )
    ns.kubectl("create", "rolebinding", "fork", "--role=fork", f"--serviceaccount={ns.name}:user")
    eventually(lambda: not attempt(), "the role to hold")
    assert "needs the verb fork on the workflow other" in attempt(name="other")
    assert "may create Jobs" in attempt(allowJobs=True)
    grant("jobs", "--verb=create", "--resource=jobs.batch")
    eventually(lambda: not attempt(allowJobs=True), "the right to create Jobs to hold")


FORK = {"forkFrom": SOURCE, "steps": [{"name": "a", "set": {}}]}


@pytest.mark.parametrize(
    ("kind", "spec"),
    [
        (Group, FORK | {"items": [1]}),
        (Cron, {"schedule": "@yearly", "workflow": {"spec": FORK}}),
        (Trigger, {"after": {"templateName": "t"}, "workflow": {"spec": {"forkFrom": SOURCE}}}),
    ],
)
def test_what_the_operator_starts_is_never_a_fork(ns, kind, spec):
    assert "forkFrom" in ns.refusal(manifest("maker", spec, kind))


def test_fork_from_is_immutable_and_takes_no_half_definition(ns):
    ns.apply(manifest("f", {"forkFrom": SOURCE}))
    assert "immutable" in ns.refusal(manifest("f", {"forkFrom": SOURCE | {"step": "b"}}))
    assert "give steps too" in ns.refusal(manifest("g", {"forkFrom": SOURCE, "worker": "other"}))
    assert "exactly one of" in ns.refusal(manifest("g", FORK | {"templateName": "t"}))
    assert "no such run" in ns.failed("f", "InvalidReference")["message"]
