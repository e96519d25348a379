"""Graphs, blocks and inputs, written from Python values."""

import pytest
import yaml

from latchwork import DefinitionError, Input, Worker, block, job, join, workflow
from latchwork.testing import Sandbox

BASE, WORKER = workflow("w"), Worker()


@WORKER.handler
def build(state):
    return {"built": True}


def spec(builder, input=None):
    return builder.manifests(input)[-1]["spec"]


def test_branches_share_the_steps_before_their_fork():
    built = BASE.then(build)
    joined = join(built.then("test"), built.then("scan").then("sign"), BASE.then("legal")).then("ship")
    assert spec(joined)["steps"] == yaml.safe_load("""
        - {handler: build}
        - {handler: test}
        - {handler: scan, needs: [build]}
        - {handler: sign}
        - {handler: legal, needs: []}
        - {handler: ship, needs: [test, sign, legal]}
    """)


def test_steps_that_look_alike_are_told_apart_in_both_lists():
    def diamond(start):
        return join(start.set({"a": 1}), start.set({"b": 2})).compute({"sum": "state.a + state.b"})

    builder = diamond(BASE).finally_(diamond(block("clean-up"))).finally_(build)
    assert spec(builder)["steps"][2]["needs"] == ["set-1", "set-2"]
    assert spec(builder)["finally"][2]["needs"] == ["set-3", "set-4"]
    with Sandbox(WORKER) as box:
        assert box.result(box.dispatch(builder))["sum"] == 3


def test_a_later_finally_follows_all_of_an_earlier_one():
    cleanup = join(block("c").then("a"), block("c").then("b"))
    assert spec(BASE.then(build).finally_(cleanup).finally_("c"))["finally"][2]["needs"] == ["a", "b"]


def test_needs_and_back_to_take_handlers_and_jobs():
    test, scan = job("go", ["test"]), job("go", ["vet"])
    builder = BASE.then(build).then(test).then(scan, needs=[build]).then("ship", needs=[test, scan])
    assert [step.get("needs") for step in spec(builder)["steps"]] == [None, None, ["build"], ["job-1", "job-2"]]
    assert spec(BASE.then(test).then(scan).repeat(test, "true"))["steps"][2]["repeat"]["backTo"] == "job-1"


def test_a_block_is_declared_once_with_the_blocks_and_children_that_it_uses():
    double = block("double").run_workflow(workflow("child").compute({"n": "state.n * 2"}))
    twice = block("twice").run_block(double).run_block(double)
    builder = workflow("w", inputs={"ns": Input(list, default=[1, 2])}).for_each("ns", twice, input={"n": "item"})
    assert [each["name"] for each in spec(builder)["blocks"]] == ["double", "twice"]
    with Sandbox() as box:
        assert [each["output"]["n"] for each in box.result(box.dispatch(builder))["results"]["results"]] == [4, 8]


def test_inputs_take_python_types():
    inputs = {"dry_run": Input(bool, default=False), "env": Input(enum=["a"], description="Where."), "n": int}
    assert spec(workflow("w", inputs=inputs).then(build), {"env": "a", "n": 1})["inputs"] == {
        "dry_run": {"type": "boolean", "default": False},
        "env": {"enum": ["a"], "description": "Where."},
        "n": {"type": "integer"},
    }


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: BASE.then(build).then("a", needs=["biuld"]), "step 2: biuld is no earlier step, did you mean build"),
        (lambda: BASE.then("a", needs=[build]), "build is no earlier step"),
        (lambda: BASE.then(build).then("a", needs=build), "takes a list"),
        (lambda: BASE.then(build).then(build).then("a", needs=[build]), "2 earlier steps are build"),
        (lambda: join(BASE.then("a"), workflow("w", ttl=1).then("b")), "begin both from one"),
        (lambda: join([BASE.then("a")]), "not a list"),
        (lambda: block("No"), "block No: name"),
        (lambda: BASE.run_block("deploy"), "a block is a builder"),
        (lambda: BASE.run_block(workflow("b", deadline=1).then("a")), "steps and nothing else"),
        (lambda: BASE.run_block(block("b").then("a")).run_block(block("b").then("c")), "two different blocks"),
        (lambda: BASE.for_each("xs", job("go", result_key="r")), "give result_key to for_each"),
        (lambda: workflow("w", inputs={"a": set}), "inputs.a"),
        (lambda: workflow("w", inputs={"a": int}).then("a").manifests(), "the input a is required"),
        (lambda: workflow("w", inputs={"a": int}).then("a").manifests({"a": "1"}), "must be of type integer"),
    ],
)
def test_a_mistake_says_what_to_do(mistake, words):
    with pytest.raises(DefinitionError, match=words):
        mistake()
