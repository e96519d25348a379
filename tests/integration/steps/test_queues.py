"""WorkflowQueues on an API server. tests/engine/test_queues.py has their rules."""

from support.commands import latchwork
from support.namespace import Queue

HOLD = {"handler": "hold", "queue": {"name": "q"}}


def test_places_and_their_order_outlast_a_crash_and_why_names_the_holder(ns, worker, operator_down):
    ns.create("q", {"concurrency": 1}, Queue)
    ns.run("holder", HOLD)
    first = worker.open_call(run="holder")
    for name in ("second", "a-third"):
        ns.run(name, HOLD)
        ns.saying(name, "waiting for a place in the queue q")
    ns.until("q", kind=Queue, active=1, waiting=2)
    assert ns.kubectl("get", "lwq", "--no-headers").split()[:4] == ["q", "1", "1", "2"]
    why = latchwork("why", "second", "-n", ns.name, KUBECONFIG=ns.cluster.kubeconfig)
    assert "the queue q is held by holder" in " ".join(why.stdout.split())

    with operator_down():
        first.wait_for_hang_up()
        ns.run("urgent", HOLD | {"queue": {"name": "q", "priority": 1}})

    ns.until("q", kind=Queue, active=1, waiting=3)
    for name in ("holder", "urgent", "second", "a-third"):
        call = worker.open_call(run=name)
        assert [each for each in worker.calls() if each.is_open] == [call]
        call.answer({})
    ns.until("q", kind=Queue, active=0, waiting=0)


def test_a_rate_outlasts_a_crash(ns, worker, operator_down):
    worker.on("hold", {})
    ns.create("q", {"rate": {"count": 2, "per": "1h"}}, Queue)
    for name in "ab":
        ns.run(name, HOLD)
        ns.completed(name)
    with operator_down():
        ns.run("c", HOLD)
    ns.until("q", kind=Queue, waiting=1, message="the rate of 2 per 1h is used up")
    assert len(worker.calls()) == 2
    ns.patch("q", {"spec": {"rate": {"count": 10}}}, Queue)
    ns.completed("c")
