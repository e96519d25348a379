"""WorkflowQueues on an API server. tests/engine/test_queues.py has their rules."""

import yaml

from support.commands import latchwork
from support.jobs import JOB, create_pod, exited, job_of, listed, report
from support.namespace import Queue, manifest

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


def test_a_queue_needs_no_spec_and_a_rate_needs_a_span(ns, tmp_path):
    bare = {name: part for name, part in manifest("q", {}, Queue).items() if name != "spec"}
    ns.apply(bare)
    ns.run("w", {"set": {}}, queue={"name": "q", "supersede": True})
    ns.completed("w")
    spanless = manifest("r", {"perKey": {"rate": {"count": 1, "per": "0.0s"}}}, Queue)
    assert "spec.perKey.rate: per must be longer than zero" in ns.refusal(spanless)
    (tmp_path / "queues.yaml").write_text(yaml.safe_dump_all([bare, spanless]))
    linted = latchwork("lint", tmp_path / "queues.yaml")
    assert "longer than zero" in linted.stdout + linted.stderr and "required" not in linted.stdout + linted.stderr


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


def test_a_job_holds_its_place_until_it_ends_and_counts_once_across_a_crash(ns, operator_down):
    ns.create("q", {"concurrency": 1, "rate": {"count": 2, "per": "1h"}}, Queue)
    step = {"job": JOB, "queue": {"name": "q"}}
    ns.run("a", step)
    job_of(ns, "a")
    for name in "bc":
        ns.run(name, step)
        ns.saying(name, "waiting for a place in the queue q")
    with operator_down():
        pass
    for name, waiters in (("a", "bc"), ("b", "c")):
        pod = create_pod(ns, job_of(ns, name))
        ns.until("q", kind=Queue, active=1, waiting=len(waiters))
        assert not any(listed(ns, "jobs", waiter) for waiter in waiters)
        report(ns, pod, "Succeeded", main=exited(0, "{}"))
        ns.completed(name)
    ns.until("q", kind=Queue, active=0, waiting=1, message="the rate of 2 per 1h is used up")


def test_a_restore_keeps_the_queue_its_holder_and_its_order(ns, worker, new_namespace, tmp_path):
    ns.create("q", {"concurrency": 1}, Queue)
    ns.run("z-holder", {"handler": "hold"}, queue={"name": "q", "priority": -1})
    worker.open_call(run="z-holder")
    ns.run("y-run", {"handler": "hold"}, queue={"name": "q"})
    ns.until("y-run", phase="Queued")
    ns.run("x-action", HOLD)
    ns.saying("x-action", "waiting for a place")
    file, other = tmp_path / "runs.json", new_namespace()
    file.write_text(latchwork("backup", "-n", ns.name, KUBECONFIG=ns.cluster.kubeconfig).stdout)
    done = latchwork("restore", file, "-n", other.name, KUBECONFIG=ns.cluster.kubeconfig)
    assert done.returncode == 0, done.stderr

    for name in ("z-holder", "y-run", "x-action"):
        call = other.worker.open_call()
        assert [each.run for each in other.worker.calls() if each.is_open] == [name]
        call.answer({})
        other.completed(name)
    other.until("q", kind=Queue, active=0, waiting=0)
