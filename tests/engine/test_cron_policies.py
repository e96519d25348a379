"""What a CronWorkflow does at a tick, with each turn starting from what was stored."""

import itertools
from datetime import datetime

import orjson
import pytest

from latchwork.api.names import CRONS, TEMPLATES, WORKFLOWS
from latchwork.engine import cron
from latchwork.engine.cluster_view import Inbox
from latchwork.engine.decision import Subject
from latchwork.engine.durability import Write
from latchwork.engine.effects import Create
from latchwork.model.checkpoint import cron_record
from latchwork.model.snapshot import parse_snapshot


class Schedule:
    def __init__(self, created="2027-01-01T00:00:30Z", **spec):
        self.spec = {"schedule": "0 * * * *", "workflow": {"spec": {"steps": [{"set": {}}]}}} | spec
        self.created, self.status, self.runs, self.manifests = created, {}, {}, {}
        self.versions = itertools.count(1)
        self.templates = set()

    def get(self, key):
        if key.kind == TEMPLATES:
            return self._seen(TEMPLATES, {}, key.name) if key.name in self.templates else None
        return self.runs.get(key.name)

    def labelled(self, topic):
        return [run.key for run in self.runs.values()]

    def _seen(self, kind, body, name):
        metadata = {"name": name, "namespace": "ns", "uid": name, "creationTimestamp": self.created, "generation": 1}
        return parse_snapshot(
            kind, body | {"metadata": body.get("metadata", {}) | metadata | {"resourceVersion": next(self.versions)}}
        )

    def end(self, name, phase):
        self.runs[name].phase = phase

    def at(self, time):
        """Runs to a standstill, and returns the names of the runs that it created."""
        before = set(self.runs)
        while True:
            snapshot = self._seen(CRONS, {"spec": self.spec, "status": self.status}, "c")
            record, now = cron_record.read_cron(snapshot, self.status), datetime.fromisoformat(time).timestamp()
            self.decision = decision = cron.decide(Subject.of(snapshot, self.spec), record, self, Inbox(), now)
            if decision.write is not Write.NONE:
                self.status = orjson.loads(orjson.dumps(cron_record.cron_status(decision.record, self.created)))
            for effect in decision.effects.values():
                if isinstance(effect, Create):
                    self.manifests[effect.key.name] = effect.manifest
                    self.runs[effect.key.name] = self._seen(WORKFLOWS, effect.manifest, effect.key.name)
                else:
                    self.runs[effect.key.name].cancel = True
            if not decision.effects:
                return sorted(set(self.runs) - before)


def test_each_tick_gets_one_run_even_after_that_run_is_gone():
    schedule = Schedule()
    assert schedule.at("2027-01-01T00:59:59Z") == []
    assert schedule.at("2027-01-01T01:00:00Z") == ["c-20270101-0100"]
    schedule.runs.clear()
    assert schedule.at("2027-01-01T01:00:01Z") == schedule.at("2027-01-01T00:30:00Z") == []
    assert schedule.status["lastRun"] == "c-20270101-0100"


@pytest.mark.parametrize(("deadline", "started"), [({}, ["c-20290601-1200"]), ({"startingDeadlineSeconds": 60}, [])])
def test_after_downtime_only_the_latest_tick_starts_and_only_within_its_deadline(deadline, started):
    assert Schedule(**deadline).at("2029-06-01T12:10:00Z") == started


def test_forbid_says_whom_it_waits_for_and_then_takes_the_latest_tick():
    schedule = Schedule(concurrencyPolicy="Forbid")
    [first] = schedule.at("2027-01-01T01:00:00Z")
    schedule.end(first, "WaitingForSignal")
    assert schedule.at("2027-01-01T03:00:00Z") == []
    assert f"{first} is unfinished (WaitingForSignal)" in schedule.status["message"]
    schedule.end(first, "Completed")
    assert schedule.at("2027-01-01T03:20:00Z") == ["c-20270101-0300"]


def test_replace_starts_the_latest_tick_once_the_earlier_run_is_final_however_late():
    schedule = Schedule(concurrencyPolicy="Replace", startingDeadlineSeconds=10)
    [first] = schedule.at("2027-01-01T01:00:00Z")
    assert schedule.at("2027-01-01T02:00:00Z") == []
    assert schedule.runs[first].cancel
    assert f"c-20270101-0200 starts once {first}" in schedule.status["message"]
    assert schedule.at("2027-01-01T03:00:00Z") == []
    schedule.end(first, "Cancelled")
    assert schedule.at("2027-01-01T03:20:00Z") == ["c-20270101-0300"]
    assert schedule.at("2027-01-01T04:20:00Z") == []
    assert not schedule.runs["c-20270101-0300"].cancel


