"""`latchwork backfill`"""

import json
from datetime import UTC, datetime

import pytest

from support.cli import Shell
from support.commands import only_line
from support.namespace import Cron
from support.waiting import eventually

WEEKEND = ("--from", "2024-03-30", "--to", "2024-04-01")
NAMES = ["c-2024-03-30", "c-2024-03-31", "c-2024-04-01"]


@pytest.fixture
def shell(ns, tmp_path):
    yield Shell(ns, tmp_path)
    ns.kubectl("delete", "lwc", "--all")


def schedule(ns, step, **spec):
    workflow = {"metadata": {"labels": {"team": "a"}}, "spec": {"input": {"x": 1}, "steps": [step]}}
    daily = {"schedule": "0 1 * * *", "timeZone": "Europe/Oslo", "nameFormat": "%F", "suspend": True}
    ns.create("c", daily | {"workflow": workflow} | spec, Cron)


def test_it_makes_the_missing_runs_and_history_limits_leave_them(ns, shell):
    schedule(ns, {"set": {}}, successfulJobsHistoryLimit=0)
    ns.run(NAMES[1], {"set": {"mine": True}})
    planned = json.loads(shell("backfill", "c", *WEEKEND, "--dry-run", "-o", "json"))
    assert [(row["name"], row["created"]) for row in planned] == list(zip(NAMES, (True, False, True), strict=True))
    assert ns.names() == [NAMES[1]]

    assert shell("backfill", "c", *WEEKEND) == f"{NAMES[0]} created\n{NAMES[1]} exists\n{NAMES[2]} created\n"
    assert [ns.completed(name) for name in NAMES] == [
        {"x": 1, "_scheduled_at": "2024-03-30T01:00:00+01:00"},
        {"mine": True},
        {"x": 1, "_scheduled_at": "2024-04-01T01:00:00+02:00"},
    ]
    ns.patch("c", {"spec": {"failedJobsHistoryLimit": 0}}, Cron)
    ns.until("c", kind=Cron, observedGeneration=2)
    assert ns.names(selector={"team": "a", "latchwork.dev/cron": "c"}) == [NAMES[0], NAMES[2]]


def test_times_are_inclusive_and_the_future_is_left_to_the_schedule(ns, shell):
    schedule(ns, {"set": {}}, schedule="@yearly", timeZone="UTC", nameFormat="%Y")
    listed = shell("backfill", "c", "--from", "2024-01-01T01:00+01:00", "--to", "2999-01-01", "--dry-run")
    assert listed.splitlines() == [f"c-{year} would be created" for year in range(2024, datetime.now(UTC).year + 1)]


@pytest.mark.parametrize(("spec", "flags"), [({}, ["--parallelism", "1"]), ({"concurrencyPolicy": "Forbid"}, [])])
def test_parallelism_counts_the_runs_of_an_interrupted_backfill(ns, shell, spec, flags):
    schedule(ns, {"handler": "hold"}, **spec)
    ns.hold(NAMES[0])
    with shell.started("backfill", "c", *WEEKEND, *flags) as (process, errors):
        assert process.stdout.readline() == f"{NAMES[0]} exists\n", errors()
        ns.worker.open_call(run=NAMES[0])
        assert ns.names() == NAMES[:1]
        ns.fail(NAMES[0])
        ns.worker.open_call(run=NAMES[1])
        assert ns.names() == NAMES[:2]
        ns.delete(NAMES[1])
        eventually(lambda: NAMES[2] in ns.names(), "the last run")
        assert process.wait() == 0


def test_bad_ranges_are_refused_before_anything_is_made(ns, shell):
    schedule(ns, {"set": {}}, schedule="* * * * *", nameFormat="%F-%H%M")
    for first, last, cause in (
        ("yesterday", "2024-01-01", "--from takes a date like"),
        ("2024-01-02", "2024-01-01", "is later than --to"),
        ("2024-01-01", "2024-12-31", "more than 10,000 ticks"),
        ("2999-01-01", "2999-01-02", "no past tick"),
    ):
        assert cause in only_line(shell.attempt("backfill", "c", "--from", first, "--to", last))
    assert ns.names() == []
