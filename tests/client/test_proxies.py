"""Proxies and 429s, against loopback servers. Only the test's proxy can resolve the cluster's name."""

import asyncio
import base64
from contextlib import aclosing, asynccontextmanager, suppress

import pytest
import uvloop
import yaml
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from latchwork import LatchworkError
from latchwork.client.connection import Connection
from latchwork.kube import credentials
from latchwork.kube.api import ApiError

NAME = "cluster.invalid"


@pytest.fixture(autouse=True)
def no_inherited_proxy(monkeypatch):
    for name in ("HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)


def write_kubeconfig(folder, cluster):
    settings = {
        "current-context": "x",
        "contexts": [{"name": "x", "context": {"cluster": "c"}}],
        "clusters": [{"name": "c", "cluster": cluster}],
    }
    (folder / "config").write_text(yaml.safe_dump(settings))
    return str(folder / "config")


def edit_cluster(kubeconfig, changes):
    settings = yaml.safe_load(kubeconfig.read_text())
    settings["clusters"][0]["cluster"] |= {"server": f"https://{NAME}", "tls-server-name": "localhost"} | changes
    kubeconfig.write_text(yaml.safe_dump(settings))


async def http_handshake(reader, writer):
    head = await reader.readuntil(b"\r\n\r\n")
    allowed = base64.b64encode(b"me:secret") in head
    writer.write(b"HTTP/1.1 200 OK\r\n\r\n" if allowed else b"HTTP/1.1 407 Denied\r\nContent-Length: 0\r\n\r\n")
    return allowed and head.split()[1].decode()


async def socks_handshake(reader, writer):
    async def field():
        return await reader.readexactly((await reader.readexactly(1))[0])

    await reader.readexactly(1), await field()
    writer.write(b"\x05\x02")
    await reader.readexactly(1)
    if (await field(), await field()) != (b"me", b"secret"):
        writer.write(b"\x01\x01")
        return None
    writer.write(b"\x01\x00")
    await reader.readexactly(4)
    host, port = await field(), await reader.readexactly(2)
    writer.write(b"\x05\x00\x00\x01" + bytes(6))
    return f"{host.decode()}:{int.from_bytes(port)}"


@asynccontextmanager
async def proxy(scheme, port):
    """Yield the address of a proxy that tunnels `NAME` to a loopback port."""

    async def pipe(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        if await (http_handshake if scheme == "http" else socks_handshake)(reader, writer) == f"{NAME}:443":
            upstream_reader, upstream_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(pipe(reader, upstream_writer), pipe(upstream_reader, writer))
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


@pytest.mark.parametrize("run", [asyncio.run, uvloop.run], ids=["asyncio", "uvloop"])
@pytest.mark.parametrize("source", ["HTTPS_PROXY", "proxy-url"])
@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_requests_and_watches_go_through_the_proxy(kubeconfig, ns, monkeypatch, scheme, source, run):
    async def main():
        async with proxy(scheme, ns.cluster.port) as address:
            url = f"{scheme}://me:secret@{address}"
            edit_cluster(kubeconfig, {source: url} if source == "proxy-url" else {})
            with monkeypatch.context() as patch:
                patch.setenv("HTTPS_PROXY", url if source == "HTTPS_PROXY" else "http://127.0.0.1:1")
                async with Connection() as connection, aclosing(connection.watch("workflowtemplates")) as events:
                    assert (await anext(events))[0] == "SYNCED"
                    ns.template("t", {"set": {}})
                    return (await anext(events))[1]["metadata"]["name"]

    assert run(main()) == "t"


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_a_proxy_that_refuses_is_named_without_the_password(tmp_path, scheme):
    async def main():
        async with proxy(scheme, 1) as address:
            cluster = {"server": f"https://{NAME}", "proxy-url": f"{scheme}://me:mistyped@{address}"}
            async with Connection(kubeconfig=write_kubeconfig(tmp_path, cluster)) as connection:
                await connection.list("workflows")

    with pytest.raises(LatchworkError, match=rf"through the proxy {scheme}://127\.0\.0\.1:\d+: \S") as raised:
        asyncio.run(main())
    assert "mistyped" not in str(raised.value)


@pytest.mark.parametrize(
    ("server", "no_proxy", "proxied"),
    [
        ("https://api.a.invalid", "", True),
        ("http://api.a.invalid", "", False),
        ("https://127.0.0.2:6443", "", False),
        ("https://[::1]:6443", "", False),
        ("https://localhost", "", False),
        ("https://api.a.invalid", "*", False),
        ("https://api.a.invalid", "b.invalid, A.invalid", False),
        ("https://api.a.invalid", "*.a.invalid", False),
        ("https://a.invalid", ".a.invalid", True),
        ("https://aa.invalid", "a.invalid", True),
        ("https://a.invalid", "a.invalid:443", False),
        ("https://a.invalid:6443", "a.invalid:443", True),
        ("https://192.0.2.7", "192.0.2.0/24", False),
        ("https://[2001:db8::1]", "2001:db8::/32", False),
    ],
)
def test_the_environment_is_read_as_kubectl_reads_it(tmp_path, monkeypatch, server, no_proxy, proxied):
    monkeypatch.setenv("https_proxy", "127.0.0.1:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    chosen = credentials.load(write_kubeconfig(tmp_path, {"server": server})).proxy
    assert chosen == ("http://127.0.0.1:3128" if proxied else None)


def test_a_proxy_url_applies_to_loopback_too(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "*")
    path = write_kubeconfig(tmp_path, {"server": "https://localhost", "proxy-url": "socks5://127.0.0.1"})
    assert credentials.load(path).proxy == "socks5://127.0.0.1:1080"


@pytest.mark.parametrize(
    ("refusals", "headers", "sent", "outcome"),
    [(3, {"Retry-After": "0"}, 4, 200), (99, {"Retry-After": "0"}, 11, 429), (3, {}, 1, 429)],
)
def test_a_429_with_retry_after_is_sent_again(tmp_path, refusals, headers, sent, outcome):
    bodies = []

    async def answer(request):
        bodies.append(await request.read())
        return web.json_response({}, status=429 if len(bodies) <= refusals else 200, headers=headers)

    async def main():
        async with RawTestServer(answer) as server:
            path = write_kubeconfig(tmp_path, {"server": str(server.make_url(""))})
            async with Connection(kubeconfig=path) as connection:
                try:
                    await connection.client.request("POST", "/api", b"{}")
                except ApiError as error:
                    return error.status
                return 200

    assert (asyncio.run(main()), bodies) == (outcome, [b"{}"] * sent)
