"""Reads Kubernetes owner references."""

from latchwork.model.snapshot import Snapshot


def is_owned_by(snapshot: Snapshot, owner_uid: str) -> bool:
    return any(owner["uid"] == owner_uid for owner in snapshot.body()["metadata"].get("ownerReferences", ()))
