"""Security settings that let a job's pod pass the `restricted` Pod Security level.

They apply only where that level is enforced, because elsewhere they would break images that need root.
"""

from typing import Any

from latchwork.api.base import Json

# The `nonroot` user of distroless images. An image such as busybox names no user, and would be refused as root.
_USER = 65532


def enforces_restricted(namespace: Json) -> bool:
    metadata = namespace["metadata"]
    # OpenShift fills in these settings itself, and refuses a user outside the namespace's range.
    if "openshift.io/sa.scc.uid-range" in metadata.get("annotations", ()):
        return False
    return bool(metadata.get("labels", {}).get("pod-security.kubernetes.io/enforce") == "restricted")


def is_restricted_violation(refusal: str) -> bool:
    return 'violates PodSecurity "restricted' in refusal


def with_restricted_defaults(pod: Json, has_workspace: bool = False) -> Json:
    """Fills in what the level requires and the PodSpec leaves out. The author's own values stay."""
    context: Json = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
    if has_workspace:
        # A new volume belongs to root, so no other user could write to it.
        context["fsGroup"] = _USER
    containers = {
        field: [_with_defaults(each, _container_defaults(pod, each)) for each in pod[field]]
        for field in ("initContainers", "containers")
        if isinstance(pod.get(field), list)
    }
    hardened: Json = _with_defaults(pod | containers, {"securityContext": context})
    return hardened


def _container_defaults(pod: Json, container: Any) -> Json:
    context: Json = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}
    if not (_chooses_user(pod) or _chooses_user(container)):
        context |= {"runAsUser": _USER}
    return {"securityContext": context}


def _chooses_user(fields: Any) -> bool:
    """Whether a pod or container chooses its user. `runAsNonRoot` without `runAsUser` chooses the image's user."""
    context = fields.get("securityContext") if isinstance(fields, dict) else None
    return isinstance(context, dict) and bool(context.keys() & {"runAsUser", "runAsNonRoot"})


def _with_defaults(given: Any, defaults: Any) -> Any:
    """Merges `defaults` into `given` recursively. A value of the wrong type is left for the API server to refuse."""
    if isinstance(given, dict) and isinstance(defaults, dict):
        return given | {name: _with_defaults(given.get(name), default) for name, default in defaults.items()}
    return defaults if given is None else given
