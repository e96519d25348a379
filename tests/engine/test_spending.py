"""docs/budgets.md, in the Sandbox."""

from decimal import Decimal

import pytest
import yaml

import latchwork
from latchwork.testing import Sandbox
from support.namespace import Cron, Trigger, manifest
from support.scripted_sandbox import ScriptedSandbox, act, child, join, start, undo
from support.snippets import blocks

FIVE = {"input": {"items": [1, 2, 3, 4, 5]}}


class PayingSandbox(ScriptedSandbox):
    """Each call costs what `price` says, 1 usd at first. `is_busy` says whether the worker refuses a run's call."""

    def __init__(self):
        self.price, self.is_busy = lambda context: {"usd": 1}, lambda run: False
        super().__init__()
        worker = self._actions._workers
        call = worker.call

        async def call_unless_busy(name, request, *more):
            if self.is_busy(request["workflow"]["name"]):
                return latchwork.worker.reply.Reply.error(429, "busy", retry_after=60)
            return await call(name, request, *more)

        worker.call = call_unless_busy

    def _act(self, state, args, context):
        context.spend(**self.price(context))
        if args["name"] == "flaky":
            raise RuntimeError("flaky")
        return super()._act(state, args, context)

    def spent(self, run="w"):
        self.advance("5s")
        return self._store.get(self._key(run))["status"].get("spent")

    def _key(self, run):
        return next(key for key in self._store.objects if (key.kind, key.name) == ("workflows", run))


@pytest.fixture
def box():
    with PayingSandbox() as box:
        yield box


def out_of_budget(box, run="w"):
    status = box.ended(run)
    assert (status.phase, status.reason) == ("Failed", "BudgetExceeded"), status
    return status.message


def test_the_example_of_the_page():
    names = {}
    exec(blocks("docs/budgets.md", "python")[0], names)
    example, shown = blocks("docs/budgets.md", "yaml")
    with Sandbox(names["worker"]) as box:
        box.apply(example)
        assert yaml.safe_load(shown).items() <= box._body("ponder")["status"].items()
        box.set_budget("ponder", {"usd": 1})
        box.retry("ponder")
        assert box.result("ponder") == {"thoughts": 4}


def test_sums_are_exact_decimals(box):
    box.price = lambda context: {"usd": 0.1, "tokens": 900}
    box.run("w", *[act(name) for name in "abcd"], budget={"usd": 0.3, "tokens": 10_000})
    assert out_of_budget(box) == "step act: the budget is spent (0.3 of 0.3 usd): raise it, and retry"
    assert (box.done, box.spent()) == (["a", "b", "c"], {"usd": "0.3", "tokens": "2700"})
    assert box.status("w").spent["usd"] == Decimal("0.3")


def test_a_run_that_needs_no_further_action_completes(box):
    box.run("w", act("a"), {"delay": "1h"}, {"set": {"done": True}}, budget={"usd": 0.5})
    assert box.result("w") == {"done": True}


def test_a_budget_of_zero_starts_nothing(box):
    box.run("w", act("a"), budget={"usd": 0})
    assert "0 of 0 usd" in out_of_budget(box)
    assert not box.calls


def test_a_tree_stops_and_goes_on_once_its_budget_is_raised(box):
    box.template("leaf", act("work"))
    box.template("middle", start("leaf", parallelism=1), join())
    box.run("w", act("plan"), child("middle"), budget={"usd": 4}, **FIVE)
    out_of_budget(box)
    assert (len(box.calls), box.spent()) == (4, {"usd": "4"})
    assert all(status.final for status in box.others())
    box.retry("w")
    out_of_budget(box)
    assert len(box.calls) == 4
    box.set_budget("w", {"usd": 6})
    box.retry("w")
    box.result("w")
    assert (box.done, box.spent()) == (["plan", *(f"work {n}" for n in range(1, 6))], {"usd": "6"})


@pytest.mark.parametrize("body", [act("work"), {"block": "b"}])
def test_a_fan_out_starts_no_further_item_and_keeps_its_results(box, body):
    each = {"forEach": {"itemsFrom": "items", "resultKey": "out", "parallelism": 1, **body}, "continueOnFailure": True}
    declared = {"blocks": [{"name": "b", "steps": [act("work")]}]} if "block" in body else {}
    box.run("w", each, budget={"usd": 2}, **FIVE, **declared)
    out_of_budget(box)
    assert box.done == ["work 1", "work 2"]
    box.set_budget("w", {"usd": 5})
    box.retry("w")
    assert (len(box.result("w")["out"]), len(box.calls), box.spent()) == (5, 5, {"usd": "5"})


def test_failed_attempts_count_and_are_not_repeated(box):
    box.run("w", act("flaky", retry={"attempts": 10}), budget={"usd": 2})
    out_of_budget(box)
    assert (len(box.calls), box.spent()) == (2, {"usd": "2"})


def test_replies_without_an_outcome_count_once_each(box):
    box.run("w", act("slow", 5), act("again", 3))
    box.result("w")
    assert len(box.calls) > 4
    assert box.spent() == {"usd": str(len(box.calls))}


def test_clean_up_runs_and_counts_and_an_action_that_never_started_is_not_undone(box):
    box.template("report", act("report"))
    steps = act("a", **undo("a")), act("b", **undo("b"))
    box.run("w", *steps, budget={"usd": 1}, compensateOnFailure=True, **{"finally": [act("tidy"), child("report")]})
    out_of_budget(box)
    assert (box.done, box.spent()) == (["a", "undo a", "tidy", "report"], {"usd": "4"})


