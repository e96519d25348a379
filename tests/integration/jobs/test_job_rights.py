"""Only someone who may create Jobs may write a job action. The API server decides, as an impersonated account."""

import json

import pytest

from latchwork.api.generate.schema import structural_schema
from latchwork.api.kinds import KINDS
from support import accounts
from support.namespace import Cron, Group, Template, Trigger, Workflow, manifest
from support.waiting import eventually

HANDLER = {"handler": "hold"}
JOB = {"job": {"container": {"image": "example.invalid/tool"}}}
POSITIONS = {
    "step": JOB,
    "parallel": {"parallel": [HANDLER, JOB]},
    "forEach": {"forEach": {"itemsFrom": "items", **JOB}},
    "compensate": {**HANDLER, "compensate": JOB},
}
REFUSAL = "may create Jobs"
WITH_STEPS = [Workflow, Group, Template, Cron, Trigger]


class User:
    def __init__(self, ns, name):
        self.ns, self.headers = ns, {"Impersonate-User": f"system:serviceaccount:{ns.name}:{name}"}
        accounts.grant(ns, name, "get,create,patch", ",".join(kind.endpoint for kind in WITH_STEPS))
        eventually(lambda: self.create({"steps": [HANDLER]}).ok, "the role to hold")

    def _send(self, method, url, body, content_type):
        request = {"version": Workflow.version, "namespace": self.ns.name, "url": url, "data": json.dumps(body)}
        return getattr(self.ns.api, method)(**request, headers=self.headers | {"Content-Type": content_type})

    def create(self, spec, kind=Workflow, name=None):
        """Without a name, it is a dry run."""
        spec = spec | {"items": [1]} if kind is Group else spec
        spec = {"schedule": "@yearly", "suspend": True, "workflow": {"spec": spec}} if kind is Cron else spec
        spec = {"after": {"templateName": "t"}, "workflow": {"spec": spec}} if kind is Trigger else spec
        url = kind.endpoint if name else f"{kind.endpoint}?dryRun=All"
        return self._send("post", url, manifest(name or "trial", spec, kind), "application/json")

    def patch(self, name, change, kind=Workflow):
        return self._send("patch", f"{kind.endpoint}/{name}", change, "application/merge-patch+json")


def is_refused(reply):
    return reply.status_code == 403 and REFUSAL in reply.json()["message"]


@pytest.fixture
def author(ns):
    """May write runs and templates, but no Jobs."""
    user = User(ns, "author")
    for kind in WITH_STEPS:
        eventually(lambda kind=kind: is_refused(user.create({"steps": [JOB]}, kind)), "the policy to hold")
    return user


@pytest.fixture
def builder(ns):
    accounts.grant(ns, "builder", "create", "jobs")
    return User(ns, "builder")


def job_paths(schema, path=()):
    for name, inner in schema.get("items", schema).get("properties", {}).items():
        yield from [path] if name == "job" else job_paths(inner, (*path, name))


@pytest.mark.parametrize("kind", WITH_STEPS)
def test_a_job_needs_the_right_at_every_position(author, builder, kind):
    tried = set()
    for section in (("steps",), ("finally",), ("blocks", "steps")):
        for position, step in POSITIONS.items():
            steps = [{"set": {}}, step]
            spec = {"steps": [HANDLER], section[0]: [{"name": "b", "steps": steps}] if "blocks" in section else steps}
            assert is_refused(author.create(spec, kind)), spec
            assert builder.create(spec, kind).ok, spec
            tried.add(section if position == "step" else (*section, position))
    within = ("workflow", "spec") if kind in (Cron, Trigger) else ()
    assert {within + path for path in tried} == set(job_paths(structural_schema(KINDS[kind.endpoint].spec)))


@pytest.mark.parametrize("settings", [{"jobDefaults": {}}, {"workspace": {"size": "1Gi"}}])
def test_settings_for_jobs_need_the_right_even_without_a_job(ns, author, builder, settings):
    for kind in WITH_STEPS:
        assert is_refused(author.create({"steps": [HANDLER]} | settings, kind))
        assert builder.create({"steps": [HANDLER]} | settings, kind).ok
    ns.template("plain", HANDLER)
    assert is_refused(author.patch("plain", {"spec": settings}, Template))
    assert builder.patch("plain", {"spec": settings}, Template).ok
    assert is_refused(author.patch("plain", {"spec": {"worker": "other"}}, Template))
    assert author.create({"templateName": "plain"}).ok


