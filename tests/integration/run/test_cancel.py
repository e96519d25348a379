"""`cancel: true`."""

import pykube
import pytest

from support.worker import Reply


def test_it_hangs_up_and_starts_nothing_more(ns, worker):
    ns.run("run", {"set": {"a": 1}}, {"handler": "slow"}, {"handler": "later"})
    call = worker.open_call("slow")
    ns.cancel("run")
    assert ns.until("run", phase="Cancelled")["state"] == {"a": 1}
    call.wait_for_hang_up()
    assert worker.calls("later") == []


def test_it_stops_every_branch(ns, worker):
    ns.run("run", {"forEach": {"itemsFrom": "items", "handler": "h"}}, input={"items": [1, 2, 3]})
    calls = worker.wait_for_calls("h", 3)
    ns.cancel("run")
    ns.until("run", phase="Cancelled")
    for call in calls:
        call.wait_for_hang_up()


def test_it_does_not_sit_out_a_backoff(ns, worker):
    worker.on("h", Reply(500, {"error": "broken"}))
    ns.run("run", {"handler": "h"}, retry={"backoff": "5m"})
    ns.saying("run", "broken")
    ns.cancel("run")
    ns.until("run", phase="Cancelled")
    assert len(worker.calls()) == 1


def test_a_cancelled_waiter_is_not_woken_and_leaves_its_dependency_running(ns, worker):
    ns.hold("dep")
    ns.run("run", {"waitForWorkflow": {"name": "dep"}}, {"handler": "later"})
    ns.parked("run", "dep")
    ns.cancel("run")
    ns.finish("dep")
    assert not ns.until("run", phase="Cancelled").get("waitingFor")
    assert worker.calls("later") == []


def test_a_run_created_cancelled_never_starts(ns, worker):
    ns.run("run", {"handler": "h"}, cancel=True)
    ns.run("templated", templateName="absent", cancel=True)
    ns.until("run", phase="Cancelled")
    ns.until("templated", phase="Cancelled")
    assert worker.calls() == []


def test_it_does_nothing_to_a_finished_run(ns):
    ns.run("run", {"set": {"a": 1}})
    finished_at = ns.until("run", phase="Completed")["finishedAt"]
    ns.cancel("run")
    assert ns.until("run", phase="Completed", finishedAt=finished_at)["state"] == {"a": 1}
    ns.run("waiter", {"waitForWorkflow": {"name": "run"}})
    assert ns.completed("waiter") == {"a": 1}


@pytest.mark.parametrize("undone", [False, None])
def test_it_cannot_be_undone(ns, undone):
    ns.run("run", {"handler": "h"}, cancel=True)
    with pytest.raises(pykube.exceptions.HTTPError, match="cancel"):
        ns.patch("run", {"spec": {"cancel": undone}})
