"""The name is the idempotency key: a definition cannot be edited, and applying it again does nothing."""

import pytest

from support.namespace import Group, manifest

SPEC = {"worker": "w", "input": {"nested": {"a": 1}}, "steps": [{"set": {"a": 1}}, {"set": {"b": 2}}]}
EDITS = {
    "input": SPEC | {"input": {"nested": {"a": 2}}},
    "input-removed": {key: value for key, value in SPEC.items() if key != "input"},
    "step": SPEC | {"steps": [{"set": {"a": 9}}, {"set": {"b": 2}}]},
    "step-order": SPEC | {"steps": SPEC["steps"][::-1]},
    "worker": SPEC | {"worker": "other"},
    "retry-added": SPEC | {"retry": {"attempts": 9}},
}


@pytest.mark.parametrize("edited", EDITS.values(), ids=EDITS)
def test_an_edit_is_refused_with_what_to_do(ns, edited):
    ns.apply(manifest("run", SPEC))
    said = ns.refusal(manifest("run", edited)).lower()
    assert "name" in said or "delete" in said
    assert ns.get("run")["metadata"]["generation"] == 1


def test_a_groups_items_cannot_be_edited(ns):
    ns.apply(manifest("group", SPEC | {"items": [1]}, Group))
    ns.refusal(manifest("group", SPEC | {"items": [1, 2]}, Group))
    assert ns.get("group", Group)["spec"]["items"] == [1]


def test_applying_again_does_nothing(ns, worker):
    worker.on("work", {"done": True})
    document = manifest("run", {"input": {"a": 1}, "steps": [{"handler": "work"}]})
    ns.apply(document)
    ns.completed("run")
    before = ns.get("run")
    assert "unchanged" in ns.apply(document)
    assert ns.get("run") == before
    assert len(worker.calls()) == 1


def test_a_label_edit_neither_loses_nor_repeats_work_in_flight(ns, worker):
    ns.hold("run")
    call = worker.open_call()
    ns.patch("run", {"metadata": {"labels": {"team": "a"}}})
    call.answer({"a": 1})
    ns.patch("run", {"metadata": {"labels": {"team": "b"}}})
    assert ns.completed("run") == {"a": 1}
    assert len(worker.calls()) == 1


def test_a_deleted_name_runs_afresh(ns, worker):
    ns.hold("run")
    first = worker.open_call()
    ns.delete("run")
    ns.hold("run")
    first.wait_for_hang_up()
    assert ns.finish("run", {"round": 2}) == {"round": 2}
    assert len({call.body["idempotencyKey"] for call in worker.calls()}) == 2
