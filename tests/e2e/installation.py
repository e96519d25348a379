"""The chart's release on the cluster under test, driven with kubectl and Helm."""

import json
import os
import subprocess
from pathlib import Path

from latchwork.local.programs import ensure_programs
from support.commands import isolated_environment
from support.waiting import eventually

REPOSITORY = Path(__file__).parents[2]
RELEASE = "latchwork"
OPERATOR_NAMESPACE = "latchwork-e2e"
WORKER_NAMESPACE = "latchwork-e2e-newsroom"
WORKER = "latchwork-worker"
OPERATOR_PODS = "app.kubernetes.io/name=latchwork,app.kubernetes.io/component=operator"
POD_PATIENCE_SECONDS = 180


def image(name):
    return f"{os.environ.get('E2E_REGISTRY') or 'localhost'}/{name}:e2e"


def succeeded(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


class Installation:
    def __init__(self, kubeconfig, folder):
        self.kubeconfig, self._revision = kubeconfig, "1"
        self._programs = ensure_programs()
        ours = isolated_environment(KUBECONFIG=kubeconfig, KUBECACHEDIR=folder, KUBERC="off")
        self._environment = {name: value for name, value in ours.items() if not name.startswith("HELM_")}

    def kubectl(self, *args, stdin=None):
        return self._run("kubectl", *args, stdin=stdin)

    def helm(self, *args, stdin=None):
        flags = ("--namespace", OPERATOR_NAMESPACE, "--wait", f"--timeout={POD_PATIENCE_SECONDS}s")
        return succeeded(self._run("helm", *args, *flags, stdin=stdin))

    def _run(self, program, *args, stdin):
        command = [self._programs / program, *args]
        return subprocess.run(command, input=stdin or "", env=self._environment, capture_output=True, text=True)

    def read(self, namespace, *args):
        return json.loads(succeeded(self.kubectl("get", "--namespace", namespace, "--output=json", *args)))

    def make_restricted_namespace(self, name):
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        namespace = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}}
        succeeded(self.kubectl("apply", "--filename=-", stdin=json.dumps(namespace)))

    def install(self, revision=None, more_workers=None):
        """Install or upgrade, and return once a replica leads. A new `revision` replaces every pod."""
        self._revision = revision or self._revision
        annotated = {"podAnnotations": {"revision": self._revision}}
        newsroom = {"image": image("worker"), "namespace": WORKER_NAMESPACE} | annotated
        values = {
            "image": {"repository": image("latchwork").removesuffix(":e2e"), "tag": "e2e"},
            "workers": {WORKER: newsroom} | (more_workers or {}),
        }
        chart = REPOSITORY / "charts/latchwork"
        self.helm("upgrade", "--install", RELEASE, chart, "--values=-", stdin=json.dumps(values | annotated))
        self.leader()

    def operator_pods(self):
        return self.read(OPERATOR_NAMESPACE, "pods", "--selector", OPERATOR_PODS)["items"]

    def operator_names(self):
        """Of the pods that are not on their way out."""
        pods = (pod["metadata"] for pod in self.operator_pods())
        return {pod["name"] for pod in pods if "deletionTimestamp" not in pod}

    def lease(self):
        leases = self.read(OPERATOR_NAMESPACE, "leases", f"--field-selector=metadata.name={RELEASE}")["items"]
        return leases[0].get("spec", {}) if leases else {}

    def leader(self):
        def find():
            holder = self.lease().get("holderIdentity") or ""
            return next((name for name in self.operator_names() if holder.startswith(name)), None)

        return eventually(find, lambda: f"a pod to hold {self.lease()}", POD_PATIENCE_SECONDS)

    def wait_for_standby(self):
        def all_ready():
            containers = [pod["status"].get("containerStatuses", [{}])[0] for pod in self.operator_pods()]
            return [container.get("ready") for container in containers] == [True, True]

        eventually(all_ready, "two ready replicas", POD_PATIENCE_SECONDS)

    def operator_log(self):
        done = self.kubectl("logs", "--namespace", OPERATOR_NAMESPACE, "--selector", OPERATOR_PODS, "--tail=20")
        return done.stdout + done.stderr
