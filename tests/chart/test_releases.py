"""Releases on a control plane of their own, which starts with no CRDs. It has no nodes, so no pod runs."""

import json
import shutil

import pytest

from latchwork.api.generate import crds
from latchwork.api.kinds import KINDS
from latchwork.local.cluster import LATCHWORK, Cluster
from latchwork.local.process import Process
from support.chart import CHART, helm, output, refusal
from support.waiting import eventually

FIRST = {
    "namespaces": ["red"],
    "networkPolicy": {"enabled": True},
    "workers": {"news": {"image": "localhost/news:1", "namespace": "red", "autoscaling": {"maxReplicas": 3}}},
}
SECOND = {"namespaces": ["blue", "green"], "crds": {"install": False}}
NAMESPACES = ("ops", "red", "blue", "green")
READ = {(plural, verb) for plural in KINDS for verb in ("get", "list", "watch")}
WRITE = ("create", "update", "patch", "delete", "deletecollection")


class Site:
    def __init__(self, cluster):
        self.cluster = cluster

    def kubectl(self, *args, body=None):
        return self.cluster.kubectl(*args, stdin=json.dumps(body))

    def get(self, *args):
        return json.loads(output(self.kubectl("get", "-o", "json", *args)))

    def create(self, body, *args):
        return self.kubectl("create", "-f", "-", *args, body=body)

    def install(self, release, values, chart=CHART):
        return helm("upgrade", "--install", release, chart, "-n", "ops", values=values, cluster=self.cluster)

    def uninstall(self, *releases):
        output(helm("uninstall", *releases, "-n", "ops", cluster=self.cluster))

    def rights(self, user, namespace):
        """Each (resource, verb) that the API server grants there, but for the reviews that anyone may ask for."""
        review = {"spec": {"namespace": namespace}}
        path = "/apis/authorization.k8s.io/v1/selfsubjectrulesreviews"
        reply = json.loads(output(self.kubectl("create", "--raw", path, "-f", "-", "--as", user, body=review)))
        return {
            (resource + name, verb)
            for rule in reply["status"]["resourceRules"]
            for resource in rule["resources"]
            for name in [f":{name}" for name in rule.get("resourceNames", [])] or [""]
            for verb in rule["verbs"]
            if not resource.startswith("selfsubject")
        }

    def bind(self, role):
        """A new user who has that role in `red`."""
        output(self.kubectl("create", "rolebinding", role, "-n", "red", "--clusterrole", role, "--user", role))
        return role


def account(release):
    return f"system:serviceaccount:ops:{release}"


def ours(kind, name, /, **spec):
    metadata = {"name": name, "namespace": "red"}
    return {"apiVersion": "latchwork.dev/v1alpha1", "kind": kind, "metadata": metadata, "spec": spec}


def workflow(name):
    return ours("Workflow", name, steps=[{"name": "one", "handler": "one"}])


@pytest.fixture(scope="module")
def site():
    """Two releases side by side, in namespaces that enforce the restricted level. A test leaves them installed."""
    labels = {"pod-security.kubernetes.io/enforce": "restricted"}
    namespaces = [
        {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": n, "labels": labels}} for n in NAMESPACES
    ]
    with Cluster(manifests=namespaces) as cluster:
        site = Site(cluster)
        output(site.install("first", FIRST))
        output(site.install("second", SECOND))
        yield site


@pytest.mark.parametrize(("namespace", "name"), [("ops", "first"), ("red", "news")])
def test_pods_are_admitted_at_the_restricted_level(site, namespace, name):
    spec = site.get("deployment", name, "-n", namespace)["spec"]["template"]["spec"]
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name, "namespace": namespace}, "spec": spec}
    output(site.create(pod, "--dry-run=server"))
    assert spec["containers"][0].pop("securityContext")["readOnlyRootFilesystem"]
    assert "violates PodSecurity" in refusal(site.create(pod, "--dry-run=server"))


def test_an_operator_has_rights_only_in_its_namespaces(site):
    rights = site.rights(account("first"), "red")
    assert {(plural, "watch") for plural in KINDS} <= rights
    assert ("workflowsignals", "delete") in rights, "some clusters need it to set an owner"
    assert {(f"{plural}/status", "update") for plural, kind in KINDS.items() if kind.status} <= rights
    assert {right for right in rights if right[0].split("/")[0] not in KINDS} == {
        *(("jobs", verb) for verb in ("get", "list", "watch", "create", "patch", "delete")),
        *(("events", verb) for verb in ("create", "patch", "list")),
        *(("pods", verb) for verb in ("list", "watch", "patch")),
        *(("persistentvolumeclaims", verb) for verb in ("list", "watch", "create", "patch", "delete")),
        *(("pods/log", "get"), ("namespaces", "get"), ("configmaps", "create"), ("services", "get")),
    }
    assert site.rights(account("second"), "blue") == site.rights(account("second"), "green") == rights
    assert site.rights(account("second"), "red") == site.rights(account("first"), "blue") == set()
    assert "Forbidden" in refusal(site.kubectl("get", "secrets", "-n", "red", "--as", account("first")))


