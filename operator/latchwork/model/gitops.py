"""Recognises objects that a GitOps tool manages. A TTL leaves them in place, as the tool would apply them again."""

import re
from collections.abc import Mapping

from latchwork.api.base import Json

_LABELS = {
    "argocd.argoproj.io/instance": "Argo CD",
    "kustomize.toolkit.fluxcd.io/name": "Flux",
    "helm.toolkit.fluxcd.io/name": "Flux",
}
_ANNOTATIONS = {"argocd.argoproj.io/tracking-id": "Argo CD", "meta.helm.sh/release-name": "Helm"}
_REMARK = re.compile(r"(^|; )kept past its TTL, because [\w ]+ would apply it again$")


def manager_of(metadata: Json) -> str:
    """The name of the GitOps tool that manages the object, or an empty string."""
    labels, annotations = metadata.get("labels", {}), metadata.get("annotations", {})
    if tool := _marked(labels, _LABELS) or _marked(annotations, _ANNOTATIONS):
        return tool
    if labels.get("app.kubernetes.io/managed-by") == "Helm":
        return "Helm"
    # Before version 3, Argo CD set only this label. Many other programs set it too, so check the field managers.
    if "app.kubernetes.io/instance" in labels:
        writers = (entry.get("manager", "") for entry in metadata.get("managedFields") or ())
        return "Argo CD" if any(writer.startswith("argocd") for writer in writers) else ""
    return ""


def _marked(marks: Mapping[str, str], tools: Mapping[str, str]) -> str:
    return next((tool for mark, tool in tools.items() if mark in marks), "")


def with_remark(message: str, manager: str) -> str:
    """Ends a finished object's message with why it outlives its TTL, or removes that remark if `manager` is empty."""
    message = _REMARK.sub("", message) if "TTL" in message else message
    remark = f"kept past its TTL, because {manager} would apply it again"
    return "; ".join(filter(None, (message, remark))) if manager else message
