"""`forEach`: runs an action or a block for each item of a list."""

from itertools import islice

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.api.queues import MAX_QUEUED_ITEMS
from latchwork.api.steps.step import ForEach
from latchwork.engine.actions.branches import ActionBranches
from latchwork.engine.actions.fan_out import Branches, FanOut, FanOutState, Results, fan_out_kind
from latchwork.engine.run.items import BlockItems
from latchwork.engine.run.step import StepContext
from latchwork.model.definition import rule
from latchwork.model.definition.references import list_at


def _fan_out(context: StepContext[FanOutState], step: ForEach) -> Branches:
    items = list_at(context.state, step.items_from)
    context.run.check_items(len(items), f"items in {step.items_from}")

    def output(results: Results) -> Json:
        summary = {
            "total": len(items),
            "succeeded": len(results.outputs),
            "failed": len(results.failures),
            "results": [{"index": index, "output": output} for index, output in results.outputs.items()],
            "failures": [{"index": index, "error": failure.message} for index, failure in results.failures.items()],
        }
        return {step.result_key: summary}

    def failure(results: Results) -> StepFailure:
        causes = "; ".join(f"item {index}: {failed.message}" for index, failed in islice(results.failures.items(), 3))
        need = rule.needed(step.mode, step.quorum, len(items))
        is_deadlock = any(failed.reason == Reason.DEADLOCK for failed in results.failures.values())
        message = rule.shortfall(step.mode, need, len(items), len(results.failures)) + causes
        return StepFailure(Reason.DEADLOCK if is_deadlock else Reason.STEP_FAILED, message)

    fan_out = FanOut(context, len(items), output, failure, "item", step.mode, step.quorum, step.grace_period)
    if step.block:
        return BlockItems(fan_out, step, items)
    at_once = step.parallelism
    if step.queue:
        at_once = min(at_once, max(1, MAX_QUEUED_ITEMS // len(context.run.record.frames)))
    return ActionBranches(fan_out, lambda index: (step, {"item": items[index], "index": index}), at_once)


KIND = fan_out_kind(_fan_out)
