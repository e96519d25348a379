"""A user's type checker knows what a flow's calls return."""

import re

from mypy import api

from support.snippets import ROOT

SOURCE = """
from datetime import datetime
from typing import assert_type

import latchwork

worker = latchwork.Worker()


def count(text: str) -> int:
    return len(text)


async def split(text: str, *, at: str) -> list[str]:
    return text.split(at)


@worker.function("named")
async def child(flow: latchwork.Flow, state: int) -> dict[str, int]:
    return {}


@worker.function
async def parent(flow: latchwork.Flow) -> None:
    assert_type(await flow.step(count, "a"), int)
    assert_type(await flow.with_options(queue="llm").step(split, "a", at=","), list[str])
    assert_type(await flow.now(), datetime)
    assert_type(await flow.start_workflows(child, [{}]), list[str])
    assert_type(await child(flow, 1), dict[str, int])
    await flow.step(count, 1)  # wrong
    await flow.step(split, "a")  # wrong
    await flow.wait_for_decision(quorum=1)  # wrong
    flow.sleep("1h")  # wrong


assert_type(parent.dispatch(), latchwork.Run)
latchwork.Client().dispatch(parent)
latchwork.workflow("w").then(parent).run_workflow(child)
"""


def test_mypy_follows_results_and_finds_wrong_calls(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    (file := tmp_path / "uses_a_flow.py").write_text(SOURCE)
    report, _, _ = api.run([str(file)])
    wrong = {number for number, line in enumerate(SOURCE.splitlines(), 1) if line.endswith("# wrong")}
    assert {int(number) for number in re.findall(r":(\d+): error", report)} == wrong, report
