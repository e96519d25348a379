"""What the operator does with a function's calls: parking, stopping, retrying, limits and compensations."""

import asyncio
from contextlib import suppress

import pytest

import latchwork
from latchwork import PermanentError, StepError
from latchwork.testing import Sandbox


class App:
    """A worker in a Sandbox, with a step that notes its calls and fails for the labels that are broken."""

    def __init__(self):
        self.worker, self.notes, self.keys, self.broken = latchwork.Worker(), [], {}, set()
        self.function = self.worker.function

    def note(self, label):
        self.notes.append(label)
        self.keys.setdefault(label, set()).add(latchwork.current_context().idempotency_key)
        if label in self.broken:
            raise PermanentError(f"{label} is broken")
        return label

    def apply(self, name, *steps, **spec):
        self.create("Workflow", name, steps=list(steps), **spec)

    def create(self, kind, name, **spec):
        self.box.apply({"apiVersion": "latchwork.dev/v1alpha1", "kind": kind, "metadata": {"name": name}, "spec": spec})

    def failure(self, name):
        with pytest.raises(latchwork.WorkflowFailed):
            self.box.result(name)
        return self.box.status(name)


@pytest.fixture
def app():
    app = App()
    with Sandbox(app.worker) as app.box:
        yield app


def test_a_function_runs_in_a_graph_a_block_an_item_and_finally(app):
    @app.function
    async def double(flow: latchwork.Flow, state, args):
        await flow.sleep("1m")
        return {"doubled": await flow.step(app.note, 2 * state["n"]), "saw": sorted(state), **args}

    call = {"function": "double", "keys": ["n"]}
    app.apply(
        "w",
        call | {"name": "a", "resultKey": "a", "args": {"given": 1}},
        {"name": "b", "needs": [], "block": "one", "input": {"n": "2"}, "resultKey": "b"},
        {"needs": ["a", "b"], "forEach": {"itemsFrom": "ns", "block": "one", "input": {"n": "item"}}},
        blocks=[{"name": "one", "steps": [call]}],
        input={"n": 1, "ns": [3, 4]},
        **{"finally": [call | {"resultKey": "last"}]},
    )
    state = app.box.result("w")
    assert state["a"] == {"doubled": 2, "saw": ["n"], "given": 1} and state["b"]["doubled"] == 4
    assert [each["output"]["doubled"] for each in state["results"]["results"]] == [6, 8]
    assert sorted(app.notes) == [2, 2, 4, 6, 8] and len(app.keys[2]) == 2


def test_a_parked_function_shows_its_waits_and_has_no_effect_or_timer(app):
    @app.function
    async def waiter(flow: latchwork.Flow):
        return {"got": await asyncio.gather(flow.wait_for_workflow("a"), flow.wait_for_signal("go"))}

    app.apply("w", {"function": "waiter"})
    app.box.advance("3s")
    status = app.box.status("w")
    assert (status.phase, list(status.waiting_for)) == ("WaitingForWorkflows", ["a", "go"])
    [tracked] = app.box._controller.reconciler.tracked_objects.values()
    assert not tracked.effects and (tracked, "wake") not in app.box._controller.timers
    app.apply("a", {"set": {"x": 1}}, ttlSecondsAfterFinished=0)
    assert app.box.status("w").phase == "WaitingForSignal"
    app.box.signal("w", "go", {"y": 2})
    assert app.box.result("w") == {"got": [{"x": 1}, {"y": 2}]}


