"""docs/long-handlers.md, with a real operator."""

import pytest

from latchwork.cli.views.run import ProgressView
from support.namespace import Queue
from support.waiting import eventually
from support.worker import HOLD, Reply
from worker.serving import notes, two_pods


@pytest.fixture
def pods(cluster, worker_server, tmp_path):
    with two_pods(tmp_path, "--grace", "0") as (service, pods):
        cluster.start_operator(service.url)
        yield service, pods
    cluster.start_operator(worker_server.url_pattern)


def test_calls_on_two_pods_outlive_the_operator_and_saves_outlive_a_pod(ns, pods, operator_down, tmp_path):
    (service, (leaving, staying)), once = pods, {"handler": "hold", "retry": {"attempts": 1}}
    ns.create("slow", {"rate": {"count": 1, "per": "1h"}}, Queue)
    ns.run("quick", once | {"args": {"until": "early"}})
    ns.run("cancelled", once)
    ns.run("paced", once | {"queue": {"name": "slow"}})
    ns.run("rolled", {"forEach": once | {"itemsFrom": "xs", "args": {"until": "late"}}}, input={"xs": [0, 1, 2, 3]})
    eventually(lambda: len(notes(tmp_path, "started")) == 7, "the first calls")
    # More items than there are places left.
    ns.run("wide", {"forEach": once | {"itemsFrom": "xs", "parallelism": 20}}, input={"xs": list(range(20))})
    eventually(lambda: len(notes(tmp_path, "started")) == 12, "both pods to be full")
    ns.saying("rolled", "holding (1/2)")
    ns.saying("paced", "holding (1/2)")

    with operator_down():
        ns.cancel("cancelled")
        (tmp_path / "early").touch()
        eventually(lambda: notes(tmp_path, "finished"), "a call to finish with no operator")

    assert ns.until("quick", phase="Completed")["spent"] == {"usd": "1"}
    eventually(lambda: notes(tmp_path, "Cancelled"), "the cancelled run's handler to stop")
    service.cut()
    (tmp_path / "release").touch()
    assert ns.until("wide", phase="Completed")["spent"] == {"usd": "20"}
    ns.completed("paced")
    started = [(run, index) for run, index, _ in notes(tmp_path, "started")]
    assert len(started) == len(set(started)) == 27

    if leaving.process.pid not in [pid for run, _, pid in notes(tmp_path, "started") if run == "rolled"]:
        leaving, staying = staying, leaving
    service.ports = [staying.port]
    leaving.process.terminate()
    assert leaving.process.wait(30) == 0
    (tmp_path / "late").touch()
    status, moved = ns.until("rolled", phase="Completed"), len(notes(tmp_path, "WorkerStopping"))
    saved = [each["output"]["saved"] for each in status["state"]["results"]["results"]]
    assert saved.count("WorkerStopping") == moved > 0
    assert status["spent"] == {"usd": str(4 + moved)}


def test_a_plain_worker_reports_and_saves_in_its_replies(ns, worker):
    progress = {"text": "pages", "done": 6, "total": 9}
    worker.on("read", Reply(500, {"saved": 1}), Reply(202, {"saved": {"page": 6}, "progress": progress}), HOLD)
    ns.run("w", {"handler": "read", "retry": {"backoff": "10ms"}})
    ns.saying("w", "running read: pages (6/9)")
    view = ProgressView()
    view.show("w", ns.get("w"))
    with view._console.capture() as drawn:
        view._console.print(view._render())
    assert "█" in drawn.get()
    ns.finish("w")
    assert [call.body.get("saved") for call in worker.calls("read")] == [None, 1, {"page": 6}]

    worker.on("hoard", Reply(202, {"saved": "x" * 2**16}))
    ns.run("large", {"handler": "hoard"})
    assert "over the limit of 64 KiB" in ns.failed("large", "StepFailed")["message"]

    ns.run("silent", {"handler": "hold", "heartbeatTimeout": "500ms", "retry": {"attempts": 1}})
    assert "heartbeatTimeout" in ns.failed("silent", "Timeout")["message"]
    worker.calls("hold")[0].wait_for_hang_up()
