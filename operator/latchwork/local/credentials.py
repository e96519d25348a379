"""The keys, certificate and kubeconfig of one start of the embedded cluster."""

import secrets
import ssl
from dataclasses import dataclass
from pathlib import Path

import yaml

from latchwork.local.folders import open_private

CONTEXT = "latchwork-local"


@dataclass(frozen=True)
class Credentials:
    """The administrator's token, and a TLS context that trusts the embedded API server."""

    token: str
    trust: ssl.SSLContext


def issue_credentials(folder: Path, server_url: str) -> Credentials:
    """Write `serving.pem`, `accounts.key`, `tokens.csv`, `ca.crt` and `kubeconfig`."""
    import trustme  # Part of the `local` extra. ensure_programs() reports if that is missing.

    authority, token = trustme.CA(), secrets.token_urlsafe(32)
    serving = authority.issue_cert("127.0.0.1", "localhost")
    kubeconfig = {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": CONTEXT,
        "contexts": [{"name": CONTEXT, "context": {"cluster": CONTEXT, "user": CONTEXT, "namespace": "default"}}],
        "clusters": [
            {"name": CONTEXT, "cluster": {"server": server_url, "certificate-authority": str(folder / "ca.crt")}}
        ],
        "users": [{"name": CONTEXT, "user": {"token": token}}],
    }
    files = {
        "ca.crt": authority.cert_pem.bytes(),
        "serving.pem": serving.private_key_and_cert_chain_pem.bytes(),
        "accounts.key": trustme.CA().private_key_pem.bytes(),
        "tokens.csv": f"{token},admin,admin,system:masters\n".encode(),
        "kubeconfig": yaml.safe_dump(kubeconfig).encode(),
    }
    for name, content in files.items():
        with open_private(folder / name) as file:
            file.write(content)
    return Credentials(token, ssl.create_default_context(cafile=folder / "ca.crt"))
