"""An admission webhook on loopback, through which a test makes the real API server refuse the writes it chooses."""

import base64
import json
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.namespace import manifest
from support.waiting import eventually

_PROBE = "webhook-probe"


class Webhook(ThreadingHTTPServer):
    """`verdict` takes the resource, like `workflows/status`, and the object. It returns (code, message) to refuse."""

    def __init__(self, certificate, verdict):
        super().__init__(("127.0.0.1", 0), _Handler)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.verdict, self.refused = verdict, []

    def review(self, request):
        resource = "/".join(filter(None, (request["resource"]["resource"], request.get("subResource"))))
        if request["name"] == _PROBE:
            refusal = 403, "the webhook is in force"
        elif refusal := self.verdict(resource, request["object"]):
            self.refused.append((resource, refusal[0]))
        status = {"status": {"code": refusal[0], "message": refusal[1]}} if refusal else {}
        return {"uid": request["uid"], "allowed": not refusal, **status}

    def relent(self):
        self.verdict = lambda resource, body: None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        review = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = self.server.review(review.pop("request"))
        reply = json.dumps(review | {"response": response}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def log_message(self, *_):
        pass


@contextmanager
def refusing(ns, verdict):
    """Puts the creates and updates of Latchwork's kinds in this namespace before `verdict`."""
    with Webhook(ns.cluster.folder / "serving.pem", verdict) as webhook:
        threading.Thread(target=webhook.serve_forever, args=(0.05,), daemon=True).start()
        try:
            ns.apply(_configuration(ns.name, webhook.server_port, (ns.cluster.folder / "ca.crt").read_bytes()))
            probe = json.dumps(manifest(_PROBE, {"steps": [{"set": {"a": 1}}]}))
            eventually(
                lambda: "in force" in ns.try_kubectl("create", "--dry-run=server", "-f", "-", stdin=probe).stderr,
                "the webhook to be in force",
            )
            yield webhook
        finally:
            ns.kubectl("delete", "validatingwebhookconfiguration", ns.name, "--ignore-not-found")
            webhook.shutdown()


def _configuration(namespace, port, authority):
    rule = {"apiGroups": ["latchwork.dev"], "apiVersions": ["*"], "resources": ["*/*"]}
    webhook = {
        "name": "refuse.latchwork.test",
        "clientConfig": {"url": f"https://127.0.0.1:{port}", "caBundle": base64.b64encode(authority).decode()},
        "rules": [rule | {"operations": ["CREATE", "UPDATE"]}],
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
    }
    kind = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration"}
    return kind | {"metadata": {"name": namespace}, "webhooks": [webhook]}
