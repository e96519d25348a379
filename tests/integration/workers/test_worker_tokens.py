"""The operator's tokens, and a real worker's checks of them. Every token comes from the embedded cluster's key."""

import asyncio
import http.client
import json
import threading
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
import pytest
import trustme
from cryptography.hazmat.primitives.asymmetric import ec

from latchwork.api.identity import Account
from latchwork.channels.channel import ChannelClosed
from latchwork.controller.workers.connections import Connections
from latchwork.controller.workers.tokens import WorkerTokens
from latchwork.engine.effects import Failed
from latchwork.kube import credentials
from latchwork.kube.client import Client
from latchwork.local.cluster import LATCHWORK, Cluster
from latchwork.local.process import Process, free_port
from latchwork.worker.keys import KeysUnavailable, SigningKeys
from support import accounts
from support.commands import latchwork, only_line
from support.waiting import eventually
from support.worker import Reply

WORKER = """
import latchwork

worker = latchwork.Worker()


@worker.handler
def greet(state):
    return {"greeting": "hello"}
"""


def audience(ns, worker="newsroom"):
    return f"latchwork.dev/worker/{ns.name}/{worker}"


def claims(token):
    return jwt.decode(token.removeprefix("Bearer "), options={"verify_signature": False})


def send(port, token=None, method="POST", path="/handlers/greet", length=2):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        headers = {"Content-Length": str(length)} | ({"Authorization": f"Bearer {token}"} if token else {})
        connection.request(method, path, "{}", headers)
        response = connection.getresponse()
        return response.status, json.loads(response.read()).get("error")


def health(port):
    return send(port, method="GET", path="/healthz")[0]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "handlers.py").write_text(WORKER)
    return tmp_path / "handlers.py"


@pytest.fixture
def operator(ns):
    ns.kubectl("create", "serviceaccount", "operator")
    return f"{ns.name}/operator"


@pytest.fixture
def start_operator(cluster, worker_server):
    yield cluster.start_operator
    cluster.start_operator(worker_server.url_pattern)


@pytest.fixture
def serving(ns, operator, file, tmp_path):
    """The worker `newsroom`, with an account that was granted nothing."""
    ns.kubectl("create", "serviceaccount", "newsroom")
    kubeconfig = accounts.kubeconfig(ns, "newsroom", tmp_path)

    @contextmanager
    def serve(host="0.0.0.0", change=lambda text: text):
        kubeconfig.write_text(change(kubeconfig.read_text()))
        settings = {"LATCHWORK_WORKER": "newsroom", "LATCHWORK_OPERATOR": operator, "LATCHWORK_NAMESPACE": ns.name}
        env, port = ns.cluster.environment() | settings | {"KUBECONFIG": str(kubeconfig)}, free_port()
        command = [*LATCHWORK, "worker", file, "--host", host, "--port", str(port)]
        process = Process("the worker", command, tmp_path / "worker.log", env)
        process.start()
        try:
            eventually(lambda: process.check() or "Serving" in process.output(), process.output)
            yield port
        finally:
            process.kill()

    return serve


def test_a_connection_and_each_channel_on_it_need_the_token(ns, new_namespace, serving):
    good, foreign = (accounts.token(ns, "operator", audience(each)) for each in (ns, new_namespace()))

    async def call_with(port, tokens):
        headers = {}

        async def current(*_):
            return headers

        connections, replies = Connections(lambda *_: f"http://127.0.0.1:{port}", current, lambda *_: None), []
        for token in tokens:
            headers = {"Authorization": f"Bearer {token}"}
            channel = await connections.open(ns.name, "newsroom", {"type": "call", "id": "x", "handler": "greet"})
            try:
                replies.append(channel.message if isinstance(channel, Failed) else (await channel.receive())["status"])
            except ChannelClosed as closed:
                replies.append(closed.detail)
        await connections.close()
        return replies

    with serving("127.0.0.1") as port:
        at_first, served, later = asyncio.run(call_with(port, [foreign, good, foreign]))
    assert ("HTTP 401" in at_first, served, "another recipient" in later) == (True, 200, True)


