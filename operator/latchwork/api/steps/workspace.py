"""A run's workspace: the volume through which its jobs pass files."""

from typing import Annotated, Literal

from pydantic import Field

from latchwork.api.base import Model
from latchwork.api.names import GROUP

# On a workspace's claim that stays until its run is deleted.
KEEP_LABEL = f"{GROUP}/keep"

SIZE_PATTERN = r"^(0\.0*[1-9][0-9]*|[1-9][0-9]*(\.[0-9]+)?)([KMGTPE]i|[kMGTPE])?$"
MOUNT_PATH_PATTERN = "^/[^:]+$"


class Workspace(Model):
    """A PersistentVolumeClaim that belongs to one run."""

    size: Annotated[str, Field(pattern=SIZE_PATTERN, max_length=32)]
    """The storage to request, such as 10Gi."""
    storage_class_name: Annotated[str, Field(pattern="^([a-z0-9][-a-z0-9.]*)?$", max_length=253)] | None = None
    """The StorageClass, if it is not the cluster's default."""
    access_mode: Literal["ReadWriteOnce", "ReadWriteMany", "ReadWriteOncePod"] = "ReadWriteOnce"
    """With ReadWriteOnce, jobs that run at the same time share a node."""
    mount_path: Annotated[str, Field(pattern=MOUNT_PATH_PATTERN, max_length=1024)] = "/workspace"
    """Where each container of a job finds it."""
    keep: bool = False
    """Keep the claim until the run is deleted, even if the run completes or is cancelled."""
