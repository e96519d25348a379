from datetime import UTC, datetime

import pytest

from support.namespace import Cron, manifest
from support.waiting import eventually

RUN = {"metadata": {"labels": {"team": "a"}}, "spec": {"steps": [{"set": {"v": 1}}]}}


@pytest.fixture
def overdue(ns, operator_down):
    """Makes a yearly schedule that missed this year's tick, and returns the name of that tick's run."""

    def make(**spec):
        with operator_down():
            ns.create("c", {"schedule": "@yearly", "nameFormat": "%Y", "workflow": RUN} | spec, Cron)
            status = '{"status": {"lastScheduleTime": "2020-01-01T00:00:00Z"}}'
            ns.kubectl("patch", "lwc", "c", "--subresource=status", "--type=merge", "-p", status)

    yield make
    ns.kubectl("delete", "lwc", "--all")


THIS_YEAR = f"c-{datetime.now(UTC).year}"


def test_a_missed_tick_runs_once_and_history_waits_for_a_dependant(ns, overdue, operator_down):
    ns.run("w", {"waitForSignal": {"name": "go"}}, {"waitForWorkflow": {"name": THIS_YEAR}})
    overdue(successfulJobsHistoryLimit=0)
    assert ns.completed(THIS_YEAR) == {"v": 1, "_scheduled_at": f"{THIS_YEAR[2:]}-01-01T00:00:00+00:00"}
    assert ns.get(THIS_YEAR)["metadata"]["labels"] == {"team": "a", "latchwork.dev/cron": "c"}
    ns.until("c", kind=Cron, lastRun=THIS_YEAR)
    ns.apply(manifest("s", {"workflowName": "w", "name": "go"}) | {"kind": "WorkflowSignal"})
    assert ns.completed("w")["v"] == 1
    eventually(lambda: ns.names() == ["w"], "the run to leave the history")
    with operator_down():
        ns.patch("c", {"spec": {"failedJobsHistoryLimit": 2}}, Cron)
    ns.until("c", kind=Cron, observedGeneration=2)
    assert ns.names() == ["w"]


def test_a_name_that_exists_is_skipped_with_a_warning(ns, overdue):
    ns.run(THIS_YEAR, {"set": {"mine": True}})
    overdue()
    eventually(lambda: "a run of that name exists" in ns.kubectl("get", "events"), "a warning")
    assert ns.completed(THIS_YEAR) == {"mine": True}


def test_a_schedule_is_ready_and_runs_once_its_template_exists(ns, overdue):
    overdue(workflow={"spec": {"templateName": "export"}})
    ready = ns.until("c", kind=Cron, reason="TemplateNotFound")["conditions"][0]
    assert (ready["type"], ready["status"], ns.names()) == ("Ready", "False", [])
    ns.apply(manifest("export", RUN["spec"]) | {"kind": "WorkflowTemplate"})
    assert ns.completed(THIS_YEAR)["v"] == 1
    ns.kubectl("wait", "lwc/c", "--for=condition=Ready")


def test_an_unknown_time_zone_is_reported(ns):
    ns.create("c", {"schedule": "@daily", "timeZone": "Mars/Olympus", "workflow": RUN}, Cron)
    assert "Mars/Olympus" in ns.until("c", kind=Cron, reason="InvalidSchedule")["message"]


@pytest.mark.parametrize(
    ("name", "spec", "cause"),
    [
        ("c", {"nameFormat": "%H:%M"}, "nameFormat"),
        ("c", {"nameFormat": "%b"}, "nameFormat"),
        ("c", {"nameFormat": "%Y-"}, "nameFormat"),
        ("c" * 44, {"nameFormat": "%F-%H-%M-%S"}, "longer than 63"),
        ("c" * 45, {}, "44"),
        ("c", {"schedule": "daily"}, "schedule"),
    ],
)
def test_apply_refuses(ns, name, spec, cause):
    assert cause in ns.refusal(manifest(name, {"schedule": "@daily", "workflow": RUN} | spec, Cron))
