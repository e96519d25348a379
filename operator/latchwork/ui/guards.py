"""Who may use the server. It acts with the user's rights, so other users and other sites must be kept out."""

import hmac

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

HOST = "127.0.0.1"
_HEADERS = {
    # Trusted Types make the browser refuse any string given to innerHTML and its like.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def only_our_page(port: int) -> Middleware:
    """Refuses requests from other sites: by Host if their name points at loopback, and otherwise by Origin."""
    # A browser leaves out the default port.
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        if host not in hosts:
            raise web.HTTPForbidden(text=f"this page is served only as http://{HOST}:{port}")
        if origin != f"http://{host}" and (origin is not None or request.method not in ("GET", "HEAD")):
            raise web.HTTPForbidden(text="the request did not come from this page")
        return await handler(request)

    return check


def only_with_token(token: str) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        given = request.headers.get("Authorization", "")
        if not (given.isascii() and hmac.compare_digest(given, f"Bearer {token}")):
            raise web.HTTPUnauthorized(text="open the address that latchwork printed; its token is new at each start")
        return await handler(request)

    return check


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
