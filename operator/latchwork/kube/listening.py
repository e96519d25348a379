"""Listening sockets for servers in a pod, whose address may be IPv4 or IPv6."""

import errno
import socket

ANY_ADDRESS = ("", "0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    """Bind to `host`. Each spelling of "any address" gives both families, or IPv4 alone where IPv6 is off."""
    if host not in ANY_ADDRESS:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    if socket.has_dualstack_ipv6():
        try:
            return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise
    return socket.create_server(("0.0.0.0", port))
