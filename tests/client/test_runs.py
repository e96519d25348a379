import asyncio
import subprocess
import sys

import pytest

from latchwork import (
    AsyncClient,
    Client,
    ConflictError,
    ForbiddenError,
    LatchworkError,
    NotFoundError,
    WorkflowFailed,
    workflow,
)
from latchwork.client.waiting import MAX_OWN_WATCHES
from support import accounts
from support.large import MIB, noise
from support.snippets import blocks
from support.worker import failure

QUICK, GATE = workflow("quick").set({"done": True}), workflow("gate").wait_for_decision()


def test_every_snippet_of_the_page(ns, worker, kubeconfig, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    handlers, *rest = blocks("docs/sdk.md", "python")
    page = {}
    exec(handlers, page)
    worker.on("plan-research", lambda call: page["plan_research"](call.state))
    worker.on("execute-task", lambda call: page["execute_task"](call.body["item"]))
    worker.on("draft-brief", lambda call: page["draft_brief"](call.state))
    for snippet in rest:
        exec(snippet, page)
    assert "StepFailed" in capsys.readouterr().out
    assert ns.kubectl("apply", "--dry-run=server", "-f", "release.yaml", "-f", "planner.yaml").count("\n") == 3


def test_status_straight_after_dispatch_shows_the_wait(kubeconfig, worker):
    research = workflow("research-run").then("hold").dispatch()
    editorial = workflow("editorial-run").wait_for_workflows([research], result_key="deps").dispatch()
    assert editorial.status().waiting_for == [research.name]
    with pytest.raises(TimeoutError, match=f"still WaitingForWorkflows: .*{research.name}"):
        editorial.result(timeout=0.05)
    worker.open_call("hold").answer({"n": 1})
    assert editorial.result(30) == {"deps": {research.name: {"n": 1}}}


def test_a_wait_for_a_run_of_another_namespace(client, new_namespace):
    elsewhere = client.dispatch(workflow("far", namespace=new_namespace().name, visible_to=["*"]).run_workflow(QUICK))
    assert client.dispatch(workflow("near").wait_for_workflow(elsewhere)).result(30) == {"done": True}
    assert client.get(f"{elsewhere.namespace}/{elsewhere.name}").uid == elsewhere.uid


@pytest.mark.parametrize("naming", [{"name": "once"}, {"idempotency_key": "Order #7/ü"}])
def test_a_name_or_key_gives_one_run(client, ns, naming):
    given = {"n": 1.0, "none": None}
    first = client.dispatch(GATE, given, **naming)
    first.suspend()
    assert client.dispatch(GATE, given, **naming).uid == first.uid
    with pytest.raises(ConflictError, match="another input"):
        client.dispatch(GATE, given | {"n": True}, **naming)
    with pytest.raises(ConflictError, match=r"another definition \(steps\)"):
        client.dispatch(GATE.delay(1), given, **naming)
    assert ns.names() == [first.name]
    assert client.dispatch(GATE).name != client.dispatch(GATE).name


def test_racing_dispatches_agree(kubeconfig):
    async def race():
        parent = workflow("parent").run_workflow(QUICK)
        return await asyncio.gather(*(parent.dispatch_async(idempotency_key="k") for _ in range(10)))

    assert len({run.uid for run in asyncio.run(race())}) == 1


def test_failure_and_retry(client, worker):
    worker.on("flaky", failure("quota used up"), {"ok": True})
    run = client.dispatch(workflow("w").then("flaky"))
    with pytest.raises(WorkflowFailed) as raised:
        run.result(30)
    assert raised.value.reason == "StepFailed" and "quota used up" in raised.value.message
    run.retry()
    assert run.result(30) == {"ok": True}
    with pytest.raises(LatchworkError, match="only a Failed run"):
        run.retry()
    with pytest.raises(LatchworkError, match="no more signals"):
        run.approve()


def test_a_compensated_run_is_not_retried(client, ns):
    run = client.dispatch(workflow("w", compensate_on_failure=True).fail("no"))
    ns.ended(run.name)
    with pytest.raises(LatchworkError, match="cannot be retried"):
        run.retry()


def test_steering(client):
    builder = workflow("w" * 63).wait_for_signal("go").wait_for_decision(on_reject="Continue")
    run = client.dispatch(builder, {"a": 1}, name=builder.name)
    run.suspend()
    assert (run.status().phase, run.state()) == ("Suspended", {"a": 1})
    run.resume()
    run.signal("go", {"n": 2})
    run.reject()
    decision = {"outcome": "rejected", "data": {}, "by": "admin"}
    assert run.result(30) == {"a": 1, "signal": {"n": 2}, "decision": decision}
    other = client.dispatch(GATE)
    other.cancel()
    with pytest.raises(WorkflowFailed, match="was cancelled"):
        other.result(30)


def test_a_handle_never_takes_a_later_run_for_its_own(client, ns):
    old = client.dispatch(GATE, name="reused")
    ns.delete("reused")
    client.dispatch(GATE, name="reused")
    for method in (old.status, old.result, old.state, old.cancel, old.approve):
        with pytest.raises(NotFoundError, match="reused was deleted"):
            method()


def test_large_state(client, worker):
    output = {"big": noise(2 * MIB), "small": 1}
    worker.on("make", output)
    assert client.dispatch(workflow("w").then("make")).result(30) == output
    with pytest.raises(LatchworkError, match="by reference"):
        client.dispatch(QUICK, {"big": noise(4 * MIB)})


def test_more_waits_than_watches(kubeconfig, ns):
    async def main():
        async with AsyncClient() as client:
            follower = workflow("w").wait_for_workflow("start")
            runs = await asyncio.gather(*(client.dispatch(follower, {"n": n}) for n in range(MAX_OWN_WATCHES + 8)))
            waits = [asyncio.create_task(run.result(30)) for run in runs]
            await asyncio.gather(*(run.status() for run in runs))
            ns.delete(runs[-1].name)
            await client.dispatch(QUICK, name="start")
            return await asyncio.gather(*waits, return_exceptions=True)

    *states, deleted = asyncio.run(main())
    assert [state["n"] for state in states] == list(range(MAX_OWN_WATCHES + 7))
    assert isinstance(deleted, NotFoundError)


def test_blocking_calls_inside_a_running_loop(kubeconfig):
    async def cell():
        return QUICK.dispatch().result(30)

    assert asyncio.run(cell()) == {"done": True}


def test_a_script_that_forks_ends_quietly(kubeconfig):
    script = """
import multiprocessing
from latchwork import workflow
def run(n): return workflow("w").set({"n": n}).dispatch().result(30)["n"]
run(0)
with multiprocessing.get_context("fork").Pool(2) as pool: print(pool.map(run, [1, 2]), run(3))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("[1, 2] 3\n", "")


def test_a_wrong_name(client):
    client.dispatch(QUICK, name="research")
    with pytest.raises(NotFoundError, match=r"no run named reserch in namespace test-\d+, did you mean research\?"):
        client.get("reserch")
    for name in ("", "a b", "research?watch=1", "..", "a\nb"):
        with pytest.raises(NotFoundError, match="no run named"):
            client.get(name)
    with pytest.raises(NotFoundError, match='"nowhere" not found'):
        client.dispatch(workflow("w", namespace="nowhere").then("a"))


def test_no_permission(ns, tmp_path):
    ns.kubectl("create", "serviceaccount", "nobody")
    client = Client(ns.name, kubeconfig=accounts.kubeconfig(ns, "nobody", tmp_path))
    with client, pytest.raises(ForbiddenError, match=r'^no permission: .*cannot create resource "workflows"'):
        client.dispatch(QUICK)
