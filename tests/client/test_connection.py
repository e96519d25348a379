import asyncio
import base64
import json
import os
import socket
import ssl
import subprocess
import sys
import tempfile
from contextlib import aclosing
from pathlib import Path

import pytest
import trustme
import yaml
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from latchwork import LatchworkError, workflow
from latchwork.client.connection import Connection
from latchwork.client.submission import submit
from latchwork.kube import credentials
from latchwork.kube.api import ApiError
from support import accounts
from support.namespace import Template, manifest


def connected(work, **options):
    async def main():
        async with Connection(**options) as connection:
            return await work(connection)

    return asyncio.run(main())


def listing(**options):
    return connected(lambda connection: connection.list("workflows"), **options)


def with_user(kubeconfig, user):
    settings = yaml.safe_load(kubeconfig.read_text())
    settings["users"][0]["user"] = user
    kubeconfig.write_text(yaml.safe_dump(settings))


def test_reading_does_not_import_the_models(kubeconfig):
    script = """
import asyncio, sys
from latchwork.client.connection import Connection
async def main():
    async with Connection() as connection: print(await connection.get("workflows", "none"))
asyncio.run(main())
print({"kubernetes.client.models.v1_pod", "latchwork.api.steps.step"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "None\nset()\n"


def test_help_and_workers_do_not_import_the_kubernetes_package():
    script = """
import sys
from latchwork import Worker
from latchwork.cli.main import app
app(["--help"], standalone_mode=False)
print("kubernetes" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("\nFalse\n")


def with_entry(user, cluster="{server: 'https://127.0.0.1:1'}"):
    return f"""
current-context: a
contexts: [{{name: a, context: {{cluster: c, user: u}}}}]
clusters: [{{name: c, cluster: {cluster}}}]
users: [{{name: u, user: {user}}}]
"""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "no such file"),
        ("", "no current-context"),
        ("token: secret: [", "not valid YAML at line 1"),
        ("- a", "is no kubeconfig"),
        ("{current-context: a, contexts: [{name: b}]}", "no context named a, only: b"),
        ("{current-context: a, contexts: 5}", "not laid out as a kubeconfig"),
        ("{current-context: a, contexts: [{name: a, context: {cluster: c}}], clusters: [{name: c}]}", "'server'"),
        (with_entry("{token: secret, as: root}"), "impersonates"),
        (with_entry("{auth-provider: {name: oidc, config: {client-secret: secret}}}"), "id-token"),
        (with_entry("{token: secret, client-certificate: absent.crt}"), "absent.crt"),
        (with_entry("{}", "{server: 'https://127.0.0.1:1', proxy-url: 'ftp://me:secret@127.0.0.1'}"), "proxy-url must"),
    ],
)
def test_a_bad_kubeconfig_is_one_line(tmp_path, text, words):
    if text is not None:
        (tmp_path / "config").write_text(text)
    with pytest.raises(LatchworkError, match=rf"^no usable cluster .*{words}.*\Z") as raised:
        listing(kubeconfig=tmp_path / "config")
    assert "secret" not in str(raised.value)


def test_no_cluster_is_one_line(kubeconfig, cluster):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        server = f"https://127.0.0.1:{unanswered.getsockname()[1]}"
        kubeconfig.write_text(kubeconfig.read_text().replace(cluster.url, server))
        with pytest.raises(LatchworkError, match=rf"^cannot reach the cluster at {server} .*\Z"):
            listing()


def test_refused_credentials_and_a_missing_crd(kubeconfig):
    with pytest.raises(LatchworkError, match=r"the CRD absents\.latchwork\.dev is not installed"):
        connected(lambda connection: connection.get("absents", "a"))
    with_user(kubeconfig, {"token": "expired"})
    with pytest.raises(LatchworkError, match="refused the credentials"):
        listing()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_merge_as_in_kubectl(kubeconfig, ns, tmp_path, encoding):
    """The first wins, and a path is relative to the file that has it."""
    settings = yaml.safe_load(kubeconfig.read_text())
    cluster = settings["clusters"][0]["cluster"]
    first = tmp_path / "first" / "config"
    first.parent.mkdir()
    (first.parent / "ca.crt").write_bytes(Path(cluster["certificate-authority"]).read_bytes())
    cluster["certificate-authority"] = "ca.crt"
    settings["contexts"] = [{"name": "mine", "context": settings["contexts"][0]["context"] | {"namespace": "mine"}}]
    text = yaml.safe_dump(settings | {"current-context": "mine", "users": []})
    first.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    (tmp_path / "empty").touch()
    paths = os.pathsep.join(map(str, (tmp_path / "empty", first, tmp_path / "absent", kubeconfig)))
    assert credentials.load(paths).namespace == "mine"
    assert listing(kubeconfig=paths) == []


