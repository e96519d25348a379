"""examples/agent, against a model server on loopback."""

import json
import shlex
import sys
import threading
from collections import Counter
from datetime import UTC, datetime

import pytest
from pydantic import BaseModel
from pydantic_ai import Agent, ApprovalRequired, BinaryContent, ToolFailed, ToolReturn

from latchwork import Worker, WorkflowFailed
from latchwork.local.examples import examples_folder
from latchwork.testing import Sandbox
from latchwork.worker.loader import load_worker
from support.cli import Shell
from support.model_server import KEY, QUESTIONS, TOKENS, ModelServer, script, tool_calls
from support.snippets import blocks
from support.waiting import eventually

FOLDER, RUN = examples_folder() / "agent", "ferry"
TOPIC = "Should the town buy an electric ferry?"


@pytest.fixture
def server():
    with ModelServer().running() as server:
        yield server


@pytest.fixture
def agents(server, monkeypatch):
    """The module of the example's worker, loaded anew with a client for this server."""
    for variable, value in server.environment().items():
        monkeypatch.setenv(variable, value)
    monkeypatch.setattr(sys, "path", list(sys.path))
    # With the name `worker` taken, the loader uses `__worker__`.
    monkeypatch.setitem(sys.modules, "worker", None)
    load_worker(FOLDER / "worker.py")
    return sys.modules.pop("__worker__")


def calls(history):
    return [step.name.split("/")[-1] for step in history if step.kind == "call"]


def test_a_study_that_is_replayed_after_every_step_makes_each_model_call_once(agents, server):
    # One researcher fails, so that exactly the quorum reports.
    server.reply = lambda prompt, *rest: (400, "bad") if prompt == QUESTIONS[1] else script(prompt, *rest)
    with Sandbox(agents.worker, replay_every_step=True) as box:
        box.apply(FOLDER / "workflow.yaml")
        box.advance("1m")
        assert box.status(RUN).phase == "WaitingForSignal", box.status(RUN).message
        box.approve(RUN)
        notes = box.result(RUN)["report"].split("Notes:\n")[1].splitlines()
        assert int(box.status(RUN).spent["tokens"]) == 11 * TOKENS
    assert set(server.calls.values()) == {1} and len(server.calls) == 12
    costs, history = (agents.SOURCES[name].read_text().splitlines()[0] for name in ("costs", "history"))
    for note, question in zip(notes, (QUESTIONS[0], *QUESTIONS[2:]), strict=True):
        assert note.startswith(f"- {question} {costs} | ") and note.endswith(f" | {history}")
        assert "no such source" in note


def conversation(agents, agent, **options):
    """Runs one agent on the Sandbox, which fails it if a replay's messages differ in any ID or time."""
    worker = Worker()

    @worker.function
    async def converse(flow):
        result = await agents.run_agent(flow, agent, QUESTIONS[0])
        return {"_messages": json.loads(result.all_messages_json()), "output": result.output}

    with Sandbox(worker, replay_every_step=True, **options) as box:
        run = box.dispatch(converse)
        box.result(run)
        return box.state(run), box.history(run)


def test_parallel_tools_that_finish_out_of_order_replay_to_the_same_messages(agents, server):
    class Sighting(BaseModel):
        at: datetime

    second_has_run = threading.Event()

    def slow():
        assert second_has_run.wait(60)
        return Sighting(at=datetime.now(UTC))

    async def quick():
        second_has_run.set()
        return ToolReturn("a map", content=[BinaryContent(b"\x89PNG\xff", media_type="image/png")], metadata={"n": 1})

    def broken():
        raise ToolFailed("the archive is closed")

    def reply(prompt, turn, messages):
        return {"content": json.dumps(messages)} if turn else tool_calls(("slow", {}), ("quick", {}), ("broken", {}))

    server.reply = reply
    state, history = conversation(agents, Agent(agents.model, tools=[slow, quick, broken]))
    assert Counter(calls(history)) == {"start-agent": 1, "model": 2, "slow": 1, "quick": 1, "broken": 1}
    sent = [message["content"] for message in json.loads(state["output"]) if message["role"] == "tool"]
    assert "at" in json.loads(sent[0]) and sent[1] == "a map" and "the archive is closed" in sent[2]
    assert "data:image/png;base64,iVBOR/8=" in state["output"]


