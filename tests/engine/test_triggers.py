"""A WorkflowTrigger makes one run for each ending that it follows."""

import json

import pytest

from latchwork.api.errors import LatchworkError
from latchwork.engine.triggers import BATCH
from latchwork.model.keys import Key
from support.namespace import Cron, Group, Trigger, manifest
from support.scripted_sandbox import act, child, join, start

TEAM = {"team": "pay"}
ANY_END = ["Completed", "Failed", "Cancelled"]


def trigger(box, name="t", after=None, run=None, labels=None, **spec):
    workflow = {"metadata": {"labels": labels or {}}, "spec": run or {"steps": [act("page")]}}
    after = after or {"selector": {"matchLabels": TEAM}}
    box.apply(manifest(name, {"after": after, "workflow": workflow, **spec}, Trigger))


def run(box, name, *steps, labels=TEAM, **spec):
    box.apply(manifest(name, {"steps": list(steps or [{"set": {}}]), **spec}, labels=labels))


def causes(box):
    return [call["state"]["_trigger"]["name"] for call in box.requests("page")]


def stored(box, name, kind="workflowtriggers"):
    box.advance("5s")
    return box._store.get(Key(kind, "default", name))


def test_the_new_run_knows_its_cause_and_outlives_the_trigger(box):
    page = {"steps": [act("page")], "input": {"to": "ops"}}
    trigger(box, after={"selector": {}, "phases": ["Failed"]}, run=page, labels={"a": "b"}, resultKey="upstream")
    run(box, "broken", {"fail": "no rows"}, input={"day": 3, "_secret": 1})
    name, ended = stored(box, "t")["status"]["lastRun"], box.status("broken")
    cause = {"name": "broken", "phase": "Failed", "reason": "StepFailed", "message": ended.message}
    assert box.state(name) == {"to": "ops", "upstream": {"day": 3}, "_trigger": cause}
    box._store.delete(Key("workflowtriggers", "default", "t"))
    assert stored(box, name, "workflows")["metadata"]["labels"] == {"a": "b", "latchwork.dev/trigger": "t"}


def test_only_runs_that_match_in_every_way_fire(box):
    box.template("export", {"set": {}})
    box.template("other", {"set": {}})
    trigger(box, after={"selector": {"matchLabels": TEAM}, "templateName": "export"})
    for name, template, metadata in (
        ("match", "export", {"labels": TEAM}),
        ("unlabelled", "export", {}),
        ("other", "other", {"labels": TEAM}),
        ("elsewhere", "export", {"labels": TEAM, "namespace": "elsewhere"}),
    ):
        box.apply(manifest(name, {"templateName": template}, **metadata))
    box.apply(manifest("cancelled", {"templateName": "export", "cancel": True}, labels=TEAM))
    assert causes(box) == ["match"]
    assert "annotations" not in stored(box, "other", "workflows")["metadata"]


def test_an_after_that_names_nothing_is_refused(box):
    with pytest.raises(LatchworkError, match="give selector, templateName or both"):
        trigger(box, after={"phases": ["Failed"]})


def test_an_ending_of_the_same_second_fires_only_if_it_came_after_the_trigger(box):
    run(box, "before")
    run(box, "under-way", {"delay": "1m"})
    trigger(box)
    run(box, "after")
    box.advance("1m")
    assert causes(box) == ["after", "under-way"]


def test_a_label_that_is_added_after_the_end_fires_nothing(box):
    trigger(box)
    run(box, "w", labels={})
    run(box, "w")
    assert causes(box) == []


def test_a_mark_that_is_removed_is_put_back_and_fires_nothing(box):
    trigger(box, run={"steps": [act("page")], "ttlSecondsAfterFinished": 0})
    run(box, "w")
    marks = stored(box, "w", "workflows")["metadata"]["annotations"]
    box._store.patch(Key("workflows", "default", "w"), None, {"metadata": {"annotations": None}})
    assert stored(box, "w", "workflows")["metadata"]["annotations"] == marks
    assert (causes(box), box.names()) == (["w"], ["w"])


def test_each_end_of_a_retried_run_fires(box):
    trigger(box, after={"selector": {"matchLabels": TEAM}, "phases": ANY_END})
    box.broken.add("work")
    run(box, "w", act("work"))
    box.retry("w")
    box.broken.clear()
    box.retry("w")
    assert [call["state"]["_trigger"]["phase"] for call in box.requests("page")] == ["Failed", "Failed", "Completed"]


def test_suspend_skips_for_good(box):
    trigger(box, suspend=True)
    run(box, "skipped", ttlSecondsAfterFinished=1)
    run(box, "kept")
    box.advance("2s")
    assert box.names() == ["kept"]
    trigger(box)
    run(box, "later")
    assert causes(box) == ["later"]