@pytest.mark.parametrize("source", ["inline", "plugin"])
def test_a_client_certificate_works_and_leaves_no_file(tmp_path, monkeypatch, source):
    """The embedded cluster takes only tokens, so a server of the test's own asks for the client certificate."""
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.configure_trust(tls)
    tls.verify_mode, mine = ssl.CERT_REQUIRED, authority.issue_cert("me")
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))

    def data(pem):
        return base64.b64encode(pem.bytes()).decode()

    async def answer(_):
        return web.json_response({"items": [{"seen": True}], "metadata": {"resourceVersion": "1"}})

    async def main():
        server = RawTestServer(answer)
        await server.start_server(ssl=tls)
        cluster = {"server": str(server.make_url("")), "certificate-authority-data": data(authority.cert_pem)}
        user = {"client-certificate-data": data(mine.cert_chain_pems[0]), "client-key-data": data(mine.private_key_pem)}
        if source == "plugin":
            issued = {name: base64.b64decode(pem).decode() for name, pem in user.items()}
            status = dict(zip(("clientCertificateData", "clientKeyData"), issued.values(), strict=True))
            (tmp_path / "login").write_text(f"#!/bin/sh\nprintf %s '{json.dumps({'status': status})}'")
            (tmp_path / "login").chmod(0o700)
            user = {"exec": {"apiVersion": "client.authentication.k8s.io/v1", "command": "./login"}}
        settings = {
            "contexts": [{"name": "x", "context": {"cluster": "c", "user": "u"}}],
            "clusters": [{"name": "c", "cluster": cluster}],
            "users": [{"name": "u", "user": user}],
        }
        (tmp_path / "config").write_text(yaml.safe_dump(settings))
        async with server, Connection(kubeconfig=tmp_path / "config", context="x") as connection:
            await connection.client._reload(tls_too=True)
            assert list((tmp_path / "tmp").iterdir()) == []
            return await connection.list("workflows")

    assert asyncio.run(main()) == [{"seen": True}]


def test_in_a_pod(ns, tmp_path, monkeypatch):
    ns.kubectl("create", "serviceaccount", "pod")
    accounts.grant(ns, "pod", "list", "workflows.latchwork.dev")
    authority = yaml.safe_load(ns.cluster.kubeconfig.read_text())["clusters"][0]["cluster"]["certificate-authority"]
    files = {"ca.crt": Path(authority).read_text(), "token": accounts.token(ns, "pod"), "namespace": ns.name}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(credentials, "_POD_FILES", tmp_path)
    monkeypatch.delenv("KUBECONFIG", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(ns.cluster.port))
    assert listing() == []


def test_ways_to_log_in(kubeconfig, ns, tmp_path):
    ns.kubectl("create", "serviceaccount", "reader")
    accounts.grant(ns, "reader", "list", "workflows.latchwork.dev")
    token = accounts.token(ns, "reader")
    (tmp_path / "token").write_text(token + "\n")
    plugin = {
        "apiVersion": "client.authentication.k8s.io/v1",
        "command": "sh",
        "args": ["-c", 'echo "$ISSUED"'],
        "env": [{"name": "ISSUED", "value": json.dumps({"status": {"token": token}})}],
        "interactiveMode": "Never",
        "provideClusterInfo": True,
    }
    oidc = {"name": "oidc", "config": {"id-token": token}}
    for user in ({"token": token}, {"tokenFile": "token"}, {"exec": plugin}, {"auth-provider": oidc}):
        with_user(kubeconfig, user)
        assert listing() == []
    with_user(kubeconfig, {"exec": plugin | {"args": ["-c", "echo log in >&2; echo first >&2; exit 3"]}})
    with pytest.raises(LatchworkError, match="sh exited with 3: log in first"):
        listing()


@pytest.mark.parametrize("source", ["file", "plugin"])
def test_a_refused_token_is_loaded_again(kubeconfig, cluster, tmp_path, monkeypatch, source):
    valid, file = credentials.load(str(kubeconfig)).authorization.removeprefix("Bearer "), tmp_path / "token"
    plugin = {"apiVersion": "client.authentication.k8s.io/v1", "command": "cat", "args": [str(file)]}
    with_user(kubeconfig, {"token": "stale", "tokenFile": "token"} if source == "file" else {"exec": plugin})
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))  # A token needs no writable folder.

    def issue(token):
        file.write_text(token if source == "file" else json.dumps({"status": {"token": token}}))

    async def work(connection):
        issue(valid)
        connection.client._loaded_at -= 2
        return await connection.list("workflows")

    issue("expired")
    assert connected(work) == []