def test_the_right_in_another_namespace_does_not_count(ns, new_namespace, author):
    other = new_namespace()
    other.kubectl("create", "role", "jobs", "--verb=create", "--resource=jobs")
    other.kubectl("create", "rolebinding", "jobs", "--role=jobs", f"--serviceaccount={ns.name}:author")
    assert is_refused(author.create({"steps": [JOB]}))


def test_data_that_looks_like_a_job_is_not_one(author):
    assert author.create({"input": JOB, "steps": [{"set": JOB}, {**HANDLER, "args": JOB}]}).ok


def test_a_template_with_a_job_can_be_run_but_not_edited(ns, author, builder):
    ns.template("plain", HANDLER)
    ns.template("tool", {"set": {"flag": "safe"}}, JOB)
    assert author.create({"templateName": "tool"}, name="run").ok
    assert author.create({"templateName": "tool"}, Group).ok
    assert author.patch("tool", {"metadata": {"labels": {"team": "news"}}}, Template).ok
    assert author.patch("plain", {"spec": {"worker": "other"}}, Template).ok
    for name, change in [
        ("plain", {"finally": [JOB]}),
        ("tool", {"steps": [{"set": {"flag": "changed"}}, JOB]}),
        ("tool", {"worker": "other"}),
    ]:
        assert is_refused(author.patch(name, {"spec": change}, Template))
        assert builder.patch(name, {"spec": change}, Template).ok


def test_a_run_with_a_job_can_be_steered_without_the_right(ns, author):
    ns.run("run", HANDLER, JOB)
    ns.group("group", [1], HANDLER, JOB)
    for change in ({"suspend": True}, {"retryGeneration": 1}, {"ttlSecondsAfterFinished": 600}, {"cancel": True}):
        assert author.patch("run", {"spec": change}).ok
    assert author.patch("run", {"metadata": {"labels": {"team": "news"}}}).ok
    assert author.patch("group", {"spec": {"cancel": True}}, Group).ok


def test_a_schedule_with_a_job_can_be_steered_but_not_edited(ns, author, builder):
    assert author.create({"steps": [HANDLER]}, Cron, "plain").ok
    assert builder.create({"steps": [JOB]}, Cron, "tool").ok
    assert author.patch("tool", {"spec": {"schedule": "@monthly", "failedJobsHistoryLimit": 2}}, Cron).ok
    for name, change in [("plain", {"finally": [JOB]}), ("tool", {"input": {"flag": "changed"}})]:
        edit = {"spec": {"workflow": {"spec": change}}}
        assert is_refused(author.patch(name, edit, Cron))
        assert builder.patch(name, edit, Cron).ok
    ns.kubectl("delete", "cronworkflows", "--all")


def definition(steps, blocks, actions, last, action=None):
    """Parallel steps, spread over `steps` and the blocks. `last` is the action that a policy reaches last."""
    action = action or {"handler": "a"}
    each = steps // (blocks + 1)
    lists = [[{"parallel": [action] * actions}] * each for _ in range(blocks + 1)]
    lists[-1] += [{"parallel": [action] * actions}] * (steps - each * len(lists))
    lists[-1][-1] = {"parallel": [action] * (actions - 1) + [last]}
    return {"steps": lists[0], "blocks": [{"name": f"b{n}", "steps": body} for n, body in enumerate(lists[1:])]}


@pytest.mark.parametrize(("kind", "blocks"), [(Template, 0), (Workflow, 32), (Cron, 32)])
def test_the_largest_definition_is_within_the_cost_limits(author, builder, kind, blocks):
    reply = author.create(definition(256, blocks, 256, HANDLER), kind)
    assert reply.ok, reply.text[:500]
    assert is_refused(author.create(definition(256, blocks, 256, JOB), kind))


def test_many_jobs_with_metadata_are_within_the_cost_limits(author, builder):
    job = {"job": {"metadata": {"labels": {"team": "a", "queue": "b"}, "annotations": {"note": "c"}}}}
    reply = builder.create(definition(256, 32, 32, job, job), Template)
    assert reply.ok, reply.text[:500]
    reserved = {"job": {"metadata": {"labels": {"latchwork.dev/root": "other"}}}}
    assert builder.create(definition(256, 32, 32, reserved, job), Template).status_code == 422


@pytest.mark.parametrize("actions", [1, 16])
def test_a_job_cannot_hide_in_a_definition_far_past_the_limits(author, actions):
    reply = author.create(definition(256 * 33, 32, actions, JOB), Template)
    assert reply.status_code in (403, 422), reply.text[:500]
    assert "ValidatingAdmissionPolicy" in reply.json()["message"]
