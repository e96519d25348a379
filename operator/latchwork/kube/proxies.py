"""Chooses the proxy for an API server by kubectl's rules."""

import ipaddress
import os
from contextlib import suppress

from kubernetes.client.rest import should_bypass_proxies
from yarl import URL

_DEFAULT_PORTS = {"http": 80, "https": 443, "socks5": 1080, "socks5h": 1080}


def proxy_for(server: str, proxy_url: str | None) -> str | None:
    """The kubeconfig's `proxy-url` if there is one, or else the proxy that the environment names for the server."""
    if proxy_url:
        return _checked(proxy_url, "proxy-url")
    url = URL(server)
    variable = f"{url.scheme.upper()}_PROXY"
    proxy = _environment(variable)
    return _checked(proxy, variable) if proxy and not _is_exempt(url) else None


def _environment(name: str) -> str:
    return os.environ.get(name) or os.environ.get(name.lower(), "")


def _is_exempt(server: URL) -> bool:
    host = server.raw_host or ""
    with suppress(ValueError):
        if ipaddress.ip_address(host).is_loopback:
            return True
    # For kubectl, `*.example.com` and `.example.com` both match the subdomains and not example.com itself.
    rules = [rule.strip() for rule in _environment("NO_PROXY").lower().replace("*.", ".").split(",")]
    no_proxy = ",".join(rule for rule in rules if rule != f".{host}")
    return host == "localhost" or bool(should_bypass_proxies(f"//{server.host_subcomponent}:{server.port}", no_proxy))


def _checked(proxy: str, source: str) -> str:
    with suppress(ValueError):
        url = URL(proxy if "://" in proxy else f"http://{proxy}")
        if url.host and url.scheme in _DEFAULT_PORTS:
            return str(url.with_port(url.port or _DEFAULT_PORTS[url.scheme]))
    # The value is not quoted, since it may hold a password.
    raise ValueError(f"{source} must be an http://, https:// or socks5:// URL")