def test_a_step_stores_only_what_it_added_to_the_conversation(agents, server):
    server.reply = lambda _, turn, __: tool_calls(("read_source", {"name": "costs"})) if turn < 5 else {"content": "."}
    _, history = conversation(agents, agents.researcher)
    sizes = [len(json.dumps(step.output)) for step in history if step.name.endswith("/researcher")]
    assert len(sizes) == 6 and max(sizes) < 1.1 * sizes[0]
    first_line = agents.SOURCES["costs"].read_text().splitlines()[0]
    assert json.dumps([step.output for step in history if step.kind == "call"]).count(first_line) == 5


def test_a_tool_that_defers_its_call_is_told_to_wait_in_the_function(agents, server):
    def pay():
        raise ApprovalRequired

    server.reply = lambda *_: tool_calls(("pay", {}))
    with pytest.raises(WorkflowFailed, match="the tool pay deferred its call"):
        conversation(agents, Agent(agents.model, tools=[pay]))


def test_a_rate_limit_uses_no_attempt(agents, server):
    server.reply = lambda *_: (429, "rate_limit_exceeded") if server.calls.total() <= 4 else {"content": "at last"}
    state, history = conversation(agents, agents.writer)
    assert state["output"] == "at last"
    assert [step.attempts for step in history if step.name.endswith("/writer")] == [1]


@pytest.mark.parametrize(
    ("reply", "count", "cause"),
    [
        ((401, "invalid_api_key"), 1, "401: check the key"),
        ((429, "insufficient_quota"), 1, "quota is spent"),
        ((500, "server_error"), 3, "answered 500"),
    ],
)
def test_a_refusal_that_waiting_cannot_cure_fails_the_run_without_the_key(agents, server, reply, count, cause):
    server.reply = lambda *_: reply
    with Sandbox(agents.worker) as box:
        box.apply(FOLDER / "workflow.yaml")
        with pytest.raises(WorkflowFailed, match=cause):
            box.result(RUN)
        assert KEY not in box.status(RUN).message + json.dumps(box.history(RUN))
    assert server.calls == {(TOPIC, 0): count}


def test_a_killed_worker_and_a_fork_pay_for_no_recorded_call_again(cluster, ns, example, server, tmp_path):
    cli, killed = Shell(ns, tmp_path), threading.Event()

    def reply(prompt, turn, messages):
        if turn == 2:
            killed.wait(120)
        return script(prompt, turn, messages)

    server.reply = reply
    example("agent", **server.environment())("workflow")
    eventually(lambda: all(server.calls[question, 2] for question in QUESTIONS), "each researcher's last call", 120)
    cluster.restart("worker", wait=False)
    killed.set()
    cluster.wait_ready("worker")
    ns.until(RUN, phase="WaitingForSignal")
    # Only the calls that were in flight are made again. The quorum may cancel one researcher before that.
    repeated = {call: count for call, count in server.calls.items() if count > 1}
    assert len(repeated) >= 3 and repeated.items() <= {((question, 2), 2) for question in QUESTIONS}

    history, fork, *_ = (
        shlex.split(line, comments=True)[1:] for line in blocks("examples/agent/README.md", "sh")[2].splitlines()
    )
    assert all(name in cli(*history) for name in ("study/planner", "investigate/read-source", "study/writer"))
    before = server.calls.copy()
    cli(*fork)
    ns.until("ferry-verse", phase="WaitingForSignal")
    cli("approve", "ferry-verse")
    cli("approve", RUN)
    verse, report = ns.completed("ferry-verse")["report"], ns.completed(RUN)["report"]
    assert verse == report.replace("one plain paragraph", "a limerick") != report
    assert [call for call in server.calls - before if call[0] not in QUESTIONS] == [(verse, 0)]
    assert (server.calls - before).keys() & before.keys() <= {(question, 2) for question in QUESTIONS}