def test_a_budget_can_be_added_to_a_run_under_way_at_any_level(box):
    box.template("leaf", act("a"), {"delay": "1h"}, act("b"))
    box.template("middle", child("leaf"))
    box.run("w", child("middle"))
    middle = min(set(box.names()) - {"w"}, key=lambda name: "leaf" in name)
    box.set_budget(middle, {"usd": 1})
    out_of_budget(box, middle)
    assert (box.ended("w").reason, box.done) == ("DependencyFailed", ["a"])


def test_calls_that_wait_for_a_busy_worker_are_withdrawn(box):
    box.template("leaf", act("work"))
    box.is_busy = lambda run: True
    box.run("w", start("leaf"), join(), budget={"usd": 1}, **FIVE)
    box.is_busy = lambda run: False
    out_of_budget(box)
    assert len(box.done) == 1


def test_sums_outlive_deleted_children(box):
    box.template("leaf", act("work"))
    box.run("w", start("leaf"), join(), {"delay": "1h"}, act("a"), act("b"), budget={"usd": 6}, **FIVE)
    for name in set(box.names()) - {"w"}:
        box.delete(name)
    out_of_budget(box)
    assert (len(box.done), box.spent()) == (6, {"usd": "6"})


def test_a_planned_stop_stores_the_sums_so_that_a_child_may_be_deleted_before_the_next_start(box):
    box.template("leaf", {"delay": "1m"}, act("work"))
    box.run("w", start("leaf"), {"delay": "1h"}, **FIVE)
    box.advance("60s")
    assert (len(box.done), box._store.get(box._key("w"))["status"].get("spent")) == (5, None)
    storing = box._loop.create_task(box._controller.store_sums())
    box.advance("50ms")
    assert storing.done()
    box._wait(box._controller.stop())
    box._store.watchers.clear()
    for name in set(box.names()) - {"w"}:
        box._store.delete(box._key(name))
    box.restart()
    assert box.spent() == {"usd": "5"}


def test_schedules_and_triggers_give_each_run_a_budget_of_its_own(box):
    workflow = {"workflow": {"spec": {"steps": [act("a"), act("b"), act("c")], "budget": {"usd": 2}}}}
    box.apply(manifest("hourly", {"schedule": "@hourly"} | workflow, Cron))
    after = {"selector": {"matchLabels": {"latchwork.dev/cron": "hourly"}}, "phases": ["Failed"]}
    box.apply(manifest("then", {"after": after} | workflow, Trigger))
    box.advance("150m")
    assert [(status.reason, status.spent) for status in box.others()] == [("BudgetExceeded", {"usd": 2})] * 4


def test_a_finished_run_still_counts_and_bounds_what_it_started(box):
    box.template("leaf", {"delay": "1h"}, act("a"), act("b"), act("c"))
    box.run("w", start("leaf", detach=True), budget={"usd": 2}, input={"items": [1]})
    box.result("w")
    (leaf,) = set(box.names()) - {"w"}
    assert "the budget of w is spent (2 of 2 usd)" in out_of_budget(box, leaf)
    assert (box.status("w").phase, box.spent()) == ("Completed", {"usd": "2"})
    box.set_budget("w", {"usd": 3})
    box.retry(leaf)
    box.result(leaf)
    assert box.spent() == {"usd": "3"}
    assert box._key("w") not in box._controller.reconciler.tracked_objects


def test_a_detached_child_stops_the_owner_and_then_fails(box):
    box.template("leaf", act("a"), act("b"))
    box.run("w", start("leaf", detach=True), {"delay": "1h"}, budget={"usd": 1}, input={"items": [1]})
    out_of_budget(box)
    assert [status.reason for status in box.others()] == ["BudgetExceeded"]


def test_units_are_bounded_but_one_with_a_budget_always_counts(box):
    prices = iter([{f"u{n}": 1 for n in range(16)}, {"extra": 1, "usd": 1}])
    box.price = lambda context: next(prices)
    box.run("w", act("a"), act("b"), act("c"), budget={"usd": 1})
    out_of_budget(box)
    assert set(box.spent()) == {"usd", *(f"u{n}" for n in range(16))}
    assert "extra was not counted" in box._body("w")["status"]["spentError"]


def test_a_run_that_spends_nothing_stores_nothing_about_it(box):
    box.price = lambda context: {"usd": 0}
    box.template("leaf", act("work"))
    box.run("w", child("leaf"))
    box.result("w")
    assert not any("spent" in str(box._body(name)) for name in box.names())
    assert not box._controller.reconciler._spending._sums


def test_the_builder_takes_a_budget_and_dispatch_replaces_it():
    worker = latchwork.Worker()
    think = worker.handler(lambda context: context.spend(usd=Decimal("0.25")), name="think")
    flow = latchwork.workflow("w", budget={"usd": 0.25}).then(think).then(think)
    with Sandbox(worker) as box:
        assert box.status(box.dispatch(flow)).reason == "BudgetExceeded"
        assert box.status(box.dispatch(flow, budget={"usd": Decimal("0.5")})).phase == "Completed"
    for wrong in ({"usd": -1}, {"usd": "5"}, {"u sd": 1}, {"usd": float("nan")}, 5):
        with pytest.raises(latchwork.DefinitionError, match="budget"):
            flow.manifests(budget=wrong)
