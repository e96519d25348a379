"""examples/nightly"""

import re

import pytest

from latchwork.local.examples import examples_folder
from support.namespace import Namespace
from support.waiting import eventually

FOLDER = examples_folder() / "nightly"
TEAMS = ("sales", "refunds", "fuel")


@pytest.fixture
def spaces(cluster, api):
    made = {name: Namespace(cluster, api, name, None) for name in (*TEAMS, "reports")}
    apply(cluster, "templates")
    yield made
    for space in made.values():
        space.clear()


def apply(cluster, name):
    done = cluster.kubectl("apply", "-f", str(FOLDER / f"{name}.yaml"))
    assert done.returncode == 0, done.stderr


def test_a_backfill_serves_its_own_day_and_no_other(cluster, spaces):
    reports = spaces["reports"]
    reports.create("next-day", {"templateName": "report", "input": {"_scheduled_at": "2026-03-02T04:00:00+01:00"}})
    apply(cluster, "backfill")
    assert reports.completed("report-2026-03-01")["margin"] == 650
    reports.parked("next-day", *(f"{team}/nightly-2026-03-02" for team in TEAMS))


def test_the_schedules_name_their_runs_by_the_day(cluster, spaces):
    apply(cluster, "schedules")
    try:
        for team in TEAMS:
            columns = ("get", "lwc", "nightly", "-o", "jsonpath={.status.nextRun}")
            name = eventually(lambda: spaces[team].kubectl(*columns), "the next run's name")  # noqa: B023
            assert re.fullmatch(r"nightly-\d{4}-\d\d-\d\d", name)
    finally:
        cluster.kubectl("delete", "-f", str(FOLDER / "schedules.yaml"))
