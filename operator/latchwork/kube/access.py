"""What a client needs to reach one API server as one user."""

import ssl
from dataclasses import dataclass, field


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