def test_replace_does_not_wait_for_an_unreadable_run():
    schedule = Schedule(concurrencyPolicy="Replace")
    [first] = schedule.at("2027-01-01T01:00:00Z")
    schedule.runs[first].unreadable = "its status is damaged"
    assert schedule.at("2027-01-01T02:00:00Z") == ["c-20270101-0200"]


@pytest.mark.parametrize(
    ("edit", "next_tick"),
    [({"schedule": "0 3 * * *"}, "2027-01-02T03:00:00Z"), ({"timeZone": "America/New_York"}, "2027-01-02T06:00:00Z")],
)
def test_an_edit_applies_from_the_next_tick(edit, next_tick):
    schedule = Schedule(schedule="0 1 * * *")
    assert len(schedule.at("2027-01-01T01:00:00Z")) == 1
    schedule.spec |= edit
    assert schedule.at("2027-01-01T12:00:00Z") == schedule.at("2027-01-01T12:01:00Z") == []
    assert len(schedule.at(next_tick)) == 1


def test_correcting_an_invalid_schedule_starts_no_past_tick():
    schedule = Schedule(timeZone="Mars/Olympus")
    schedule.at("2027-01-01T00:01:00Z")
    schedule.spec["timeZone"] = "UTC"
    assert schedule.at("2027-01-01T12:30:00Z") == []


def test_an_edit_keeps_a_due_tick_that_both_versions_have():
    schedule = Schedule()
    schedule.at("2027-01-01T00:01:00Z")
    schedule.spec["schedule"] = "0,30 * * * *"
    assert schedule.at("2027-01-01T01:10:00Z") == ["c-20270101-0100"]


def test_a_schedule_without_its_template_is_not_ready_and_starts_nothing():
    schedule = Schedule(workflow={"spec": {"templateName": "export"}})
    assert schedule.at("2027-01-01T01:00:00Z") == schedule.at("2027-01-01T02:00:00Z") == []
    assert (schedule.status["reason"], schedule.status["conditions"][0]["status"]) == ("TemplateNotFound", "False")
    schedule.templates.add("export")
    assert schedule.at("2027-01-01T02:10:00Z") == ["c-20270101-0200"]
    assert schedule.status["conditions"][0]["status"] == "True"


@pytest.mark.parametrize("phase", ["Completed", "Failed"])
def test_ten_finished_runs_are_kept(phase):
    schedule = Schedule()
    for hour in range(1, 12):
        schedule.end(*schedule.at(f"2027-01-01T{hour:02}:00:00Z"), phase)
    schedule.at("2027-01-01T11:01:00Z")
    assert [key.name for key in schedule.decision.record.surplus] == ["c-20270101-0100"]


@pytest.mark.parametrize("hours", ["*", "*/1", "0-23", "1-5", ",".join(map(str, range(24)))])
@pytest.mark.parametrize(("name_format", "name"), [("%Y%m%d-%H%M", "c-20271031-0230"), ("%F.%H", "c-2027-10-31.02")])
def test_an_hourly_schedule_runs_in_both_passes_of_a_repeated_hour(hours, name_format, name):
    spec = {"schedule": f"30 {hours} * * *", "timeZone": "Europe/Oslo", "nameFormat": name_format}
    schedule = Schedule("2027-10-31T00:00:00Z", **spec)
    assert schedule.at("2027-10-31T00:30:00Z") + schedule.at("2027-10-31T01:30:00Z") == [name, f"{name}-2"]
    assert schedule.manifests[f"{name}-2"]["spec"]["input"] == {"_scheduled_at": "2027-10-31T02:30:00+01:00"}


def test_a_suspended_schedule_starts_nothing_and_sets_no_timer():
    schedule = Schedule(suspend=True)
    assert (schedule.at("2027-01-01T05:00:00Z"), schedule.decision.wake_at) == ([], None)


def test_a_name_that_exists_is_skipped():
    schedule = Schedule(nameFormat="%F")
    assert schedule.at("2027-01-01T01:00:00Z") == ["c-2027-01-01"]
    assert schedule.at("2027-01-01T02:00:00Z") == []
    assert schedule.status["reason"] == "TickSkipped"


@pytest.mark.parametrize(
    ("day", "scheduled_at"), [("2027-03-28", "2027-03-28T03:00:00+02:00"), ("2027-10-31", "2027-10-31T02:30:00+02:00")]
)
def test_a_nightly_run_starts_once_on_the_nights_that_the_clocks_change(day, scheduled_at):
    schedule = Schedule(f"{day}T00:00:00Z", schedule="30 2 * * *", timeZone="Europe/Oslo", nameFormat="%F")
    started = [
        name for hour in range(5) for minute in (0, 30) for name in schedule.at(f"{day}T0{hour}:{minute:02}:00Z")
    ]
    assert started == [f"c-{day}"]
    assert schedule.manifests[started[0]]["spec"]["input"] == {"_scheduled_at": scheduled_at}
    assert schedule.status["reason"] == "Scheduled"
