import asyncio
from datetime import UTC, datetime, timedelta

import pytest

import latchwork
from latchwork.api.errors import LatchworkError
from latchwork.local.examples import examples_folder
from latchwork.testing import Sandbox
from support.namespace import Template, manifest
from support.snippets import blocks

worker = latchwork.Worker()


@worker.handler
async def flaky(context):
    if context.attempt < 3:
        raise OSError("down")
    return {"attempt": context.attempt}


@worker.handler
def write(state):
    return {"text": str(state["item"]) * 300_000}


@worker.handler
def never():
    raise latchwork.RetryLater("not yet", after=600)


@pytest.fixture
def box():
    with Sandbox(worker) as box:
        yield box


def test_the_page_s_example_passes():
    [source], names = blocks("docs/sandbox.md", "python"), {}
    exec(source, names)
    names["test_an_article_is_published_a_day_after_its_approval"]()


def test_back_off_passes_in_virtual_time_and_the_clock_stops_with_the_run(box):
    start = box.now
    box.apply(manifest("w", {"retry": {"backoff": "1h", "maxBackoff": "1d"}, "steps": [{"handler": "flaky"}]}))
    assert box.result("w") == {"attempt": 3}
    assert timedelta(hours=3) <= box.now - start < 1.1 * timedelta(hours=3, seconds=1)


def test_advancing_by_exactly_a_delay_ends_it(box):
    box.apply(manifest("w", {"steps": [{"delay": "24h"}]}))
    box.advance("23h59m59s")
    assert box.status("w").phase == "Delayed"
    box.advance("1s")
    assert box.status("w").phase == "Completed"


def test_a_failure_is_raised_with_its_reason(box):
    box.apply(manifest("w", {"retry": {"attempts": 1}, "steps": [{"handler": "never"}]}))
    with pytest.raises(latchwork.WorkflowFailed, match="not yet") as failure:
        box.result("w")
    assert failure.value.reason == "Timeout"


def test_a_run_that_stays_parked_says_why(box):
    box.apply(manifest("w", {"steps": [{"waitForWorkflow": {"name": "nobody"}}]}))
    with pytest.raises(TimeoutError, match=r"nobody \(missing\)"):
        box.result("w")


def test_builders_children_and_large_state(box):
    child = latchwork.workflow("writer").then(write)
    parent = latchwork.workflow("parent").start_agents("items", child, payload_key="item").wait_for_agent_group()
    state = box.result(box.dispatch(parent, {"items": [1, 2]}))
    assert [state["agent_results"][name]["text"] for name in state["agent_workflow_ids"]] == [
        "1" * 300_000,
        "2" * 300_000,
    ]


def test_other_resources_and_jobs(box):
    wait = {"apiVersion": "v1", "kind": "ConfigMap", "name": "gate", "until": "object.data.open == 'yes'"}
    box.apply(manifest("w", {"steps": [{"waitForResource": wait}, {"name": "flaky", "job": {"container": {}}}]}))
    gate = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "gate"}}
    box.apply(gate | {"data": {"open": "no"}})
    assert box.status("w").phase == "WaitingForResource"
    box.apply(gate | {"data": {"open": "yes"}})
    assert box.result("w") == {"attempt": 3}


def test_three_nights_of_the_nightly_example():
    with Sandbox(start=datetime(2029, 12, 31, 12, tzinfo=UTC)) as box:
        for name in ("templates", "schedules"):
            box.apply(examples_folder() / "nightly" / f"{name}.yaml")
        box.advance("3d")
        assert [box.result(f"reports/report-2030-01-0{day}")["margin"] for day in (1, 2, 3)] == [650] * 3


@pytest.mark.parametrize(
    ("spec", "cause"), [({"steps": [{"hanlder": "x"}]}, "hanlder"), ({"steps": [{"set": {}}]}, "immutable")]
)
def test_what_kubectl_would_refuse_is_refused(box, spec, cause):
    box.apply(manifest("w", {"steps": [{"delay": "1h"}]}))
    with pytest.raises(LatchworkError, match=cause):
        box.apply(manifest("w", spec))


def test_applying_again_removes_what_is_no_longer_given(box):
    steps = [{"set": {"a": 1}}]
    box.apply(manifest("t", {"steps": steps, "finally": [{"set": {"tidied": True}}]}, Template))
    box.apply(manifest("t", {"steps": steps}, Template))
    box.apply(manifest("w", {"templateName": "t", "suspend": True}))
    box.apply(manifest("w", {"templateName": "t"}))
    assert box.result("w") == {"a": 1}


def test_applying_again_keeps_nulls_and_what_others_have_set(box):
    run = manifest("w", {"input": {"note": None}, "steps": [{"delay": "1h"}]})
    box.apply(run)
    box.suspend("w")
    box.apply(run)
    box.apply(run)
    assert box.status("w").phase == "Suspended"


def test_closing_cancels_what_a_handler_left_running():
    worker, tasks = latchwork.Worker(), []

    @worker.handler
    async def start():
        tasks.append(asyncio.create_task(asyncio.Event().wait()))
        return {}

    with Sandbox(worker) as box:
        box.apply(manifest("w", {"steps": [{"handler": "start"}]}))
        box.result("w")
    assert [task.cancelled() for task in tasks] == [True]


def test_a_full_worker_takes_its_backlog_without_a_pause():
    narrow = latchwork.Worker(concurrency=1)

    @narrow.handler
    async def double(item):
        await asyncio.sleep(0.001)
        return {"twice": 2 * item}

    step = {"forEach": {"itemsFrom": "xs", "handler": "double", "parallelism": 30}}
    with Sandbox(narrow) as box:
        began = box.now
        box.apply(manifest("wide", {"input": {"xs": list(range(30))}, "steps": [step]}))
        box.result("wide")
        assert box.now - began < timedelta(seconds=1)
        assert len(box.calls) < 3 * 30