@pytest.mark.parametrize("has_way_out", [False, True])
def test_a_function_is_deadlocked_only_if_all_of_its_waits_are(app, has_way_out):
    @app.function
    async def waiter(flow: latchwork.Flow):
        waits = [flow.wait_for_workflow("z"), *([flow.wait_for_signal("go")] if has_way_out else ())]
        done, _ = await asyncio.wait(map(asyncio.ensure_future, waits), return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()

    app.apply("w", {"function": "waiter"})
    app.apply("z", {"waitForWorkflow": {"name": "w"}})
    app.box.advance("1h")
    if has_way_out:
        app.box.signal("w", "go", {"out": True})
        assert app.box.result("z") == {"out": True}
    else:
        status = app.failure("w")
        assert status.reason == "Deadlock" and "w -> z -> w" in status.message


def test_a_retry_drops_what_followed_from_the_failure_and_gives_its_numbers_new_keys(app):
    @app.function
    async def careful(flow: latchwork.Flow):
        with suppress(StepError):
            await flow.step(app.note, "caught")
        try:
            await flow.step(app.note, "flaky")
        except StepError:
            await flow.step(app.note, "alarm")
            raise
        return {"last": await flow.step(app.note, "next")}

    app.broken = {"caught", "flaky"}
    app.apply("w", {"function": "careful"})
    assert "flaky is broken" in app.failure("w").message
    app.broken = set()
    app.box.retry("w")
    assert app.box.result("w") == {"last": "next"}
    assert app.notes == ["caught", "flaky", "alarm", "flaky", "next"]
    assert len(app.keys["flaky"]) == 1 and app.keys["alarm"] != app.keys["next"]


def test_a_retry_keeps_what_other_tasks_did_after_the_failure(app):
    @app.function
    async def pipelines(flow: latchwork.Flow):
        async def pipeline(name):
            await flow.sleep("1m" if name == "a" else "2m")
            return [await flow.step(app.note, f"{name}{stage}") for stage in (1, 2)]

        results = await asyncio.gather(pipeline("a"), pipeline("b"), return_exceptions=True)
        if isinstance(results[0], StepError):
            await flow.step(app.note, "alarm")
            raise results[0]
        return {"all": [*results, await flow.step(app.note, "last")]}

    app.broken = {"a1"}
    app.apply("w", {"function": "pipelines"})
    app.failure("w")
    app.broken = set()
    app.box.retry("w")
    assert app.box.result("w") == {"all": [["a1", "a2"], ["b1", "b2"], "last"]}
    assert app.notes == ["a1", "b1", "b2", "alarm", "a1", "a2", "last"]


def test_a_retry_after_the_codes_own_error_repeats_no_step_and_goes_on_with_its_waits(app):
    @app.function
    async def buggy(flow: latchwork.Flow):
        pause = asyncio.ensure_future(flow.wait_for_signal("go"))
        await flow.step(app.note, "paid")
        assert not app.broken
        return await pause

    app.broken = {"code"}
    app.apply("w", {"function": "buggy"})
    assert "AssertionError" in app.failure("w").message
    app.broken = set()
    app.box.retry("w")
    app.box.signal("w", "go", {"ok": True})
    assert app.box.result("w") == {"ok": True} and app.notes == ["paid"]


def test_a_retry_brings_back_a_failed_child_and_a_rejected_gate_waits_for_a_new_answer(app):
    @app.function
    async def child(flow: latchwork.Flow, state):
        await flow.step(app.note, "first")
        return {"done": await flow.step(app.note, "second")}

    @app.function
    async def parent(flow: latchwork.Flow):
        result = await flow.run_workflow(child, {"result": 1})
        await flow.wait_for_decision()
        return {"child": result}

    app.broken = {"second"}
    app.apply("w", {"function": "parent"}, input={"not": "inherited"})
    assert app.failure("w").reason == "DependencyFailed"
    app.broken = set()
    app.box.retry("w")
    app.box.reject("w")
    assert app.failure("w").reason == "Rejected"
    app.box.retry("w")
    app.box.advance("1m")
    assert app.box.status("w").phase == "WaitingForSignal"
    app.box.approve("w")
    assert app.box.result("w")["child"] == {"result": 1, "done": "second"}
    assert app.notes == ["first", "second", "second"] and len(app.box.names()) == 2


def test_an_open_call_that_the_code_no_longer_makes_is_named(app):
    @app.function
    async def changing(flow: latchwork.Flow):
        other = flow.with_options(name="new" if app.broken else "old").wait_for_signal("b")
        await asyncio.gather(flow.wait_for_signal("a"), other)

    app.apply("w", {"function": "changing"})
    app.box.advance("1m")
    app.broken = {"code"}
    app.box.signal("w", "a")
    status = app.failure("w")
    assert status.reason == "CodeChanged" and "old" in status.message and "new" in status.message
    app.broken = set()
    app.box.retry("w")
    app.box.signal("w", "b")
    assert app.box.result("w") == {}


@pytest.mark.parametrize("ending", ["returns", "cancels the task", "is cancelled", "deadline", "timeout"])
def test_a_child_that_is_no_longer_awaited_is_stopped_first(app, ending):
    @app.function
    async def parent(flow: latchwork.Flow):
        task = asyncio.ensure_future(flow.run_workflow("slow"))
        await flow.sleep("1m")
        if ending == "cancels the task":
            task.cancel()
            await flow.sleep("1m")
        elif ending != "returns":
            await task

    app.create("WorkflowTemplate", "slow", steps=[{"delay": "9h"}], **{"finally": [{"delay": "10m"}]})
    timeout = {"timeout": "2m"} if ending == "timeout" else {}
    app.apply("w", {"function": "parent"} | timeout, **({"deadline": "2m"} if ending == "deadline" else {}))
    app.box.advance("2m")
    if ending == "is cancelled":
        app.box.cancel("w")
    app.box.advance("5m")
    assert not app.box.status("w").final
    app.box.advance("10m")
    reasons = {"is cancelled": "Cancelled", "deadline": "DeadlineExceeded", "timeout": "Timeout"}
    assert [app.box.status(name).reason for name in app.box.names()] == [reasons.get(ending, "Completed"), "Cancelled"]


def test_a_suspended_function_starts_nothing(app):
    @app.function
    async def slow(flow: latchwork.Flow):
        await flow.sleep("1s")
        await flow.step(app.note, "after")

    app.apply("w", {"function": "slow"})
    app.box.suspend("w")
    app.box.advance("1h")
    assert (app.box.status("w").phase, app.notes) == ("Suspended", [])
    app.box.resume("w")
    assert app.box.result("w") == {} and app.notes == ["after"]


@pytest.mark.parametrize(
    ("limits", "steps", "cause"),
    [({"maxTransitions": 7}, 7, "maxTransitions"), ({"maxStateBytes": 5000}, 5, "the function's log would be")],
)
def test_an_endless_loop_meets_a_limit_that_it_cannot_catch(app, limits, steps, cause):
    @app.function
    async def endless(flow: latchwork.Flow):
        while True:
            with suppress(StepError):
                await flow.step(app.note, "x" * 1000)

    app.apply("w", {"function": "endless"}, limits=limits)
    status = app.failure("w")
    assert status.reason == "LimitExceeded" and cause in status.message
    assert len(app.notes) == steps


def test_a_budget_holds_the_next_step_back_until_it_is_raised(app):
    def pay():
        latchwork.current_context().spend(usd=1)
        return app.note("paid")

    @app.function
    async def spender(flow: latchwork.Flow):
        for _ in range(4):
            await flow.step(pay)

    app.apply("w", {"function": "spender"}, budget={"usd": 2})
    assert app.failure("w").reason == "BudgetExceeded" and len(app.notes) == 2
    app.box.set_budget("w", {"usd": 4})
    app.box.retry("w")
    assert app.box.result("w") == {} and len(app.notes) == 4


def test_a_long_log_is_replayed_in_pages_and_values_come_back_as_they_were(app):
    def value(number):
        app.notes.append(number)
        return {"z": "x" * (600_000 if number == 7 else 3000), "a": [number, 1.0, None]}

    @app.function
    async def wide(flow: latchwork.Flow):
        values = await asyncio.gather(*(flow.step(value, number) for number in range(300)))
        await flow.sleep("1h")
        await flow.step(app.note, "last")
        return {"keys": "".join(values[0]), "seen": repr([each["a"] for each in values])}

    app.broken = {"last"}
    app.apply("w", {"function": "wide"})
    app.failure("w")
    app.broken = set()
    app.box.retry("w")
    assert app.box.result("w") == {"keys": "za", "seen": repr([[number, 1.0, None] for number in range(300)])}
    assert len(app.notes) == 302


def test_a_group_of_a_function_serves_its_own_wide_wait_and_a_later_step(app):
    @app.function
    async def planner(flow: latchwork.Flow):
        names = await flow.start_workflows("member", [{"n": n} for n in range(20)], group_key="g")
        return {"sum": sum(each["n"] for each in (await flow.wait_for_workflows(names)).values())}

    app.create("WorkflowTemplate", "member", steps=[{"delay": "1m"}])
    app.apply(
        "w", {"function": "planner"}, {"waitForWorkflowGroup": {"groupKey": "g", "resultKey": "r"}}, input={"a": 1}
    )
    state = app.box.result("w")
    assert state["sum"] == 190 and {"n": 19} in state["r"].values()


@pytest.mark.parametrize("has_returned", [False, True])
def test_compensations_in_the_code_run_newest_first_and_a_retry_runs_those_that_failed(app, has_returned):
    @app.function
    async def trip(flow: latchwork.Flow, state):
        for part in ("flight", "hotel"):
            undo = flow.with_options(compensate=lambda booked: app.note(f"undo {booked}"))
            await undo.step(app.note, f"{part} to {state['city']}")
        if not has_returned:
            await flow.sleep("1h")
        return {"city": "replaced"}

    app.broken = {"undo hotel to Oslo"}
    app.apply("w", {"function": "trip"}, {"delay": "1h"}, input={"city": "Oslo"})
    app.box.advance("1m")
    app.box.cancel("w")
    assert "undo hotel to Oslo is broken" in app.failure("w").message
    app.broken = set()
    app.box.retry("w")
    assert app.failure("w").phase == "Cancelled"
    assert app.notes[2:] == ["undo hotel to Oslo", "undo flight to Oslo", "undo hotel to Oslo"]


def test_a_failed_item_goes_on_inside_its_function_and_every_item_is_compensated(app):
    @app.function
    async def book(flow: latchwork.Flow, item):
        await flow.with_options(compensate=lambda: app.note(f"undo {item}")).step(app.note, f"book {item}")
        await flow.step(app.note, f"confirm {item}")

    app.broken = {"confirm 1"}
    each = {"forEach": {"itemsFrom": "xs", "block": "one", "parallelism": 1}}
    app.apply(
        "w", each, {"delay": "1h"}, blocks=[{"name": "one", "steps": [{"function": "book"}]}], input={"xs": [0, 1]}
    )
    app.failure("w")
    app.broken = set()
    app.box.retry("w")
    app.box.cancel("w")
    app.failure("w")
    assert app.notes == ["book 0", "confirm 0", "book 1", "confirm 1", "confirm 1", "undo 1", "undo 0"]
