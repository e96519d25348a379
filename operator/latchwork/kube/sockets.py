"""Connections that notice when their peer is gone, made directly or through a SOCKS proxy.

A machine that loses power or its network closes nothing, so a reply from it would be awaited until its timeout: for
a worker, an hour by default.
"""

import asyncio
import socket
import ssl
from typing import Any

import aiohttp
from aiohttp.client_proto import ResponseHandler

from latchwork.kube.access import Credentials

_IDLE_SECONDS, _PROBE_SECONDS, _PROBES = 15, 5, 6
# macOS calls this option TCP_KEEPALIVE.
IDLE_OPTION: int = vars(socket).get("TCP_KEEPIDLE") or vars(socket)["TCP_KEEPALIVE"]


def probing_socket(address: aiohttp.AddrInfoType) -> socket.socket:
    """An aiohttp `socket_factory` with TCP keep-alive. The peer's kernel answers probes even if its program is busy."""
    return _with_keepalive(socket.socket(*address[:3]))


def api_connector(credentials: Credentials) -> aiohttp.BaseConnector:
    """A connection pool for the API server. Requests on it must pass `credentials.http_proxy` as their `proxy`."""
    if credentials.proxy and not credentials.http_proxy:
        return _SocksConnector(credentials.proxy, credentials.tls)
    return aiohttp.TCPConnector(limit=0, socket_factory=probing_socket, ssl=credentials.tls)


def _with_keepalive(sock: socket.socket) -> socket.socket:
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    sock.setsockopt(socket.IPPROTO_TCP, IDLE_OPTION, _IDLE_SECONDS)
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, _PROBE_SECONDS)
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT, _PROBES)
    return sock


class _SocksConnector(aiohttp.BaseConnector):
    """Connects through a SOCKS5 proxy, which also resolves the server's name.

    The aiohttp-socks package is not used because it ignores `tls-server-name`, which SSH tunnels often need.
    """

    def __init__(self, proxy: str, tls: ssl.SSLContext) -> None:
        super().__init__(limit=0)
        self._proxy, self._tls = proxy.replace("socks5h://", "socks5://", 1), tls

    async def _create_connection(self, req: aiohttp.ClientRequest, traces: Any, timeout: Any) -> ResponseHandler:
        from python_socks import ProxyError  # Imported late, since few users have such a proxy.
        from python_socks.async_.asyncio import Proxy

        loop, host = asyncio.get_running_loop(), req.url.raw_host or ""
        tls = req.ssl if isinstance(req.ssl, ssl.SSLContext) else self._tls
        secure: dict[str, Any] = {"ssl": tls, "server_hostname": req.server_hostname or host} if req.is_ssl() else {}
        try:
            tunnel = await Proxy.from_url(self._proxy, rdns=True).connect(host, req.url.port or 0)
            _, protocol = await loop.create_connection(
                lambda: ResponseHandler(loop), sock=_with_keepalive(tunnel), **secure
            )
        except (ProxyError, OSError) as error:
            raise aiohttp.ClientConnectionError(str(error)) from error
        return protocol