def test_a_worker_serves_only_the_operators_token_for_it(ns, new_namespace, serving):
    good = accounts.token(ns, "operator", audience(ns))
    key, key_id = (ns.cluster.folder / "accounts.key").read_bytes(), jwt.get_unverified_header(good)["kid"]
    other_key = trustme.CA().private_key_pem.bytes()
    refused = [
        (None, "no token"),
        ("not-a-token", "signed"),
        (accounts.token(ns, "operator", audience(ns, "archive")), "another recipient"),
        (accounts.token(ns, "operator", audience(new_namespace())), "another recipient"),
        (accounts.token(ns, "operator"), "another recipient"),
        (accounts.token(ns, "newsroom", audience(ns)), "LATCHWORK_OPERATOR"),
        (jwt.encode(claims(good) | {"exp": int(time.time()) - 120}, key, "ES256", {"kid": key_id}), "expired"),
        (jwt.encode(claims(good), other_key, "ES256", {"kid": key_id}), "signed"),
        (jwt.encode(claims(good), other_key, "ES256", {"kid": "unknown"}), "signed"),
        (jwt.encode(claims(good), None, "none", {"kid": key_id}), "signed"),
    ]
    with serving() as port:
        assert send(port, good) == (200, None)
        for token, why in refused:
            status, error = send(port, token)
            assert status == 401 and why in error
        assert send(port, good) == (200, None)
        eventually(lambda: health(port) == 200, "the worker to be healthy")
        # The answer comes without the rest of the body, and does not list the handlers.
        assert send(port, length=2**20)[0] == send(port, path="/handlers/absent")[0] == 401


def test_a_worker_without_the_keys_is_unavailable_even_on_loopback(ns, serving):
    good = accounts.token(ns, "operator", audience(ns))
    with serving("127.0.0.1", lambda text: text.replace("token: ", "token: spoilt")) as port:
        status, error = send(port, good)
        assert health(port) == 503
    assert status == 503 and "keys" in error


