"""`latchwork history` and `fork`, and the client's methods, against a real API server."""

import json

import yaml

from latchwork import Client
from support.large import MIB, noise
from support.worker import Reply

BROKEN = Reply(
    500, {"error": "KeyError: 'a'", "traceback": "  File \"app.py\", line 7, in flaky\n\x1b[2JKeyError: 'a'"}
)


def test_history_shows_attempts_tracebacks_and_what_the_run_started(cli, ns, worker):
    worker.on("flaky", BROKEN, {"a": "one"})
    ns.template("t", {"name": "inner", "fail": "no"})
    steps = {"handler": "flaky"}, {"name": "child", "runWorkflow": {"templateName": "t"}}
    ns.run("w", *steps, retry={"backoff": "1ms"})
    ns.ended("w")
    text = cli("history", "w")
    assert text.splitlines()[1].split()[-2:] == ["2", '{"a":"one"}']
    assert "attempt 1: StepFailed: KeyError: 'a'" in text and 'File "app.py", line 7' in text and "\x1b" not in text
    listed = json.loads(cli("history", "w", "-o", "json"))
    assert [(step["name"], step["outcome"], step["output"]) for step in listed] == [
        ("flaky", "Completed", {"a": "one"}),
        ("child", "Failed", None),
    ]
    failures = yaml.safe_load(cli("history", "w", "--failed", "--tree", "-o", "yaml"))
    assert [step["name"] for step in failures] == ["child", "inner"]


def test_fork_writes_a_run_or_says_why_not(cli, ns, worker):
    ns.run("w", {"name": "a", "set": {"llm": {"model": "small", "seed": 1}}}, {"name": "b", "set": {"b": True}})
    ns.completed("w")
    assert cli("fork", "w", "--from", "b", "--name", "f", "--set", "llm.model=large", "--set", "n=1").strip() == "f"
    assert ns.until("f", phase="Completed")["state"] == {"llm": {"model": "large", "seed": 1}, "n": 1, "b": True}
    assert "w, from b" in cli("get", "f")
    refused = cli.attempt("fork", "w", "--from", "typo")
    assert refused.returncode == 1 and "it has no step typo" in refused.stderr
    assert ns.names() == ["f", "w"]


def test_the_client_reads_a_long_history_and_forks_a_large_state(ns, worker, cluster):
    large = {"text": noise(MIB)}
    worker.on("make", large)
    worker.on("item", {"said": "yes"})
    each = {"name": "each", "forEach": {"itemsFrom": "xs", "handler": "item"}}
    ns.run("w", {"handler": "make"}, each, {"name": "gate", "waitForSignal": {"name": "go"}}, input={"xs": [0] * 120})
    ns.until("w", step="gate")
    with Client(ns.name, kubeconfig=cluster.kubeconfig) as client:
        original = client.get("w")
        first, *items, _ = original.history()
        assert (first.output, [item.output for item in items]) == (large, [{"said": "yes"}] * 120)
        fork = original.fork("gate", {"xs": []})
        ns.until(fork.name, step="gate")
        ns.delete("w")
        fork.signal("go")
        assert fork.result(timeout=30)["text"] == large["text"]