def test_an_edit_does_not_reach_back(box):
    trigger(box, when="state.env == 'production'")
    run(box, "staging", input={"env": "staging"})
    run(box, "foreign", labels={"team": "ads"})
    box.advance("1s")
    trigger(box, after={"selector": {"matchExpressions": [{"key": "team", "operator": "Exists"}]}})
    run(box, "later", labels={"team": "ads"})
    assert causes(box) == ["later"]


@pytest.mark.parametrize(
    ("state", "cause"), [({}, "state.go, which does not exist"), ({"go": "yes"}, "must be true or false")]
)
def test_a_when_that_fails_skips_that_ending_alone(box, state, cause):
    trigger(box, when="state.go")
    run(box, "bad", input=state, ttlSecondsAfterFinished=0)
    run(box, "no", input={"go": False})
    run(box, "yes", input={"go": True})
    skipped = stored(box, "t")["status"]["lastSkipped"]
    assert (skipped["run"], skipped["reason"], cause in skipped["message"]) == ("bad", "ExpressionError", True)
    assert causes(box) == ["yes"]
    assert "bad" not in box.names()


def test_when_sees_the_name_of_the_ended_run_and_no_private_key(box):
    trigger(box, when="run.name.startsWith('export') && !has(state._secret)")
    run(box, "import")
    run(box, "export", input={"_secret": 1})
    assert causes(box) == ["export"]


def test_a_when_that_cannot_compile_shows_before_any_run_ends(box):
    trigger(box, when="item > 1")
    status = stored(box, "t")["status"]
    assert (status["reason"], status["conditions"][0]["status"]) == ("InvalidDefinition", "False")


def test_a_run_whose_template_is_missing_waits_for_it(box):
    trigger(box, run={"templateName": "pager"})
    run(box, "w")
    assert stored(box, "t")["status"]["reason"] == "TemplateNotFound"
    box.template("pager", act("page"))
    assert (causes(box), stored(box, "t")["status"]["reason"]) == (["w"], "Watching")


def test_ttls_and_history_limits_of_zero_lose_and_repeat_nothing(box):
    trigger(box, run={"steps": [act("page")], "ttlSecondsAfterFinished": 0})
    run(box, "w", ttlSecondsAfterFinished=0)
    workflow = {"metadata": {"labels": TEAM}, "spec": {"steps": [{"set": {}}]}}
    box.apply(manifest("c", {"schedule": "@hourly", "successfulJobsHistoryLimit": 0, "workflow": workflow}, Cron))
    box.advance("121m")
    assert (causes(box), box.names()) == (["w", "c-20300101-0100", "c-20300101-0200"], [])


def test_large_states_reach_their_runs_and_leave_no_chunk(box):
    trigger(box, run={"steps": [act("page")], "ttlSecondsAfterFinished": 0}, resultKey="up", when="size(state.big) > 0")
    states = {f"w{number}": {"big": str(number) * 400_000} for number in range(3)}
    for name, state in states.items():
        run(box, name, {"delay": "1s"}, input=state, ttlSecondsAfterFinished=0)
    box.advance("1m")
    assert {call["state"]["_trigger"]["name"]: call["state"]["up"] for call in box.requests("page")} == states
    assert [key.kind for key in box._store.objects] == ["workflowtriggers"]


@pytest.mark.parametrize(
    "again",
    [
        {"templateName": "link"},
        {"steps": [child("link")]},
        {"input": {"items": [1]}, "steps": [start("link"), join()]},
    ],
    ids=["itself", "child", "member"],
)
def test_a_chain_stops_at_sixteen(box, again):
    box.template("link", act("link"))
    trigger(box, after={"templateName": "link"}, run=again)
    box.apply(manifest("first", {"templateName": "link"}))
    assert stored(box, "t")["status"]["lastSkipped"]["reason"] == "ChainTooLong"
    assert len(box.done) == 1 + 16


def test_triggers_of_one_run_are_independent(box):
    for name in ("a", "b"):
        trigger(box, name)
    run(box, "w", ttlSecondsAfterFinished=0)
    assert causes(box) == ["w", "w"]


def test_an_idle_trigger_writes_nothing(box):
    trigger(box)
    run(box, "w")
    before = stored(box, "t")
    run(box, "foreign", labels={})
    box.advance("30d")
    assert stored(box, "t") == before


def test_many_endings_at_once_share_writes_and_keep_the_status_small(box):
    count, sizes = 10 * BATCH, []
    box.template("member", {"delay": "1s"})
    trigger(box, after={"templateName": "member"})
    box._store.watchers.append(
        lambda _, key, body: key.name == "t" and sizes.append(len(json.dumps(json.loads(body)["status"])))
    )
    box.apply(manifest("g", {"templateName": "member", "items": [0] * count, "ttlSecondsAfterFinished": 0}, Group))
    box.advance("1m")
    assert len(causes(box)) == len(set(causes(box))) == len(box.names()) == count
    assert len(sizes) < count / 2
    assert max(sizes) < 8000