@contextmanager
def hiding_keys(cluster, jwks_status):
    """The API server with a foreign key, or a 404, at /openid/v1/jwks. Yields its URL and the reviews it passed on."""
    foreign = jwt.algorithms.ECAlgorithm.to_jwk(ec.generate_private_key(ec.SECP256R1()).public_key(), as_dict=True)
    tls, reviews = credentials.load(str(cluster.kubeconfig)).tls, []

    class Front(BaseHTTPRequestHandler):
        def do_GET(self):
            self.reply(jwks_status, json.dumps({"keys": [foreign | {"kid": "foreign"}]}).encode())

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            reviews.append(json.loads(body)["spec"]["token"])
            with closing(http.client.HTTPSConnection("127.0.0.1", cluster.port, context=tls)) as upstream:
                upstream.request("POST", self.path, body, dict(self.headers))
                response = upstream.getresponse()
                self.reply(response.status, response.read())

        def reply(self, status, body):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Front) as front:
        threading.Thread(target=front.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{front.server_port}", reviews
        finally:
            front.shutdown()


@pytest.mark.parametrize("jwks_status", [200, 404])
def test_tokens_are_reviewed_where_the_signing_key_is_not_published(ns, serving, tmp_path, jwks_status):
    good = accounts.token(ns, "operator", audience(ns))
    key_id, other_key = jwt.get_unverified_header(good)["kid"], trustme.CA().private_key_pem.bytes()
    refused = [
        (accounts.token(ns, "operator", audience(ns, "archive")), "another recipient"),
        (accounts.token(ns, "newsroom", audience(ns)), "LATCHWORK_OPERATOR"),
        (jwt.encode(claims(good), other_key, "ES256", {"kid": key_id}), "signed"),
        (jwt.encode(claims(good), None, "none"), "signed"),
        (jwt.encode(claims(good) | {"exp": []}, None, "none"), "signed"),
    ]
    with (
        hiding_keys(ns.cluster, jwks_status) as (url, reviews),
        serving("127.0.0.1", lambda text: text.replace(ns.cluster.url, url)) as port,
    ):
        assert send(port, good)[0] == health(port) == 503
        assert "system:auth-delegator" in (tmp_path / "worker.log").read_text()

        grant = ("--clusterrole=system:auth-delegator", f"--serviceaccount={ns.name}:newsroom")
        ns.kubectl("create", "clusterrolebinding", ns.name, *grant)
        eventually(lambda: health(port) == 200, "the worker to be healthy")
        reviews.clear()
        assert [send(port, good) for _ in range(3)] == [(200, None)] * 3
        assert reviews == [good]
        for token, why in refused:
            status, error = send(port, token)
            assert status == 401 and why in error


@pytest.mark.parametrize(
    ("host", "settings", "named"),
    [
        ("0.0.0.0", {}, "LATCHWORK_WORKER"),
        ("127.0.0.1", {"LATCHWORK_WORKER": "newsroom"}, "LATCHWORK_OPERATOR"),
        ("0.0.0.0", {"LATCHWORK_WORKER": "newsroom", "LATCHWORK_OPERATOR": "latchwork"}, "NAMESPACE/NAME"),
    ],
)
def test_a_worker_that_cannot_check_calls_does_not_start(file, host, settings, named):
    assert named in only_line(latchwork("worker", file, "--host", host, "--port", "0", **settings))


def test_the_operator_and_a_worker_agree(ns, operator, serving, start_operator):
    with serving() as port:
        start_operator(f"http://127.0.0.1:{port}", "--service-account", operator)
        ns.run("right", {"handler": "greet"}, worker="newsroom")
        ns.run("wrong", {"handler": "greet"}, worker="archive", retry={"attempts": 1})
        assert ns.completed("right") == {"greeting": "hello"}
        assert "another recipient" in ns.failed("wrong", "StepFailed")["message"]


def test_no_credentials_are_sent_without_a_service_account(ns, worker):
    ns.run("plain", {"handler": "hold"})
    assert "authorization" not in map(str.lower, worker.open_call().headers)


def test_calls_wait_for_a_token_share_it_and_drop_one_that_is_refused(ns, worker, worker_server, start_operator):
    start_operator(worker_server.url_pattern, "--service-account", f"{ns.name}/late")
    worker.on("count", {})
    for_each = {"forEach": {"itemsFrom": "items", "handler": "count"}}
    ns.run("held", for_each, input={"items": list(range(20))}, worker="newsroom", retry={"attempts": 1})
    ns.saying("held", "cannot get a token for the worker newsroom")
    assert not worker.calls()

    ns.kubectl("create", "serviceaccount", "late")
    assert ns.completed("held")["results"]["succeeded"] == 20
    (sent,) = {call.headers["Authorization"] for call in worker.calls()}
    assert (claims(sent)["aud"], claims(sent)["sub"]) == ([audience(ns)], f"system:serviceaccount:{ns.name}:late")
    assert claims(sent)["exp"] - claims(sent)["iat"] == 600
    assert "logged in" in ns.try_kubectl("get", "workflows", "--token", sent.removeprefix("Bearer ")).stderr

    worker.on("picky", lambda call: Reply(401) if call.headers["Authorization"] == sent else {})
    ns.run("again", {"handler": "picky"}, worker="newsroom")
    ns.completed("again")


def test_a_token_is_renewed_early_and_outlasts_a_failed_renewal(ns, operator):
    now = 0

    async def scenario(tokens):
        nonlocal now
        (first,) = set(await asyncio.gather(*(tokens.get(ns.name, "newsroom") for _ in range(50))))
        now = 301
        assert await tokens.get(ns.name, "newsroom") == first
        async with asyncio.timeout(30):
            while (second := await tokens.get(ns.name, "newsroom")) == first:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert claims(second)["aud"] == [audience(ns)]

        ns.kubectl("delete", "serviceaccount", "operator")
        now += 301
        assert await tokens.get(ns.name, "newsroom") == second
        await tokens.get(ns.name, "archive")  # asked for later, so the renewal has had its turn
        assert await tokens.get(ns.name, "newsroom") == second
        now += 200
        assert "cannot get a token" in (await tokens.get(ns.name, "newsroom")).text

    async def run():
        client = Client(lambda: credentials.load(str(ns.cluster.kubeconfig)))
        tokens = WorkerTokens(client, Account(ns.name, "operator"), lambda: now)
        try:
            await scenario(tokens)
        finally:
            await tokens.close()
            await client.close()

    asyncio.run(run())


def test_a_new_signing_key_is_learned_and_unknown_ones_share_a_fetch():
    fetches = []

    class Counting(Client):
        async def request(self, method, path, **options):
            fetches.append(path)
            return await super().request(method, path, **options)

    def key_id(cluster):
        issue = ("create", "token", "signer")
        return jwt.get_unverified_header(eventually(lambda: cluster.kubectl(*issue).stdout.strip(), "a token"))["kid"]

    async def scenario(cluster):
        keys = SigningKeys(Counting(lambda: credentials.load(str(cluster.kubeconfig))))
        try:
            old = key_id(cluster)
            assert await keys.find(old)
            assert not any(await asyncio.gather(*(keys.find(f"unknown-{number}") for number in range(100))))
            assert len(fetches) == 2

            cluster.kill("apiserver")
            with pytest.raises(KeysUnavailable):
                await keys.find("unknown")
            assert await keys.find(old)

            (cluster.folder / "accounts.key").write_bytes(trustme.CA().private_key_pem.bytes())
            cluster.restart("apiserver")
            assert await keys.find(key_id(cluster))
            assert await keys.find(old) is None
        finally:
            await keys.close()

    with Cluster(manifests=[]) as cluster:
        cluster.kubectl("create", "serviceaccount", "signer")
        asyncio.run(scenario(cluster))
