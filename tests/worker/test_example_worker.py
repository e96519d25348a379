"""The results of the handlers in examples/, given the inputs of its manifests."""

from pathlib import Path

import pytest
import yaml

from worker.serving import serving

EXAMPLES = Path(__file__).parents[2] / "examples"
OBJECTS = [each for file in sorted(EXAMPLES.glob("*.yaml")) for each in yaml.safe_load_all(file.read_text())]
INPUTS = {each["metadata"]["name"]: each["spec"].get("input") for each in OBJECTS if each["kind"] == "Workflow"}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(EXAMPLES / "worker.py", tmp_path_factory.mktemp("worker")) as served:
        yield served


def test_the_manifests_can_share_a_namespace():
    names = [each["metadata"]["name"] for each in OBJECTS]
    assert len(names) == len(set(names)) > 0


def test_research_becomes_a_brief(served):
    state = dict(INPUTS["research-run"])
    state |= served.call("plan-research", state=state).json
    outputs = [served.call("execute-research-task", state=state, item=task).json for task in state["_tasks"]]
    state["_results"] = {"results": [{"index": index, "output": output} for index, output in enumerate(outputs)]}
    state |= served.call("collect-findings", state=state).json
    assert served.call("draft-brief", state={"_research": state}).json == {
        "headline": "An electric ferry would cost 9.4 million to build and 310,000 a year to run.",
        "sources": ["costs", "engineering", "environment", "passengers"],
    }


@pytest.mark.parametrize(
    ("run", "fact"),
    [
        ("costs-review", "grant covers a third"),
        ("engineering-review", "five return trips"),
        ("environment-review", "88 percent"),
        ("fuel-check", "720,000 a year"),
        ("noise-check", "noise would fall by half"),
        ("news-desk", "eighteen minutes"),
        ("features-desk", "fifty minutes"),
    ],
)
def test_each_reader_finds_its_answer(served, run, fact):
    finding = served.call("read-source", state=INPUTS[run]).json
    assert fact in finding["quote"]
    synthesis = served.call("synthesise", state={"_reports": {run: finding}}).json
    assert synthesis == {"findings": {INPUTS[run]["source"]: finding["quote"]}}


def test_the_planner_leaves_out_the_source_with_nothing_to_say(served):
    tasks = served.call("plan-research", state=INPUTS["planner-run"]).json["_tasks"]
    assert [task["source"] for task in tasks] == ["costs", "engineering", "environment", "passengers"]


@pytest.mark.parametrize(
    ("handler", "state", "error"),
    [
        ("read-source", INPUTS["legal-check"], "the corpus has no source named legal"),
        ("read-source", {"source": "history", "question": "Batteries?"}, "history says nothing about the question"),
        ("plan-research", {"question": "Zebras?"}, "no source mentions any word of the question"),
    ],
)
def test_a_question_without_an_answer_fails_for_good(served, handler, state, error):
    reply = served.call(handler, state=state)
    assert (reply.status, reply.error) == (422, error)
