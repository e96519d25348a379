"""Loads credentials with the `kubernetes` package, and corrects the package where it differs from kubectl."""

# mypy: allow-untyped-calls

import base64
import ssl
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from kubernetes.config.incluster_config import InClusterConfigLoader
from kubernetes.config.kube_config import ConfigNode, FileOrData, KubeConfigLoader, KubeConfigMerger

from latchwork.api.base import Json
from latchwork.kube import exec_plugin, kubeconfig
from latchwork.kube.access import Credentials
from latchwork.kube.proxies import proxy_for

_SECTIONS = ("contexts", "clusters", "users")
# The package shares its temporary files between loads, so one load must not delete them while another reads them.
_temporary_files = threading.Lock()


@dataclass
class _Settings:
    """What the package's loaders fill in. Its own `Configuration` would reset the program's log levels."""

    host: str = ""
    ssl_ca_cert: str | None = None
    cert_file: str | None = None
    key_file: str | None = None
    verify_ssl: bool = True
    api_key: dict[str, str] = field(default_factory=dict)

    def authorization(self) -> str | None:
        scheme, _, secret = self.api_key.get("BearerToken", "").partition(" ")
        return f"{scheme.capitalize()} {secret.strip()}" if secret else None

    def tls(self, authority: str | None = None) -> ssl.SSLContext:
        """`authority` is a CA bundle in base64, for use in place of `ssl_ca_cert`."""
        pem = base64.b64decode(authority or "").decode("ascii", "ignore")
        tls = ssl.create_default_context(cafile=self.ssl_ca_cert, cadata=pem or None)
        # Python 3.13 would refuse the certificates of many clusters that kubectl accepts.
        tls.verify_flags &= ~ssl.VERIFY_X509_STRICT
        if not self.verify_ssl:
            tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
        if self.cert_file:
            tls.load_cert_chain(self.cert_file, self.key_file)
        return tls


class _Merger(KubeConfigMerger):
    """Merges kubeconfigs as kubectl does: the first current-context wins, and empty files and UTF-16 are accepted."""

    config_merged: ConfigNode

    def load_config(self, path: str) -> None:
        config = kubeconfig.parse(Path(path))
        if self.config_merged is None:
            self.config_merged = ConfigNode("kubeconfig", {section: [] for section in _SECTIONS})
        if config.get("current-context"):
            self.config.value.setdefault("current-context", config["current-context"])
        for section in _SECTIONS:
            self._merge(section, config.get(section) or [], path)

    def entry(self, kind: str, name: object) -> tuple[Json, Path]:
        """A context, cluster or user, to be edited in place, and its file's folder. Empty fields are dropped."""
        nodes = self.config[f"{kind}s"]
        if (node := nodes.get_with_name(name, safe=True)) is None:
            known = ", ".join(str(each["name"]) for each in nodes.value[:10]) or "none"
            raise ValueError(f"it has no {kind} named {name}, only: {known}")
        node.name = name  # The package's errors quote this name, which by default holds the entry with its secrets.
        node.value[kind] = {key: value for key, value in (node.value.get(kind) or {}).items() if value}
        return node.value[kind], Path(node.path).absolute().parent


def from_pod(folder: Path) -> Credentials:
    """Loads the pod's service account. No proxy is used, because a pod's HTTPS_PROXY is meant for handlers' calls."""
    settings, namespace_file = _Settings(), folder / "namespace"
    InClusterConfigLoader(str(folder / "token"), str(folder / "ca.crt")).load_and_set(settings)
    namespace = namespace_file.read_text().strip() if namespace_file.exists() else "default"
    return Credentials(settings.host, settings.tls(), None, None, settings.authorization(), True, namespace)


def from_kubeconfig(paths: str, name: str | None) -> Credentials:
    merger = _Merger(paths)
    if not merger.paths:
        raise ValueError("there is no such file")
    if not (name := name or merger.config.safe_get("current-context")):
        raise ValueError("it has no current-context")
    context, _ = merger.entry("context", name)
    cluster, cluster_folder = merger.entry("cluster", context.get("cluster"))
    if "://" not in cluster["server"]:
        cluster["server"] = f"https://{cluster['server']}"
    if cluster.get("insecure-skip-tls-verify") is not True:
        cluster.pop("insecure-skip-tls-verify", None)  # The package would take the string "false" as true.
    # Keep the CA bundle in memory, so that a login by token needs no writable folder.
    authority = FileOrData(cluster, "certificate-authority", file_base_path=cluster_folder).as_data()
    cluster.pop("certificate-authority-data", None)
    cluster.pop("certificate-authority", None)
    user, user_folder = merger.entry("user", context["user"]) if "user" in context else ({}, cluster_folder)
    _prepare_user(user, user_folder, cluster, authority)
    settings = _Settings()
    with _folder_for_keys(user) as folder:
        KubeConfigLoader(merger.config, name, config_base_path=None, temp_file_path=folder).load_and_set(settings)
        tls = settings.tls(authority)
    return Credentials(
        server=settings.host,
        tls=tls,
        server_name=cluster.get("tls-server-name"),
        proxy=proxy_for(settings.host, cluster.get("proxy-url")),
        authorization=settings.authorization(),
        in_cluster=False,
        namespace=context.get("namespace", "default"),
        context=name,
    )


@contextmanager
def _folder_for_keys(user: Json) -> Iterator[str | None]:
    """A short-lived folder for inline keys, which the package would otherwise keep on disk until a clean exit."""
    if not user.keys() & {"client-certificate-data", "client-key-data"}:
        yield None
        return
    with _temporary_files, tempfile.TemporaryDirectory() as folder:
        yield folder


def _prepare_user(user: Json, folder: Path, cluster: Json, authority: str | None) -> None:
    """Rewrite a user so that the package logs in as kubectl would."""
    if user.keys() & {"as", "as-uid", "as-groups"}:
        # The package ignores these fields, so a command would act with the wrong user's rights.
        raise ValueError("its user impersonates another, which Latchwork does not support")
    if "tokenFile" in user:
        user.pop("token", None)  # Prefer the file, whose token is rotated.
    for file in user.keys() & {"client-certificate", "client-key"}:
        user[file] = str(folder / user[file])  # The package would look beside the file that has the cluster.
    if provider := user.get("auth-provider", {}).get("config"):
        # Without this field, the package would refresh an OIDC token at an issuer whose certificate it never checked.
        provider.setdefault("idp-certificate-authority", ssl.get_default_verify_paths().cafile)
    if "username" in user:
        user.setdefault("password", "")
    if (plugin := user.pop("exec", None)) and not user.keys() & {"token", "tokenFile"}:
        issued = exec_plugin.run(plugin, folder, cluster, authority)
        if issued.get("token"):
            user["token"] = issued["token"]
        if issued.get("clientCertificateData"):
            user["client-certificate-data"] = base64.b64encode(issued["clientCertificateData"].encode())
            user["client-key-data"] = base64.b64encode(issued["clientKeyData"].encode())
    if user.keys() & {"token", "tokenFile"}:
        user.pop("auth-provider", None)
