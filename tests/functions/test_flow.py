"""What a function's calls do, on the Sandbox."""

import asyncio
import dataclasses
import functools
from datetime import UTC, date, datetime, timedelta

import pytest
from pydantic import BaseModel

import latchwork
from latchwork import Retry, StepError, WorkflowFailed, workflow
from latchwork.testing import Sandbox
from support.functions import failure, result, sandbox


class Plan(BaseModel):
    due: date


@dataclasses.dataclass
class Point:
    x: int


class Shop:
    def plan(self, day) -> Plan:
        return Plan(due=date(2030, 1, day))

    async def __call__(self, x) -> list[Point]:
        return [Point(x)]


def same(value):
    return value


async def later(value):
    await asyncio.sleep(0)
    return value


async def forever():
    await asyncio.Event().wait()


def refuse(text="no"):
    raise latchwork.PermanentError(text)


def test_any_callable_is_a_step_and_gives_the_stored_form_live_and_on_a_replay():
    seen = []

    async def steps(flow):
        calls = [
            flow.step(Shop().plan, 2),
            flow.step(functools.partial(Shop().plan, day=3)),
            flow.step(Shop(), 1),
            flow.step(Point, 2),
            flow.step(lambda: later({"z": (1, 2.0), "a": None})),
            flow.step(same, Plan(due=date(2030, 1, 4))),
            flow.step(later, value=2**63 - 1),
        ]
        seen.append(repr([await call for call in calls]))
        await flow.sleep("1h")

    result(steps)
    plans = [Plan(due=date(2030, 1, 2)), Plan(due=date(2030, 1, 3))]
    expected = [*plans, [Point(1)], Point(2), {"z": [1, 2.0], "a": None}, {"due": "2030-01-04"}, 2**63 - 1]
    assert seen == [repr(expected)] * 2


def test_a_function_gets_parameters_and_returns_output_as_a_handler_does():
    async def plan_day(flow, state: Plan, args, context) -> Plan:
        assert context.workflow.name == "w"
        return Plan(due=state.due + timedelta(days=args["days"]))

    box, served = sandbox(plan_day)
    with box:
        builder = workflow("w").then(served, args={"days": 1}, result_key="next")
        assert builder.manifests()[0]["spec"]["steps"][0]["function"] == "plan-day"
        assert box.result(box.dispatch(builder, {"due": "2030-01-01"}, name="w"))["next"] == {"due": "2030-01-02"}
        with pytest.raises(WorkflowFailed, match=r"state\.due: Field required"):
            box.result(box.dispatch(builder))


def test_a_function_that_keeps_going_is_not_replayed_and_one_that_parks_repeats_no_step():
    notes = []

    async def counts(flow):
        notes.append("began")
        began = await flow.now()
        for number in range(3):
            await flow.step(notes.append, number)
        await flow.sleep(timedelta(days=1))
        return {"began": began == datetime(2030, 1, 1, tzinfo=UTC), "days": (await flow.now() - began).days}

    assert result(counts) == {"began": True, "days": 1}
    assert notes == ["began", 0, 1, 2, "began"]


def test_a_step_has_retries_and_a_context():
    contexts = []

    def flaky():
        contexts.append(context := latchwork.current_context())
        if len(contexts) == 1:
            raise latchwork.RetryLater(after=30)
        if context.attempt == 1:
            context.save({"page": 6})
        if context.attempt < 4:
            raise OSError("not yet")
        return context.saved

    async def tries(flow):
        return await flow.with_options(name="fetch", retry=Retry(attempts=4, backoff="1m")).step(flaky)

    assert result(tries) == {"page": 6}
    assert [context.attempt for context in contexts] == [1, 1, 2, 3, 4]
    assert len({(context.step, context.idempotency_key) for context in contexts}) == 1
    assert contexts[0].step == "fetch"


