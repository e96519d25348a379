"""The API server's address and the user's credentials, from a kubeconfig or from the pod's service account."""

import os
from pathlib import Path

from latchwork.api.errors import LatchworkError
from latchwork.kube.access import Credentials

_POD_FILES = Path("/var/run/secrets/kubernetes.io/serviceaccount")
DEFAULT_PATH = "~/.kube/config"


def load(kubeconfig: str | None = None, context: str | None = None, *, pod_first: bool = False) -> Credentials:
    """Read the current credentials. The call blocks, since it may run an exec plugin."""
    from latchwork.kube import login  # Imported late, since the `kubernetes` package is slow to import.

    path = kubeconfig or os.environ.get("KUBECONFIG")
    in_cluster = "KUBERNETES_SERVICE_HOST" in os.environ and (
        pod_first or not (path or context or Path(DEFAULT_PATH).expanduser().exists())
    )
    try:
        return login.from_pod(_POD_FILES) if in_cluster else login.from_kubeconfig(path or DEFAULT_PATH, context)
    except KeyError as error:
        cause = f"the field {error} is missing"
    except (TypeError, AttributeError):
        cause = "it is not laid out as a kubeconfig"
    except Exception as error:
        cause = " ".join(str(error).split())
    source = "this pod" if in_cluster else path or DEFAULT_PATH
    raise LatchworkError(f"no usable cluster in {source} ({cause}): set KUBECONFIG, or start one with `latchwork dev`")
