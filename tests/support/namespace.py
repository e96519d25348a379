"""One test's namespace, seen through pykube-ng and kubectl: clients that share no code with the operator."""

import json

import pykube

from support.waiting import eventually
from support.worker import failure

API_VERSION = "latchwork.dev/v1alpha1"
FINAL_PHASES = ("Completed", "Failed", "Cancelled")


class Workflow(pykube.objects.NamespacedAPIObject):
    version, kind, endpoint = API_VERSION, "Workflow", "workflows"


class Group(pykube.objects.NamespacedAPIObject):
    version, kind, endpoint = API_VERSION, "WorkflowGroup", "workflowgroups"


class Template(pykube.objects.NamespacedAPIObject):
    version, kind, endpoint = API_VERSION, "WorkflowTemplate", "workflowtemplates"


class Cron(pykube.objects.NamespacedAPIObject):
    version, kind, endpoint = API_VERSION, "CronWorkflow", "cronworkflows"


class Trigger(pykube.objects.NamespacedAPIObject):
    version, kind, endpoint = API_VERSION, "WorkflowTrigger", "workflowtriggers"


class Queue(pykube.objects.NamespacedAPIObject):
    version, kind, endpoint = API_VERSION, "WorkflowQueue", "workflowqueues"


class Chunk(pykube.objects.NamespacedAPIObject):
    version, kind, endpoint = API_VERSION, "WorkflowChunk", "workflowchunks"


def connect(cluster):
    api = pykube.HTTPClient(pykube.KubeConfig.from_file(str(cluster.kubeconfig)), timeout=60)
    api.session.trust_env = False
    return api


def manifest(name, spec, kind=Workflow, **metadata):
    return {"apiVersion": API_VERSION, "kind": kind.kind, "metadata": {"name": name, **metadata}, "spec": spec}


def conditions(status):
    return {condition["type"]: condition["status"] for condition in status["conditions"]}


class Namespace:
    def __init__(self, cluster, api, name, worker):
        self.cluster, self.api, self.name, self.worker = cluster, api, name, worker
        namespace = pykube.Namespace(api, {"metadata": {"name": name}})
        if not namespace.exists():
            namespace.create()

    def clear(self):
        """Delete what the test made, so that it costs later tests nothing."""
        for kind in (Trigger, Group, Workflow, Template, Queue):
            self._force_delete(kind.endpoint)

    # Making and changing things

    def create(self, name, spec, kind=Workflow, **metadata):
        created = kind(self.api, manifest(name, spec, kind, namespace=self.name, **metadata))
        created.create()
        return created.obj

    def run(self, name, *steps, **spec):
        return self.create(name, {"steps": list(steps), **spec} if steps else spec)

    def template(self, name, *steps, **spec):
        return self.create(name, {"steps": list(steps), **spec}, Template)

    def group(self, name, items, *steps, **spec):
        return self.create(name, {"items": items, **({"steps": list(steps)} if steps else {}), **spec}, Group)

    def patch(self, name, change, kind=Workflow):
        self._handle(name, kind).patch(change)

    def cancel(self, name, kind=Workflow):
        self.patch(name, {"spec": {"cancel": True}}, kind)

    def suspend(self, name, suspended=True):
        self.patch(name, {"spec": {"suspend": suspended}})

    def retry(self, name, generation=1):
        """Return once the operator has taken note, so that a later wait does not see the old failure."""
        self.patch(name, {"spec": {"retryGeneration": generation}})
        edited = self.get(name)["metadata"]["generation"]
        eventually(lambda: self.status(name).get("observedGeneration") == edited, f"the retry of {name} to be seen")

    def delete(self, name, kind=Workflow):
        """By force, so also a run that owes a compensation or `finally`."""
        self._force_delete(f"{kind.endpoint}/{name}")

    def _force_delete(self, path):
        reply = self.api.delete(version=API_VERSION, namespace=self.name, url=path, json={"gracePeriodSeconds": 0})
        if reply.status_code != 404:
            reply.raise_for_status()

    def _handle(self, name, kind):
        return kind(self.api, {"metadata": {"name": name, "namespace": self.name}})

    # Dependencies that end when, and how, the test says

    def hold(self, *names):
        for name in names:
            self.run(name, {"handler": "hold"})

    def finish(self, name, output=None):
        self.worker.open_call(run=name).answer(output or {})
        return self.completed(name)

    def fail(self, name, error="made to fail"):
        self.worker.open_call(run=name).answer(failure(error))
        return self.failed(name, "StepFailed")

    # Reading

    def get(self, name, kind=Workflow):
        found = kind.objects(self.api, namespace=self.name).get_or_none(name=name)
        return found and found.obj

    def list(self, kind=Workflow, **query):
        return [found.obj for found in kind.objects(self.api, namespace=self.name).filter(**query)]

    def names(self, kind=Workflow, **query):
        return sorted(found["metadata"]["name"] for found in self.list(kind, **query))

    def members(self, group, count):
        """Wait until the group has `count` members, and return their names in order."""

        def find():
            names = self.names(selector={"latchwork.dev/group": group})
            return len(names) == count and names

        return eventually(find, lambda: f"{count} members of {group} among {self.names()}")

    def status(self, name, kind=Workflow):
        return (self.get(name, kind) or {}).get("status", {})

    # Waiting; each returns the status, but for completed()

    def until(self, name, holds=None, kind=Workflow, **fields):
        """Wait until `holds(status)` and each field has its value. A run that ends otherwise fails at once."""

        def probe():
            status = self.status(name, kind)
            if all(status.get(key) == value for key, value in fields.items()) and (not holds or holds(status)):
                return status
            assert kind is not Workflow or status.get("phase") not in FINAL_PHASES, (
                f"{name} ended; wanted {fields}: {status}"
            )
            return None

        return eventually(probe, lambda: f"{name} to have {fields or 'the status'}: {self.status(name, kind)}")

    def saying(self, name, text):
        return self.until(name, lambda status: text in status.get("message", ""))

    def parked(self, name, *waiting_for):
        return self.until(name, phase="WaitingForWorkflows", waitingFor=list(waiting_for))

    def ended(self, name):
        return self.until(name, lambda status: status.get("phase") in FINAL_PHASES)

    def completed(self, name):
        """Return the final state."""
        return self.until(name, phase="Completed").get("state", {})

    def failed(self, name, reason):
        return self.until(name, phase="Failed", reason=reason)

    def gone(self, name, kind=Workflow):
        eventually(lambda: self.get(name, kind) is None, lambda: f"{name} to be deleted: {self.status(name, kind)}")

    # kubectl

    def kubectl(self, *args, stdin=None):
        done = self.try_kubectl(*args, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def try_kubectl(self, *args, stdin=None):
        return self.cluster.kubectl("--namespace", self.name, *args, stdin=stdin)

    def apply(self, document):
        return self.kubectl("apply", "-f", "-", stdin=json.dumps(document))

    def refusal(self, document):
        """Return what `kubectl apply` says when it refuses the document."""
        done = self.try_kubectl("apply", "-f", "-", stdin=json.dumps(document))
        assert done.returncode != 0, f"accepted: {document}"
        # kubectl echoes the patch that it sent, which would make any test of the wording pass.
        return done.stderr.rpartition("\nfor: ")[2] or done.stderr
