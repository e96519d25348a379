"""A retry may take a function down another path. The calls on the earlier path are still compensated."""

import asyncio

import pytest

import latchwork
from latchwork import PermanentError, StepError, WorkflowFailed
from latchwork.testing import Sandbox


@pytest.mark.parametrize("is_replayed", [True, False], ids=["after-the-replay", "before-the-replay"])
@pytest.mark.parametrize("is_on_trial", [True, False], ids=["kept-on-trial", "dropped-at-once"])
def test_a_call_that_a_retry_drops_is_compensated_with_its_own_result(is_on_trial, is_replayed):
    worker, undone, failures = latchwork.Worker(), [], ["first", "second"]

    def pay():
        if failures:
            raise PermanentError(failures.pop(0))

    @worker.function
    async def order(flow: latchwork.Flow):
        undoable = flow.with_options(compensate=lambda result: undone.append(result))
        await undoable.step(str, "reserved")
        pause = asyncio.create_task(flow.sleep(1))
        try:
            await flow.step(pay)
        except StepError as error:
            if is_on_trial:
                await pause
            await undoable.with_options(name="alert").step(str, f"alert about the {error.message}")
            raise
        await undoable.with_options(name="ship").step(str, "shipped")
        await flow.sleep("1h")

    with Sandbox(worker) as box:
        run = box.dispatch(order)
        box.advance("1m")
        box.retry(run)
        box.advance("1m")
        if is_replayed:
            box.retry(run)
            box.advance("1m")
        else:
            box.suspend(run)
            box.retry(run)
        box.cancel(run)
        with pytest.raises(WorkflowFailed) as ended:
            box.result(run)
    assert ended.value.phase == "Cancelled"
    assert undone == ["shipped"] * is_replayed + ["alert about the second", "alert about the first", "reserved"]
