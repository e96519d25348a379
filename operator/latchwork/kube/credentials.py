"""The API server's address and the user's credentials, from a kubeconfig or from the pod's service account."""

import os
import ssl
from dataclasses import dataclass, field
from pathlib import Path

from latchwork.api.errors import LatchworkError

_POD_FILES = Path("/var/run/secrets/kubernetes.io/serviceaccount")
DEFAULT_PATH = "~/.kube/config"


@dataclass(frozen=True)
class Credentials:
    """All that a request to the API server needs. `proxy` is the URL of an HTTP, HTTPS or SOCKS5 proxy."""

    server: str
    tls: ssl.SSLContext
    server_name: str | None
    proxy: str | None = field(repr=False)
    authorization: str | None = field(repr=False)
    in_cluster: bool
    namespace: str = "default"
    context: str | None = None

    @property
    def http_proxy(self) -> str | None:
        """The `proxy` argument for aiohttp. A SOCKS proxy is handled by `sockets.api_connector` instead."""
        return self.proxy if self.proxy and self.proxy.startswith("http") else None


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
