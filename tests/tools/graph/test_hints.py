"""What follows "does not exist"."""

import pytest

from latchwork.tools.graph.hints import history_hint, spelling_hint
from support.namespace import Cron, manifest
from support.waiting import eventually

RUN = {"spec": {"steps": [{"set": {}}]}}
REMOVED = ": the history limit of the schedule export removed it (successfulJobsHistoryLimit is {})"


def schedule(**spec):
    found = manifest("export", {"schedule": "0 1 * * *", "workflow": RUN, "successfulJobsHistoryLimit": 2} | spec, Cron)
    found["metadata"] |= {"namespace": "a", "uid": "1", "resourceVersion": "1"}
    found["metadata"]["creationTimestamp"] = "2027-03-01T00:00:00Z"
    return found | {"status": {"lastScheduleTime": "2027-03-05T01:00:00Z"}}


KEPT = {"export-20270304-0100": "Completed", "export-20270305-0100": "Completed"}


def test_a_tick_beyond_the_limit_was_removed():
    assert history_hint("export-20270302-0100", KEPT, [schedule()]) == REMOVED.format(2)


def test_a_tick_within_the_limit_is_not_blamed_on_it():
    assert "skipped that tick" in history_hint("export-20270302-0100", KEPT, [schedule(successfulJobsHistoryLimit=9)])


@pytest.mark.parametrize("name", ["export-20270306-0100", "export-20270228-0100", "export-20270302-0200", "export-a"])
def test_a_name_that_the_schedule_never_had_gets_no_history(name):
    assert history_hint(name, KEPT, [schedule()]) == ""


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("export-20270302-0100", ""),
        ("audit-20270304-0100", ""),
        ("exprot-20270304-0100", ", did you mean export-20270304-0100?"),
    ],
)
def test_only_a_misspelling_gets_a_suggestion(name, hint):
    assert spelling_hint(name, [*KEPT, "report-20270301-0100"]) == hint


def test_why_says_that_a_history_limit_removed_the_run(ns, why, operator_down):
    spec = {"schedule": "@yearly", "nameFormat": "%Y", "workflow": RUN, "successfulJobsHistoryLimit": 0}
    with operator_down():
        ns.create("export", spec, Cron)
        status = '{"status": {"lastScheduleTime": "2020-01-01T00:00:00Z"}}'
        ns.kubectl("patch", "lwc", "export", "--subresource=status", "--type=merge", "-p", status)
    name = eventually(lambda: ns.get("export", Cron)["status"].get("lastRun"), "the missed tick")
    eventually(lambda: not ns.names(), "the run to leave the history")
    ns.run("rollup", {"waitForWorkflow": {"name": name}})
    ns.parked("rollup", name)
    assert why("rollup") == f"rollup waits for {name}, which does not exist{REMOVED.format(0)}"
    ns.kubectl("delete", "lwc", "export")
