"""Where the cluster is and who we are: from a kubeconfig, its exec plugin, or the pod that we run in.

The official client serves only `auth-provider` users. Of several files it takes the last current-context, where kubectl
takes the first, and it ignores `as`: either would have a command act on another cluster, or as another user.
"""

import base64
import json
import os
import ssl
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from latchwork.api.base import Json
from latchwork.api.errors import LatchworkError
from latchwork.kube.kubeconfig import Context, read_context

_POD_FILES = Path("/var/run/secrets/kubernetes.io/serviceaccount")
DEFAULT_PATH = "~/.kube/config"


@dataclass(frozen=True)
class Credentials:
    server: str
    tls: ssl.SSLContext
    server_name: str | None
    proxy: str | None
    authorization: str | None
    in_cluster: bool
    namespace: str = "default"
    context: str | None = None


def load(kubeconfig: str | None = None, context: str | None = None, *, pod_first: bool = False) -> Credentials:
    """It blocks, as it may run an exec plugin. Call it again for a fresh token."""
    path = kubeconfig or os.environ.get("KUBECONFIG")
    in_cluster = "KUBERNETES_SERVICE_HOST" in os.environ and (
        pod_first or not (path or context or Path(DEFAULT_PATH).expanduser().exists())
    )
    try:
        return _credentials(_pod_context() if in_cluster else read_context(path or DEFAULT_PATH, context), in_cluster)
    except KeyError as error:
        cause = f"the field {error} is missing"
    except (TypeError, AttributeError):
        cause = "it is not laid out as a kubeconfig"
    except Exception as error:
        cause = " ".join(str(error).split())
    source = "this pod" if in_cluster else path or DEFAULT_PATH
    raise LatchworkError(f"no usable cluster in {source} ({cause}): set KUBECONFIG, or start one with `latchwork dev`")


def _pod_context() -> Context:
    host, port = os.environ["KUBERNETES_SERVICE_HOST"], os.environ["KUBERNETES_SERVICE_PORT"]
    server = f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"
    namespace = _POD_FILES / "namespace"
    return Context(
        {"server": server, "certificate-authority": _POD_FILES / "ca.crt"},
        {"tokenFile": _POD_FILES / "token"},
        namespace.read_text().strip() if namespace.exists() else "default",
    )


def _credentials(context: Context, in_cluster: bool) -> Credentials:
    cluster, user = context.cluster, context.user
    server = cluster["server"].rstrip("/")
    server = server if "://" in server else f"https://{server}"
    if any(user.get(field) for field in ("as", "as-uid", "as-groups")):
        raise ValueError("its user impersonates another, which Latchwork does not support")
    token = Path(user["tokenFile"]).read_text().strip() if user.get("tokenFile") else user.get("token")
    certificate, key = _pem(user, "client-certificate"), _pem(user, "client-key")
    if user.get("exec") and not token:
        issued = _run_plugin(user["exec"], cluster)
        token = issued.get("token")
        if "clientCertificateData" in issued:
            certificate, key = issued["clientCertificateData"].encode(), issued["clientKeyData"].encode()
    authorization = f"Bearer {token.strip()}" if token else _older_authorization(cluster, user)
    return Credentials(
        server,
        _tls(cluster, certificate, key),
        cluster.get("tls-server-name") or None,
        cluster.get("proxy-url") or None,
        authorization,
        in_cluster,
        context.namespace,
        context.name,
    )


def _pem(entry: Json, field: str) -> bytes:
    if data := entry.get(f"{field}-data"):
        return base64.b64decode(data)
    return Path(entry[field]).read_bytes() if entry.get(field) else b""


def _tls(cluster: Json, certificate: bytes, key: bytes) -> ssl.SSLContext:
    tls = ssl.create_default_context(cadata=_pem(cluster, "certificate-authority").decode("ascii", "ignore") or None)
    # Python 3.13 would refuse the certificates of many clusters that kubectl accepts.
    tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
    if cluster.get("insecure-skip-tls-verify") is True:
        tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    if certificate:
        with tempfile.NamedTemporaryFile(buffering=0) as chain:
            chain.write(certificate + b"\n" + key)
            tls.load_cert_chain(chain.name)
    return tls


def _run_plugin(plugin: Json, cluster: Json) -> Json:
    # At a terminal, the plugin may need to ask the user to log in.
    interactive = plugin.get("interactiveMode") != "Never" and bool(sys.stdin) and sys.stdin.isatty()
    spec: Json = {"interactive": interactive}
    if plugin.get("provideClusterInfo"):
        extensions = {each["name"]: each["extension"] for each in cluster.get("extensions") or ()}
        spec["cluster"] = {name: value for name, value in cluster.items() if name != "extensions"} | {
            "certificate-authority-data": base64.b64encode(_pem(cluster, "certificate-authority")).decode(),
            "config": extensions.get("client.authentication.k8s.io/exec"),
        }
    request = json.dumps({"apiVersion": plugin["apiVersion"], "kind": "ExecCredential", "spec": spec}, default=str)
    variables = {each["name"]: each["value"] for each in plugin.get("env") or ()}
    done = subprocess.run(
        [plugin["command"], *map(str, plugin.get("args") or ())],
        env=os.environ | variables | {"KUBERNETES_EXEC_INFO": request},
        stdin=None if interactive else subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=None if interactive else subprocess.PIPE,
        text=True,
    )
    if done.returncode:
        raise ValueError(f"{plugin['command']} exited with {done.returncode}: {(done.stderr or 'see above')[-300:]}")
    try:
        return dict(json.loads(done.stdout)["status"])
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{plugin['command']} printed no ExecCredential") from None


def _older_authorization(cluster: Json, user: Json) -> str | None:
    if user.get("username"):
        return "Basic " + base64.b64encode(f"{user['username']}:{user['password']}".encode()).decode()
    if not user.get("auth-provider"):
        return None
    settings = import_module("kubernetes.client").Configuration()
    config = {
        "contexts": [{"name": "only", "context": {"cluster": "only", "user": "only"}}],
        "clusters": [{"name": "only", "cluster": cluster}],
        "users": [{"name": "only", "user": user}],
    }
    import_module("kubernetes.config").load_kube_config_from_dict(config, "only", settings, persist_config=False)
    return next((str(setting["value"]) for setting in settings.auth_settings().values()), None)
