"""What one step leaves behind does not mislead a later one, or outgrow a status."""

import json

import orjson

from support.namespace import manifest
from support.scripted_sandbox import act, join, start
from support.table import Table


def test_a_loop_that_is_left_through_when_starts_afresh(box):
    inner = {"when": "state.i < 3", "repeat": {"backTo": "inner", "until": "false", "maxIterations": 2}}
    outer = {"repeat": {"backTo": "outer", "until": "state.o == 3"}}
    counts = {"name": "outer", "compute": {"o": "state.o + 1", "i": "0"}}
    box.run("w", counts, {"name": "inner", "compute": {"i": "state.i + 1"}}, inner, outer, input={"o": 0})
    assert box.result("w") == {"o": 3, "i": 3}


def test_a_selector_takes_nothing_from_the_namespace_of_an_earlier_wait(box):
    spec = {"steps": [{"waitForSignal": {"name": "go"}}], "visibleTo": ["default"]}
    box.apply([manifest(name, spec, namespace="other", labels={"job": "x"}) for name in "ab"])
    selector = {"selector": {"matchLabels": {"job": "x"}}, "size": 1, "since": "1h", "resultKey": "found"}
    earlier = {"names": ["other/a", "other/b"], "mode": "Any"}
    box.run("w", {"waitForWorkflows": earlier}, {"waitForWorkflows": selector})
    box.signal("other/a", "go")
    box.signal("other/b", "go")
    box.apply(manifest("local", {"steps": [{"set": {"x": 1}}]}, labels={"job": "x"}))
    assert box.result("w")["found"] == {"local": {"x": 1}}


def test_a_retried_selector_keeps_its_window_and_its_members(box):
    def export(name):
        box.apply(manifest(name, {"steps": [act(name)]}, labels={"job": "x"}))

    box.broken = {"second"}
    export("first")
    export("second")
    selector = {"selector": {"matchLabels": {"job": "x"}}, "size": 2, "since": "1m", "resultKey": "found"}
    box.run("w", {"waitForWorkflows": selector})
    assert box.ended("w").reason == "DependencyFailed"
    box.advance("1h")
    box.broken = set()
    export("newer")
    box.retry("second")
    box.retry("w")
    assert list(box.result("w")["found"]) == ["first", "second"]


def test_members_share_a_large_input_and_show_the_small_keys(box):
    box.template("leaf", act("work"))
    box.run("w", start("leaf"), join(keys=[]), input={"items": [1, 2], "text": "x" * 20_000, "small": 1})
    box.result("w")
    assert [len(call["state"]["text"]) for call in box.calls] == [20_000] * 2
    first, second = (box._body(member.name) for member in box.others())
    assert first["status"]["stateRef"] == second["status"]["stateRef"]
    assert first["status"]["state"] == {"item": 1, "small": 1}
    assert len(orjson.dumps(first)) < 4000


def test_the_errors_of_a_wide_fan_out_stay_out_of_the_status():
    step = {"forEach": {"itemsFrom": "items", "handler": "h", "parallelism": 50}}
    table = Table({"steps": [step], "input": {"items": list(range(50))}})
    for index in range(50):
        table.answer(index=index, error=f"unlucky {index}", for_good=False)
    # The logs have every error, but the store pages those out.
    assert str(json.loads(table.status["checkpoint"]) | {"logs": {}}).count("unlucky") == 1
