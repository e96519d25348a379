"""A function's calls in the history, and forks that begin at one."""

import asyncio

import pytest

import latchwork
from latchwork.testing import Sandbox
from support.namespace import manifest
from support.scripted_sandbox import noise


@pytest.fixture
def ran():
    return []


@pytest.fixture
def box(ran):
    worker = latchwork.Worker()

    def search(number):
        ran.append(f"search {number}")
        return {"z": noise(100_000, number), "a": number}

    def write(tone):
        ran.append(f"write {tone}")
        if tone == "rude":
            raise latchwork.PermanentError("not fit to print")
        return tone

    def forget(*_):
        ran.append("forget")

    @worker.function
    async def research(flow: latchwork.Flow, state):
        found = await asyncio.gather(*(flow.with_options(compensate=forget).step(search, n) for n in range(4)))
        if state.get("gated"):
            await flow.wait_for_decision()
        return {"text": f"{await flow.step(write, state['tone'])} {sum(each['a'] for each in found)}"}

    with Sandbox(worker) as box:
        yield box


def start(box, *steps, **spec):
    box.apply(manifest("w", {"steps": list(steps) or [{"function": "research"}], **spec}))


def test_every_call_shows_and_a_fork_pays_only_for_the_last(box, ran):
    start(box, input={"tone": "dry"})
    box.result("w")
    *searches, write, whole = box.history("w")
    assert sorted((each.name, each.kind, each.output["a"], *each.output) for each in searches) == [
        ("research/search", "call", number, "z", "a") for number in range(4)
    ]
    assert (write.name, write.attempts, write.output, whole.output) == ("research/write", 1, "dry", {"text": "dry 6"})
    ran.clear()
    box.fork("w", "research/write", {"tone": "warm"}, name="f")
    box.delete("w")
    assert box.result("f")["text"] == "warm 6"
    assert box.result(box.fork("f", "research/write", {"tone": "cold"}))["text"] == "cold 6"
    assert ran == ["write warm", "write cold"]


@pytest.mark.parametrize("compensates", [False, True])
def test_a_failed_call_has_its_traceback_and_a_fork_undoes_none_of_the_originals(box, ran, compensates):
    start(box, input={"tone": "rude"}, compensateOnFailure=compensates)
    with pytest.raises(latchwork.WorkflowFailed):
        box.result("w")
    call, function = box.history("w", failed=True)
    assert [("in write" in error.traceback, error.message) for error in call.errors] == [(True, "not fit to print")]
    assert ["in research" in error.traceback for error in function.errors] == [True]
    assert sum(step.kind == "compensation" for step in box.history("w")) == 4 * compensates
    ran.clear()
    with pytest.raises(latchwork.WorkflowFailed):
        box.result(box.fork("w", "research/write"))
    assert box.result(box.fork("w", "research/write", {"tone": "kind"}))["text"] == "kind 6"
    assert ran == ["write rude", "write kind"]


def test_a_fork_can_begin_at_an_open_wait_or_after_one(box, ran):
    start(box, input={"tone": "dry", "gated": True})
    (gate,) = {view.label for view in box._history(box._body("w")).run.innermost_steps}
    box.fork("w", gate, name="f")
    box.approve("f")
    assert box.result("f")["text"] == "dry 6"
    assert box.result(box.fork("f", "research/write"))["text"] == "dry 6"
    assert (box.status("w").phase, len(ran)) == ("WaitingForSignal", 6)


def test_only_the_last_visit_of_a_function_keeps_its_whole_log(box):
    count = {"compute": {"n": "state.n + 1"}}
    start(box, {"function": "research"}, count, {"repeat": {"backTo": "research", "until": "state.n == 3"}},
          input={"tone": "dry", "n": 0})  # fmt: skip
    box.result("w")
    assert box.result(box.fork("w", "research/write", {"tone": "warm"}))["text"] == "warm 6"
    assert [name for name in box._history(box._body("w")).logs if "calls" in name] == ["calls.steps/0"]