def test_at_home_an_operator_has_only_its_own_lease_and_token(site):
    assert site.rights(account("first"), "ops") == {
        ("leases", "create"),
        ("leases:first", "get"),
        ("leases:first", "update"),
        ("serviceaccounts/token:first", "create"),
    }


def test_the_deployments_command_finishes_a_run_with_only_its_accounts_rights(site, tmp_path):
    config = json.loads(output(site.kubectl("config", "view", "--flatten", "-o", "json")))
    config["users"][0]["user"] = {"token": output(site.kubectl("create", "token", "first", "-n", "ops")).strip()}
    (tmp_path / "kubeconfig").write_text(json.dumps(config))
    (container,) = site.get("deployment", "first", "-n", "ops")["spec"]["template"]["spec"]["containers"]
    args = [arg for arg in container["args"] if not arg.startswith("--http-address")]  # it would leave loopback
    env = site.cluster.environment() | {"KUBECONFIG": str(tmp_path / "kubeconfig")}
    operator = Process("the operator", [*LATCHWORK, *args], tmp_path / "log", env)
    output(site.create(ours("WorkflowGroup", "pair", items=[1, 2], steps=[{"name": "one", "set": {"done": True}}])))

    def has_completed():
        operator.check()
        return site.get("workflowgroup", "pair", "-n", "red")["status"].get("phase") == "Completed"

    operator.start()
    try:
        eventually(has_completed, operator.output)
        assert site.get("lease", "first", "-n", "ops")["spec"]["holderIdentity"]
    finally:
        operator.stop()
    assert "forbidden" not in operator.output().lower()


def test_a_worker_may_only_review_tokens(site):
    assert site.rights("system:serviceaccount:red:news", "red") == {("tokenreviews", "create")}


def test_an_approver_only_reads_and_signals(site):
    user = site.bind("latchwork-approver")
    assert site.rights(user, "red") == READ | {("workflowsignals", "create")}
    output(site.create(ours("WorkflowSignal", "yes", workflowName="release", name="approve"), "--as", user))
    assert "Forbidden" in refusal(site.create(workflow("mine"), "--as", user))


@pytest.mark.parametrize("role", ["view", "edit", "admin"])
def test_built_in_roles_gain_the_kinds_but_never_status_or_chunks(site, role):
    user = site.bind(role)
    written = {(plural, verb) for plural in KINDS.keys() - {"workflowchunks"} for verb in WRITE}
    expected = READ if role == "view" else READ | written | {("workflows", "fork")}

    def gained():
        return {right for right in site.rights(user, "red") if right[0].split("/")[0] in KINDS}

    eventually(lambda: gained() == expected, lambda: f"the rights to match, but for {gained() ^ expected}")


@pytest.mark.parametrize("namespaces", [["red"], []])
def test_a_release_that_would_share_a_namespace_is_refused(site, namespaces):
    message = refusal(site.install("third", SECOND | {"namespaces": namespaces}))
    assert "already serves namespace" in message


def test_an_upgrade_brings_old_crds_and_policies_up_to_the_models(site, tmp_path):
    old = shutil.copytree(CHART, tmp_path / "old")
    for name in ("workflows.yaml", "policies.yaml"):
        file = old / "files" / name
        file.write_text(file.read_text().replace("retryGeneration", "formerName"))

    def installed():
        return site.get("crds,validatingadmissionpolicies,validatingadmissionpolicybindings")["items"]

    output(site.install("first", FIRST, old))
    assert "formerName" in json.dumps(installed())
    output(site.install("first", FIRST))
    specs = {(found["kind"], found["metadata"]["name"]): found["spec"] for found in installed()}
    assert len(specs) == len(crds.manifests())
    for manifest in crds.manifests():
        spec = specs[manifest["kind"], manifest["metadata"]["name"]]
        for field in manifest["spec"].keys() & {"versions", "validations", "variables", "policyName"}:
            assert spec[field] == manifest["spec"][field]


def test_uninstalling_keeps_runs_and_their_guards_for_the_next_install(site):
    output(site.create(workflow("kept")))
    uid = site.get("workflow", "kept", "-n", "red")["metadata"]["uid"]
    rights = site.rights(account("first"), "red")

    site.uninstall("first", "second")
    assert site.get("deployments,services", "-A", "-l", "app.kubernetes.io/managed-by=Helm")["items"] == []
    assert site.rights(account("first"), "red") == set()
    edit = site.kubectl("patch", "workflow", "kept", "-n", "red", "--type=merge", "-p", '{"spec":{"input":{"a":1}}}')
    assert "immutable" in refusal(edit)

    output(site.install("first", {}))
    assert site.get("workflow", "kept", "-n", "red")["metadata"]["uid"] == uid
    assert site.rights(account("first"), "default") == rights
    assert "ops/first already serves every namespace" in refusal(site.install("second", SECOND))

    output(site.install("first", FIRST))
    output(site.install("second", SECOND))
    assert site.rights(account("first"), "default") == set()
