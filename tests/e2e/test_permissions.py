"""The chart's roles and admission policy, as a user who may write runs but may not create Jobs."""

import json

from e2e.installation import succeeded
from support.namespace import Group, Template, Workflow, manifest
from support.waiting import eventually

AS_AUTHOR = ("--as", "author")


def test_a_user_who_may_not_create_jobs_cannot_write_one_but_can_run_a_template_that_has_one(ns, shell_image):
    command = ["sh", "-c", 'echo \'{"ran": true}\' > "$LATCHWORK_OUTPUT"']
    job = {"job": {"container": {"image": shell_image, "command": command}}}
    ns.kubectl("create", "rolebinding", "author", "--clusterrole=latchwork-edit", "--user=author")
    eventually(lambda: ns.try_kubectl("auth", "can-i", "create", "workflows", *AS_AUTHOR).returncode == 0, "the role")
    ns.template("approved", job)

    def apply(spec, kind=Workflow):
        return ns.try_kubectl("apply", "--filename=-", *AS_AUTHOR, stdin=json.dumps(manifest("mine", spec, kind)))

    for kind, rest in ((Workflow, {}), (Template, {}), (Group, {"items": [{}]})):
        assert "only someone who may create Jobs" in apply({"steps": [job], **rest}, kind).stderr
        assert ns.get("mine", kind) is None
    succeeded(apply({"templateName": "approved"}))
    assert ns.completed("mine") == {"ran": True}
