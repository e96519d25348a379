"""examples/research, offline and against a chat endpoint on loopback."""

import json
import threading
import time
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.waiting import eventually

RUN, KEY = "ferry-study", "key-for-the-test"
QUESTIONS = [f"What about point {number}?" for number in range(8)]
# More refusals than an action has attempts.
REFUSALS = 3
TOKENS, CONCURRENCY = 100, 10


class Endpoint(ThreadingHTTPServer):
    """Answers with `reply(material)`: a text, or a status and an error code."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Chat)
        self.reply, self.callers, self.closing = None, set(), threading.Event()

    def environment(self):
        url = f"http://127.0.0.1:{self.server_port}/v1/"
        return {"OPENAI_BASE_URL": url, "OPENAI_API_KEY": KEY, "OPENAI_MODEL": "small"}


class Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.callers.add((self.path, self.headers["Authorization"], request["model"]))
        reply = self.server.reply(json.loads(request["messages"][-1]["content"]))
        if self.server.closing.is_set():
            return
        if isinstance(reply, str):
            status, body = 200, {"choices": [{"message": {"role": "assistant", "content": reply}}]}
            body["usage"] = {"total_tokens": TOKENS}
        else:
            status, body = reply[0], {"error": {"code": reply[1], "message": f"refused {KEY}"}}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def endpoint():
    with Endpoint() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.closing.set()
        server.shutdown()


def at_sign_off(ns, run=RUN):
    eventually(lambda: ns.status(run).get("step") == "sign-off" or ns.status(run).get("finishedAt"), "a report", 120)
    return ns.until(run, phase="WaitingForSignal")["state"]


def test_offline_agents_quote_the_corpus_and_a_person_approves(ns, example):
    apply = example("research")
    apply("workflow")
    state = at_sign_off(ns)
    assert len(state["_agents"]) == 40 and state["agents_heard"] >= 30
    assert (
        "## What would it cost to build?\n"
        "- An electric ferry would cost 9.4 million to build and 310,000 a year to run. [costs]"
    ) in state["report"]
    apply("approve")
    assert ns.completed(RUN)["decision"]["outcome"] == "approved"


def test_rate_limits_use_no_attempt_and_the_quorum_leaves_failures_and_stragglers(ns, example, endpoint):
    asked = Counter()

    def reply(material):
        if "notes" in material:
            return json.dumps(material["notes"])
        if "topic" in material:
            return "\n".join(["Here they are:", *QUESTIONS])
        question, first_line = material["question"], material["source"][0]
        asked[question, first_line] += 1
        if asked[question, first_line] <= REFUSALS:
            return 429, "rate_limit_exceeded"
        # Five agents hang and five fail, so exactly the quorum can report, however slow the machine.
        if question == QUESTIONS[0]:
            endpoint.closing.wait()
        if question == QUESTIONS[1]:
            return 400, "context_length_exceeded"
        return "NONE" if "rowing boat" in first_line else first_line

    endpoint.reply = reply
    apply = example("research", **endpoint.environment())
    apply("workflow")
    state = at_sign_off(ns)

    assert state["agents_heard"] == 30
    notes = json.loads(state["report"])
    assert {question: len(answers) for question, answers in notes.items()} == dict.fromkeys(QUESTIONS[2:], 4)
    assert [count for (question, _), count in asked.items() if question in notes] == [REFUSALS + 1] * 30
    assert endpoint.callers == {("/v1/chat/completions", f"Bearer {KEY}", "small")}
    for straggler in state["_agents"][:5]:
        ns.until(straggler, phase="Cancelled")

    apply("reject")
    assert ns.failed(RUN, "Rejected")["step"] == "sign-off"


def test_two_studies_stay_within_the_providers_limit_and_count_their_tokens(ns, example, endpoint):
    places, refused = threading.Semaphore(CONCURRENCY), []

    def reply(material):
        if not places.acquire(blocking=False):
            refused.append(material)
            return 429, "rate_limit_exceeded"
        # The model takes time to think, so that calls overlap.
        time.sleep(0.3)
        places.release()
        return "\n".join(QUESTIONS)

    endpoint.reply = reply
    example("research", **endpoint.environment())("workflow")
    ns.create("second-study", ns.get(RUN)["spec"])
    for run in (RUN, "second-study"):
        answers = at_sign_off(ns, run)["agents_heard"] + 2
        assert int(ns.status(run)["spent"]["tokens"]) >= answers * TOKENS
    assert refused == []


@pytest.mark.parametrize(
    ("reply", "calls", "cause"),
    [
        ((401, "invalid_api_key"), 1, "401: check OPENAI_BASE_URL, OPENAI_API_KEY"),
        ((429, "insufficient_quota"), 1, "quota is spent"),
        ((500, "server_error"), 3, "answered 500"),
    ],
)
def test_a_refusal_that_waiting_cannot_cure_fails_the_run_without_the_key(ns, example, endpoint, reply, calls, cause):
    asked = []
    endpoint.reply = lambda material: asked.append(material) or reply
    example("research", **endpoint.environment())("workflow")
    status = ns.failed(RUN, "StepFailed")
    assert cause in status["message"] and len(asked) == calls
    assert KEY not in json.dumps(status)
