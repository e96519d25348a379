"""Who the page's server answers, and with whose rights."""

from pathlib import Path

from support import accounts
from support.commands import latchwork, only_line
from support.page import serving


def test_only_the_page_with_its_token_may_read_or_act(ns, page):
    ns.run("gate", {"waitForDecision": {}})
    ns.until("gate", phase="WaitingForSignal")
    seen = page.get("runs/gate")
    paths = ["changes?after=-1", "runs", "runs/gate", *(f"runs/gate/{part}" for part in ("graph", "state", "answer"))]
    refused = [
        (401, {"Authorization": None}),
        (401, {"Authorization": "Bearer "}),
        (401, {"Authorization": "Bearer é"}),
        (401, {"Authorization": f"Bearer {page.token[:-1]}"}),
        (403, {"Host": f"site.example:{page.port}", "Origin": f"http://site.example:{page.port}"}),
        (403, {"Host": f"localhost.site.example:{page.port}", "Origin": None}),
        (403, {"Origin": "http://site.example"}),
        (403, {"Origin": f"http://127.0.0.1:{page.port + 1}"}),
        (403, {"Origin": "null"}),
    ]
    for status, headers in refused:
        for path in paths:
            assert page.request("GET", f"/api/{path}", **headers).status == status, (path, headers)
        assert page.act(seen, "cancel", **headers).status == status, headers
    assert page.act(seen, "cancel", Origin=None).status == 403
    assert page.request("GET", "/api/runs/gate/cancel").status == 405
    assert page.request("GET", "/", Host="site.example", Origin=None).status == 403
    assert not ns.get("gate")["spec"].get("cancel")

    forwarded = f"localhost:{page.port}"
    assert page.act(seen, "cancel", Host=forwarded, Origin=f"http://{forwarded}").status == 200
    ns.until("gate", phase="Cancelled")


def test_it_listens_on_loopback_and_serves_only_its_own_files(page):
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [fields[1] for fields in sockets if fields[3] == "0A" and fields[1].endswith(f":{page.port:04X}")]
    assert listening == [f"0100007F:{page.port:04X}"]

    index = page.request("GET", "/", Authorization=None, Origin=None)
    assert index.status == 200 and page.token not in index.text
    assert "default-src 'none'" in index.getheader("Content-Security-Policy")
    assert "frame-ancestors 'none'" in index.getheader("Content-Security-Policy")
    for path in ("/static/../server.py", "/static/%2e%2e/server.py", "/static/"):
        assert page.request("GET", path).status in (403, 404), path


def test_a_name_cannot_reach_another_object(ns, new_namespace, page):
    other = new_namespace()
    other.run("private", {"set": {"secret": "theirs"}})
    other.completed("private")
    for name in (f"..%2F..%2F{other.name}%2Fworkflows%2Fprivate", f"{other.name}%2Fprivate", "%3Fwatch=1", "%2e%2e"):
        for part in ("", "/state", "/graph"):
            reply = page.request("GET", f"/api/runs/{name}{part}")
            assert reply.status in (404, 409) and "theirs" not in reply.text, (name, part, reply.text)


def test_it_has_the_users_rights_and_a_token_of_its_own(ns, page, tmp_path):
    ns.run("gate", {"waitForDecision": {}})
    ns.until("gate", phase="WaitingForSignal")
    ns.kubectl("create", "serviceaccount", "reader")
    kubeconfig = accounts.kubeconfig(ns, "reader", tmp_path)
    assert "workflows" in only_line(latchwork("ui", "-n", ns.name, "--kubeconfig", kubeconfig))

    accounts.grant(ns, "reader", "get,list,watch", "workflows")
    with serving(ns.name, kubeconfig) as readers:
        assert readers.request("GET", "/api/runs", Authorization=f"Bearer {page.token}").status == 401
        for action in ("approve", "cancel"):
            assert readers.act(readers.get("runs/gate"), action).status == 403


def test_no_cluster_or_a_busy_port_gives_one_line(ns, page):
    assert only_line(latchwork("ui")).startswith("error: ")
    busy = latchwork("ui", "--kubeconfig", ns.cluster.kubeconfig, "--port", str(page.port))
    assert only_line(busy) == f"error: cannot listen on 127.0.0.1:{page.port}: Address already in use"