def test_a_client_certificate_is_found_beside_the_file_that_has_the_user(tmp_path):
    (tmp_path / "users").mkdir()
    trustme.CA().issue_cert("me").private_key_and_cert_chain_pem.write_to_path(tmp_path / "users/me.pem")
    (tmp_path / "users/config").write_text("users: [{name: u, user: {client-certificate: me.pem, client-key: me.pem}}]")
    (tmp_path / "config").write_text(with_entry("{}"))
    assert credentials.load(f"{tmp_path}/users/config{os.pathsep}{tmp_path}/config").context == "a"


def test_an_oidc_issuer_with_an_untrusted_certificate_is_not_asked(tmp_path):
    tls, asked = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    expired = "e30." + base64.urlsafe_b64encode(b'{"exp":1}').decode() + ".x"

    async def answer(request):
        asked.append(request.path)
        return web.Response(status=404)

    async def main():
        server = RawTestServer(answer)
        await server.start_server(ssl=tls)
        async with server:
            provider = {"name": "oidc", "config": {"id-token": expired, "idp-issuer-url": str(server.make_url(""))}}
            (tmp_path / "config").write_text(with_entry(json.dumps({"auth-provider": provider})))
            await asyncio.to_thread(credentials.load, str(tmp_path / "config"))

    with pytest.raises(LatchworkError, match="CERTIFICATE_VERIFY_FAILED"):
        asyncio.run(main())
    assert asked == []


def test_a_token_never_goes_to_another_cluster(kubeconfig, cluster):
    async def work(connection):
        with_user(kubeconfig, {"token": "of-the-other"})
        kubeconfig.write_text(kubeconfig.read_text().replace(cluster.url, f"{cluster.url}/other"))
        await connection.client._reload(tls_too=False)
        return connection.client.credentials.authorization

    assert connected(work) != "Bearer of-the-other"


def test_submit_replaces_a_template_and_puts_it_first(kubeconfig, ns):
    ns.template("t", {"set": {"v": 1}}, deadline="1h")
    changed = manifest("t", {"steps": [{"set": {"v": 2}}]}, Template)
    bodies = connected(lambda connection: submit(connection, [manifest("r", {"templateName": "t"}), changed]))
    assert [body["spec"] for body in bodies] == [changed["spec"], {"templateName": "t"}]
    assert ns.completed("r") == {"v": 2}


def test_an_expired_watch_reports_what_it_missed(kubeconfig, ns):
    for name in ("kept", "gone", "edited"):
        ns.template(name, {"set": {}})

    async def work(connection):
        real_open = connection.client.open

        async def expire_once(*_, **__):
            connection.client.open = real_open
            raise ApiError(410, "too old resource version")

        async with aclosing(connection.watch("workflowtemplates")) as events:
            assert [(await anext(events))[0] for _ in range(4)] == ["ADDED"] * 3 + ["SYNCED"]
            ns.delete("gone", Template)
            ns.patch("edited", {"spec": {"deadline": "1h"}}, Template)
            connection.client.open = expire_once
            seen = [await anext(events) for _ in range(2)]
            ns.template("new", {"set": {}})
            return [(change, body["metadata"]["name"]) for change, body in (*seen, await anext(events))]

    assert connected(work) == [("DELETED", "gone"), ("MODIFIED", "edited"), ("ADDED", "new")]


def test_a_watch_with_on_error_reports_a_refusal_and_catches_up(kubeconfig, ns):
    ns.template("gone", {"set": {}})
    errors = []

    async def work(connection):
        real_open = connection.client.open

        async def refuse_once(*_, **__):
            connection.client.open = real_open
            ns.delete("gone", Template)
            raise ApiError(403, "not now")

        async with aclosing(connection.watch("workflowtemplates", on_error=errors.append)) as events:
            seen = [await anext(events) for _ in range(2)]
            connection.client.open = refuse_once
            return [change for change, _ in (*seen, await anext(events), await anext(events))]

    assert connected(work) == ["ADDED", "SYNCED", "DELETED", "SYNCED"]
    assert list(map(str, errors)) == ["no permission: not now"]


def test_a_watch_outlasts_a_restart_of_the_api_server(client, ns, cluster):
    run = client.dispatch(workflow("w").wait_for_decision())

    async def work(connection):
        async with aclosing(connection.watch("workflows", name=run.name)) as events:
            async for change, body in events:
                if change == "SYNCED":
                    restart = asyncio.create_task(asyncio.to_thread(restart_and_delete))
                elif change == "DELETED":
                    await restart
                    return body["metadata"]["uid"]
        return None

    def restart_and_delete():
        cluster.kill("apiserver")
        cluster.restart("apiserver")
        ns.delete(run.name)

    assert connected(work) == run.uid
