"""The example worker as the chart deploys it."""

import json

import pytest

from e2e.installation import OPERATOR_NAMESPACE, RELEASE, REPOSITORY, WORKER, WORKER_NAMESPACE, succeeded

OWN_AUDIENCE = f"latchwork.dev/worker/{WORKER_NAMESPACE}/{WORKER}"
OPERATOR = (OPERATOR_NAMESPACE, RELEASE)
BODY = {
    "workflow": {"namespace": WORKER_NAMESPACE, "name": "by-hand", "uid": "1"},
    "step": "plan",
    "attempt": 1,
    "idempotencyKey": "1",
    "state": {"question": "Is there a grant?"},
    "args": {},
}
# Runs in an operator's pod, so that the call takes the same way as the operator's own.
CALL = """
import http.client, json, sys
host, path, headers, body = json.load(sys.stdin)
connection = http.client.HTTPConnection(host, timeout=60)
connection.request("POST", path, json.dumps(body), headers)
reply = connection.getresponse()
print(json.dumps([reply.status, reply.read().decode()]))
"""


def test_the_planner_example_completes(newsroom):
    newsroom.kubectl("apply", "--filename", REPOSITORY / "examples/5-planner-agents.yaml")

    findings = newsroom.completed("planner-run")["findings"]

    assert len(findings) >= 3
    for source, quote in findings.items():
        (document,) = (REPOSITORY / "examples/corpus").glob(f"{source}.*")
        assert quote in " ".join(document.read_text().split())


def call_worker(cluster, account=None, audience=None):
    headers = {"Content-Type": "application/json"}
    if account:
        namespace, name = account
        token = succeeded(cluster.kubectl("create", "token", name, "--namespace", namespace, "--audience", audience))
        headers["Authorization"] = f"Bearer {token.strip()}"
    request = [f"{WORKER}.{WORKER_NAMESPACE}.svc", "/handlers/plan-research", headers, BODY]
    inside = ("exec", "--stdin", "--namespace", OPERATOR_NAMESPACE, cluster.leader(), "--")
    return json.loads(succeeded(cluster.kubectl(*inside, "python", "-c", CALL, stdin=json.dumps(request))))


def test_the_worker_answers_a_call_with_its_own_token(cluster):
    status, body = call_worker(cluster, OPERATOR, OWN_AUDIENCE)

    assert status == 200 and "_tasks" in body, body


@pytest.mark.parametrize(
    ("account", "audience", "cause"),
    [
        (None, None, "no token"),
        (OPERATOR, f"latchwork.dev/worker/{WORKER_NAMESPACE}/other", "another recipient"),
        (OPERATOR, f"latchwork.dev/worker/elsewhere/{WORKER}", "another recipient"),
        ((WORKER_NAMESPACE, "default"), OWN_AUDIENCE, "not from the account"),
    ],
    ids=["no token", "another worker's", "a namesake's", "another account's"],
)
def test_the_worker_refuses_any_other_call(cluster, account, audience, cause):
    status, body = call_worker(cluster, account, audience)

    assert status == 401 and cause in body, body
