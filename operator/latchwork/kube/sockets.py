"""Connections that notice when their peer is gone.

A machine that loses power or its network closes nothing, so a reply from it would be awaited until its timeout: for
a worker, an hour by default.
"""

import socket

from aiohttp import AddrInfoType

_IDLE_SECONDS, _PROBE_SECONDS, _PROBES = 15, 5, 6
# macOS has another name for it.
IDLE_OPTION: int = vars(socket).get("TCP_KEEPIDLE") or vars(socket)["TCP_KEEPALIVE"]


def probing_socket(address: AddrInfoType) -> socket.socket:
    """A `socket_factory` for aiohttp. The peer's kernel answers the probes, however busy its program is."""
    made = socket.socket(*address[:3])
    made.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    made.setsockopt(socket.IPPROTO_TCP, IDLE_OPTION, _IDLE_SECONDS)
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, _PROBE_SECONDS)
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT, _PROBES)
    return made
