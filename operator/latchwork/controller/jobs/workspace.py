"""Builds the claim of a run's workspace, and mounts it in a job's pod."""

from typing import Any

from latchwork.api.base import Json
from latchwork.api.names import CLAIMS, JOB_OF_LABEL
from latchwork.api.steps.workspace import KEEP_LABEL, Workspace
from latchwork.controller.jobs.ownership import owner_reference, run_labels
from latchwork.engine.effects import Perform
from latchwork.model.family.lineage import derived_name
from latchwork.model.keys import Key

VOLUME = "latchwork-workspace"


def claim_key(effect: Perform) -> Key:
    """The name derives from the run's ID, so a restored run finds a claim that was restored with it."""
    run = effect.request["workflow"]
    return Key(CLAIMS, run["namespace"], derived_name(f"{run['name']}-workspace", effect.run_id))


def claim_manifest(effect: Perform, workspace: Workspace) -> Json:
    labels = run_labels(effect) | ({KEEP_LABEL: "true"} if workspace.keep else {})
    spec: Json = {"accessModes": [workspace.access_mode], "resources": {"requests": {"storage": workspace.size}}}
    if workspace.storage_class_name is not None:
        spec["storageClassName"] = workspace.storage_class_name
    return {
        "apiVersion": "v1",
        "kind": "PersistentVolumeClaim",
        "metadata": {"name": claim_key(effect).name, "labels": labels, "ownerReferences": [owner_reference(effect)]},
        "spec": spec,
    }


def with_workspace(pod: Json, effect: Perform, workspace: Workspace) -> Json:
    """Mounts the claim in each container. A value of the wrong type is left for the API server to refuse."""
    volume = {"name": VOLUME, "persistentVolumeClaim": {"claimName": claim_key(effect).name}}
    pod = pod | {"volumes": [*pod["volumes"], volume]}
    for field in ("initContainers", "containers"):
        if isinstance(pod.get(field), list):
            pod[field] = [_with_mount(container, workspace.mount_path) for container in pod[field]]
    affinity = pod.get("affinity") or {}
    if workspace.access_mode == "ReadWriteOnce" and isinstance(affinity, dict):
        pod["affinity"] = {"podAffinity": _same_node_as_the_runs_pods(effect)} | affinity
    return pod


def _with_mount(container: Any, path: str) -> Any:
    """A container that has a mount at that path already, such as a read-only one of the workspace, keeps its own."""
    mounts = (container.get("volumeMounts") or []) if isinstance(container, dict) else None
    if not isinstance(mounts, list) or any(isinstance(each, dict) and each.get("mountPath") == path for each in mounts):
        return container
    return container | {"volumeMounts": [*mounts, {"name": VOLUME, "mountPath": path}]}


def _same_node_as_the_runs_pods(effect: Perform) -> Json:
    """The volume attaches to one node at a time, so a pod on another node would spend its `timeout` waiting for it.

    The scheduler ignores finished pods, and lets a pod that matches its own term go anywhere if no other pod does.
    """
    selector = {"matchLabels": {JOB_OF_LABEL: effect.request["workflow"]["name"]}}
    term = {"labelSelector": selector, "topologyKey": "kubernetes.io/hostname"}
    return {"requiredDuringSchedulingIgnoredDuringExecution": [term]}
