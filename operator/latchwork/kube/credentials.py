"""Where the cluster is and who we are, as the official client works it out: kubeconfig, exec plugins or a pod."""

import os
import ssl
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from latchwork.api.errors import LatchworkError


@dataclass(frozen=True)
class Credentials:
    server: str
    tls: ssl.SSLContext
    server_name: str | None
    proxy: str | None
    authorization: str | None
    in_cluster: bool


def load(kubeconfig: str | None = None, context: str | None = None, *, pod_first: bool = False) -> Credentials:
    """It blocks, as it may run an exec plugin. Call it again for a fresh token."""
    # Imported late, since that takes most of a second.
    client, config = import_module("kubernetes.client"), import_module("kubernetes.config")

    path = kubeconfig or os.environ.get("KUBECONFIG")
    in_cluster = "KUBERNETES_SERVICE_HOST" in os.environ and (
        pod_first or not (path or Path("~/.kube/config").expanduser().exists())
    )
    settings = client.Configuration()
    try:
        if in_cluster:
            config.load_incluster_config(settings)
        else:
            config.load_kube_config(path or "~/.kube/config", context, settings, persist_config=False)
        tls = ssl.create_default_context(cafile=settings.ssl_ca_cert)
        if settings.cert_file:
            tls.load_cert_chain(settings.cert_file, settings.key_file)
    except Exception as error:
        cause = " ".join(str(error).split())
        raise LatchworkError(
            f"no usable cluster in {path or '~/.kube/config'} ({cause}): "
            "set KUBECONFIG, or start one with `latchwork dev`"
        ) from None
    # Python 3.13 would refuse the certificates of many clusters that kubectl accepts.
    tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
    if not settings.verify_ssl:
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    authorization = next((setting["value"] for setting in settings.auth_settings().values()), None)
    return Credentials(
        settings.host.rstrip("/"), tls, settings.tls_server_name, settings.proxy, authorization, in_cluster
    )