def test_a_silent_step_runs_into_its_heartbeat_timeout():
    async def hangs(flow):
        await flow.with_options(heartbeat_timeout=0.05, retry=Retry(attempts=1)).step(forever)

    failed = failure(hangs)
    assert (failed.reason, "heartbeat" in failed.message) == ("Timeout", True), failed


def test_failures_can_be_caught_and_stay_failures_on_a_replay():
    async def catches(flow):
        calls = flow.step(refuse, "sold out"), flow.wait_for_signal("x", timeout="1h"), flow.wait_for_decision()
        errors = await asyncio.gather(*calls, return_exceptions=True)
        return {"reasons": [error.reason for error in errors], "message": errors[0].message}

    box, served = sandbox(catches, replay_every_step=True)
    with box:
        box.reject(run := box.dispatch(served))
        assert box.result(run) == {"reasons": ["StepFailed", "Timeout", "Rejected"], "message": "sold out"}


def test_an_uncaught_failure_keeps_its_reason():
    async def waits(flow):
        await flow.with_options(timeout="1h").wait_for_workflow("nobody")

    assert failure(waits).reason == "Timeout"


def test_the_history_has_a_failed_steps_traceback_without_values():
    def divide(secret):
        return len(secret) / 0

    async def divides(flow):
        await flow.with_options(retry=Retry(attempts=1)).step(divide, "hunter2")

    box, served = sandbox(divides)
    with box:
        [step] = [step for step in box.history(box.dispatch(served)) if step["name"] == "divides/divide"]
    [error] = step["errors"]
    assert "test_flow.py" in error["traceback"] and error["traceback"].endswith("ZeroDivisionError: division by zero")
    assert "hunter2" not in repr(step) and error["traceback"].count("File ") == 1


@pytest.mark.parametrize("together", ["gather", "group", "finally", "fallback"])
def test_a_retry_goes_on_from_what_failed(together):
    ran, broken = [], [True]

    def fragile():
        ran.append("fragile")
        return refuse() if broken else "mended"

    async def goes_on(flow):
        await flow.step(ran.append, "before")
        if together == "gather":
            await asyncio.gather(flow.step(fragile), flow.sleep("1m"), flow.step(ran.append, "beside"))
        elif together == "group":
            async with asyncio.TaskGroup() as group:
                group.create_task(flow.step(fragile))
                group.create_task(flow.sleep("1m"))
        elif together == "finally":
            try:
                await flow.step(fragile)
                await flow.step(same, 1)
            finally:
                await flow.step(later, 2)
        else:
            try:
                await flow.step(refuse)
            except StepError:
                await flow.step(ran.append, "fallback")
                await flow.step(fragile)
        return {"done": True}

    box, served = sandbox(goes_on)
    with box:
        with pytest.raises(WorkflowFailed, match="fragile: no"):
            box.result(run := box.dispatch(served))
        broken.clear()
        box.retry(run)
        assert box.result(run) == {"done": True}
    assert [name for name in set(ran) if ran.count(name) > 1] == ["fragile"]


@pytest.mark.parametrize("cancels", [True, False])
def test_the_loser_of_a_race_is_stopped(cancels):
    contexts = []

    async def slow():
        contexts.append(latchwork.current_context())
        await forever()

    async def races(flow):
        tasks = [asyncio.create_task(call) for call in (flow.step(slow), flow.sleep("1h"), flow.step(later, "fast"))]
        (winner,), losers = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        if cancels:
            for loser in losers:
                loser.cancel()
            await flow.sleep("2h")
        return {"winner": winner.result()}

    assert result(races) == {"winner": "fast"}
    assert [context.cancel_reason for context in contexts] == ["NotNeeded"]


