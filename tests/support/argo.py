"""A minimal CRD under the name of Argo's. No controller runs: tests write the status."""

import json
from contextlib import contextmanager

from support.chart import output

NAME = "workflows.argoproj.io"
SCHEMA = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
CRD = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": NAME},
    "spec": {
        "group": "argoproj.io",
        "scope": "Namespaced",
        "names": {"kind": "Workflow", "plural": "workflows"},
        "versions": [{"name": "v1alpha1", "served": True, "storage": True, "schema": SCHEMA}],
    },
}


def argo_workflow(name, phase):
    head = {"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow"}
    return head | {"metadata": {"name": name}, "status": {"phase": phase}}


@contextmanager
def argo_installed(cluster):
    output(cluster.kubectl("create", "-f", "-", stdin=json.dumps(CRD)))
    try:
        output(cluster.kubectl("wait", "--for=condition=Established", f"crd/{NAME}"))
        output(cluster.kubectl("api-resources"))  # refreshes kubectl's cache of kinds
        yield
    finally:
        output(cluster.kubectl("delete", "crd", NAME))
        output(cluster.kubectl("api-resources"))