def test_steps_share_the_workers_places_and_functions_hold_none():
    running, most = set(), []

    async def work(key):
        running.add(key)
        most.append(len(running))
        await asyncio.sleep(0.002)
        running.remove(key)

    async def child(flow, state):
        await asyncio.gather(*(flow.step(lambda n=n: work((state["n"], n))) for n in range(4)))

    async def parent(flow):
        await flow.start_workflows(served_child, [{"n": n} for n in range(4)], group_key="all")
        return {"count": len(await flow.wait_for_workflow_group("all"))}

    box, served_child, served = sandbox(child, parent, concurrency=2)
    with box:
        assert box.result(box.dispatch(served)) == {"count": 4}
    assert (len(most), max(most)) == (16, 2)


def test_every_wait_returns_what_its_result_key_would_hold():
    async def child(flow, state):
        return {"keys": sorted(state)}

    async def waits(flow):
        return {
            "function": await flow.run_workflow(served_child, Plan(due=date(2030, 1, 1)), keys=["keys"]),
            "template": await flow.run_workflow("greet", {"n": 1}),
            "one": await flow.wait_for_workflow("other"),
            "many": await flow.wait_for_workflows(["other", "nobody"], "Any"),
            "signal": await flow.wait_for_signal("go"),
            "decision": (await flow.wait_for_decision(on_reject="Continue"))["outcome"],
            "resource": await flow.wait_for_resource("v1", "ConfigMap", "c", "true", compute={"v": "object.data.v"}),
        }

    box, served_child, served = sandbox(child, waits, replay_every_step=True)
    with box:
        box.apply(workflow("greet").set({"hello": 1}).to_template_yaml())
        box.apply({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "c"}, "data": {"v": "x"}})
        run = box.dispatch(served, {"private": 1})
        assert (box.status(run).phase, box.status(run).waiting_for) == ("WaitingForWorkflows", ["other"])
        box.dispatch(workflow("other").set({"a": 1}), name="other")
        box.signal(run, "go", {"b": 2})
        box.reject(run)
        assert box.result(run) == {
            "private": 1,
            "function": {"keys": ["due"]},
            "template": {"n": 1, "hello": 1},
            "one": {"a": 1},
            "many": {"other": {"a": 1}},
            "signal": {"b": 2},
            "decision": "rejected",
            "resource": {"v": "x"},
        }


def test_a_builder_takes_a_function_as_a_child_and_as_clean_up():
    ran = []

    async def Double(flow, state):
        await flow.step(ran.append, state.get("item"))

    box, served = sandbox(Double)
    with box:
        parent = workflow("p").start_workflows("xs", served, group_key="g").wait_for_workflow_group("g", result_key="r")
        box.result(box.dispatch(parent.finally_(served), {"xs": [1]}))
    assert ran == [1, None]
    with pytest.raises(latchwork.DefinitionError, match="Double is a function, and this takes a handler or a job"):
        workflow("p").parallel(served)


def test_a_step_waits_in_a_queue():
    async def queued(flow):
        return {"got": await flow.with_options(queue="llm").step(same, 1)}

    box, served = sandbox(queued)
    with box:
        run = box.dispatch(served)
        box.advance("1m")
        assert "llm" in box.status(run).message
        box.apply("{apiVersion: latchwork.dev/v1alpha1, kind: WorkflowQueue, metadata: {name: llm}, spec: {}}")
        assert box.result(run) == {"got": 1}


def test_compensations_undo_calls_newest_first():
    worker, undone = latchwork.Worker(), []

    @worker.handler
    def unbook(state):
        undone.append(("handler", state["room"]))

    @worker.function
    async def books(flow):
        await flow.with_options(compensate=unbook).step(same, {"room": 1})
        await flow.with_options(compensate=lambda plan: undone.append(plan)).step(Shop().plan, 2)
        await flow.with_options(compensate=functools.partial(undone.append, "partial")).step(same, 3)
        await flow.wait_for_decision()

    with Sandbox(worker) as box:
        box.cancel(run := box.dispatch(books))
        with pytest.raises(WorkflowFailed, match="cancelled"):
            box.result(run)
    assert undone == ["partial", Plan(due=date(2030, 1, 2)), ("handler", 1)]
